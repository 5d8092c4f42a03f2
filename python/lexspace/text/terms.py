"""How the tokens of a text become the words that are counted."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from .. import _core
from .._base.options import Path, refusing_surrogates, several
from .._base.word_model import WordModel, fixed_words
from ..errors import UsageError, in_brief
from .word_lists import read_single_words


def stop_words(language: str) -> list[str]:
    """The function words that `Terms(stop_words=language)` drops."""
    with refusing_surrogates():
        return sorted(_core.stop_words(language))


def function_words(language: str) -> list[str]:
    """A language's closed word classes: its stop list, and the modal verbs and the like."""
    return _core.function_words(language)


def language_of(corpus: _core.Corpus) -> str | None:
    """The language of most of the text, if it is one of those that have a stop list."""
    return _core.language_of(corpus)


@dataclass(frozen=True, kw_only=True)
class Terms:
    """How tokens become words. Only what you name changes.

    Raw and annotated text is normalised, lower-cased and counted without punctuation. Text from
    `from_tokens`, `from_ids` or `split="whitespace"` is counted exactly as given.

    Args:
        lowercase: Whether to fold case.
        normalize: Whether to count spellings that differ only in encoding as one word.
        punctuation: Whether punctuation and symbols are counted.
        numbers: Whether tokens with digits and no letter are counted.
        addresses: Whether web and e-mail addresses are counted.
        emoji: Whether emoji are counted.
        split_hyphens: Whether to count the parts of `self-determination` in place of the whole.
        stop_words: A language (see `stop_words`), a collection of words, or a file of them.
        lemma: `True` for the annotation's lemmas, or your own mapping or function. It sees each
            distinct word once, after case folding; words that a mapping lacks stay as they are.
        stem: A Snowball language such as `"english"`, or `"plural"` to fold English plurals only.
            A stem is shown as its commonest word.
        acronyms: Words that the stemmer leaves alone. With `"plural"`, by default those that the
            text mostly writes in capitals, such as TRIPS.
        tag: Whether to append the part of speech: `dog_n`.
        target_pos: The parts of speech that get rows, as the corpus's tags or `n`, `v`, `a`, `r`.
        context_pos: The same for columns.
    """

    lowercase: bool | None = None
    normalize: bool | None = None
    punctuation: bool | None = None
    numbers: bool = True
    addresses: bool = True
    emoji: bool = True
    split_hyphens: bool = False
    stop_words: Path | Iterable[str] | None = None
    lemma: bool | Mapping[str, str] | Callable[[str], str] = False
    stem: str | None = None
    acronyms: Iterable[str] | None = None
    tag: bool = False
    target_pos: str | Collection[str] = ()
    context_pos: str | Collection[str] = ()

    def __post_init__(self) -> None:
        if not (isinstance(self.lemma, bool | Mapping) or callable(self.lemma)):
            raise UsageError(f"lemma must be True, a mapping or a function, not {self.lemma!r}")
        # Resolved now, so that a generator is read once and a wrong name fails here.
        object.__setattr__(self, "stop_words", _stop_list(self.stop_words))
        if self.acronyms is not None:
            object.__setattr__(self, "acronyms", _acronym_list(self.acronyms, self.lowercase))
        _core.check_terms(self._plain_settings())

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        """The terms that a model's `settings["terms"]` describes."""
        options = dict(settings)
        options.pop("edition", None)  # Each corpus has its own.
        if options.get("stem") == "plural":
            options.setdefault("acronyms", ())  # Another text must not bring its own.
        lemmas = options.pop("lemmas", None)
        return cls(**{**options, "lemma": lemmas or options.get("lemma", False)})

    def _plain_settings(self) -> "_core.TermsOptions":
        def tags(pos: str | Collection[str]) -> list[str]:
            return pos.replace(",", " ").split() if isinstance(pos, str) else list(pos)

        return {
            "lowercase": self.lowercase,
            "normalize": self.normalize,
            "punctuation": self.punctuation,
            "numbers": self.numbers,
            "addresses": self.addresses,
            "emoji": self.emoji,
            "split_hyphens": self.split_hyphens,
            "stop_words": _stop_list(self.stop_words),
            "stem": self.stem,
            "acronyms": list(self.acronyms or ()),
            "tag": self.tag,
            "lemma": self.lemma is True,
            "target_pos": tags(self.target_pos),
            "context_pos": tags(self.context_pos),
        }

    def _text(self, corpus: _core.Corpus) -> _core.Corpus:
        """The corpus whose tokens these terms count."""
        return _core.cut_for(corpus, self._plain_settings())

    def _lined_up_with(self, vocabulary: Iterable[str] | None) -> Self:
        """These terms with a fixed vocabulary's acronyms, so that any text gives its words.

        A model records its own. In a list, they are the plurals that stand beside their singulars.
        """
        if self.acronyms is not None or self.stem != "plural" or isinstance(vocabulary, Iterator):
            return self
        if isinstance(vocabulary, WordModel):
            made = getattr(vocabulary, "settings", {}).get("terms", {})
            return replace(self, acronyms=made.get("acronyms", ()))
        if (listed := fixed_words(vocabulary)) is None:
            return self
        words = {(word.rsplit("_", 1)[0] if self.tag else word).lower() for word in listed}
        stems = zip(words, _core.stems(list(words), self.stem), strict=True)
        plurals = [word for word, stem in stems if stem != word and stem in words]
        return replace(self, acronyms=plurals)

    def _settings(self, corpus: _core.Corpus) -> "_core.TermsOptions":
        """The terms as the core takes them, with this corpus's acronyms and its words' lemmas."""
        settings, lemma = self._plain_settings(), self.lemma
        if self.acronyms is None and self.stem:
            settings["acronyms"] = _core.acronyms(self._text(corpus), settings)
        if isinstance(lemma, bool):
            return settings
        spelling: _core.TermsOptions = {
            "lowercase": self.lowercase,
            "normalize": self.normalize,
            "punctuation": self.punctuation,
        }
        if isinstance(lemma, Mapping):
            lemmas = dict(lemma)
        else:
            lemmas = {word: lemma(word) for word in self._text(corpus).term_keys(spelling)}
        for word, found in lemmas.items():
            if not (isinstance(word, str) and isinstance(found, str)):
                raise UsageError(f"lemmas must be strings, but {word!r} gives {found!r}")
        changed = {word: found for word, found in lemmas.items() if found != word}
        return {**settings, "lemmas": changed}


