"""Metadata in the names of files and folders."""

import os
import re
import unicodedata
import warnings
from collections.abc import Sequence

from ... import _core
from ...errors import InputError, UsageError, in_brief
from .columns import Column, Columns, listed

_SLOT = re.compile(r"\{([^{}/:]*)(:d)?\}|\*")
_EXTENSION = r"(?:\.[a-z][a-z0-9]{0,8})?"


class NamePattern:
    """A pattern such as `{genre}/{author}_{year}.txt`, for the end of a file's path.

    >>> NamePattern("{author}_{title}").match("novels/Eliot_Silas_Marner.txt.gz")
    ('Eliot', 'Silas_Marner')
    """

    def __init__(self, pattern: str) -> None:
        if not isinstance(pattern, str):
            raise UsageError(
                f'names= is a pattern such as "{{author}}_{{year}}", not {in_brief(pattern)}'
            )
        self.pattern, self.fields = pattern, list[str]()
        text = _spelled(pattern).removeprefix("./").lstrip("/")
        text += "*" * text.endswith("/")
        self._depth = text.count("/") + 1
        literals, slots = _SLOT.split(text)[::3], _SLOT.finditer(text)
        parts = [re.escape(literals[0])]
        for slot, literal in zip(slots, literals[1:], strict=True):
            parts += [self._slot((slot[1] or "").strip(), bool(slot[2])), re.escape(literal)]
        if not self.fields or re.search("[{}]", "".join(literals)):
            raise InputError(
                f"cannot read names={pattern!r}: put each field's name in braces, as in "
                "{author}_{year}.txt, and :d, with no width, after one that is a number"
            )
        ending = _EXTENSION + rf"(?:\.(?:{'|'.join(_core.COMPRESSIONS)}))?"
        self._regex = re.compile("".join(parts) + ending, re.IGNORECASE)

    def match(self, path: str) -> tuple[str, ...] | None:
        """The text of each field, or None if the path does not fit."""
        found = self._regex.fullmatch(self._end(path))
        return found.groups() if found else None

    def columns(self, files: Sequence[str]) -> Columns:
        """Each field's text for each file. Files that do not fit have none, and are reported."""
        rows = list(map(self.match, files))
        odd = [self._end(file) for file, row in zip(files, rows, strict=True) if row is None]
        if len(odd) == len(files):
            raise InputError(f"no file's name fits names={self.pattern!r}: they are {listed(odd)}")
        if odd:
            warnings.warn(
                f"{len(odd):,} of {len(files):,} files do not fit names={self.pattern!r}, and "
                f"have no {' or '.join(self.fields)}: {listed(odd)}",
                stacklevel=5,
            )
        return {
            field: Column.of(row and (row[place].strip() or None) for row in rows)
            for place, field in enumerate(self.fields)
        }

    def _slot(self, field: str, is_number: bool) -> str:
        """The expression for one field. A field that is named twice must be the same twice."""
        before, text = ("0*", "[0-9]+?") if is_number else ("", "[^/]+?")
        if not field:
            return text if is_number else "[^/]*?"
        if field in self.fields:
            return f"{before}(?P=f{self.fields.index(field)})"
        self.fields.append(field)
        return f"{before}(?P<f{len(self.fields) - 1}>{text})"

    def _end(self, path: str) -> str:
        return "/".join(_spelled(os.path.abspath(path)).split("/")[-self._depth :])


def _spelled(path: str) -> str:
    return unicodedata.normalize("NFC", path).replace("\\", "/")
