"""The programs under examples/ run, and print what they promise."""

import itertools
import runpy
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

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
        rows = "".join(f"{u}\t{v}\tTrue\n{v}\t{u}\tFalse\n" for u, v in pairs)
        (tmp_path / f"{name}.tsv").write_text(rows)

    golds = [tmp_path / f"{name}.tsv" for name in true_pairs]
    tables = run("researcher.py", text, *golds, "--min-count", 2).strip().split("\n\n")

    script = runpy.run_path(EXAMPLES / "researcher.py")
    for table, (name, context) in zip(tables, script["CONTEXTS"].items(), strict=True):
        title, _, *lines = table.splitlines()
        assert title == f"{name}: average_precision"
        printed = {cells[-4]: cells[-3:-1] for cells in map(str.split, lines)}
        space = corpus.count(context, terms=lx.Terms(stem="plural"), min_count=2).weight()
        for measure in script["MEASURES"]:
            reports = [lx.evaluate(space, gold, measure, resamples=0) for gold in golds]
            expected = [report.metrics["average_precision"] for report in reports]
            assert list(map(float, printed[measure])) == pytest.approx(expected, abs=1e-4)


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

    assert all(expected in output for expected in ("1850", "1900", "No word's change stands out"))
