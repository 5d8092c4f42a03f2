"""The harness, the sweep and their commands on real models."""

import csv
import dataclasses
import functools
import json
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner
from sklearn.metrics import average_precision_score

import lexspace as lx
from lexspace.cli import main
from lexspace.evaluation import CoverageWarning, summarize
from lexspace.measures import MEASURES
from tiny_wordnet import write_wordnet

LINES = [
    *["poodle barks", "dog barks", "dog runs", "cat runs", "cat purrs", "kitten purrs"] * 2,
    *["mammal barks", "mammal runs", "mammal purrs", "mammal sleeps"] * 3,
]
TRUE = ["poodle dog", "dog mammal", "kitten cat", "cat mammal", "poodle mammal", "kitten mammal"]
FALSE = [" ".join(pair.split()[::-1]) for pair in TRUE]
ROWS = [
    (*pair.split(), pair in TRUE, ("val", "test")[i % 2])
    for i, pair in enumerate([*TRUE, *FALSE, "dog cat", "unicorn dog"])
]
PAIRS = [row[:2] for row in ROWS]
LABELS = [row[2] for row in ROWS]


@pytest.fixture(scope="module")
def corpus():
    return lx.Corpus.from_texts(LINES)


@pytest.fixture(scope="module")
def space(corpus):
    return corpus.count(lx.Window(1), min_count=1).weight("frequency")


def precision_of(scores):
    return pytest.approx(average_precision_score(LABELS, np.nan_to_num(scores, nan=-99)))


@pytest.mark.parametrize(("measure", "sign"), [("invcl", 1), ("skew", -1), ("euclidean", -1)])
def test_a_space_is_ranked_by_its_measure(space, measure, sign):
    report = lx.evaluate(space, ROWS, measure=measure)
    scores = sign * space.score_pairs(PAIRS, measure, missing="nan")
    assert report.metrics["average_precision"] == precision_of(scores)
    assert (report.label, report.coverage) == (f"Space {measure}", 13 / 14)


def test_the_frequency_baseline_needs_counts(space):
    text = " ".join(LINES).split()
    ratios = [text.count(b) / (text.count(a) or np.nan) for a, b in PAIRS]
    assert lx.evaluate(space, ROWS).baselines["frequency"] == precision_of(ratios)
    assert lx.evaluate(space, ROWS, task="direction").baselines == {"chance": 0.5, "frequency": 1}
    imported = lx.Space.from_matrix(space.to_scipy(), words=list(space.words))
    assert lx.evaluate(imported, ROWS).baselines == {"chance": 6 / 14}


def test_suffixes_follow_the_models_spelling(space):
    rows = [(f"{a.title()}-n", f"{b}-n", label) for a, b, label, _ in ROWS]
    expected = lx.evaluate(space, ROWS).scores
    np.testing.assert_array_equal(lx.evaluate(space, rows).scores, expected)
    tagged = lx.Space.from_matrix(space.to_scipy(), words=[f"{w}_n" for w in space.words])
    rows = [(a.lower(), b, label) for a, b, label in rows]
    np.testing.assert_array_equal(lx.evaluate(tagged, rows).scores, expected)


def test_contexts_go_to_a_model_that_takes_them(space):
    rows = [("dog", "cat", "<b>dog</b>" + "!" * i, "a <b>cat</b>", i + 0.5) for i in range(3)]
    model = SimpleNamespace(
        score_in_context=lambda pairs, contexts, measure: [len(one) for one, _ in contexts]
    )
    assert lx.evaluate(model, rows, "maxsimc").metrics["spearman"] == pytest.approx(1)
    assert "undefined" in lx.evaluate(space, rows).notes[0]


@pytest.mark.parametrize("method", ["add", "mul"])
def test_analogies(method):
    words = ["man", "woman", "king", "queen", "apple"]
    rows = [[1, 0, 0, 0], [0, 1, 0, 0], [1, 0, 1, 0], [0, 1, 1, 0], [0, 0, 0, 1]]
    model = lx.Space.from_matrix(np.array(rows), words=words).svd(4, power=1)
    questions = [f"man king woman {answer}".split() for answer in ("queen", "apple", "empress")]
    report = lx.evaluate(model, questions, task="analogy", method=method)
    assert report.metrics == {"accuracy": 1 / 2, "accuracy_all": 1 / 3}
    limited = lx.evaluate(model, questions, task="analogy", method=method, limit=4)
    assert (limited.metrics["accuracy"], limited.coverage) == (1, 1 / 3)


