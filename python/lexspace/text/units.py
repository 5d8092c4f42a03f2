"""Which documents are independent evidence: not the copies, and not each paragraph of one work."""

import re
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .. import _core
from .._base.arrays import Ints, Mask
from .copies import cut_to_comments, left_out, originals
from .metadata.columns import Column

if TYPE_CHECKING:
    from .corpus import Corpus

FEWEST = 4
"""Four documents on each side can be divided in 35 ways. With fewer, no split is as rare as 5%."""

# From this length a repeated text, such as a slogan, is no further evidence.
_SHORTEST_DISCOUNTED = 3
# Where there are too few files to be the units, runs are this many times as many as are needed.
_SPARE_RUNS = 4
# The share of links that runs may cut although longer runs would keep them.
_CUT_LINKS = 0.05
# Where no runs keep this share, as among an encyclopedia's articles, twice as many may be cut.
_WEAK = 0.2
# Fewer links cannot show that a file's documents are independent.
_FEWEST_LINKS = 100
# So many standard errors are more than chance.
_SURE = 3
# The name of a file of records, which are independent unless links show otherwise.
_RECORDS = re.compile(r"\.(csv|tsv|tab|jsonl?|ndjson|parquet)(\.\w+)?$", re.IGNORECASE)


class Units(NamedTuple):
    """A corpus's documents, joined into the units that chance acts on.

    Attributes:
        text: The corpus, with each copy that has a comment cut down to it.
        of_document: Each document's unit, or -1 for a bare copy or one in no group. A comment is
            in its original's unit. Units are numbered by group, and then by their first document.
        copies: How many documents repeat another.
        comments: How many of those have a comment.
        originals: For each document, the one that it repeats, or else itself.
        field: The field whose values are the units, if one was named.
    """

    text: "Corpus"
    of_document: Ints
    copies: int
    comments: int
    originals: Ints
    field: str | None = None

    @property
    def size(self) -> int:
        """How many units there are."""
        return int(self.of_document.max(initial=-1)) + 1

    @property
    def note(self) -> str:
        """What was done, as sentences to follow a title. Empty if each document is a unit."""
        note = left_out(self.copies, self.comments)
        documents = np.count_nonzero(self.of_document >= 0) - self.comments
        if self.size < documents:
            parts = "related parts of files" if self.field is None else f"texts by {self.field}"
            note += f". Joined {documents:,} {parts} into {self.size:,} documents"
        return note


def independent_units(
    corpus: "Corpus",
    groups: Ints | None = None,
    *,
    needed: int = FEWEST,
    as_given: bool = False,
    field: str | None = None,
    threads: int | None = None,
) -> Units:
    """Count copies once, and join the neighbouring parts of a file as far as they are alike.

    Args:
        groups: A number for each document, -1 for none. No unit is in two groups, and a text that
            several have counts once in each.
        needed: A group with fewer files than this still gets several units from each.
        as_given: Look for no copies and no related parts.
        field: Documents of one group that have the same value here are one unit.
    """
    places = np.arange(len(corpus))
    groups = np.zeros_like(places) if groups is None else groups
    firsts = places if as_given else originals(corpus, groups, threads, _SHORTEST_DISCOUNTED)
    is_kept = (groups >= 0) & (firsts == places)
    kept = places[is_kept][np.argsort(groups[is_kept], kind="stable")]
    files, is_record = _files(corpus)
    leaders = places.copy()
    if field is not None:
        leaders[kept] = kept[_first_alike(corpus._metadata.column(field), groups, kept)]
    elif not as_given and len(np.unique(files[kept])) < len(kept):
        links = _core.link_documents(corpus._core, is_kept).reshape(-1, 2)
        links = links[groups[links[:, 0]] == groups[links[:, 1]]]
        links = links[np.argsort(groups[links[:, 0]], kind="stable")]
        of_member, of_link = groups[kept], groups[links[:, 0]]
        linked, sizes = np.unique(of_link, return_counts=True)
        # Records stay apart unless many links join them, so most groups of posts need no look.
        for group in np.union1d(linked[sizes >= _FEWEST_LINKS], of_member[~is_record[kept]]):
            members = kept[slice(*np.searchsorted(of_member, [group, group + 1]))]
            own = links[slice(*np.searchsorted(of_link, [group, group + 1]))]
            runs, is_sure = _runs(files[members], np.searchsorted(members, own), needed)
            leaders[members] = members[runs]
            if not is_sure:
                records = members[is_record[members]]
                leaders[records] = records
    numbers = np.zeros_like(places)
    numbers[kept] = np.cumsum(leaders[kept] == kept) - 1
    copies = int(np.sum(groups >= 0)) - len(kept)
    text, is_comment = cut_to_comments(corpus, firsts, threads)
    of_document = np.where(is_kept | is_comment, numbers[leaders[firsts]], -1)
    return Units(text, of_document, copies, int(is_comment.sum()), firsts, field)


