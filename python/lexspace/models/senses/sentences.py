"""Finding the word in question in a new sentence."""

import re
from collections.abc import Sequence
from itertools import islice

from ... import _core
from ..._base.vocabulary import Vocabulary
from ...errors import InputError, UsageError, in_brief
from ...text.corpus import Corpus
from .phrases import joined

_MARKED = re.compile(r"<b>.*?</b>", re.DOTALL | re.IGNORECASE)
# New text has no annotation. The vocabulary's look-up finds the lemma or tag of a plain word.
_UNANNOTATED: "_core.TermsOptions" = {
    "lemma": False,
    "tag": False,
    "target_pos": [],
    "context_pos": [],
}


def sides(
    core: _core.Senses,
    queries: Sequence[tuple[str, int, str]],
    terms: "_core.TermsOptions",
    tokenised: bool,
) -> list[tuple[list[int], list[int]]]:
    """For each `(word, its row, sentence)`, the rows of the words before and after the word.

    That is the stretch between `<b>` and `</b>`, or else the word's first occurrence.
    """
    for _, _, sentence in queries:
        if not isinstance(sentence, str):
            raise UsageError(f"a sentence must be a string, not {in_brief(sentence)}")
    parts = [_MARKED.split(sentence) for _, _, sentence in queries]
    # A corpus needs at least one token, which the sentences may not have.
    texts = [*(text for part in parts for text in part), "."]
    corpus = Corpus.from_texts(texts, split="whitespace" if tokenised else "unicode", wrapped=False)
    terms = terms | _UNANNOTATED
    text, _ = joined(corpus._core, [*{word for word, *_ in queries}], Vocabulary.of([]), terms)
    documents = iter(core.documents(text, terms))
    found = []
    for (word, row, sentence), part in zip(queries, parts, strict=True):
        left, *rest = islice(documents, len(part))
        if rest:
            found.append((left, [row for document in rest for row in document]))
        elif row in left:
            found.append((left[: left.index(row)], left[left.index(row) + 1 :]))
        else:
            raise InputError(
                f"{word!r} is not in the sentence {sentence[:80]!r}: "
                "mark the word that stands for it, as in <b>this</b>"
            )
    return found
