"""The key terms of some papers, their taxonomy, and the sentences behind it.

    python examples/papers.py papers/ --reference wikipedia.txt

The reference is optional.
"""

import argparse

import lexspace as lx

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("papers", help="a file, a folder or a pattern")
parser.add_argument("--reference", help="general text, which makes the key terms more specific")
parser.add_argument("-k", type=int, default=100, help="how many key terms to arrange")
args = parser.parse_args()

model = lx.build(lx.Corpus.read(args.papers))
reference = lx.Corpus.read(args.reference) if args.reference else None

terms = model.corpus.key_terms(reference, k=args.k)
print(terms[:20], end="\n\n")

taxonomy = model.taxonomy(terms, connect=True)
print(taxonomy, end="\n\n")
for edge in taxonomy.edges.to_records():
    if edge["evidence"] == "stated":
        print("{narrower} => {broader}  ({source})\n    {example}".format(**edge))
