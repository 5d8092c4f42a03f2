"""Terms by decade, countries on one word, the phrases that changed most, and a page to share.

    python examples/speeches.py un-debates/

The files are named like `FRA_45_1990.txt`, as in the UN General Debate Corpus.
"""

import argparse

import lexspace as lx

TERMS = ["terrorism", "human rights", "climate change", "colonialism", "disarmament"]

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("folder")
parser.add_argument("--names", default="{country}_{session}_{year}.txt")
parser.add_argument("--terms", nargs="+", default=TERMS)
parser.add_argument("--word", default="democracy")
parser.add_argument("--countries", nargs="+", default=["CHN", "IND", "USA"])
parser.add_argument("--page", default="terms.html")
args = parser.parse_args()

corpus = lx.Corpus.read(args.folder, names=args.names)

decades = corpus.profile(args.terms, by="year", step=10, k=4)
print(decades, end="\n\n")
print(corpus.select(country=args.countries).profile(args.word, by="country"), end="\n\n")

change = lx.compare(corpus, by="year", step=10)
phrases = change.summary(10, kind="phrase")
print(phrases, end="\n\n")
for phrase in phrases.column("word")[:1]:
    print(change.explain(phrase).lines(3), end="\n\n")

decades.to_html(args.page)
print(f"The terms by decade, with charts and lines, are in {args.page}")
