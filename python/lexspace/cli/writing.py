"""Commands that write files. Their outputs are checked by the one rule before any work."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from .._base.folder import PARTS, is_model_folder, place_of
from .._base.outputs import is_among, output_path
from .._base.stored import Stored
from ..models.saving import check_new_vectors
from ..text.corpus import Corpus
from ..text.paths import find_files, on_disk
from .models import part
from .options import Decorator

_FORCE = "lexspace.force"
# Names that promise what a saved object is not.
_FOREIGN = (".csv", ".tsv", ".json", ".html", ".txt", ".vec", ".xlsx")


class _Output(click.Option):
    def __init__(self, *names: Any, holds: str | None, **more: Any) -> None:
        super().__init__(*names, **more)
        self.holds = holds


def output_option(
    *names: str,
    holds: str | None = None,
    file_okay: bool = True,
    dir_okay: bool = False,
    **more: Any,
) -> Decorator:
    """An option of a `Writing` command, by default `-o`. `holds` is the kind saved there."""
    path = click.Path(file_okay=file_okay, dir_okay=dir_okay, path_type=Path)
    return click.option(*(names or ("-o", "--output")), cls=_Output, holds=holds, type=path, **more)


class Writing(click.Command):
    """A command that checks each of its `output_option`s before it runs, and has `--force`."""

    def __init__(self, *arguments: Any, **more: Any) -> None:
        super().__init__(*arguments, **more)
        self.params.append(click.Option(["--force"], is_flag=True, help="Replace any output file."))

    def invoke(self, ctx: click.Context) -> Any:
        ctx.meta[_FORCE] = ctx.params.pop("force")
        taken = set()
        for option in self.params:
            if isinstance(option, _Output) and (path := ctx.params[str(option.name)]):
                if os.path.realpath(path) in taken:
                    raise click.UsageError(f"{path} is named for two outputs")
                taken.add(os.path.realpath(path))
                check_output(path, option.holds)
                if option.holds and path.suffix.lower() in _FOREIGN and not is_forced():
                    raise click.UsageError(
                        f"{path} would be in lexspace's own format: end its name in .lex"
                    )
        return super().invoke(ctx)


def is_forced() -> bool:
    """Whether the running command was given `--force`."""
    return bool(click.get_current_context().meta[_FORCE])


def check_output(path: Path, holds: str | None = None) -> None:
    """Refuse a path that the running command cannot write, or must not."""
    output_path(path, is_forced(), holds, inputs())


def save(stored: Stored, path: Path) -> None:
    """Save an object. The command knows more of its inputs than the object does."""
    check_output(path, stored._kind)
    stored.save(path, force=True)


def vectors_output(output: Path, corpus: Corpus) -> Path:
    """The checked file for vectors of `corpus`, where `output` may be a model or its part."""
    if output.is_dir():
        output = part(output, "embedding")
        check_output(output, "embedding")
    folder, _ = place_of(str(output)) or (None, None)
    if folder and not is_forced() and not is_among(part(Path(folder), "corpus"), inputs()):
        check_new_vectors(os.path.relpath(folder), corpus)
    return output


def inputs() -> Iterator[Path | str]:
    """Each file that the command's other arguments may name, so that none can be forgotten."""
    context = click.get_current_context()
    for parameter in context.command.params:
        name = str(parameter.name)
        typed = context.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE
        written = isinstance(parameter, _Output) or name in ("scratch", "shards")
        if written or not typed or isinstance(parameter.type, click.Choice):
            continue
        value = context.params.get(name)
        for text in map(str, value if isinstance(value, tuple | list) else [value]):
            if name != "sources":
                # As in --words LABEL=FILE.
                yield from (text, text.partition("=")[2])
                yield from (part(Path(text), kind) for kind in PARTS)
            elif is_model_folder(text):
                yield part(Path(text), "corpus")
            else:
                yield from map(on_disk, find_files(text))