def terms_or_default(terms: Terms | None) -> Terms:
    """`terms`, checked, or the defaults."""
    if not isinstance(terms, Terms | None):
        raise UsageError(f"terms must be a lexspace.Terms, not {in_brief(terms)}")
    return terms or Terms()


def query_words(corpus: _core.Corpus, query: str, terms: Terms | None = None) -> list[str]:
    """The words of `query`, cut and folded as the corpus's text is."""
    terms = terms_or_default(terms)
    corpus = terms._text(corpus)
    return _core.query_words(corpus, query, terms._settings(corpus))


def _acronym_list(words: Iterable[str], lowercase: bool | None) -> tuple[str, ...]:
    given = set(several(words, "acronyms"))
    if not all(isinstance(word, str) for word in given):
        raise UsageError(f"acronyms must be strings, not {in_brief(given)}")
    return tuple(sorted(given if lowercase is False else {word.lower() for word in given}))


def _stop_list(words: Path | Iterable[str] | None) -> tuple[str, ...]:
    if isinstance(words, str) and words.isalpha() and not os.path.isfile(words):
        words = _core.stop_words(words)
    elif isinstance(words, str | os.PathLike):
        words = read_single_words(words)
    return tuple(sorted(set(several(() if words is None else words, "stop_words")), key=str))
