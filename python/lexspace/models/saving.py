"""Saving a model over a folder without losing what a build cannot make again."""

import json
import os
import pathlib
import warnings
from collections.abc import Iterable

from .. import _core
from .._base.folder import PARTS, is_model_folder, listed_parts, open_file, part_path, save_parts
from .._base.options import Path, file_path, flag
from .._base.outputs import check_kind, is_among, output_path
from ..errors import FileError, InputError
from ..text.corpus import Corpus
from ..text.paths import on_disk
from .parts import Parts
from .restoring import restore

# What people keep in an output folder, and do not read as a corpus.
_NOT_TEXTS = (".lex", ".log", ".pdf", ".png", ".svg")


def save_model(parts: Parts, path: Path, force: bool) -> None:
    """`Model.save`, once `check_kept_vectors` has passed."""
    records = {name: parts.record(name) for name in parts}
    texts = parts.first("corpus")._sources() if "corpus" in records else ()
    mark = records["embedding"].fingerprint() if "embedding" in records else None
    is_same = mark is not None and mark == _fingerprint(file_path(path), "embedding")
    folder = check_folder(path, force, texts, "embedding" in records and not is_same)
    if force and _has_other_files(folder):
        message = f"{folder} holds other files, but commands now take it for this model alone"
        warnings.warn(message, stacklevel=3)
    before, text = _saved_files(folder), _fingerprint(folder, "corpus")
    save_parts(folder, records, keep=lambda name: name == "embedding" and _is_trained(folder))
    after = _saved_files(folder)
    for name in sorted(before - after):
        message = f"Removed {part_path(folder, name)}, which this model does not have."
        warnings.warn(message, stacklevel=3)
    earlier = sorted(f"{name}.lex" for name in after - {*records, "manifest"})
    if earlier and text not in (None, _fingerprint(folder, "corpus")):
        message = f"kept in {folder}, but made before this text: {', '.join(earlier)}"
        warnings.warn(message, stacklevel=3)


def check_folder(path: Path, force: bool, texts: Iterable[str], new_embedding: bool) -> str:
    """`path`, unless it is a file, or a folder that holds the text or files that would be lost."""
    folder = output_path(path, force=True)
    if not os.path.exists(folder):
        return folder
    if not os.path.isdir(folder):
        raise FileError(f"{folder} is a file, and a model is saved as a folder: choose another")
    real, texts = pathlib.Path(folder).resolve(), list(texts)
    if is_among(corpus := part_path(folder, "corpus"), texts):
        raise FileError(f"{corpus} is one of the inputs: choose another output")
    for parent, file in {
        os.path.dirname(file): file for file in texts if file and not file.endswith(".lex")
    }.items():
        if os.path.exists(file) and pathlib.Path(parent).resolve().is_relative_to(real):
            raise InputError(
                f"{folder} holds the text {file}, which a model there would hide: "
                f"choose a folder of its own, such as {real.name}-model"
            )
    if not flag(force, "force"):
        check_kind(part_path(folder, "manifest"), "manifest")
        damaged = [name for name in listed_parts(folder) if not _fingerprint(folder, name)]
        for name in PARTS:
            if name not in damaged and (name != "embedding" or new_embedding):
                check_kind(part_path(folder, name), name)
        if _has_other_files(folder):
            raise FileError(
                f"{folder} holds other files, which commands would no longer read there: "
                "choose a folder of its own, or save the model among them with force=True"
            )
        if new_embedding and _is_trained(folder):
            raise FileError(
                f"that would replace {part_path(folder, 'embedding')}, which no build made: "
                "move it first, or replace it with force=True"
            )
    return folder


def check_kept_vectors(folder: Path, corpus: Corpus) -> None:
    """Refuse to give a model a new text while vectors trained for its old one stay."""
    if _is_trained(os.fspath(folder)) and _has_other_text(folder, corpus):
        raise FileError(
            f"{part_path(folder, 'embedding')} was made for another text, and would answer for "
            "this one: move it first, or keep it there with force=True"
        )


def check_new_vectors(folder: Path, corpus: Corpus) -> None:
    """Refuse to give a model vectors of a text that is not its own."""
    if _has_other_text(folder, corpus):
        raise FileError(
            f"{folder} is a model of another text, and these vectors would answer for it: "
            "choose another output, or put them there with force=True"
        )


def _has_other_text(folder: Path, corpus: Corpus) -> bool:
    """A text that has moved keeps its length, and one that is edited or added to keeps a file."""
    try:
        saved = restore(open_file(part_path(folder, "corpus")))
    except (FileError, InputError):
        return False
    if not isinstance(saved, Corpus) or saved.info()["tokens"] == corpus.info()["tokens"]:
        return False
    return _text_files(saved).isdisjoint(_text_files(corpus))


def _text_files(corpus: Corpus) -> set[str]:
    files = corpus._core.files()
    return {os.path.abspath(file) for file in files if os.path.exists(on_disk(file))}


def _has_other_files(folder: str) -> bool:
    """Whether a folder is no model yet, and holds something that may be a corpus."""
    if is_model_folder(folder):
        return False
    for parent, folders, names in os.walk(folder):
        folders[:] = filter(_core.is_visible, folders)
        if any(_may_be_text(pathlib.Path(parent, name)) for name in names):
            return True
    return False


def _may_be_text(file: pathlib.Path) -> bool:
    is_aside = file.suffix.lower() in _NOT_TEXTS or file.stem.lower() == "readme"
    return (
        _core.is_visible(file.name) and not is_aside and file.is_file() and file.stat().st_size > 0
    )


def _saved_files(folder: str) -> set[str]:
    return {file.stem for file in pathlib.Path(folder).glob("*.lex")}


def _fingerprint(folder: str, name: str) -> str | None:
    try:
        return open_file(part_path(folder, name)).fingerprint()
    except (FileError, InputError):
        return None


def _is_trained(folder: str) -> bool:
    """Whether the folder has an `embedding.lex` other than the SVD that a build makes."""
    path = part_path(folder, "embedding")
    try:
        settings = json.loads(open_file(path).value("settings"))
    except (FileError, InputError):
        return os.path.exists(path)
    return "svd" not in settings or "aligned" in settings
