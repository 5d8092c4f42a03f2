"""A profile as one HTML file.

The page has no script, and its policy forbids scripts and every request. All that comes from the
user passes through `_text`.
"""

import html
import os
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple, Self

from ..._base.results import shown
from ...errors import LimitError
from ..concordance.search import counted
from .axes import axis_end, interval_text, rounded
from .chart import dot, trend
from .usage import Companion, Quote, Usage

if TYPE_CHECKING:
    from ..corpus import Corpus

MOST_BYTES = 2_000_000
_LONGEST_TEXT = 160

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
<header><h1>{heading}</h1>
<p>{origin}{scope}. Open a row for its evidence and its lines.{cut}</p>
<nav>{links}</nav></header>
<main{unordered}>{sections}</main>
<footer id="method"><h2>Method</h2>
<p><b>Frequency</b> is the number of hits per million words of the group. Its 95% interval shows how
much that could vary with other documents of the same kind. It treats documents, not words, as the
sample. A group of one document has no interval. Where the top of this page names copies,
their hits are shown as copied, and are left out of the rates and the collocates. Words that a
copy adds, such as a comment, still count. The top also says which documents are tested as one.</p>
<p>A <b>collocate</b> is a word within {window} words of a hit, other than a function word or a
number. It sets a group apart if it is found near the term in at least three of the group’s
documents, and in at least twice as many as among documents of the other groups that use the term
about as often. An exact test, corrected for the number of words and groups, must also give it
<i>p</i> ≤ 0.05. Collocates in brackets are typical of the group by logDice, but the evidence
is too thin to say that they set it apart. A collocate is shown with the words that stand beside it
in over half of its documents.</p>
<p>Made with lexspace.</p></footer>
</html>
"""


class Origin(NamedTuple):
    """What a profile is of: the name of its files or their folder, and how it was selected."""

    name: str
    selection: tuple[str, ...]

    @classmethod
    def of(cls, corpus: "Corpus") -> Self:
        paths = set(filter(None, corpus._core.files()))
        shared = _shared([os.path.normpath(path).split(os.sep) for path in paths])
        name = shared[-1] if shared and shared[-1] != os.pardir else ""
        return cls(name or counted(len(paths), "file") * bool(paths), corpus._selection)


def page(
    usages: Mapping[str, Sequence[Usage]], by: str, origin: Origin, scope: str, window: int
) -> str:
    """The page, with as many lines and collocates in each row as fit into `MOST_BYTES`."""
    every = [usage for own in usages.values() for usage in own]
    most = max(max(len(usage.lines), len(usage.distinctive + usage.typical)) for usage in every)
    folder_length = _shared_folder_length(every)
    groups = next(iter(usages.values()))
    names = ", ".join(f"“{_text(query)}”" for query in usages)
    facts = {
        "title": html.escape(shown(f"{', '.join(usages)} by {by}")[:_LONGEST_TEXT]),
        "heading": f"{names if len(usages) <= 6 else f'{len(usages)} terms'} by {_text(by)}",
        "style": files(__package__).joinpath("page.css").read_text(encoding="utf-8"),
        "origin": "".join(
            f"{name}: <b>{'; '.join(map(_text, parts))}</b>. "
            for name, parts in (("Corpus", [origin.name]), ("Selection", origin.selection))
            if any(parts)
        ),
        "scope": html.escape(shown(scope)),
        "links": " ".join(
            [f'<a href="#term{number}">{_text(query)}</a>' for number, query in enumerate(usages)]
            + ['<a href="#method">Method</a>']
        ),
        "unordered": ' class="unordered"' * (groups[0].group.place is None),
        "window": window,
    }
    for each in (most >> halvings for halvings in range(most.bit_length() + 1)):
        sections = (
            _section(number, query, own, by, each, folder_length)
            for number, (query, own) in enumerate(usages.items())
        )
        cut = f" To stay small, a row has at most {counted(each, 'line')} and as many collocates."
        text = _PAGE.format(**facts, sections="".join(sections), cut=cut * (each < most))
        if len(text.encode()) < MOST_BYTES:
            return text
    raise LimitError(
        f"a page of {len(every):,} rows would pass 2 MB: profile fewer terms, or fewer groups"
    )


def _shared_folder_length(usages: Sequence[Usage]) -> int:
    """The folders that all sources share say nothing to a reader, and may be private."""
    quotes = [quote for usage in usages for quote in usage.lines]
    quotes += [companion.example for usage in usages for companion in usage.distinctive]
    quotes += [companion.example for usage in usages for companion in usage.typical]
    folders = {tuple(quote.source.split(os.sep)[:-1]) for quote in quotes if os.sep in quote.source}
    return sum(len(name + os.sep) for name in _shared(list(folders)))


def _shared(paths: Sequence[Sequence[str]]) -> list[str]:
    """The parts that all these paths begin with."""
    levels = takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))
    return [names[0] for names in levels]


def _section(
    number: int, query: str, usages: Sequence[Usage], by: str, each: int, folder_length: int
) -> str:
    is_series, end = usages[0].group.place is not None, axis_end(usages)
    if not is_series:
        usages = sorted(usages, key=lambda usage: -(usage.per_million or 0))
    head = [_text(by), "hits", "per million", "95% interval", "documents"]
    head += [f"0 to {rounded(end)} per million"] * (not is_series)
    head += ["collocates that set it apart (and other typical ones)"]
    rows = (
        f"<details><summary>{_summary(usage, None if is_series else end, each)}</summary>"
        f"<div>{_evidence(usage, each, folder_length)}</div></details>\n"
        for usage in usages
    )
    total = counted(sum(usage.frequency for usage in usages), "hit")
    return (
        f'<section id="term{number}"><h2>{_text(query)} <small>{total}</small></h2>'
        f'{trend(usages) if is_series else ""}<div class="head">{_cells(head)}</div>\n'
        f"{''.join(rows)}</section>\n"
    )


def _summary(usage: Usage, end: float | None, each: int) -> str:
    label = usage.group.label
    sure, typical = (
        ", ".join(_text(companion.phrase) for companion in own) for own in _company(usage, each)
    )
    return _cells(
        [
            _text(label if usage.group.place is None else label.replace("..", "–")),
            f"{usage.frequency:,}"
            + f"<br><small>{usage.copied:,} copied</small>" * (usage.copied > 0),
            f"<b>{rounded(usage.per_million)}</b>",
            f"<small>{interval_text(usage.low, usage.high)}</small>",
            f"{usage.documents:,} <small>of {usage.all_documents:,}</small>",
            *([] if end is None else [dot(usage, end)]),
            sure + (typical and f" <small>({typical})</small>"),
        ]
    )


def _company(usage: Usage, most: int) -> tuple[list[Companion], list[Companion]]:
    """The collocates that set a group apart, and typical ones to make up this many."""
    return usage.distinctive[:most], usage.typical[: max(most - len(usage.distinctive), 0)]


def _evidence(usage: Usage, each: int, folder_length: int) -> str:
    def quoted(quote: Quote) -> str:
        left, word, right, source, _ = quote
        left = left.lstrip(" .,;:!?")
        left = left if len(left) <= _LONGEST_TEXT else "…" + left[1 - _LONGEST_TEXT :]
        space = " " * (right[:1] not in ",.;:!?)]”’")
        left, word, right = (_text(part, isolate=False) for part in (left, word, right))
        return (
            f'<p><span dir="auto">{left} <mark>{word}</mark>{space}{right}</span>'
            f"<cite>{_text(source[folder_length:] if os.sep in source else source)}</cite></p>"
        )

    def row(companion: Companion) -> str:
        return (
            f"<tr><td><b>{_text(companion.phrase)}</b><br><small>{_text(companion.word)} in "
            f"{companion.documents:,} documents, "
            f"{rounded(companion.expected)} expected</small><td>{quoted(companion.example)}"
        )

    sure, typical = ("".join(map(row, own)) for own in _company(usage, each))
    parts = {
        "What sets it apart": sure and f"<table>{sure}</table>",
        "Typical collocates": typical and f"<table>{typical}</table>",
        "Lines drawn at random": "".join(map(quoted, usage.lines[:each])),
    }
    return "".join(f"<h3>{name}</h3>{part}" for name, part in parts.items() if part)


def _cells(cells: Sequence[str]) -> str:
    return "".join(f"<span>{cell}</span>" for cell in cells)


def _text(text: str, isolate: bool = True) -> str:
    """The user's text as HTML, cut if it is long, and isolated from the direction of the rest."""
    text = html.escape(
        shown(text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…")
    )
    return f"<bdi>{text}</bdi>" if isolate and not text.isascii() else text
