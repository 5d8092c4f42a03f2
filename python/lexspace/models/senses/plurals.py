"""Finding the English plurals of the words that have senses."""

from collections.abc import Collection
from typing import Any

from ...text.corpus import Corpus
from ...text.terms import Terms


def plurals_of(words: Collection[str], corpus: Corpus, terms: dict[str, Any]) -> dict[str, str]:
    """Each plural in the corpus with its singular among `words`, unless it is itself among them."""
    spelling: Any = {name: terms[name] for name in ("lowercase", "normalize", "punctuation")}
    folded = corpus.vocabulary(terms=Terms(**spelling, stem="plural"), min_count=1)
    stems = corpus._core.term_keys(spelling | {"stem": "plural"})
    singulars = [word for word in stems if word in words]
    owners = dict(zip(folded.find(singulars).tolist(), singulars, strict=True))
    forms = corpus._core.term_keys(spelling)
    rows = zip(forms, folded.find(forms).tolist(), strict=True)
    return {form: owners[row] for form, row in rows if row in owners and form not in words}
