"""What a text is about: its words and phrases, ranked by how much each is a term of its subject."""

import os
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.options import Resources
from .._base.results import Table
from .._base.vocabulary import Vocabulary
from ..errors import InputError
from .candidates import LOOSE, PLAIN, Candidates, Floats, token_count, usual_min_count
from .frequency_lists import frequency_list, is_frequency_list, list_key
from .terms import Terms, language_of

# A score is a weighted sum of signs. The weights of "modifier", "numbered", "spread", "fragment"
# and "label" are chosen to keep the head of a list clean. The rest come from a logistic regression
# on term lists, which `python -m benches phrases` repeats.
WITH_REFERENCE = {
    "whole": 0.45,
    "once": -0.25,
    "set": 0.4,
    "cohesion": 1.25,
    "phrase": -1.5,
    "long": -0.7,
    "linked": -1.1,
    "verbal": -2.2,
    "unopened": -0.95,
    "leading": -1.95,
    "short": -2.85,
    "clutter": -1.1,
    "numbered": -1.5,
    "name": -0.75,
    "recurring": 0.9,
    "modifier": -0.7,
    "spread": 2.0,
    "fragment": -1.5,
    "label": -6.0,
    "ratio": 0.4,
    "enriched": 0.7,
    "attested": 0.6,
}
WITHOUT_REFERENCE = {
    "whole": 0.55,
    "once": -0.45,
    "set": 0.3,
    "long": -0.7,
    "linked": -1.2,
    "verbal": -2.75,
    "unopened": -0.65,
    "leading": -2.1,
    "short": -2.3,
    "clutter": -1.65,
    "numbered": -1.7,
    "name": -0.5,
    "recurring": 0.7,
    "modifier": -0.7,
    "spread": 2.0,
    "fragment": -1.5,
    "label": -6.0,
    "topical": 1.75,
}

# Up to this many tokens, a term that occurs only once can be among the best.
_SHORT_TEXT = 300_000
# The share of a reference corpus that is taken as being nearest to the text's subject.
_NEAREST = 0.02
# A reference in the text's language has at least this share of its content words' uses.
_SHARED = 0.4
# A term whose uses are spread less evenly than this belongs to a few documents, not to the text.
_EVEN_ENOUGH = 0.22
# A noun follows an article or a preposition in at least this share of its uses.
_USUALLY_OPENED = 0.08
# Fewer uses than this show nothing about a term's habits.
_FEW = 10


def key_terms(
    corpus: _core.Corpus,
    reference: Any,
    k: int | None,
    terms: Terms,
    min_count: int | None,
    use: Resources,
) -> Table[tuple[str, int, int, float]]:
    """See `Corpus.key_terms`."""
    if min_count is None:
        min_count = 1 if token_count(corpus) <= _SHORT_TEXT else usual_min_count(corpus)
    found = Candidates.of(corpus, terms._settings(corpus), min_count, use, words=True)
    if not found.names:
        raise InputError(f"no content word occurs min_count={min_count} times")
    signs, weights = own_signs(found, len(corpus)), WITHOUT_REFERENCE
    if (text := _text_of(reference)) is not None:
        ours, theirs = language_of(corpus), language_of(text)
        if ours and theirs and ours != theirs:
            message = f"the text is in {ours.title()}, but the reference is in {theirs.title()}"
            warnings.warn(message, stacklevel=3)
    if reference is not None:
        signs |= reference_signs(found, token_count(corpus), reference, terms, use)
        weights = WITH_REFERENCE
    scores = np.sum([weight * signs[name] for name, weight in weights.items()], axis=0)
    chosen = may_be_terms(found)
    if language_of(corpus) == "german" and _capitalizes_nouns(found):
        # A German word that mostly has no capital is no noun.
        chosen &= ~found.is_word | (2 * found.capitalized >= found.frequency)
    return found.best(scores, chosen, k, "term", "key terms")


def may_be_terms(found: Candidates) -> NDArray[np.bool_]:
    """All but single letters, chance joins with "and", and the beginnings of longer runs."""
    is_letter = np.array([len(name) == 1 and name.lower() != name.upper() for name in found.names])
    is_beginning = ~found.is_word & (found.closed == 0)
    is_chance = (found.joint == LOOSE) & ~found.is_phrase()
    chosen: NDArray[np.bool_] = ~(is_letter | is_chance | is_beginning)
    return chosen


def own_signs(found: Candidates, documents: int) -> dict[str, Floats]:
    """What the text itself shows of each candidate."""
    uses = found.frequency
    is_short = np.array([len(name) < 3 for name in found.names])
    whole, is_long = _with_variants(found, found.whole), ~found.is_word
    opened = (found.opened + 1) / (uses + 5) / _USUALLY_OPENED
    recurring = found.repeated / (uses + 1)
    return {
        "whole": np.log1p(whole),
        "once": (uses == 1) * 1.0,
        "set": is_long * found.is_phrase() * found.cohesion * np.log1p(np.minimum(whole, 30)),
        "modifier": (uses - found.closed) / (uses + 1),
        "unopened": np.maximum(-np.log(opened), 0) * found.opened.any(),
        "leading": found.leading / (uses + 3),
        "numbered": found.numbered / (uses + 3),
        "recurring": is_long * recurring,
        "cohesion": found.cohesion,
        "phrase": is_long * 1.0,
        "long": (found.words[:, 2] >= 0) * 1.0,
        "linked": (found.joint != PLAIN) * 1.0,
        "verbal": found.verbal,
        "short": _of_words(found, is_short),
        "clutter": _of_words(found, found.clutter),
        "name": _of_words(found, found.capitalized / (uses + 0.3)),
        "spread": np.clip(np.log(found.evenness(documents) / _EVEN_ENOUGH), -1, 0),
        "fragment": (found.is_nested() & (uses >= _FEW)) * 1.0,
        "label": np.maximum(found.clutter - np.average(found.clutter, weights=uses), 0)
        * (uses >= _FEW),
        "topical": _of_words(found, recurring),
    }


