"""A table of entailment measures over several contexts and gold sets.

    python examples/researcher.py wiki.txt bless.tsv leds.tsv --fold test

The text is read once, and counted once for each context.
"""

import argparse

import lexspace as lx
from lexspace.evaluation import summarize

CONTEXTS = {
    "window 2": lx.Window(2),
    "window 5": lx.Window(5),
    "window 2 with sides": lx.Window(2, mark="side"),
}
MEASURES = ["cosine", "weeds_prec", "clarke_de", "invcl", "balapinc"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", help="a file, a folder or a pattern")
    parser.add_argument("gold", nargs="+", help="files of labelled or rated pairs")
    parser.add_argument("--fold", help="use only this fold of each gold set")
    parser.add_argument("--min-count", type=int, default=5)
    args = parser.parse_args()

    gold_sets = [lx.read_gold(path) for path in args.gold]
    corpus = lx.Corpus.read(args.text)
    terms = lx.Terms(stem="plural")
    for name, context in CONTEXTS.items():
        space = corpus.count(context, terms=terms, min_count=args.min_count).weight("ppmi")
        reports = [
            lx.evaluate(space, gold, measure, fold=args.fold, resamples=0)
            for measure in MEASURES
            for gold in gold_sets
        ]
        print(f"{name}: {summarize(reports)}\n")


if __name__ == "__main__":
    main()