def test_the_frequency_baseline_of_analogies_skips_the_question(space):
    first, second, third, fourth, fifth = space.words[:5]
    questions = [(first, second, third, fourth), (second, third, fourth, fifth)]
    baselines = lx.evaluate(space.svd(2), questions, task="analogy").baselines
    assert baselines == {"chance": 1 / (len(space) - 3), "frequency": 1 / 2}


def test_a_sweep_chooses_on_validation_alone(corpus):
    # The test fold is labelled backwards, so that looking at it would change the winner.
    rows = [(a, b, label == (fold == "val"), fold) for a, b, label, fold in ROWS]
    counted = []
    spy = SimpleNamespace(
        count=lambda c, **options: counted.append(c) or corpus.count(c, **options)
    )
    contexts = [lx.Window(1), lx.Window(2)]
    result = lx.sweep(
        spy,
        lx.read_gold(rows),
        contexts=contexts,
        weights=["binary", ("ppmi", {"context_power": 0.75})],
        measures=["weeds_rec", "weeds_prec"],
        dims=[2],
        min_count=1,
    )
    assert (counted, len(result.grid), result.best["measure"]) == (contexts, 12, "weeds_prec")
    on = {
        fold: lx.evaluate(result.model, rows, "weeds_prec", fold=fold) for fold in ("val", "test")
    }
    assert result.grid[0][-1] == max(result.grid.column("mean"))
    assert result.grid[0][-1] == on["val"].metrics["average_precision"]
    assert result.reports[0].metrics == on["test"].metrics != on["val"].metrics


def test_a_sweep_by_measure_gives_what_a_sweep_for_each_gives(corpus, tmp_path):
    measures = ["weeds_rec", lambda u, v: len(v), lambda u, v: len(u)]
    options = {"contexts": [lx.Window(1), lx.Window(2)], "weights": ["binary", "ppmi"]}
    sweep = functools.partial(lx.sweep, corpus, lx.read_gold(ROWS), min_count=1, **options)
    result = sweep(measures=measures, by="measure")
    table = result.to_table()
    assert table.column("measure") == ["weeds_rec", "<lambda> 1", "<lambda> 2"]
    for row, measure in zip(table, measures, strict=True):
        (alone,) = sweep(measures=[measure]).to_table()
        assert row[:2] + row[3:] == alone[:2] + alone[3:]
    assert result.best == sweep(measures=measures).best
    assert summarize(result.reports)[0][0] == "{}, {} weeds_rec".format(*table[0])
    result.to_csv(tmp_path / "table.csv")
    assert result.to_pandas()["value"].tolist() == table.column("value")
    assert (tmp_path / "table.csv").read_bytes() == table.to_csv().encode("utf-8-sig")
    assert len(sweep(measures=["all"], by=["measure", "context"]).reports) == 2 * len(MEASURES)


def test_models_of_one_class_are_told_apart_by_name(space):
    with pytest.raises(lx.InputError, match="name="):
        summarize([lx.evaluate(space, ROWS)] * 2)
    reports = [lx.evaluate(space, ROWS, "invcl", name=name) for name in ("w2", "w5")]
    assert summarize(reports).column("model")[:2] == ["w2 invcl", "w5 invcl"]
    assert "difference" in repr(lx.compare_models(space, space, ROWS, ("invcl", "cosine")))


def test_a_sweep_halves_a_set_without_folds(corpus):
    options = {"contexts": [lx.Window(1)], "min_count": 1}
    (report,) = lx.sweep(corpus, lx.read_gold(row[:3] for row in ROWS), **options).reports
    assert 0 < len(report.gold) < len(ROWS)
    assert all((b, a) in report.gold.pairs for a, b in report.gold.pairs if f"{a} {b}" in TRUE)
    with pytest.raises(lx.InputError, match="validation and for test"):
        lx.sweep(corpus, lx.read_gold(ROWS), validation=["val", "test"], **options)
    unknown = lx.read_gold(
        [("ett", fold + "x", i + 2, fold) for i, fold in enumerate(["val", "test"])]
    )
    with pytest.warns(CoverageWarning), pytest.raises(lx.InputError, match="no setting"):
        lx.sweep(corpus, unknown, **options)


