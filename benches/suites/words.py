"""How far the words that lexspace finds in a treebank's raw sentences are the annotators' words."""

import lzma
import re
from collections import Counter

import lexspace as lx

from ..harness import print_table

AS_WRITTEN = lx.Terms(lowercase=False, normalize=False)
# The deliberate differences, as patterns of the words that lexspace keeps whole.
KINDS = {
    "contractions": re.compile(r"\w['’]\w"),
    "hyphenated": re.compile(r"\w-\w"),
    "tags": re.compile(r"^[#@]"),
}


def run(args):
    paths = sorted(args.data.glob("parsed/*.conllu*")) if args.data else []
    if not paths:
        print("\nWord agreement is left out: it needs `--data` with treebanks in parsed/.")
        return
    rows = [[path.name.split(".")[0], *agreement(path)] for path in paths]
    header = ["treebank", "F1, words", "F1, written tokens", *KINDS, "other"]
    print_table("Word agreement, and our words that the treebank lacks", header, rows)


def agreement(path):
    """F1 against the words and against the written tokens, and our words that are not theirs."""
    texts, words, tokens = zip(*sentences(path), strict=True)
    corpus = lx.Corpus.from_texts([f"{text} x" for text in texts], wrapped=False)
    ours = [found - Counter("x") for found in documents(corpus)]
    extra = Counter(
        next((kind for kind, pattern in KINDS.items() if pattern.search(word)), "other")
        for found, gold in zip(ours, words, strict=True)
        for word in (found - gold).elements()
    )
    scores = [f"{f1(ours, gold):.3f}" for gold in (words, tokens)]
    return [*scores, *(f"{extra[kind]:,}" for kind in [*KINDS, "other"])]


def documents(corpus):
    counts = corpus.count(lx.Documents(), terms=AS_WRITTEN, min_count=1)
    matrix = counts.to_scipy().T.tocsr()
    for start, end in zip(matrix.indptr[:-1], matrix.indptr[1:], strict=True):
        cells = zip(matrix.indices[start:end], matrix.data[start:end], strict=True)
        yield Counter({counts.words[word]: int(often) for word, often in cells})


def f1(ours, gold):
    shared = sum((found & wanted).total() for found, wanted in zip(ours, gold, strict=True))
    return 2 * shared / sum(words.total() for words in [*ours, *gold])


def sentences(path):
    """Each sentence's text, its words, and its tokens, in which `don't` and `zum` are one each."""
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        blocks = file.read().split("\n\n")
    for block in blocks:
        if not (text := re.search(r"^# text = (.*)", block, re.M)):
            continue
        words, tokens, covered = Counter(), Counter(), 0
        for first, last, form in re.findall(r"^(\d+)(?:-(\d+))?\t([^\t]*)", block, re.M):
            if any(map(str.isalnum, form)):
                words[form] += not last
                tokens[form] += int(first) > covered
            covered = int(last or covered)
        yield text[1], words, tokens
