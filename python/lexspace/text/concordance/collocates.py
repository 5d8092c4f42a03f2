"""The words that go with a query."""

from typing import TYPE_CHECKING, Any

from ... import _core
from ..._base.options import flag, one_of, whole, whole_or_none
from ..._base.results import Table
from ...errors import UsageError
from ..copies import copies_among, left_out
from ..terms import function_words, language_of
from .search import counted

if TYPE_CHECKING:
    from ..corpus import Corpus

# If this share of the documents with a hit are copies, copies are sought in the others too.
_MANY_COPIES = 0.01


def association_measures() -> list[str]:
    """The weights that depend on one pair's counts alone."""
    return [name for name in _core.weights() if name not in ("tf_idf", "log_entropy")]


def collocates(
    corpus: "Corpus",
    search: "_core.SearchOptions",
    around: "_core.Neighbourhood",
    *,
    k: int | None,
    measure: str,
    relation: bool | str,
    min_count: int | None,
    min_documents: int,
    deduplicate: bool,
) -> Table[tuple[Any, ...]]:
    """The work of `Corpus.collocates`."""
    if not isinstance(relation, bool | str):
        raise UsageError(f"relation must be True or a name such as 'obj', not {relation!r}")
    options: _core.CollocationOptions = {
        "around": around,
        "by_relation": relation is not False,
        "relation": relation if isinstance(relation, str) else None,
        "measure": one_of(measure, "measure", association_measures()),
        "k": whole_or_none(k, "k"),
        "min_count": whole_or_none(min_count, "min_count", 0),
        "min_documents": whole(min_documents, "min_documents", 0),
    }
    hits, copies = _core.Hits(corpus._core, search, None), 0
    if flag(deduplicate, "deduplicate"):
        hits, copies = _without_copies(corpus, hits)
    rows, total, least = hits.collocates(options)
    title = (
        f"{search['query']} ({counted(len(hits), 'hit')}): "
        + (f"the top {len(rows):,} of " if len(rows) < total else "")
        + counted(total, "collocate")
        + (f" seen at least {least} times" if least > 1 else "")
    )
    language = language_of(corpus._core)
    if language and set(around["stop_words"]).issuperset(function_words(language)):
        title += f", without {language.title()} function words"
    figures = (measure, "count", "documents", "frequency")
    if relation is not False:
        return Table(("collocate", "relation", *figures), rows, title + left_out(copies))
    title += f", {around['left']} left and {around['right']} right{left_out(copies)}"
    return Table(("collocate", *figures), ((word, *rest) for word, _, *rest in rows), title)


def _without_copies(corpus: "Corpus", hits: _core.Hits) -> tuple[_core.Hits, int]:
    """The hits that are in no copy, and how many documents with a hit are copies.

    A repost without a hit would still swell its words' frequencies, and so lower their scores. But
    searching the whole corpus takes far longer than the query, so only many copies prompt it.
    """
    has_hit = hits.per_document() > 0
    is_copy = copies_among(corpus, has_hit)
    copies = int(is_copy.sum())
    if copies > _MANY_COPIES * has_hit.sum():
        is_copy |= copies_among(corpus, ~has_hit)
    return hits.without(is_copy) if copies else hits, copies