def test_a_sweep_never_chooses_on_another_set_s_test_pairs(corpus):
    def named(name, rows):
        return dataclasses.replace(lx.read_gold(rows), name=name)

    options = {"contexts": [lx.Window(1)], "measures": ["weeds_prec"], "min_count": 1}
    other = [("Poodle", "dog", True, "test"), ("cat", "dog", False, "test")]
    other += [("dog", "mammal", True, "val"), ("cat", "poodle", False, "val")]
    result = lx.sweep(corpus, [named("first", ROWS), named("other", other)], **options)
    assert result.dropped == result.to_dict()["dropped"] == {"first": 1, "other": 1}
    left = lx.evaluate(result.model, ROWS[1:], "weeds_prec", fold="val")
    assert result.grid.column("mean") == [left.metrics["average_precision"]]
    assert "1 validation row(s) are also in a test fold" in str(result)
    assert "no part in the choice" in str(result)
    swapped = [(*row[:3], "val" if row[3] == "test" else "test") for row in ROWS]
    with pytest.raises(lx.InputError, match="14 validation rows are also in a test fold"):
        lx.sweep(corpus, [named("first", ROWS), named("swapped", swapped)], **options)


@pytest.fixture
def run(tmp_path, monkeypatch, space):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "model").mkdir()
    space.save("model/space.lex")
    (tmp_path / "text.txt").write_text("\n".join(LINES))
    (tmp_path / "gold.csv").write_text("\n".join(",".join(map(str, row)) for row in ROWS))
    (tmp_path / "tool.tsv").write_text("\n".join(f"{a}\t{b}\t{len(b)}" for a, b in PAIRS))
    write_wordnet(tmp_path / "wn")

    def run(command, status=0):
        result = CliRunner().invoke(main, command.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in command else result.output

    return run


def test_the_evaluate_command(run, space, tmp_path):
    (report,) = run("evaluate model gold.csv -m invcl --fold test --json --plot curve.png")
    assert report["metrics"] == lx.evaluate(space, ROWS, "invcl", fold="test").metrics
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert "Space clarke_de on gold.csv" in run("evaluate model/space.lex gold.csv")
    assert "6 rows" in run("evaluate model gold.csv --where 3=true --task direction")
    summary = run("evaluate model gold.csv -m all,default --summary --json")
    assert len(summary) == len(MEASURES) + 3
    (test,) = run("evaluate model gold.csv -m invcl --against tool.tsv --json")
    assert test["second"]["metrics"]["average_precision"] == precision_of(
        [len(b) for _, b in PAIRS]
    )
    row, *_ = csv.DictReader(run("evaluate model gold.csv -m invcl --fold test --csv").splitlines())
    assert (row["measure"], float(row["value"])) == ("invcl", report["metrics"][row["metric"]])
    assert "no row has fold 'tset'" in run("evaluate model gold.csv --fold tset", status=1)
    assert "two measures" in run("evaluate tool.tsv gold.csv --paired", status=2)


def test_the_sweep_command(run):
    grid = "--window 1,2 --weight binary,ppmi:shift=2 -m weeds_rec,invcl --min-count 1"
    result = run(f"sweep text.txt --gold gold.csv {grid} --json")
    assert (len(result["validation"]), result["best"]["measure"]) == (8, "invcl")
    assert result["test"][0]["rows"] == 7
    sweep = "sweep text.txt --gold gold.csv --min-count 1 --document line --documents --by context"
    for windows, expected in [("", ["window 2", "window 5"]), ("--window none", [])]:
        rows = run(f"{sweep} {windows} --csv").splitlines()[1:]
        assert [row.split(",")[0] for row in rows] == [*expected, "documents"]
    assert "Test folds" in run(f"sweep text.txt --gold gold.csv {grid}")


def test_the_wordnet_commands(run):
    assert run("wordnet related geese --relation cohyponym --wordnet wn --json") == [
        {"word": "mammal", "relation": "cohyponym"}
    ]
    assert run("wordnet counts --wordnet wn --json")["synsets"][0]["noun"] == 12
    run("wordnet gold -o drawn.tsv --model model --wordnet wn")
    assert run("evaluate model drawn.tsv --json")[0]["coverage"] == 1
    profile = run("wordnet profile model poodle -k 2 --wordnet wn --json")
    assert [(row["relation"], row["share"]) for row in profile if row["share"]] == [("hypernym", 1)]
