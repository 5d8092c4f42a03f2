"""Writing a model folder without losing what a build cannot make again."""

import filecmp
from pathlib import Path

import click

from .._base.stored import Stored
from ..errors import FileError, InputError
from ..text.paths import find_files
from .models import BUILT, is_model_folder, open_model, part
from .reading import Text
from .writing import check_output, is_forced, keep_unrelated


def check_folder(folder: Path, text: Text, replaces_embedding: bool) -> None:
    """Refuse a folder that holds the text, or files that would be lost."""
    if not folder.exists():
        return
    models = [it for it in text.sources if is_model_folder(it)]
    texts = [it for it in text.sources if it != "-" and it not in models]
    for file in map(Path, find_files(texts) if texts else ()):
        if file.suffix != ".lex" and file.parent.resolve().is_relative_to(folder.resolve()):
            raise InputError(
                f"{folder} holds the text {file}, which a model there would hide: "
                f"choose a folder of its own, such as {folder.resolve().name}-model"
            )
    if text.conditions:
        # Only then does the new corpus lack some of the old one.
        check_output(part(folder, "corpus"), "corpus")
    for kind in BUILT:
        if kind != "embedding" or replaces_embedding:
            keep_unrelated(part(folder, kind), kind)
    vectors = part(folder, "embedding")
    if replaces_embedding and vectors.exists() and not (_is_svd(vectors) or is_forced()):
        raise FileError(
            f"--svd would replace {vectors}, which no build made: move it first, or pass --force"
        )


def save_folder(folder: Path, parts: dict[str, Stored]) -> list[str]:
    """Replace a model folder's parts, only once all the new ones have been written.

    If the corpus has changed, the result names the saved files that were left as they are.
    """
    folder.mkdir(exist_ok=True)
    waiting = {kind: folder / f".{kind}.new" for kind in parts}
    try:
        for kind, stored in parts.items():
            stored.save(waiting[kind])
        old = part(folder, "corpus")
        changed = old.exists() and not filecmp.cmp(old, waiting["corpus"], shallow=False)
        # What an earlier build made would not fit the new parts.
        for kind in ("hypernymy", "embedding"):
            stale = part(folder, kind)
            if kind not in parts and stale.exists() and (kind == "hypernymy" or _is_svd(stale)):
                stale.unlink()
                click.echo(f"Removed {stale}, which this build does not make.", err=True)
        for kind, path in waiting.items():
            path.replace(part(folder, kind))
    finally:
        for path in waiting.values():
            path.unlink(missing_ok=True)
    kept = [path.name for path in folder.glob("*.lex") if path.stem not in parts]
    return sorted(kept) if changed else []


def _is_svd(path: Path) -> bool:
    try:
        settings = open_model(path, "embedding").settings
    except (FileError, InputError):
        return False
    return "svd" in settings and "aligned" not in settings
