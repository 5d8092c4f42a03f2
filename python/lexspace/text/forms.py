"""Which words are inflected forms of each other, so that a list need show only one."""

from collections.abc import Iterable

from .. import _core

# An inflection adds at most this many letters to its stem.
_ENDING = 3


def base_forms(texts: Iterable[str], language: str | None) -> list[tuple[str, ...]]:
    """The words of each text without their inflections, as far as the language has a stemmer."""
    phrases = [text.split() for text in texts]
    words = list({word for phrase in phrases for word in phrase})
    singulars = _core.stems(words, "plural") if language == "english" else words
    stems = _core.stems(singulars, language) if language else words
    base = {
        word: stem if len(singular) - len(stem) <= _ENDING else singular
        for word, singular, stem in zip(words, singulars, stems, strict=True)
    }
    return [tuple(base[word] for word in phrase) for phrase in phrases]
