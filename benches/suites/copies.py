"""Finding near copies among posts, beside datasketch, and the false alarms that copies would raise.

The corpus needs blank lines between its documents.
"""

import re
import tempfile
from functools import partial
from itertools import groupby, islice
from pathlib import Path

import numpy as np

import lexspace as lx
from lexspace.text.copies import originals

from .. import texts
from ..harness import Job, compare, print_table, target, wanted

POSTS, SIDE, LONG_ARTICLES = 1_000_000, 6000, 600
# datasketch finds more at this threshold than at its default, and is quicker with fewer hashes.
THRESHOLD, HASHES, SHINGLE = 0.5, 64, 3


def run(args):
    text = texts.joined(args)
    if wanted(args, "Near copies"):
        contenders = {"lexspace": partial(ours, text), "datasketch": partial(theirs, text)}
        results = compare(args, f"Near copies: {text.name}", contenders, lambda *_: True)
        rows = [(name, *result.summary) for name, result in results.items()]
        print_table("Near copies found", ["", "recall", "other posts removed"], rows)
        if len(results) == 2:
            ours_found, theirs_found = results.values()
            target("speed", theirs_found.seconds / ours_found.seconds, at_least=20)
            target("recall", ours_found.summary[0], at_least=theirs_found.summary[0], unit="")
    if wanted(args, "False alarms"):
        false_alarms(text)


def posts(text, count=POSTS):
    """Distinct sentences of 12 to 50 words, and then a tenth as many reposts of them."""
    rng, firsts = np.random.default_rng(0), {}
    for sentence in (part for line in text.lines() for part in re.split(r"(?<=\.) ", line)):
        if 12 <= sentence.count(" ") + 1 <= 50:
            firsts[sentence] = None
        if len(firsts) == count * 10 // 11:
            break
    firsts = list(firsts)
    words = " ".join(firsts[:2000]).split()
    sources = rng.integers(len(firsts), size=len(firsts) // 10)
    reposts = [repost(firsts[source], n % 3, words, rng) for n, source in enumerate(sources)]
    return firsts + reposts, len(firsts)


def repost(text, kind, words, rng):
    """The text as it is, with a few words before and after, or with one word replaced."""
    own, others = text.split(" "), [words[at] for at in rng.integers(len(words), size=6)]
    if kind == 1:
        own = others[: rng.integers(1, 4)] + own + others[-rng.integers(1, 4) :]
    if kind == 2:
        own[rng.integers(len(own))] = others[0]
    return " ".join(own)


def found(is_copy, firsts):
    return float(np.mean(is_copy[firsts:])), int(np.sum(is_copy[:firsts]))


def ours(text, count=POSTS):
    """From strings, as the peer is."""
    all_posts, firsts = posts(text, count)

    def find():
        return originals(lx.Corpus.from_texts(all_posts)) != np.arange(len(all_posts))

    return Job(find, partial(found, firsts=firsts))


def theirs(text, count=POSTS):
    from datasketch import MinHash, MinHashLSH

    all_posts, firsts = posts(text, count)

    def shingles(post):
        words = re.findall(r"\w+", post.lower())
        starts = range(max(len(words) - SHINGLE, 0) + 1)
        return [" ".join(words[start : start + SHINGLE]).encode() for start in starts]

    def find():
        index, is_copy = MinHashLSH(THRESHOLD, HASHES), []
        for key, sketch in enumerate(MinHash.generator(map(shingles, all_posts), num_perm=HASHES)):
            is_copy.append(bool(index.query(sketch)))
            if not is_copy[-1]:
                index.insert(key, sketch, check_duplication=False)
        return is_copy

    return Job(find, partial(found, firsts=firsts))


def false_alarms(text, seed=0):
    """Random sides, between which nothing should be flagged."""
    rng = np.random.default_rng(seed)
    blocks = (list(block) for filled, block in groupby(text.lines(), bool) if filled)
    articles = list(islice(blocks, 200_000))
    drawn = ["\n".join(articles[at]) for at in rng.permutation(len(articles))[: 2 * SIDE]]
    words = " ".join(drawn[:500]).split()
    cases = {}
    for name, kind in (("a tenth five times over", 0), ("the same with words added", 1)):
        cases[name] = [
            lx.Corpus.from_texts(
                side[len(side) // 10 :]
                + [repost(one, kind, words, rng) for one in side[: len(side) // 10] * 5]
            )
            for side in (drawn[::2], drawn[1::2])
        ]
    longest = sorted(articles, key=lambda lines: -sum(map(len, lines)))[:LONG_ARTICLES]
    with tempfile.TemporaryDirectory() as folder:
        for count in (LONG_ARTICLES, LONG_ARTICLES // 6):
            sides = cases[f"two files of {count // 2} long articles, a paragraph a document"] = []
            for number, side in enumerate(np.split(rng.permutation(count), 2)):
                path = Path(folder, f"{count}-{number}.txt")
                path.write_text("\n\n".join(line for at in side for line in longest[at]), "utf-8")
                sides.append(lx.Corpus.read(path, document="block"))
    for name, sides in cases.items():
        change = lx.compare(*sides)
        print(f"- {change.table().title}")
        target(name, 100 * len(change.changed) / len(change.scores), at_most=1, unit="%")
