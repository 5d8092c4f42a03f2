"""Options that the evaluation commands share."""

import functools
from typing import Any

import click

from ...evaluation.gold import TASKS
from ...measures import MEASURES


def _items(_context: Any, _option: Any, value: str | tuple[str, ...] | None) -> list[str] | None:
    """An option that may be repeated or list its values between commas."""
    given = [value] if isinstance(value, str) else value or ()
    return [item.strip() for text in given for item in text.split(",")] or None


def _conditions(_context: Any, _option: Any, given: tuple[str, ...]) -> dict[str, list[str]]:
    where: dict[str, list[str]] = {}
    for name, equals, values in (text.partition("=") for text in given):
        if not equals:
            raise click.BadParameter(f"write COLUMN=VALUE, such as pos=N, not {name!r}")
        where.setdefault(name, []).extend(value.strip() for value in values.split(","))
    return where


list_option = functools.partial(click.option, multiple=True, callback=_items)
task_option = click.option("--task", type=click.Choice(TASKS), help="Default: from the file.")
where_option = click.option(
    "--where", multiple=True, callback=_conditions, metavar="COLUMN=A,B", help="Choose rows."
)
seed_option = click.option("--seed", type=click.IntRange(0), default=0)
measure_option = list_option(
    "-m", "--measure", "measures", metavar="NAME,...", help="Measures; also 'all' and 'default'."
)


def expand_measures(names: list[str] | None) -> list[str | None]:
    """The measures that `--measure` names; None is the model's default."""
    special: dict[str, list[str | None]] = {"all": [*MEASURES], "default": [None]}
    return [measure for name in names or ["default"] for measure in special.get(name, [name])]
