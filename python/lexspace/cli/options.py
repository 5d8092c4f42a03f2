"""Ways to declare options, and the options that commands of several kinds share."""

import inspect
from collections.abc import Callable
from typing import Any, TypeAlias

import click

from ..space.analogies import METHODS

Command: TypeAlias = Callable[..., Any]
Decorator: TypeAlias = Callable[[Command], Command]


def options(*decorators: Decorator) -> Decorator:
    """Several click options as one decorator, listed in this order."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def options_of(function: Callable[..., Any]) -> Callable[..., Decorator]:
    """Like `click.option`, but an option has the default of the function's parameter."""
    parameters = inspect.signature(function).parameters

    def option(*names: str, **more: Any) -> Decorator:
        default = parameters[names[-1].lstrip("-").replace("-", "_")].default
        return click.option(*names, default=default, **more)

    return option


def list_option(*names: str, **more: Any) -> Decorator:
    """An option that may be repeated, or list its values between commas."""

    def items(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[str] | None:
        found = [item.strip() for text in texts for item in text.split(",") if item.strip()]
        return found if texts else None

    return click.option(*names, multiple=True, callback=items, **more)


def take(given: dict[str, Any], *names: str) -> dict[str, Any]:
    """Remove these from a command's arguments, and return them."""
    return {name: given.pop(name) for name in names}


def _conditions(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> dict[str, Any]:
    where: dict[str, list[str]] = {}
    for name, equals, values in (text.partition("=") for text in texts):
        if not equals:
            raise click.BadParameter(f"write COLUMN=VALUE, such as pos=N, not {name!r}")
        where.setdefault(name, []).extend(value.strip() for value in values.split(","))
    return where


where_option = click.option(
    "--where", multiple=True, callback=_conditions, metavar="COLUMN=A,B", help="Choose rows."
)
seed_option = click.option(
    "--seed", type=click.IntRange(0), default=0, help="The seed for random choices."
)
method_option = click.option(
    "--method",
    type=click.Choice(list(METHODS)),
    default="add",
    help="For analogies: 3CosAdd or 3CosMul.",
)
table_options = options(
    click.option("--separator", help="A character, 'tab' or 'space'.  [default: from the file]"),
    click.option("--encoding", default="utf-8", help="The files' encoding."),
)
gold_options = options(
    list_option("--word-columns", metavar="A,B", help="The gold words' columns: names or numbers."),
    click.option("--value-column", metavar="COLUMN", help="The gold labels' or ratings' column."),
    list_option("--positive", metavar="LABEL,...", help="The labels that count as true."),
    table_options,
)
GOLD_OPTIONS = ("word_columns", "value_column", "positive", "separator", "encoding")
