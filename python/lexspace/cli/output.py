"""How commands print their results."""

import json
import math
from collections.abc import Mapping
from typing import Any

import click

from .._base.results import CSV_ENCODING, Table
from .options import options

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")

_CSV = "lexspace.csv"


def _note_csv(context: click.Context, _: click.Parameter, wanted: bool) -> None:
    context.meta[_CSV] = wanted


format_options = options(
    json_option,
    click.option(
        "--csv",
        is_flag=True,
        expose_value=False,
        callback=_note_csv,
        help="Print CSV for a spreadsheet.",
    ),
)
"""For a command whose result is a table."""


def wants_csv() -> bool:
    """Whether the running command was given `--csv`."""
    return bool(click.get_current_context().meta.get(_CSV))


def emit(result: Any, as_json: bool) -> None:
    """Print a table, a mapping of facts, or an object that has `to_dict()`."""
    if wants_csv():
        if as_json:
            raise click.UsageError("--json and --csv do not go together")
        click.echo(result.to_csv().encode(CSV_ENCODING), nl=False)
    elif as_json:
        click.echo(json.dumps(_plain(result), ensure_ascii=False, default=str))
    elif isinstance(result, Mapping):
        rows = [(name, _fact(value)) for name, value in result.items()]
        click.echo(str(Table(("", ""), rows)).lstrip("\n"))
    else:
        click.echo(str(result))


def _fact(value: Any) -> str:
    if isinstance(value, Mapping):
        return ", ".join(
            f"{name}={_fact(item)}" for name, item in value.items() if item is not None
        )
    if isinstance(value, list):
        return ", ".join(map(_fact, value)) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:,}" if isinstance(value, int) else "none" if value is None else str(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Table):
        return _plain(value.to_records())
    if hasattr(value, "to_dict"):
        return _plain(value.to_dict())
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    # JSON has no NaN or infinity.
    return None if isinstance(value, float) and not math.isfinite(value) else value
