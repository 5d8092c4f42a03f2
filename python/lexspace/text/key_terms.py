"""What a text is about: its words and phrases, ranked by how much each is a term of its subject."""

import warnings
from typing import Any

import numpy as np

from .. import _core
from .._base.options import Resources
from .._base.results import Table
from .._base.vocabulary import Vocabulary
from ..errors import InputError
from .candidates import LOOSE, PLAIN, Candidates, Floats, token_count, usual_min_count
from .frequency_lists import frequency_list, list_key
from .terms import Terms

# The weights of a logistic regression on the ACTER term lists: see docs/phrases.md.
WITH_REFERENCE = {
    "whole": 0.63,
    "ratio": 0.4,
    "phrase": -0.5,
    "long": -0.7,
    "attested": 0.5,
    "enriched": 0.6,
    "verbal": -3,
    "short": -1.4,
    "clutter": -1.5,
    "evenness": 0.3,
}
WITHOUT_REFERENCE = {"whole": 0.6, "verbal": -3, "short": -1.4, "clutter": -1.5, "topical": 2}

# Up to this many tokens, a term that occurs only once can be among the best.
_SHORT_TEXT = 300_000
# The share of a reference corpus that is taken as being nearest to the text's subject.
_NEAREST = 0.02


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
    if reference is not None:
        signs |= reference_signs(found, token_count(corpus), reference, terms, use)
        weights = WITH_REFERENCE
    scores = np.sum([weight * signs[name] for name, weight in weights.items()], axis=0)
    chosen = (found.joint != LOOSE) | found.is_phrase()
    rows = found.best(scores, chosen, k)
    title = "key terms" + (
        f", the first {k} of {chosen.sum():,}" if len(rows) < chosen.sum() else ""
    )
    return Table(("term", "frequency", "documents", "score"), rows, title)


def own_signs(found: Candidates, documents: int) -> dict[str, Floats]:
    """What the text itself shows of each candidate."""
    length, uses = (found.words >= 0).sum(axis=1), found.frequency
    letters = np.array([len(name) for name in found.names], np.float64)
    # How many phrases each word is in.
    pairs = found.words[(length > 1) & (found.joint == PLAIN)]
    family = np.bincount(pairs[pairs >= 0], minlength=len(uses)).astype(np.float64)
    return {
        "whole": np.log1p(found.whole),
        "frequency": np.log(uses),
        "evenness": np.log(found.evenness(documents)),
        "phrase": ~found.is_word * 1.0,
        "long": (length > 2) * 1.0,
        "linked": (found.joint != PLAIN) * 1.0,
        "verbal": found.verbal,
        "nominal": np.log(found.nominal + 0.02),
        "short": (_of_words(found, letters < 3) > 0) * 1.0,
        "clutter": found.clutter,
        "capitalized": found.capitalized / (uses + 0.3),
        "closed": (found.closed + 0.5) / (uses + 1),
        "opened": (found.opened + 0.3) / (uses + 1),
        "nested": np.maximum(found.nested - 1, 0) / uses,
        "cohesion": found.cohesion,
        "repeated": found.repeated / (uses + 1),
        "topical": _of_words(found, found.repeated / (uses + 1)),
        "family": _of_words(found, np.log1p(family)),
        "letters": _of_words(found, np.log(letters)),
        "wordfreq": _of_words(found, np.log(uses)),
        "wordeven": _of_words(found, np.log(found.evenness(documents))),
        "wordclutter": _of_words(found, found.clutter),
    }


def reference_signs(
    found: Candidates, tokens: int, reference: Any, terms: Terms, use: Resources
) -> dict[str, Floats]:
    """What a comparison with other text shows of each candidate."""
    singles = int(found.is_word.sum())
    general = np.zeros(len(found.names))
    general[:singles], size = _frequencies(reference, found.names[:singles], terms, use)
    if not general.any():
        warnings.warn("the reference has none of the text's words", stacklevel=4)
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
        "ratioc": _of_words(found, np.minimum(ratio, 5)),
        "enriched": _of_words(found, enriched),
        "attested": np.log1p(np.minimum(nearby, 10)) * ~found.is_word,
        "unknown": _of_words(found, general == 0),
    }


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
        phrases = getattr(reference, "settings", {}).get("phrases", 0)
        counts = listed.frequencies.astype(np.float64)
        counts[len(counts) - phrases :] = 0
    else:
        entries = frequency_list(reference)
        return np.array([entries[list_key(word)] for word in words], np.float64), entries.total()
    if not counts.any():
        raise InputError(
            "this reference has no word frequencies: give a corpus or a frequency list"
        )
    places = listed.find(words)
    return np.where(places >= 0, counts[places], 0), float(counts.sum())
