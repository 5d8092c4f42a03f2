"""What concordances, collocates and profiles share: the search, and the window around a hit."""

import re
from typing import TYPE_CHECKING

from ... import _core
from ..._base.options import flag, whole
from ...errors import UsageError, in_brief
from ..terms import Terms, function_words, language_of, terms_or_default

if TYPE_CHECKING:
    from ..corpus import Corpus


def search_options(
    corpus: "Corpus",
    query: str,
    terms: Terms | None,
    within: str = "line",
    near: str | None = None,
    window: int = 5,
) -> "_core.SearchOptions":
    """A search as the core takes it."""
    for text in (query, "" if near is None else near):
        if not isinstance(text, str):
            raise UsageError(f"a query is a string, such as 'cat|dog', not {in_brief(text)}")
    terms = terms_or_default(terms)
    return {
        "query": query,
        "near": near,
        "window": whole(window, "window"),
        "within": within,
        "terms": terms._settings(terms._text(corpus._core)),
    }


def literal(text: str) -> str:
    """The query that finds this text, whatever marks it has."""
    return re.sub(r"[\\*?()|\[\]{]", r"\\\g<0>", text)


def neighbourhood(
    corpus: "Corpus",
    terms: "_core.TermsOptions",
    window: int,
    left: int | None = None,
    right: int | None = None,
    keep_function_words: bool = False,
) -> "_core.Neighbourhood":
    """The window around a hit, and the words in it that are not listed."""
    window = whole(window, "window")
    stop_words = list(terms.get("stop_words", ()))
    if not flag(keep_function_words, "function_words") and (language := language_of(corpus._core)):
        stop_words += function_words(language)
    return {
        "left": window if left is None else whole(left, "left", 0),
        "right": window if right is None else whole(right, "right", 0),
        "stop_words": stop_words,
    }


def counted(number: int, noun: str) -> str:
    """Such as `1 hit` or `12,001 hits`."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
