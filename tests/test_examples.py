"""The programs under examples/ run, and print what they promise."""

import csv
import itertools
import runpy
import subprocess
import sys
import textwrap
from pathlib import Path

import lexspace as lx

EXAMPLES = Path(__file__).parent.parent / "examples"


def run(name, *args):
    command = [sys.executable, EXAMPLES / name, *map(str, args)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_researcher_gets_each_measure_for_each_context_and_gold_set(tmp_path):
    corpus = lx.sample_corpus()
    text = tmp_path / "text.txt"
    text.write_text("\n".join(map(corpus.text, range(len(corpus)))), encoding="utf-8")
    true_pairs = {
        "animals": [("poodle", "dog"), ("terrier", "dog"), ("horse", "animal")],
        "food": [("cider", "drink"), ("beer", "drink"), ("apple", "fruit")],
    }
    for name, pairs in true_pairs.items():
        folds = zip(pairs, ("val", "test", "test"), strict=True)
        rows = "".join(f"{u}\t{v}\tTrue\t{it}\n{v}\t{u}\tFalse\t{it}\n" for (u, v), it in folds)
        (tmp_path / f"{name}.tsv").write_text(rows)

    golds, table = [tmp_path / f"{name}.tsv" for name in true_pairs], tmp_path / "table.csv"
    printed = run("researcher.py", text, *golds, "--min-count", 2, "--csv", table)

    contexts = {"2": lx.Window(2), "5": lx.Window(5), "2 mark=side": lx.Window(2, mark="side")}
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert len({(row["context"], row["measure"], row["gold"]) for row in rows}) == 3 * 5 * 2
    for row in rows:
        context = contexts[row["context"].removeprefix("window ")]
        space = corpus.count(context, terms=lx.Terms(stem="plural"), min_count=2).weight(
            row["weight"]
        )
        report = lx.evaluate(space, tmp_path / row["gold"], row["measure"], fold="test")
        assert float(row["value"]) == report.metrics["average_precision"]
        assert "{context}, {weight} {measure} ".format(**row) in printed


def test_the_tool_author_gets_exact_counts_from_worker_processes():
    summary, _, _, *contexts = run("tool_author.py", 300).splitlines()

    script = runpy.run_path(EXAMPLES / "tool_author.py")
    visits = (it for clinic in range(script["CLINICS"]) for it in script["visits"](clinic, 300))
    pairs = [pair for visit in visits for pair in itertools.permutations(set(visit), 2)]
    assert summary == f"csr_array of shape (9, 9), with a sum of {len(pairs)}"
    assert {code: int(count) for code, _, count in map(str.split, contexts)} == {
        code: pairs.count(("DX:diabetes", code)) for code in ("RX:metformin", "LAB:HbA1c")
    }


def test_the_historian_is_told_when_nothing_changed(tmp_path):
    """The same books in both decades. A real change is found in test_comparison.py."""
    corpus, books, rows = lx.sample_corpus(), tmp_path / "books", ["file,year"]
    books.mkdir()
    for year, document in itertools.product((1851, 1902), range(len(corpus))):
        name = f"{year}-{document}.txt"
        (books / name).write_text(textwrap.fill(corpus.text(document), 70), encoding="utf-8")
        rows.append(f"{name},{year}")
    (tmp_path / "dates.csv").write_text("\n".join(rows))

    output = run("historian.py", books, tmp_path / "dates.csv")

    assert all(expected in output for expected in ("1851", "1900", "No word's change stands out"))