def reference_signs(
    found: Candidates, tokens: int, reference: Any, terms: Terms, use: Resources
) -> dict[str, Floats]:
    """What a comparison with other text shows of each candidate."""
    singles = int(found.is_word.sum())
    general = np.zeros(len(found.names))
    general[:singles], size = _frequencies(reference, found.names[:singles], terms, use)
    if np.average(general[:singles] > 0, weights=found.frequency[:singles]) < _SHARED:
        message = "the reference lacks most of the text's words: is it in the same language?"
        warnings.warn(message, stacklevel=4)
    # As if each word had been seen once more in three million.
    ratio = np.log(found.frequency / tokens / (general / size + 1 / 3e6 + 0.5 / size))
    nearby = np.zeros(len(found.names))
    enriched = nearby
    if (text := _text_of(reference)) is not None:
        weights = np.maximum(np.log((1 + np.exp(ratio)) / 2), 0) * -np.expm1(-found.frequency / 10)
        weights = np.where((weights > 1) & (found.frequency > 2), weights, 0)
        text = terms._text(text)
        nearby = _core.Phrases.in_passages(
            text, found.names, weights.tolist(), _NEAREST, terms._settings(text), use
        ).astype(np.float64)
        enriched = np.log((nearby + 0.5) / (general * _NEAREST + 0.5))
    return {
        "ratio": _of_words(found, ratio),
        "enriched": _of_words(found, enriched),
        "attested": np.log1p(np.minimum(nearby, 10)) * ~found.is_word,
    }


def _capitalizes_nouns(found: Candidates) -> bool:
    """Whether so many content words have capitals that they cannot all be names or first words."""
    return bool(4 * found.capitalized[found.is_word].sum() > found.frequency[found.is_word].sum())


def _with_variants(found: Candidates, counts: Floats) -> Floats:
    """`counts`, added up over the candidates that differ only in number or in a hyphen.

    The rarer such forms get only a few, so that the head of a list has each term once.
    """
    groups: dict[str, int] = {}
    parts = [name.replace("-", " ").rpartition(" ") for name in found.names]
    heads = _core.Phrases.singulars([head for *_, head in parts])
    # The plurals of other languages often add an s too.
    keys = (
        f"{start} {head.removesuffix('s')}" for (start, *_), head in zip(parts, heads, strict=True)
    )
    group = np.array([groups.setdefault(key, len(groups)) for key in keys])
    joint = np.bincount(group, counts)[group].astype(np.float64)
    commonest = np.zeros(len(groups))
    np.maximum.at(commonest, group, found.frequency)
    is_rarer = found.frequency < commonest[group]
    shared: Floats = np.where(is_rarer, np.minimum(joint, _FEW), joint)
    return shared


def _of_words(found: Candidates, values: Any) -> Floats:
    """The mean of `values` over each candidate's words."""
    known = found.words >= 0
    mean: Floats = (values[found.words] * known).sum(axis=1) / np.maximum(known.sum(axis=1), 1)
    return mean


def _text_of(reference: Any) -> _core.Corpus | None:
    """The reference's text, if it is a corpus or a model that has one."""
    if "corpus" in getattr(reference, "parts", ()) and hasattr(reference, "corpus"):
        reference = reference.corpus
    core = getattr(reference, "_core", None)
    return core if isinstance(core, _core.Corpus) else None


def _frequencies(
    reference: Any, words: list[str], terms: Terms, use: Resources
) -> tuple[Floats, float]:
    """How often the reference has each word, and how many words it has in all."""
    if (text := _text_of(reference)) is not None:
        text = terms._text(text)
        settings: _core.TermsOptions = {
            **terms._settings(text),
            "stop_words": [],
            "tag": False,
            "target_pos": [],
        }
        listed = Vocabulary(_core.list_words(text, settings, 1, use))
        counts = listed.frequencies.astype(np.float64)
    elif isinstance(listed := getattr(reference, "vocabulary", reference), Vocabulary):
        counts = listed.frequencies.astype(np.float64)
        counts[getattr(reference, "_word_count", len(counts)) :] = 0
    else:
        try:
            entries = frequency_list(reference)
        except InputError as error:
            if not isinstance(reference, str | os.PathLike) or is_frequency_list(reference):
                raise
            problem = f"the reference {reference} is not a list of words and frequencies"
            raise InputError(f"{problem}: open text with Corpus.read") from error
        return np.array([entries[list_key(word)] for word in words], np.float64), entries.total()
    if not counts.any():
        raise InputError(
            "this reference has no word frequencies: give a corpus or a frequency list"
        )
    places = listed.find(words)
    return np.where(places >= 0, counts[places], 0), float(counts.sum())
