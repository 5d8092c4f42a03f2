"""Refusing sides that share documents, which would hide the change between them."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import combinations
from typing import Any

from ..errors import InputError
from ..text.corpus import Corpus

# Different documents of one file can have the same text, above all if it is short. So texts count
# from this many characters, and from this share of the file's documents on a side.
_LONG, _SHARE = 100, 0.05

# A file ("" for none), followed by a document's metadata.
Source = tuple[Any, ...]


def check_apart(corpora: Mapping[Any, Corpus]) -> None:
    """Raise if two corpora share documents: ones with the same file, metadata and text."""
    fields = sorted(set.intersection(*(set(part._metadata.columns) for part in corpora.values())))
    sources = {label: _sources(corpus, fields) for label, corpus in corpora.items()}
    spread = Counter(source for found in sources.values() for source in found)
    sizes: Counter[tuple[Any, str]] = Counter()
    holders: defaultdict[tuple[Source, int], dict[Any, None]] = defaultdict(dict)
    for label, found in sources.items():
        for source, documents in found.items():
            sizes[label, source[0]] += len(documents)
            # Only sources that are on several sides have their text read.
            for document in documents if spread[source] > 1 else ():
                lines = corpora[label]._core.document_lines(document)
                if sum(map(len, lines)) >= _LONG:
                    holders[source, hash(tuple(lines))][label] = None
    shared = Counter(
        (a, b, source[0]) for (source, _), on in holders.items() for a, b in combinations(on, 2)
    )
    for (a, b, file), count in shared.items():
        if count >= _SHARE * min(sizes[a, file], sizes[b, file]):
            raise overlap(a, b, sum(n for key, n in shared.items() if key[:2] == (a, b)))


def overlap(a: Any, b: Any, count: int) -> InputError:
    """The error for two sides that share `count` documents."""
    return InputError(
        f"the sides {a!r} and {b!r} share {count:,} document(s), which would hide change: "
        "put each on one side only (on the command line a range includes both its ends)"
    )


def _sources(corpus: Corpus, fields: list[str]) -> dict[Source, list[int]]:
    paths = [name and os.path.abspath(name) for name in corpus._core.files()]
    files = (paths[place] for place in corpus._core.document_files().tolist())
    rows = zip(files, *map(corpus._field, fields), strict=True)
    found = defaultdict(list)
    for document, source in enumerate(rows):
        found[source].append(document)
    return found
