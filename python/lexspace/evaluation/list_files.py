"""Gold sets that a model answers with lists: terms, hypernyms to discover, and taxonomies."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from .. import _core
from .._base.options import file_path, several
from ..errors import InputError, MissingFileError, UsageError
from ..text.delimited import Sheet, SheetRow, read_sheet
from ..text.word_lists import read_words
from . import labels
from .gold import Gold, Task, Texts, texts
from .labels import folded

# SemEval's files are such as 1A.english.test.data.txt, 1A.english.test.gold.txt and
# 1A.english.vocabulary.txt.
_DISCOVERY = re.compile(
    r"(?P<domain>.+?)(?P<split>\.(?:trial|training|test))?\.(?:data|gold)\.txt.*"
)
# ACTER's labels, such as Specific_Term and Named_Entity.
_TERM_LABEL = re.compile(r"\w+_(term|entity)", re.IGNORECASE)


def task_by_name(path: str) -> Task | None:
    """The task that a file's name shows."""
    name = os.path.basename(path)
    if ".taxo" in Path(name).suffixes:
        return "taxonomy"
    is_pair = _DISCOVERY.fullmatch(name) and _partner(path, "data") and _partner(path, "gold")
    return "discovery" if is_pair else None


def is_term_list(path: str, encoding: str) -> bool:
    """Whether a file has ACTER's labels, or has one column and `term` in its name."""
    try:
        rows = _tabbed(path, encoding)
    except InputError:
        return False
    is_named = "term" in os.path.basename(path).lower() and all(len(row.cells) == 1 for row in rows)
    return is_named or _is_labelled(rows)


def read_terms(source: Any, encoding: str) -> Gold:
    """A list of terms, perhaps each with ACTER's label."""
    name, columns = "gold", {}
    if isinstance(source, str | os.PathLike):
        name, rows = Path(source).name, _tabbed(source, encoding)
        if _is_labelled(rows):
            terms, columns = first_cells(row.cells for row in rows), {"label": _column(rows, 1)}
        else:
            terms = read_words(source, encoding=encoding)
    else:
        terms = first_cells(source)
    if not terms:
        raise InputError("the gold set has no terms")
    return Gold(name, "terms", texts(terms)[:, None], np.ones(len(terms), bool), columns)


def read_taxonomy(source: Any, separator: str | None, encoding: str) -> Gold:
    """Edges from a narrower to a broader term. In TExEval's files a number comes first."""
    if isinstance(source, str | os.PathLike):
        name = Path(source).name
        sheet = read_sheet(
            source, width=2, is_header=_is_header, separator=separator, encoding=encoding
        )
    else:
        name, rows = "gold", several(getattr(source, "edges", source), "edges")
        if hasattr(rows, "to_numpy"):
            rows = rows.to_numpy().tolist()
        cells = ([*map(str, several(row, "an edge"))] for row in rows)
        sheet = Sheet(name, [SheetRow(*row) for row in enumerate(cells, 1)])
    names = list(map(labels.key, sheet.header.cells if sheet.header else ()))
    numbered = all(row.cell(0).isdecimal() and row.cell(2) for row in sheet.rows)
    named = (pair for pair in labels.WORD_COLUMNS if set(pair) <= set(names))
    places = next(([*map(names.index, pair)] for pair in named), [1, 2] if numbered else [0, 1])
    edges = [[row.cell(place) for place in places] for row in sheet.rows]
    for row, edge in zip(sheet.rows, edges, strict=True):
        if not all(edge) or (sheet.separator == " " and len(row.cells) > max(places) + 1):
            raise sheet.error(row, "expected a term and its parent, with a tab between them")
    return Gold(name, "taxonomy", texts(edges).reshape(-1, 2), np.ones(len(edges), bool))


