"""Writing a hierarchy as SKOS, in Turtle."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from urllib.parse import quote

from ..._base.options import Path
from ...errors import InputError

DEFAULT_BASE = "https://example.org/taxonomy/"
# Names that promise another way of writing RDF.
_NOT_TURTLE = (".rdf", ".xml", ".owl", ".json", ".jsonld", ".nt")
_ADDRESS = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\x00-\x20<>"{}|^`\\]*')
_LANGUAGE = re.compile(r"[A-Za-z]+(-[A-Za-z0-9]+)*")


def check_name(path: Path) -> None:
    """Programs that read RDF go by a file's name."""
    if os.fspath(path).lower().endswith(_NOT_TURTLE):
        raise InputError(f"{os.fspath(path)} would hold Turtle: end its name in .ttl")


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

    parents = {broader for broader, _ in above.values()}
    blocks = [
        "@prefix skos: <http://www.w3.org/2004/02/skos/core#> .",
        f"<{base}> a skos:ConceptScheme .",
    ]
    for term in terms:
        facts = ["a skos:Concept", f"skos:prefLabel {_text(term)}{tag}", f"skos:inScheme <{base}>"]
        if term in above:
            broader, note = above[term]
            facts += [f"skos:broader {address(broader)}", f"skos:editorialNote {_text(note)}"]
        elif term in parents:
            facts.append(f"skos:topConceptOf <{base}>")
        blocks.append(address(term) + " " + " ;\n    ".join(facts) + " .")
    return "\n\n".join(blocks) + "\n"


def _text(text: str) -> str:
    # Every escape that JSON writes means the same in Turtle.
    return json.dumps(text, ensure_ascii=False)
