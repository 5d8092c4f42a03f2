"""Writing a model folder without losing what a build cannot make again."""

import filecmp
from collections.abc import Sequence
from pathlib import Path

from ..errors import FileError, InputError
from ..paths import find_files
from ..stored import Stored
from .models import open_model, part


def check_folder(folder: Path, sources: Sequence[str], replaces_embedding: bool) -> None:
    """Refuse a folder that holds the text, or vectors that would be lost."""
    texts = [it for it in sources if it != "-" and not part(Path(it), "corpus").is_file()]
    for file in map(Path, find_files(texts) if texts and folder.exists() else ()):
        if file.suffix != ".lex" and file.parent.resolve().is_relative_to(folder.resolve()):
            raise InputError(
                f"{folder} holds the text {file}, which a model there would hide: "
                f"choose a folder of its own, such as {folder.resolve().name}-model"
            )
    vectors = part(folder, "embedding")
    if replaces_embedding and vectors.exists() and not _is_svd(vectors):
        raise FileError(f"--svd would replace {vectors}, which no build made: move it first")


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
        if "hypernymy" not in parts:
            part(folder, "hypernymy").unlink(missing_ok=True)
        if "embedding" not in parts and _is_svd(part(folder, "embedding")):
            part(folder, "embedding").unlink()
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
