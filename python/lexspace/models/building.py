"""Building a model from a corpus, with the defaults that give good answers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .. import _core
from .._base.options import Path, flag, resources
from .._base.stored import Stored
from ..counting.contexts import WINDOW, Context, Unit, Window
from ..counting.count import count
from ..counting.counts import CONTEXT_POWER, Counts, weighting
from ..errors import InputError
from ..text.corpus import Corpus, checked_corpus
from ..text.phrases import Phrases
from ..text.terms import Terms
from .hypernymy.model import Hypernymy, Patterns
from .model import Model
from .parts import Parts
from .thesaurus import Thesaurus


def build(
    corpus: Corpus,
    context: Context = WINDOW,
    *,
    terms: Terms | None = None,
    min_count: int = 5,
    max_contexts: int | None = None,
    vocabulary: Iterable[str] | None = None,
    phrases: Phrases = None,
    weight: str = "ppmi",
    context_power: float | None = None,
    shift: float = 1.0,
    discount: bool = False,
    svd: int | None = None,
    hypernymy: bool = True,
    patterns: Patterns | None = None,
    threads: int | None = None,
    memory: int | str | None = None,
    scratch: Path | None = None,
) -> Model:
    """Learn a `Model` from a corpus, as `lexspace build` does.

    The options not listed here are those of `Corpus.count` and `Counts.weight`. The model
    has a thesaurus unless you choose its contexts or weights, which then give its `neighbors`.

    Args:
        phrases: By default those that `Corpus.phrases` finds, if the context is a window and there
            is no `vocabulary`. Any other phrase can be asked about, but is never an answer.
        context_power: By default 0.75, for `pmi` and `ppmi`.
        svd: Also make dense vectors of this many dimensions, such as 300.
        hypernymy: Whether to learn which words are kinds of which.
        patterns: Its patterns, if the text is not English: see `Hypernymy.fit`.
    """
    use: dict[str, Any] = {"threads": threads, "memory": memory, "scratch": scratch}
    if context_power is None:
        context_power = CONTEXT_POWER if weight in ("pmi", "ppmi") else 1.0
    if phrases is None:
        phrases = isinstance(context, Window) and vocabulary is None
    how, limits = weighting(weight, context_power, shift, discount), resources(**use)
    text, options, vocabulary = checked_corpus(corpus)._plan(
        context, terms, min_count, max_contexts, vocabulary, phrases, limits
    )
    is_usual = (weight, context_power, shift, discount) == ("ppmi", CONTEXT_POWER, 1, False)
    # Packed, the counts and the space leave most of their memory to the steps that follow.
    counts = count(text, {**options, "packed": True, "located": is_usual}, vocabulary, None, limits)
    located, counts = counts._core.located(), Counts._restore(counts._core.store_packed(limits))
    space = counts._space(counts._core.weight_packed(how, limits))
    if not space.nnz:
        raise InputError(
            "no word has a context with any weight: give more text, "
            "or try another weight= or a lower shift="
        )
    parts: dict[str, Stored] = {"corpus": corpus, "counts": counts, "space": space}
    if svd is not None:
        # An SVD reads every row, so they are weighted again, within the memory budget.
        whole = counts._space(counts._core.weight(how, limits))
        parts["embedding"] = whole.svd(svd, threads=threads)
        del whole
    # Straight after the counts, the thesaurus finds their table of terms.
    thesaurus = None
    if is_usual and (within := _usual_unit(context, counts)):
        own: _core.ThesaurusOptions = {
            "terms": options["terms"],
            "min_count": options["min_count"],
            "within": within,
        }
        thesaurus = Thesaurus(_core.Thesaurus.count(text, own, located or [], limits), corpus)
    del located
    if flag(hypernymy, "hypernymy"):
        parts["hypernymy"] = Hypernymy.fit(
            corpus, terms=terms, min_count=min_count, patterns=patterns, **use
        )
    if thesaurus is not None:
        parts["thesaurus"] = thesaurus
    return Model(Parts(parts))


def _usual_unit(context: Context, counts: Counts) -> Unit | None:
    """What the counts' window stays within, unless the caller chose their contexts."""
    made = counts.settings
    filters = made["terms"]["target_pos"], made["terms"]["context_pos"]
    if made["max_contexts"] or made["fixed"] or any(filters) or not isinstance(context, Window):
        return None
    return context.within if context == replace(WINDOW, within=context.within) else None
