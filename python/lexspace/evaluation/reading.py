"""Gold files and files of scores, read as they are published."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.options import file_path
from ..errors import InputError, UsageError
from ..text.delimited import Sheet, SheetRow, to_number
from . import labels, list_files
from .columns import Column, Columns, read_pair_sheet
from .gold import Gold, Task, Texts, needs, texts

GoldSource = str | os.PathLike[str] | Gold | Iterable[Any]


def read_gold(
    source: GoldSource,
    *,
    task: Task | None = None,
    word_columns: Sequence[Column] | None = None,
    value_column: Column | None = None,
    positive: str | Collection[str] | None = None,
    candidates: Iterable[str] | os.PathLike[str] | None = None,
    separator: str | None = None,
    encoding: str = "utf-8",
) -> Gold:
    """Read a gold set of any task from a file, a table or a list of rows.

    The columns and the task are worked out from the header and the cells. Where they could be
    read in two ways, the error names the option that settles it. A column is given by its name
    or its number, counted from 1. `positive` lists the labels or relations that count as true.
    `candidates` lists the allowed answers in hypernym discovery, or is a file that does.

    >>> read_gold([("poodle", "dog", True), ("dog", "poodle", False)]).task
    'detection'
    """
    names_columns = any(option is not None for option in (word_columns, value_column, positive))
    if isinstance(source, Gold):
        if names_columns or separator is not None or candidates is not None:
            raise UsageError(f"{source.name} has been read already: pass these to read_gold")
        return source.for_task(task)
    path = file_path(source) if isinstance(source, str | os.PathLike) else None
    if task is None and path is not None and not names_columns:
        task = list_files.task_by_name(path)
    if task == "discovery" or (task is None and isinstance(source, Mapping)):
        return list_files.read_discovery(source, candidates, encoding)
    if candidates is not None:
        raise UsageError("candidates= lists the allowed answers in hypernym discovery")
    if task == "terms":
        return list_files.read_terms(source, encoding)
    if task == "taxonomy":
        edges = list_files.read_taxonomy(source, separator, encoding)
        if not len(edges):
            raise InputError("the gold set has no rows")
        return edges
    try:
        named = [*(word_columns or ()), value_column]
        sheet = read_pair_sheet(path, named, separator, encoding) if path else _sheet_of(source)
        return _read_rows(sheet, task, word_columns, value_column, positive)
    except InputError:
        if task is None and path is not None and list_files.is_term_list(path, encoding):
            return list_files.read_terms(path, encoding)
        raise


def read_scores(
    path: str | os.PathLike[str],
    *,
    word_columns: Sequence[Column] | None = None,
    value_column: Column | None = None,
    separator: str | None = None,
    encoding: str = "utf-8",
) -> Gold:
    """Read another tool's scores, two words and a number a row, to pass to `evaluate` as a model.

    An empty score, `nan` or `NA` marks a pair that the tool does not know.
    """
    sheet = read_pair_sheet(path, [*(word_columns or ()), value_column], separator, encoding)
    columns = Columns(sheet)
    if value_column is None:
        columns.refuse_long_rows()
    given = [] if value_column is None else [columns.find(value_column)]
    words = columns.words(word_columns, besides=given)
    value = given[0] if given else columns.value(words, "numbers")
    scores = np.array(columns.sheet.numbers(value, missing=labels.MISSING))
    return _assemble(columns, words, columns.pairs(words), scores, ())


def _read_rows(
    sheet: Sheet,
    task: Task | None,
    word_columns: Sequence[Column] | None,
    value_column: Column | None,
    positive: str | Collection[str] | None,
) -> Gold:
    """Pairs with their labels or ratings, or analogies."""
    want = None if task is None else needs(task)
    if task == "analogy" or any(map(_section, [*sheet.titles, sheet.rows[0]])):
        return _analogies(sheet).for_task(task)

    columns = Columns(sheet)
    named = [positive] if isinstance(positive, str | int) else positive or ()
    true = {str(label).casefold() for label in named}
    if value_column is not None:
        given = [columns.find(value_column)]
    else:
        columns.refuse_long_rows()
        given = [columns.holding(true)] if true else []
    words = columns.words(word_columns, besides=given)
    pairs = columns.pairs(words)
    value = given[0] if given else columns.value(words, want)
    if value in words and not true:
        raise sheet.error(None, f"column {columns.names[value]} cannot hold both words and values")

    kind, notes = columns.kinds[value], columns.notes + _skipped_rows(columns.sheet)
    values: NDArray[Any]
    if not true and (kind == "number" or (kind == "sign" and want == "numbers")):
        values = np.array(columns.sheet.numbers(value))
    else:
        values = _truths(columns, value, true, notes)
    return _assemble(columns, words, pairs, values, tuple(notes)).for_task(task)


def _sheet_of(source: Any) -> Sheet:
    names = getattr(source, "columns", None)
    if hasattr(source, "to_numpy"):
        source = source.to_numpy().tolist()
    records = list(source) if isinstance(source, Iterable) else [source]
    if any(isinstance(record, str) or not isinstance(record, Iterable) for record in records):
        raise UsageError("gold must be a path, a table, or rows such as ('poodle', 'dog', True)")
    if not records:
        raise InputError("the gold set has no rows")
    rows = [SheetRow(line, list(map(str, record))) for line, record in enumerate(records, 1)]
    header = None if names is None else SheetRow(0, list(map(str, names)))
    return Sheet(getattr(source, "title", "") or "gold", rows, header)


def _section(row: SheetRow) -> str | None:
    first = row.cell(0)
    heading = first.split()[:1] == [":"] or (len(row.cells) == 1 and first.startswith(":"))
    return " ".join(row.cells)[1:].strip() if heading else None


def _analogies(sheet: Sheet) -> Gold:
    questions, sections, section = [], [], ""
    for row in [*filter(_section, sheet.titles), *sheet.rows]:
        if heading := _section(row):
            section = heading
        elif len(row.cells) == 4 and all(row.cells):
            questions.append(row.cells)
            sections.append(section)
        else:
            raise sheet.error(row, "expected the four words of an analogy, or ': section'")
    if not questions:
        raise sheet.error(None, "there are no questions")
    columns = {"section": texts(sections)} if any(sections) else {}
    return Gold(_name(sheet), "analogy", texts(questions), np.ones(len(questions), bool), columns)


def _truths(columns: Columns, value: int, true: set[str], notes: list[str]) -> NDArray[np.bool_]:
    sheet, kind = columns.sheet, columns.kinds[value]
    cells = [cell.casefold() for cell in columns.cells[value]]
    present = sorted(set(cells))
    meaning: dict[str, bool | None]
    if true:
        if absent := true - set(present):
            raise sheet.error(None, f"no row is labelled {min(absent)!r}; check positive=")
        meaning = {cell: cell in true for cell in present}
    elif kind in ("truth", "sign"):
        # BiBLESS marks reversed pairs with -1.
        signs: dict[float | None, bool] = {1: True, 0: False, -1: False}
        meaning = {c: labels.BOOLEANS.get(c, signs.get(to_number(c))) for c in present}
    else:
        meaning = {cell: bool(labels.HYPERNYMY.fullmatch(cell)) for cell in present}
        if not any(meaning.values()):
            raise sheet.error(
                None,
                f"cannot tell which of the labels {', '.join(present[:12])} are true; "
                "name them with positive=",
            )
        if strange := [cell for cell in present if not labels.RELATION.fullmatch(cell)]:
            notes.append(f"unfamiliar relations count as false: {', '.join(strange[:12])}")
    for row, cell in zip(sheet.rows, cells, strict=True):
        if not cell or meaning[cell] is None:
            problem = f"{row.cell(value)!r} in column {columns.names[value]} is not a label"
            raise sheet.error(row, f"{problem}; correct or remove the row")
    return np.array([meaning[cell] for cell in cells], dtype=bool)


def _assemble(
    columns: Columns,
    words: tuple[int, int],
    pairs: list[tuple[str, str]],
    values: NDArray[Any],
    notes: tuple[str, ...],
) -> Gold:
    cells = [texts(column) for column in columns.cells]
    named = {labels.key(name): cells[i] for i, name in enumerate(columns.names) if columns.kinds[i]}
    plain, tags = _split_suffixes(pairs)
    if tags is None and (pos := columns.of_kind("pos", besides=words)):
        both = zip(cells[pos[0]], cells[pos[-1]], strict=True)
        tags = texts([[labels.TAGS.get(tag.casefold(), "") for tag in row] for row in both])
    roles = {} if tags is None else {"pos": tags[:, 0]}
    for role in ("relation", "fold"):
        if len(found := columns.of_kind(role, besides=words)) == 1:
            roles[role] = cells[found[0]]
    named |= {role: column for role, column in roles.items() if role not in named}

    sentences = [cells[i] for i in columns.of_kind("context")]
    contexts = np.stack(sentences, axis=1) if len(sentences) == 2 else None
    clues = {*roles.get("relation", ()), columns.names[words[1]]}
    rated: Task = "graded" if any(map(labels.HYPERNYMY.fullmatch, clues)) else "similarity"
    task = "detection" if values.dtype == bool else rated
    return Gold(_name(columns.sheet), task, plain, values, named, tags, contexts, notes)


def _split_suffixes(pairs: list[tuple[str, str]]) -> tuple[Texts, Texts | None]:
    """Take `-n` off, if most words have such an ending: `vitamin-a` alone keeps its own."""
    words = [word for pair in pairs for word in pair]
    found = [labels.SUFFIXED.fullmatch(word) for word in words]
    if 2 * sum(map(bool, found)) <= len(words):
        return texts(pairs), None
    plain = [match[1] if match else word for match, word in zip(found, words, strict=True)]
    tags = [labels.TAGS[match[2]] if match else "" for match in found]
    return texts(plain).reshape(-1, 2), texts(tags).reshape(-1, 2)


def _skipped_rows(sheet: Sheet) -> list[str]:
    width = len(sheet.rows[0].cells)
    skipped = [row for row in [*sheet.titles, *sheet.comments] if len(row.cells) == width]
    lines = sorted(row.line for row in skipped if any(map(labels.is_value, row.cells[2:])))
    if not lines:
        return []
    return [
        f"skipped {len(lines)} comment or title line(s) that look like rows, first line "
        f"{lines[0]}; quote a word that starts with #"
    ]


def _name(sheet: Sheet) -> str:
    return Path(sheet.source).name
