"""A text of a given length in every form that lexspace reads, and questions to ask about it."""

import csv
import gzip
import json
from functools import cached_property
from itertools import cycle

import numpy as np

from . import zipf
from .texts import MIN_COUNT, cached, write_lines

LINE_WORDS, DOCUMENT_LINES, FEWEST_DOCUMENTS = 30, 10, 16
# The commonest generated words, so that the patterns of hypernymy occur by chance.
_ENGLISH = "the , of and a in is to was as for or such other are including like especially"
ENGLISH = _ENGLISH.split()
TAGS, RELATIONS = ("NOUN", "VERB", "ADJ"), ("nsubj", "obj", "amod", "nmod")


def generated(tokens, common=ENGLISH, spell=zipf.spell):
    """Zipfian words: `common` by rank, and beyond them an endless tail of made-up ones."""
    ranks = zipf.OFFSET * np.random.default_rng(0).pareto(zipf.EXPONENT - 1, tokens)
    distinct, ids = np.unique(np.minimum(ranks, 2**40).astype(np.int64), return_inverse=True)
    words = [common[rank] if rank < len(common) else spell(rank) for rank in distinct.tolist()]
    return np.array(words, dtype=object)[ids].tolist()


def runs(items, length):
    return [items[at : at + length] for at in range(0, len(items), length)]


def lines(words, length=LINE_WORDS):
    return [" ".join(run) + "." for run in runs(words, length)]


def documents(lines, length=DOCUMENT_LINES):
    """Runs of lines, shorter in a text that would have too few documents to compare."""
    length = max(1, min(length, len(lines) // FEWEST_DOCUMENTS))
    return ["\n".join(run) for run in runs(lines, length)]


def records(texts):
    """Each text with one of 100 years, in order, and an author who writes ten of them."""
    for number, text in enumerate(texts):
        yield {"year": 1900 + 100 * number // len(texts), "by": f"a{number // 10}", "text": text}


def write_table(path, rows, delimiter=","):
    with open(path, "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, ["year", "by", "text"], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)


class Questions:
    """What a script may ask about a text of `size` tokens, whose files are kept in `folder`."""

    def __init__(self, size, folder):
        self.size, self.folder = size, folder
        self.least = MIN_COUNT if size > 1000 else 1
        folder.mkdir(parents=True, exist_ok=True)

    @staticmethod
    def draw(words, *shape):
        """Nested lists of words, drawn at random."""
        ids = np.random.default_rng(0).integers(len(words), size=shape)
        return np.array(words, dtype=object)[ids].tolist()

    @staticmethod
    def judged(pairs):
        """Gold rows of the distinct pairs, with a label and a fold."""
        distinct = dict.fromkeys((a, b) for a, b in pairs if a != b)
        labels, folds = cycle([True, False]), cycle(["val", "test", "test"])
        return [(*pair, next(labels), next(folds)) for pair in distinct]

    @staticmethod
    def table(header, rows):
        """A function that writes the rows to a path."""
        lines = [header.replace(" ", "\t"), *("\t".join(map(str, row)) for row in rows)]
        return lambda path: write_lines(path, lines)


class Forms(Questions):
    """The text whose words `make_words(size)` gives. Each form is made when first needed."""

    def __init__(self, size, folder, make_words):
        super().__init__(size, folder)
        self._make_words = make_words

    @cached_property
    def texts(self):
        return self.txt.read_text(encoding="utf-8").split("\n\n")

    @cached_property
    def tokens(self):
        known = {}
        return [[known.setdefault(it, it) for it in text.split()] for text in self.texts]

    @cached_property
    def numbering(self):
        distinct = dict.fromkeys(word for document in self.tokens for word in document)
        return {word: number for number, word in enumerate(distinct)}

    @cached_property
    def ids(self):
        return [np.array([self.numbering[it] for it in document]) for document in self.tokens]

    @cached_property
    def frame(self):
        import pandas as pd

        return pd.DataFrame(records(self.texts))

    @cached_property
    def spacy_docs(self):
        """A hundredth of the documents, since spaCy is slow to make them."""
        from spacy.tokens import Doc
        from spacy.vocab import Vocab

        vocabulary = Vocab()
        return [Doc(vocabulary, words=document) for document in self.tokens[::100]]

    @property
    def txt(self):
        def write(path):
            text = "\n\n".join(documents(lines(self._make_words(self.size))))
            path.write_text(text, encoding="utf-8")

        return cached(self.folder / "text.txt", write)

    @property
    def gz(self):
        def write(path):
            path.write_bytes(gzip.compress(self.txt.read_bytes(), compresslevel=1))

        return cached(self.folder / "text.txt.gz", write)

    @property
    def csv(self):
        return cached(self.folder / "text.csv", lambda it: write_table(it, records(self.texts)))

    @property
    def tsv(self):
        rows = records([text.replace("\n", " ") for text in self.texts])
        return cached(self.folder / "text.tsv", lambda it: write_table(it, rows, "\t"))

    @property
    def jsonl(self):
        return self._file("text.jsonl", lambda record: json.dumps(record, ensure_ascii=False))

    @property
    def wikiextractor(self):
        return self._file("wiki_00", '<doc id="{year}" title="{by}">\n{text}\n</doc>'.format_map)

    @property
    def conllu(self):
        def row(place, word):
            relation = RELATIONS[place % 4] if place > 1 else "root"
            tag = TAGS[len(word) % 3]
            return f"{place}\t{word}\t{word}\t{tag}\t_\t_\t{place // 2}\t{relation}\t_\t_\n"

        return self._file("text.conllu", lambda it: "# newdoc\n" + _sentences(it["text"], row))

    @property
    def vertical(self):
        def row(place, word):
            return f"{word}\t{TAGS[len(word) % 3]}\t{word}\n"

        return self._file("text.vrt", lambda it: f"<text>\n{_sentences(it['text'], row)}</text>")

    def _file(self, name, layout):
        def write(path):
            write_lines(path, map(layout, records(self.texts)))

        return cached(self.folder / name, write)


def _sentences(text, row):
    """A row for each word, and a blank line between sentences."""
    sentences = (enumerate(line.split(), 1) for line in text.splitlines())
    return "\n".join("".join(row(*it) for it in sentence) for sentence in sentences)
