"""Searching, exporting all of a word's lines, and the `profile` command."""

import subprocess
import sys
import time
from functools import partial

from .. import texts
from ..harness import Job, compare, print_table, target, wanted

QUERIES = ["the", "of the", "human rights", "right*", "*ing", "* of the", "take {0,3} account"]
TERMS = ["human rights", "terrorism", "democracy", "climate change", "nuclear"]
OTHER_TERMS = [
    "peace",
    "poverty",
    "women",
    "apartheid",
    "refugee*",
    "security council",
    "oil",
    "debt",
]
LINES = 100


def run(args):
    if args.corpus:
        text, how = texts.joined(args), {"document": "block"}
        saved = texts.cached(text.folder / "articles.lex", partial(save, text.raw(), how))
        contenders = {f"lexspace, `{query}`": partial(search, saved, query) for query in QUERIES}
        for name, found in compare(
            args, f"The total and {LINES} lines: {text.name}", contenders
        ).items():
            target(name, 1000 * found.seconds, at_most=50, unit=" ms")
        if wanted(args, title := f"All lines of `the`, to a file: {text.name}"):
            export(title, saved, args.work)
    if args.data:
        source, how = (
            args.data / "text/un-debates.tar.xz",
            {"names": "{country}_{session}_{year}.txt"},
        )
        debates = texts.cached(args.work / "un-debates.lex", partial(save, source, how))
        title = "A profile of five terms by decade: UN debates"
        found = compare(args, title, {"lexspace": partial(profile, debates, args.work)})
        target("the command", found["lexspace"].seconds, at_most=1, unit=" s")
        if wanted(args, title := "Profiles of random groups: UN debates"):
            honesty(title, debates)


def save(source, how, path):
    import lexspace as lx

    lx.Corpus.read(source, **how).save(path)


def search(saved, query):
    import lexspace as lx

    corpus = lx.load(saved)
    return Job(lambda: str(corpus.concordance(query, limit=LINES)))


def command(*arguments):
    return [sys.executable, "-m", "lexspace", *map(str, arguments), "--force"]


def export(title, saved, work):
    import psutil

    rows = []
    for suffix in ("txt", "csv", "json"):
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(command("concordance", saved, "the", "-o", work / f"lines.{suffix}"))
        while process.poll() is None:
            memory = process.memory_info()
            # The saved corpus is mapped, and its pages are the system's to drop.
            peak = max(peak, memory.rss - getattr(memory, "shared", 0))
            time.sleep(0.01)
        rows.append((suffix, time.perf_counter() - started, peak / 1e6))
        (work / f"lines.{suffix}").unlink()
    cells = [(suffix, f"{seconds:.2f} s", f"{peak:.0f} MB") for suffix, seconds, peak in rows]
    print_table(title, ["", "time", "own memory"], cells)
    target("own memory", max(peak for *_, peak in rows), at_most=300, unit=" MB")


def profile(saved, work):
    terms = [part for term in TERMS for part in ("-t", term)]
    line = command(
        "profile", saved, *terms, "--by", "year", "--step", 10, "-o", work / "profile.html"
    )
    return Job(lambda: subprocess.run(line, check=True, capture_output=True), external=True)


def honesty(title, saved):
    """Random groups of speeches are alike, and each has the rate of all the speeches."""
    import numpy as np

    import lexspace as lx
    from lexspace.text.metadata import Column, Metadata

    corpus, random, rows = lx.load(saved), np.random.default_rng(0), []

    def profile_of(groups):
        metadata = Metadata(lambda: {"group": Column.of(groups.tolist())})
        return lx.Corpus(corpus._core, metadata).profile(OTHER_TERMS, "group", lines=0).to_pandas()

    truth = profile_of(np.zeros(len(corpus), int)).set_index("term").per_million
    for size, rounds in ((4, 1), (20, 1), (100, 2), (2500, 5)):
        covered, alarms = [], []
        for _ in range(rounds):
            found = profile_of(random.permutation(len(corpus)) // size)
            found = found[found.all_documents == size]
            rates = found.term.map(truth)
            covered += list((found.low <= rates) & (rates <= found.high))
            alarms += list((found.collocates != "").groupby(found.term).any())
        rows.append(
            (
                f"{size:,}",
                f"{np.mean(covered):.1%} of {len(covered):,}",
                f"{sum(alarms)} of {len(alarms)}",
            )
        )
    print_table(
        title, ["documents in a group", "intervals that cover", "terms with any collocate"], rows
    )
