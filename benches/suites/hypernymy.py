"""The hypernymy model: its time to fit, and its quality beside every measure and baseline.

Quality needs `--data` with gold/hypernymy/, and the ancestors need WordNet.
"""

from functools import cache, partial
from itertools import pairwise

import numpy as np

from .. import texts
from ..harness import Job, compare, print_table, target, wanted
from ..peers import patterns
from ..texts import MIN_COUNT, WINDOW

SETS = {"BLESS": "bless", "EVAL": "eval", "LEDS": "leds", "Shwartz": "shwartz", "WBLESS": "wbless"}
HYPERLEX = {
    "HyperLex nouns": {"where": {"pos": "N"}},
    "their test fold": {"where": {"pos": "N"}, "fold": "test"},
    "HyperLex verbs": {"where": {"pos": "V"}},
}
INCLUSION = ("weeds_prec", "clarke_de", "invcl", "bal_prec", "cos_weeds", "apinc", "balapinc")
NOUNS, COMMON, TOP, STEPS = 200, 10_000, 5, 3
# No constant was chosen on the samples that these draw.
SEEDS = (1, 2, 3)
LECTURE = (
    "poodle dog mammal",
    "run move",
    "will might",
    "superb good",
    "awful bad",
    "every most some",
    "probably possibly",
)


def run(args):
    import lexspace as lx

    text = texts.joined(args)
    contenders = {
        "lexspace": partial(fit, text),
        "lexspace, reading too": partial(read_and_fit, text),
        "NumPy, counting only": partial(count, text),
    }
    results = compare(args, f"Fitting: {text.name}", contenders)
    ours, _, theirs = (results[name].seconds for name in contenders)
    target("of NumPy's time to count", ours / theirs, at_most=1)

    @cache
    def models():
        corpus = lx.Corpus.read(text.raw())
        counts = corpus.count(lx.Window(WINDOW), terms=lx.Terms(stem="plural"), min_count=MIN_COUNT)
        return lx.Hypernymy.fit(corpus), counts.weight("ppmi")

    jobs = {
        "Entailment": partial(gold_sets, args.data),
        "WordNet ancestors": ancestors,
        "The lecture's examples": lecture,
    }
    for title, job in jobs.items():
        if args.data and wanted(args, title):
            job(f"{title}: {text.name}", *models())


def fit(text):
    import lexspace as lx

    # A corpus remembers its words' frequencies, so each run gets a new one.
    return Job(lx.Hypernymy.fit, fresh=lambda: (lx.Corpus.read(text.raw()),))


def read_and_fit(text):
    import lexspace as lx

    path = text.raw()
    return Job(lambda: lx.Hypernymy.fit(lx.Corpus.read(path)))


def count(text):
    from ..peers.counting import with_numpy

    path = text.tokenised()
    return Job(lambda: with_numpy(path, WINDOW, MIN_COUNT, True))