def _first_alike(column: Column, groups: Ints, documents: Ints) -> Ints:
    """For each of `documents`, the place among them of the first with its group and its value.

    A document without a value is like no other.
    """
    _, group_numbers = np.unique(groups[documents], return_inverse=True)
    keys = group_numbers * len(column.values) + column.codes[documents]
    _, firsts, inverse = np.unique(keys, return_index=True, return_inverse=True)
    has_value = column.where(lambda _: True)[documents]
    return np.where(has_value, firsts[inverse], np.arange(len(documents)))


def _files(corpus: "Corpus") -> tuple[Ints, Mask]:
    """A number for each document's file, and whether that is a file of records.

    A document that came from no file has a number to itself.
    """
    names, files = corpus._core.files(), corpus._core.document_files()
    numbers = {name: number for number, name in enumerate(names) if name}
    found = np.array([numbers.get(name, -1) for name in names])[files]
    is_record = np.array([bool(_RECORDS.search(name)) for name in names])[files]
    return np.where(found >= 0, found, len(names) + np.arange(len(files))), is_record


def _runs(files: Ints, links: Ints, needed: int) -> tuple[Ints, bool]:
    """For each document, the first of its run: the shortest runs that keep linked ones together.

    Two documents are linked by a word that no other has. Independent documents' links fall within
    a run by chance alone, so they stay apart. The second result says whether the links surely show
    that some documents are related.
    """
    order = np.argsort(files, kind="stable")
    _, starts, sizes = np.unique(files[order], return_index=True, return_counts=True)
    start, size = np.repeat(starts, sizes), np.repeat(sizes, sizes)
    longest = int(sizes.max() if len(sizes) >= needed else len(files) // (_SPARE_RUNS * needed))

    def leaders(length: int) -> Ints:
        parts = -(-size // length)
        part = (np.arange(len(files)) - start) * parts // size
        found = np.empty_like(order)
        found[order] = order[start - (-part * size // parts)]
        return found

    def kept_links(length: int) -> float:
        ends = leaders(length)[links]
        by_chance = np.sum((np.bincount(ends.ravel()) / ends.size) ** 2)
        return float(np.mean(ends[:, 0] == ends[:, 1]) - by_chance)

    if longest <= 1 or len(links) < _FEWEST_LINKS:
        return leaders(max(longest, 1)), False
    lengths = [*(2**power for power in range((longest - 1).bit_length())), longest]
    shares = np.array([kept_links(length) for length in lengths])
    allowed = _CUT_LINKS * (2 if shares.max() < _WEAK and len(sizes) < needed else 1)
    # A share's standard error is at most half of one over the root of its number.
    is_sure = bool(shares.max() > _SURE / 2 / np.sqrt(len(links)))
    return leaders(lengths[int(np.argmax(shares >= shares.max() - allowed))]), is_sure
