"""Two random parts of one corpus, with changes of known size planted in the second."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import count, cycle, groupby

import numpy as np

import lexspace as lx

from .texts import cached

# Occurrences in the whole corpus. Each band gets as many planted words, and each share too.
BANDS = ((100, 300), (300, 1_000), (1_000, 3_000), (3_000, 10_000), (10_000, 100_000))
SHARES = (0.25, 0.5, 0.75, 1.0)
WORDS_IN_BAND = 20
# Text without blank lines is cut into documents of this many lines.
LONGEST = 1000


@dataclass(frozen=True)
class Articles:
    """Documents as one array of word ids. Each is one line, so windows cross its paragraphs."""

    ids: np.ndarray
    lengths: np.ndarray
    words: list

    @classmethod
    def of(cls, text):
        """The blocks between a `Text`'s blank lines."""
        with np.load(cached(text.folder / "articles.npz", lambda it: _write(text, it))) as saved:
            return cls(saved["ids"], saved["lengths"], saved["words"].tobytes().decode().split(" "))

    def corpus(self):
        return lx.Corpus.from_ids(self.ids, self.words, lengths=self.lengths)

    def frequencies(self):
        return np.bincount(self.ids, minlength=len(self.words))

    def nouns(self):
        """Whether each word is a noun in WordNet, and nothing else."""
        wordnet = lx.WordNet()
        nouns = set(wordnet.words("n")) - {word for pos in "var" for word in wordnet.words(pos)}
        nouns -= set(lx.stop_words("english"))
        return np.array([word in nouns and len(word) > 2 for word in self.words])

    def take(self, chosen):
        """The documents where `chosen` is true."""
        ids = self.ids[np.repeat(chosen, self.lengths)]
        return replace(self, ids=ids, lengths=self.lengths[chosen])

    def split(self, share, rng):
        """A random `share` of the documents, and the others."""
        first = rng.permutation(len(self.lengths)) < share * len(self.lengths)
        return self.take(first), self.take(~first)

    def rename(self, changes, rng):
        """For each `(old, new, share)`, rename each occurrence of `old` with that chance."""
        targets, chances = np.zeros(len(self.words), self.ids.dtype), np.zeros(len(self.words))
        for old, new, share in changes:
            targets[old], chances[old] = new, share
        places = np.flatnonzero((chances > 0)[self.ids])
        places = places[rng.random(len(places)) < chances[self.ids[places]]]
        ids = self.ids.copy()
        ids[places] = targets[ids[places]]
        return replace(self, ids=ids)

    def thin(self, words, rng):
        """Halve the words' frequencies, by replacing occurrences with words that occur once."""
        places = np.flatnonzero(np.isin(self.ids, words, kind="table"))
        places = places[rng.random(len(places)) < 0.5]
        ids = self.ids.copy()
        ids[places] = len(self.words) + np.arange(len(places))
        return replace(self, ids=ids, words=self.words + [f"<{n}>" for n in range(len(places))])


def draw_nouns(articles, rng):
    """`(donor, target, share, band)` for each planted change, and other nouns to thin.

    A donor comes from its target's band, and WordNet lists no relation between them.
    """
    wordnet, frequencies = lx.WordNet(), articles.frequencies()
    is_noun = articles.nouns()
    plants, others = [], []
    for band, (low, high) in enumerate(BANDS):
        pool = rng.permutation(
            np.flatnonzero(is_noun & (low <= frequencies) & (frequencies < high))
        )
        size = min(WORDS_IN_BAND, len(pool) // 4)
        targets, donors = pool[:size], iter(pool[2 * size :])
        others.extend(pool[size : 2 * size])
        for target, share in zip(targets, cycle(SHARES)):
            name = articles.words[target]
            donor = next(it for it in donors if not wordnet.relation(name, articles.words[it]))
            plants.append((donor, target, share, band))
    return plants, others


def _write(text, path):
    numbers, documents = defaultdict(count().__next__), []
    for filled, block in groupby(text.lines(), bool):
        lines = list(block) if filled else []
        for start in range(0, len(lines), LONGEST):
            words = re.findall(r"\w+", " ".join(lines[start : start + LONGEST]).lower())
            documents.append(np.fromiter(map(numbers.__getitem__, words), np.uint32, len(words)))
    spelled = np.frombuffer(" ".join(numbers).encode(), np.uint8)
    np.savez(path, ids=np.concatenate(documents), lengths=list(map(len, documents)), words=spelled)