def gold_sets(data, title, model, space):
    import lexspace as lx
    from lexspace.measures import MEASURES

    folder = data / "gold" / "hypernymy"
    golds = [(lx.read_gold(folder / f"{name}.tsv"), {"fold": "test"}) for name in SETS.values()]
    golds += [(lx.read_gold(folder / "hyperlex_rnd.tsv"), rows) for rows in HYPERLEX.values()]

    def reports(scorer, measure=None):
        return [lx.evaluate(scorer, gold, measure, resamples=0, **rows) for gold, rows in golds]

    def figure(report):
        return report.metrics.get("spearman_all", report.metrics[report.metric])

    def with_mean(figures):
        return [*figures[: len(SETS)], np.mean(figures[: len(SETS)]), *figures[len(SETS) :]]

    ours, of_space = reports(model), {f"`{name}`": reports(space, name) for name in MEASURES}
    cosine = of_space["`cosine`"]
    others = {
        "pattern PPMI at rank 50": reports(patterns.low_rank(model, 50)),
        "pattern counts": reports(patterns.counted(model)),
        **of_space,
    }
    rows = {name: with_mean(list(map(figure, found))) for name, found in others.items()}
    rows = {
        "**`Hypernymy`**": with_mean(list(map(figure, ours))),
        "test pairs in no tuning fold": with_mean(list(map(figure, untuned(model, golds)))),
        **dict(sorted(rows.items(), key=lambda row: -row[1][len(SETS)])),
        "frequency ratio": with_mean([report.baselines["frequency"] for report in cosine]),
        "chance": with_mean([report.baselines["chance"] for report in ours]),
        "coverage of `Hypernymy`": with_mean([report.coverage for report in ours]),
        "coverage of the space": with_mean([report.coverage for report in cosine]),
    }
    cells = [[name, *map(short, figures)] for name, figures in rows.items()]
    print_table(title, ["", *SETS, "mean", *HYPERLEX], cells)
    mean, nouns = rows["**`Hypernymy`**"][len(SETS) : len(SETS) + 2]
    target("mean average precision", mean, at_least=0.744, unit="")
    target("HyperLex nouns", nouns, at_least=0.666, unit="")
    target("HyperLex verbs", rows["**`Hypernymy`**"][-1], at_least=0.35, unit="")


def untuned(model, golds):
    """The sets share pairs, so one set's tuning folds hold some of another's test pairs."""
    import lexspace as lx
    from lexspace.evaluation.folds import without

    tuning = [gold.select(where={"fold": lambda fold: fold != "test"}) for gold, _ in golds]
    return [
        lx.evaluate(model, without(gold.select(**rows), tuning), resamples=0)
        for gold, rows in golds
    ]


def ancestors(title, model, space):
    import lexspace as lx

    wordnet = lx.WordNet()
    common = [word for word in space.words[:COMMON] if is_noun(wordnet, word)]
    samples = [np.random.default_rng(seed).permutation(common)[:NOUNS].tolist() for seed in SEEDS]
    above = {
        noun: set(wordnet.related(noun, "hypernym", "n", steps=STEPS))
        for sample in samples
        for noun in sample
    }

    def shares(ask):
        found = {noun: not known.isdisjoint(dict(ask(noun))) for noun, known in above.items()}
        return [np.mean([found[noun] for noun in sample]) for sample in samples]

    rows = {
        "**`Hypernymy`**": shares(partial(model.broader, k=TOP)),
        "with `min_score=0`": shares(partial(model.broader, k=TOP, min_score=0)),
        # `Space.broader` leaves out the words that are rarer than the query, and the commonest.
        **{f"`{name}`": shares(partial(space.broader, k=TOP, measure=name)) for name in INCLUSION},
    }
    cells = [[name, *map(short, [*found, np.mean(found)])] for name, found in rows.items()]
    print_table(title, ["", *(f"sample {seed}" for seed in SEEDS), "mean"], cells)


def is_noun(wordnet, word):
    """Whether WordNet has the word mostly as a common noun."""
    mostly = 2 * len(wordnet.synsets(word, "n")) > len(wordnet.synsets(word))
    return len(word) > 2 and mostly and wordnet.related(word, "hypernym", "n", senses=1)


def lecture(title, model, _):
    rows = []
    for u, v in (pair for chain in LECTURE for pair in pairwise(chain.split())):
        forward, reverse = model.score_pairs([(u, v), (v, u)], missing="nan")
        found = model.broader(u, len(model), min_score=0).words if u in model else []
        rank = f"{found.index(v) + 1:,}" if v in found else "none"
        direction = "right" if forward > reverse else "**wrong**"
        scores = map("{:.4f}".format, (forward, reverse))
        rows.append([f"{u} ⇒ {v}", *scores, direction, rank, ", ".join(found[:3])])
    print_table(title, ["", "score", "reverse", "direction", "rank", "top of `broader`"], rows)


def short(figure):
    return f"{figure:.3f}".replace("0.", ".")
