"""Find the words whose use changed in a folder of books, and read the lines behind them.

    python examples/historian.py books/ dates.csv

The table has a row for each book, with the columns `file` and `year` (a year or a date).
Books may be hard-wrapped.
"""

import argparse

import lexspace as lx
from lexspace.comparison import periods

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("books", help="a folder with a text file for each book")
parser.add_argument("dates", help="a CSV table with the columns file and year")
parser.add_argument("--years", type=int, default=10, help="the length of a period")
parser.add_argument("--words", type=int, default=5, help="how many words to look into")
args = parser.parse_args()

try:
    corpus = lx.Corpus.read(args.books, metadata=args.dates, on="file")
    change = lx.compare(periods(corpus, "year", args.years))
except lx.LexspaceError as error:
    raise SystemExit(error) from None

print(change)
for word in change.changed[: args.words]:
    evidence = change.explain(word)
    print(f"\n{evidence.collocates(5)}\n\n{evidence.lines(3)}")
if not change.changed:
    print("\nNo word's change stands out from the differences between books.")
