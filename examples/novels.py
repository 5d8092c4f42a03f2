"""A dictionary entry for each of some words: its synonyms, its collocates and its senses.

    python examples/novels.py novels/ Herz Auge

The novels may be TEI, plain text or any other format that lexspace reads, in any language.
"""

import argparse

import lexspace as lx

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("novels", help="a file, a folder or a pattern")
parser.add_argument("words", nargs="+", help="words or phrases")
args = parser.parse_args()

model = lx.build(lx.Corpus.read(args.novels), hypernymy=False)
senses = model.senses(args.words)

for word in args.words:
    print(model.neighbors(word), model.collocates(word, 10), senses[word], sep="\n\n", end="\n\n\n")
