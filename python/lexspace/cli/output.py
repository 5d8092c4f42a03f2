"""How commands print their results, and where they write them."""

import json
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import click

from .. import _core
from ..errors import DamagedFileError, FileError
from ..results import Table

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def output_option(
    *names: str, saved: bool = True, file_okay: bool = True, dir_okay: bool = False, **more: Any
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """An option, by default `-o`, that names something to write in a folder that exists.

    With `saved`, it names a lexspace file, which never replaces a file of another kind.
    """

    def check(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
        # Fail before the work, not after it.
        if path and not path.absolute().parent.is_dir():
            raise FileError(f"cannot write {path}: the folder {path.parent} does not exist")
        if path and saved:
            keep_foreign(path)
        return path

    kind = click.Path(file_okay=file_okay, dir_okay=dir_okay, path_type=Path)
    return click.option(*(names or ("-o", "--output")), type=kind, callback=check, **more)


def keep_foreign(path: Path) -> None:
    """Refuse to replace a file that lexspace did not save, such as a text after a bare `-o`."""
    if path.is_file() and path.stat().st_size:
        try:
            _core.Record.open(str(path))
        except DamagedFileError:
            raise FileError(
                f"{path} exists and is not a readable lexspace file: "
                "choose another output, or delete it first"
            ) from None


def keep_inputs(outputs: list[Path], inputs: list[Any]) -> None:
    """Refuse to write over a file that the command reads."""
    for output in filter(Path.exists, outputs):
        if any(Path(it).exists() and output.samefile(it) for it in inputs):
            raise click.ClickException(f"{output} is one of the inputs: choose another output")


def emit(result: Any, as_json: bool) -> None:
    """Print a table, a mapping of facts, or an object that has `to_dict()`."""
    if as_json:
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
