"""Princeton's database files, as the wndb(5) manual page defines them."""

import itertools
import os
import posixpath
import re
import sys
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import DamagedFileError, FileError, MissingFileError

PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
POINTERS = {
    "@": "hypernym",
    "~": "hyponym",
    "@i": "instance_hypernym",
    "~i": "instance_hyponym",
    "#m": "member_holonym",
    "#s": "substance_holonym",
    "#p": "part_holonym",
    "%m": "member_meronym",
    "%s": "substance_meronym",
    "%p": "part_meronym",
    "=": "attribute",
    "*": "entailment",
    ">": "cause",
    "$": "verb_group",
    "^": "also_see",
    "&": "similar_to",
    "!": "antonym",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
    ";c": "topic_domain",
    ";r": "region_domain",
    ";u": "usage_domain",
    "-c": "topic_member",
    "-r": "region_member",
    "-u": "usage_member",
}

# The regular inflections of morphy(7), each as ending:replacement.
_ENDINGS = {
    "n": "s: ses:s xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
# In order of preference.
_NLTK_NAMES = ("wordnet", "wordnet31")
_ADJECTIVE_POSITION = re.compile(r"\((a|p|ip)\)$")

Folder = Path | zipfile.Path


class Pointer(NamedTuple):
    """A link to another synset: between two of their words (counted from 1), or whole (0)."""

    relation: str
    pos: str
    offset: str
    source: int
    target: int


@dataclass(frozen=True)
class Synset:
    """One sense, shared by `words`. Offsets differ between builds of the same WordNet."""

    pos: str
    offset: str
    words: tuple[str, ...] = field(compare=False)
    gloss: str = field(compare=False)
    pointers: tuple[Pointer, ...] = field(compare=False, repr=False)


class Part:
    """The files of one part of speech. A line is parsed when it is first needed."""

    def __init__(self, folder: Folder, pos: str) -> None:
        self._folder, self._pos = folder, pos
        self._data = dict(self._read(f"data.{PARTS[pos]}"))
        self._index = dict(self._read(f"index.{PARTS[pos]}"))
        exceptions = f"{PARTS[pos]}.exc"
        self._irregular: dict[str, list[str]] = {}
        for form, bases in self._read(exceptions) if (folder / exceptions).is_file() else ():
            self._irregular.setdefault(form, []).extend(bases.split())
        self._endings = [rule.split(":") for rule in _ENDINGS[pos].split()]
        self._parsed: dict[str, Synset] = {}

    def __iter__(self) -> Iterator[Synset]:
        return map(self._parse, self._data)

    def words(self) -> list[str]:
        """Every word and phrase, in lower case."""
        return [word.replace("_", " ") for word in self._index]

    def base_forms(self, word: str) -> list[str]:
        """The word itself if it is listed, and the listed words that it could inflect."""
        word = word.lower().replace(" ", "_")
        regular = [word.removesuffix(old) + new for old, new in self._endings if word.endswith(old)]
        # "Boss" and "as" are not plurals.
        if self._pos == "n" and (word.endswith("ss") or len(word) <= 2):
            regular = []
        forms = [word, *(self._irregular.get(word) or regular)]
        return [form.replace("_", " ") for form in dict.fromkeys(forms) if form in self._index]

    def senses(self, base: str) -> list[Synset]:
        """The synsets of a listed word, commonest first."""
        fields = self._index[base.replace(" ", "_")].split()
        try:
            offsets = fields[-int(fields[1]) :]
        except (IndexError, ValueError) as error:
            raise self._damaged(f"the entry {base!r} in index") from error
        return [self.synset(offset) for offset in offsets]

    def synset(self, offset: str) -> Synset:
        """The synset at an offset."""
        if offset not in self._parsed:
            self._parsed[offset] = self._parse(offset)
        return self._parsed[offset]

    def _parse(self, offset: str) -> Synset:
        try:
            record, gloss = self._data[offset].split("|", 1)
            fields = record.split()
            end = 3 + 2 * int(fields[2], 16)
            words = (_ADJECTIVE_POSITION.sub("", w).replace("_", " ") for w in fields[3:end:2])
            links = (fields[i : i + 4] for i in range(end + 1, end + 1 + 4 * int(fields[end]), 4))
            pointers = (
                # Satellite adjectives ("s") are filed with the others.
                Pointer(POINTERS[mark], pos.replace("s", "a"), to, *divmod(int(ends, 16), 256))
                for mark, to, pos, ends in links
            )
            return Synset(self._pos, offset, tuple(words), gloss.strip(), tuple(pointers))
        except (LookupError, ValueError) as error:
            raise self._damaged(f"synset {offset} in data") from error

    def _damaged(self, what: str) -> DamagedFileError:
        return DamagedFileError(
            f"{self._folder}: {what}.{PARTS[self._pos]} is missing or damaged; reinstall WordNet"
        )

    def _read(self, name: str) -> Iterator[tuple[str, str]]:
        """Lines by their first field, not by byte offset, which other line ends would break."""
        try:
            text = (self._folder / name).read_text(encoding="utf-8-sig")
        except (OSError, UnicodeError, zipfile.BadZipFile) as error:
            raise FileError(f"cannot read WordNet's {name} in {self._folder}: {error}") from error
        # The licence at the top is indented, so its lines have no first field.
        lines = (line.partition(" ") for line in text.split("\n"))
        return ((first, rest) for first, _, rest in lines if first)


def locate(folder: str | os.PathLike[str] | None) -> Folder:
    """The folder, perhaps inside a zip archive, that holds `data.noun`."""
    places = _usual_places() if folder is None else [Path(folder).expanduser()]
    nltk = [f"corpora/{name}{ending}" for name in _NLTK_NAMES for ending in ("", ".zip")]
    for place, inner in itertools.product(places, ("", "dict", *_NLTK_NAMES, *nltk)):
        if (place / inner / "data.noun").is_file():
            return place / inner
        if zipfile.is_zipfile(place / inner):
            archive = zipfile.ZipFile(place / inner)
            for name in archive.namelist():
                if posixpath.basename(name) == "data.noun":
                    return zipfile.Path(archive, name.removesuffix("data.noun"))
            archive.close()
    raise MissingFileError(
        f"found no WordNet in {', '.join(map(str, places))}; name the folder that holds data.noun, "
        "or install it with `apt install wordnet-base` or `python -m nltk.downloader wordnet`"
    )


def _usual_places() -> list[Path]:
    variables = (os.environ.get(name, "") for name in ("WNSEARCHDIR", "WNHOME", "NLTK_DATA"))
    named = [place for value in variables for place in value.split(os.pathsep) if place]
    roots = [os.path.expanduser("~"), sys.prefix, *filter(None, [os.environ.get("APPDATA")])]
    roots += [
        f"{base}/{sub}" for base in (sys.prefix, "/usr", "/usr/local") for sub in ("share", "lib")
    ]
    nltk = [f"{root}/nltk_data" for root in roots]
    return list(map(Path, [*named, "/usr/share/wordnet", "/usr/local/WordNet-3.0", *nltk]))
