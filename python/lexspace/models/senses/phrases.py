"""Phrases, which have senses as words do once each occurrence is one token."""

from collections.abc import Sequence

import numpy as np

from ... import _core
from ..._base.vocabulary import Vocabulary
from ...embedding.embedding import Embedding
from ...embedding.vectors import unit_rows
from ...errors import UnknownWordError


def joined(
    text: _core.Corpus, words: Sequence[str], known: Vocabulary, terms: "_core.TermsOptions"
) -> tuple[_core.Corpus, Vocabulary]:
    """The text with each phrase of `words` as one token, and `known` with those that it lacks."""
    phrases = [word for word in words if isinstance(word, str) and " " in word.strip()]
    if not phrases:
        return text, known
    text, longer = _core.Phrases.join(text, phrases, known._core, terms)
    return text, Vocabulary(longer)


def extended(embedding: Embedding, words: Vocabulary) -> Embedding:
    """The embedding with the phrases that end `words` too, each at the mean of its own words."""
    phrases = words.names(range(len(embedding), len(words)))
    if not phrases:
        return embedding
    vectors = []
    for phrase in phrases:
        rows = embedding.vocabulary.find(phrase.split())
        if rows.max() < 0:
            raise UnknownWordError(f"the embedding has none of the words of {phrase!r}")
        vectors.append(unit_rows(embedding.vectors[rows[rows >= 0]]).mean(axis=0))
    settings = embedding.settings | {"phrases": embedding.settings.get("phrases", 0) + len(phrases)}
    return Embedding(np.vstack([embedding.vectors, *vectors]), words, settings=settings)
