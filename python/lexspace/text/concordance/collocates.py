"""The words that go with a query."""

from typing import TYPE_CHECKING, Any

import numpy as np

from ... import _core
from ..._base.options import flag, one_of, whole, whole_or_none
from ..._base.results import Table
from ...errors import UsageError, in_brief
from ..copies import cut_to_comments, left_out, originals_for
from ..terms import function_words, language_of
from .search import counted

if TYPE_CHECKING:
    from ..corpus import Corpus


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
        raise UsageError(f"relation must be True or a name such as 'obj', not {in_brief(relation)}")
    options: _core.CollocationOptions = {
        "around": around,
        "by_relation": relation is not False,
        "relation": relation if isinstance(relation, str) else None,
        "measure": one_of(measure, "measure", association_measures()),
        "k": whole_or_none(k, "k"),
        "min_count": whole_or_none(min_count, "min_count", 0),
        "min_documents": whole(min_documents, "min_documents", 0),
    }
    hits, note = _core.Hits(corpus._core, search, None), ""
    if flag(deduplicate, "deduplicate"):
        hits, note = _without_copies(corpus, search, hits)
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
        return Table(("collocate", "relation", *figures), rows, title + note)
    title += f", {around['left']} left and {around['right']} right{note}"
    return Table(("collocate", *figures), ((word, *rest) for word, _, *rest in rows), title)


def _without_copies(
    corpus: "Corpus", search: "_core.SearchOptions", hits: _core.Hits
) -> tuple[_core.Hits, str]:
    """The hits that are in no repeated text, and a note on the copies that have a hit."""
    has_hit = hits.per_document() > 0
    if not has_hit.any():
        return hits, ""
    firsts = originals_for(corpus, has_hit)
    is_copy = firsts != np.arange(len(corpus))
    text, is_comment = cut_to_comments(corpus, firsts)
    if is_comment.any():
        hits = _core.Hits(text._core, search, None)
    note = left_out(int(np.sum(is_copy & has_hit)), int(np.sum(is_comment & has_hit)))
    return hits.without(is_copy & ~is_comment) if is_copy.any() else hits, note
