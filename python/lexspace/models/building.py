"""Building a model from a corpus, with the defaults that give good answers."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .._base.options import Path, flag, resources
from .._base.stored import Stored
from ..counting.contexts import WINDOW, Context, Window
from ..counting.counts import CONTEXT_POWER, Counts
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
    counts = checked_corpus(corpus).count(
        context,
        terms=terms,
        min_count=min_count,
        max_contexts=max_contexts,
        vocabulary=vocabulary,
        phrases=isinstance(context, Window) and vocabulary is None if phrases is None else phrases,
        **use,
    )
    space = counts.weight(
        weight, context_power=context_power, shift=shift, discount=discount, **use
    )
    if not space.nnz:
        raise InputError(
            "no word has a context with any weight: give more text, "
            "or try another weight= or a lower shift="
        )
    embedding = None if svd is None else space.svd(svd, threads=threads)
    # Packed, they leave most of their memory to the steps that follow.
    counts = Counts._restore(counts._core.store_packed(resources(**use)))
    space = space._restore(space._store_packed())
    parts: dict[str, Stored] = {"corpus": corpus, "counts": counts, "space": space}
    if embedding is not None:
        parts["embedding"] = embedding
    # Straight after the counts, the thesaurus finds their table of terms and their freed memory.
    is_usual = (weight, context_power, shift, discount) == ("ppmi", CONTEXT_POWER, 1, False)
    thesaurus = _thesaurus(corpus, context, counts, terms, use) if is_usual else None
    if flag(hypernymy, "hypernymy"):
        parts["hypernymy"] = Hypernymy.fit(
            corpus, terms=terms, min_count=min_count, patterns=patterns, **use
        )
    if thesaurus is not None:
        parts["thesaurus"] = thesaurus
    return Model(Parts(parts))


def _thesaurus(
    corpus: Corpus, context: Context, counts: Counts, terms: Terms | None, use: dict[str, Any]
) -> Thesaurus | None:
    """The thesaurus of the counts' words and phrases, unless the caller chose their contexts."""
    made = counts.settings
    filters = made["terms"]["target_pos"], made["terms"]["context_pos"]
    if made["max_contexts"] or made["fixed"] or any(filters):
        return None
    if not isinstance(context, Window) or context != replace(WINDOW, within=context.within):
        return None
    return Thesaurus.fit(
        corpus,
        terms=terms,
        min_count=made["min_count"],
        within=context.within,
        phrases=counts.words[counts._word_count :],
        **use,
    )
