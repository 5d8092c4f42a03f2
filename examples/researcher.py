"""A table of entailment measures over several contexts and gold sets.

    python examples/researcher.py wiki.txt bless.tsv leds.tsv --csv table.csv

The text is read once, and counted once for each context. For each context and measure, the weight
is chosen on the validation folds and the result is taken on the test folds.
"""

import argparse

import lexspace as lx
from lexspace.evaluation import summarize

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("text", help="a file, a folder or a pattern")
parser.add_argument("gold", nargs="+", help="files of labelled or rated pairs")
parser.add_argument("--min-count", type=int, default=5)
parser.add_argument("--csv", help="a file for every result with its interval")
args = parser.parse_args()

result = lx.sweep(
    lx.Corpus.read(args.text),
    args.gold,
    contexts=[lx.Window(2), lx.Window(5), lx.Window(2, mark="side")],
    weights=["frequency", "ppmi"],
    measures=["cosine", "weeds_prec", "clarke_de", "invcl", "balapinc"],
    by=["context", "measure"],
    terms=lx.Terms(stem="plural"),
    min_count=args.min_count,
)
print(summarize(result.reports))
result.to_csv(args.csv)