def read_discovery(source: Any, candidates: Any, encoding: str) -> Gold:
    """Terms with all their hypernyms: SemEval's two files, or a mapping from term to hypernyms."""
    columns = {}
    if isinstance(source, Mapping):
        name, terms = "gold", list(map(str, source))
        answers = [tuple(several(words, "a term's hypernyms")) for words in source.values()]
    elif isinstance(source, str | os.PathLike):
        name, data, gold = Path(source).name, *_discovery_files(file_path(source))
        rows = _tabbed(data, encoding)
        terms, answers = (
            first_cells(row.cells for row in rows),
            read_answers(gold, len(rows), encoding),
        )
        columns = {"type": _column(rows, 1)} if len(rows[0].cells) > 1 else {}
        candidates = _vocabulary_file(data) if candidates is None else candidates
    else:
        raise UsageError(
            "gold for discovery is a file, or a mapping from each term to its hypernyms"
        )
    if not terms or not all(answers):
        raise InputError(f"{name}: there must be terms, and each must have a hypernym")
    if isinstance(candidates, str | os.PathLike):
        candidates = [row.cells[0] for row in _tabbed(candidates, encoding)]
    return Gold(
        name,
        "discovery",
        texts(terms)[:, None],
        np.fromiter(answers, dtype=object),
        columns,
        candidates=None
        if candidates is None
        else frozenset(map(folded, several(candidates, "candidates"))),
        notes=("any word is allowed as an answer: give the task's vocabulary as candidates=",)
        * (candidates is None),
    )


def read_answers(path: Any, size: int, encoding: str = "utf-8") -> list[tuple[str, ...]]:
    """A line of hypernyms, between tabs, for each of `size` terms. An empty line is no answer."""
    lines = {row.line: tuple(filter(None, row.cells)) for row in _tabbed(path, encoding)}
    if len(lines) == size:
        return list(lines.values())
    if max(lines) > size:
        raise InputError(f"{path} has {max(lines):,} lines for {size:,} terms: give one for each")
    return [lines.get(line + 1, ()) for line in range(size)]


def first_cells(rows: Iterable[Any]) -> list[str]:
    """Terms, from a list of them or from a table's first column."""
    rows = rows.to_numpy().tolist() if hasattr(rows, "to_numpy") else several(rows, "terms")
    return [row if isinstance(row, str) else str(next(iter(several(row, "a row")))) for row in rows]


def _discovery_files(path: str) -> tuple[str, str]:
    data, gold = _partner(path, "data"), _partner(path, "gold")
    if not (data and gold):
        raise MissingFileError(
            f"discovery needs two files, NAME.data.txt with a term on each line and NAME.gold.txt "
            f"with its hypernyms, but {path} is not one of such a pair"
        )
    return data, gold


def _partner(path: str, kind: str) -> str | None:
    """The `data` or `gold` file that belongs with this one: beside it, or in a folder so named."""
    name = _DISCOVERY.fullmatch(os.path.basename(path))
    return name and _nearby(
        path, ["", f"../{kind}"], f"{name['domain']}{name['split'] or ''}.{kind}"
    )


def _vocabulary_file(path: str) -> str | None:
    name = _DISCOVERY.fullmatch(os.path.basename(path))
    return name and _nearby(path, ["", "../../vocabulary"], f"{name['domain']}.vocabulary")


def _nearby(path: str, folders: Sequence[str], stem: str) -> str | None:
    """The first file `stem.txt`, perhaps compressed, in these folders as seen from `path`."""
    starts = (os.path.join(os.path.dirname(path), folder, f"{stem}.txt") for folder in folders)
    endings = ["", *(f".{kind}" for kind in _core.COMPRESSIONS)]
    return next(
        (start + end for start in starts for end in endings if os.path.isfile(start + end)), None
    )


def _tabbed(path: Any, encoding: str) -> list[SheetRow]:
    sheet = read_sheet(path, width=1, is_header=lambda _: False, separator="tab", encoding=encoding)
    return [*sheet.titles, *sheet.rows]


def _is_labelled(rows: Sequence[SheetRow]) -> bool:
    return all(_TERM_LABEL.fullmatch(row.cell(1)) for row in rows)


def _is_header(cells: list[str]) -> bool:
    # "child" and "parent" are terms too, but then a number stands beside them.
    names = set(map(labels.key, cells))
    return not cells[0].isdecimal() and any(set(pair) <= names for pair in labels.WORD_COLUMNS)


def _column(rows: Sequence[SheetRow], place: int) -> Texts:
    return texts([row.cell(place) for row in rows])
