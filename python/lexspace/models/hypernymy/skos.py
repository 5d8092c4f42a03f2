"""Writing a hierarchy as SKOS, in Turtle."""

import json
import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from ...errors import InputError

_ADDRESS = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*')
_LANGUAGE = re.compile(r"[A-Za-z]+(-[A-Za-z0-9]+)*")


def to_turtle(
    terms: Iterable[str], above: Mapping[str, tuple[str, str]], base: str, language: str | None
) -> str:
    """A concept for each term. `above` gives a term's broader term and a note on the evidence."""
    if not isinstance(base, str) or not _ADDRESS.fullmatch(base):
        raise InputError(f"base must be an address such as 'https://example.org/', not {base!r}")
    if language is not None and not _LANGUAGE.fullmatch(str(language)):
        raise InputError(f"language must be a tag such as 'en' or 'en-GB', not {language!r}")
    stem = base + "/" * base[-1].isalnum()
    tag = f"@{language}" if language else ""

    def address(term: str) -> str:
        # Bare dots would be resolved as a path.
        return f"<{stem}{quote(term, safe='').replace('.', '%2E')}>"

    blocks = [
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .",
        f"<{base}> a skos:ConceptScheme .",
    ]
    for term in terms:
        facts = ["a skos:Concept", f"skos:prefLabel {_text(term)}{tag}", f"skos:inScheme <{base}>"]
        if term in above:
            broader, note = above[term]
            facts += [f"skos:broader {address(broader)}", f"skos:editorialNote {_text(note)}"]
        else:
            facts.append(f"skos:topConceptOf <{base}>")
        blocks.append(address(term) + " " + " ;\n    ".join(facts) + " .")
    return "\n\n".join(blocks) + "\n"


def _text(text: str) -> str:
    # Every escape that JSON writes means the same in Turtle.
    return json.dumps(text, ensure_ascii=False)
