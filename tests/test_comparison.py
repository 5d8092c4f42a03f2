"""Change in use: against the reference, on made-up books with known changes, and by command."""

import csv
import io
import json
import pickle
import textwrap

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import false_discovery_control, spearmanr

import lexspace as lx
from lexspace.cli import main
from lexspace.comparison import periods
from lexspace.comparison.documents import index_documents
from lexspace.comparison.meanings import meanings
from lexspace.comparison.statistics import q_values
from reference import contexts, resampling

TOPICS = {name: [f"{name}{n}" for n in range(25)] for name in ("jail", "phone", "farm", "sea")}
FUNCTION_WORDS = ["the", "of", "a", "and", "to"]
EVERYTHING = {"min_count": 1, "min_documents": 2, "independent": True}

documents = st.lists(
    st.lists(st.sampled_from("aabbcde"), min_size=2, max_size=12), min_size=4, max_size=5
)


def book(rng, late=False, lines=60, cow=0.5):
    """Lines on one topic each. Every book has its own favourite topics and words.

    `cell` belongs to jail in early books and to phone in late ones; `cow` is always on the farm.
    """
    tastes = {name: rng.dirichlet(np.full(25, 0.7)) for name in TOPICS}
    text = []
    for topic in rng.choice(list(TOPICS), lines, p=rng.dirichlet(np.full(4, 3))):
        line = [*rng.choice(TOPICS[topic], 7, p=tastes[topic]), *rng.choice(FUNCTION_WORDS, 3)]
        line += ["cell"] * int(topic == ("phone" if late else "jail") and rng.random() < 0.3)
        line += ["cow"] * int(topic == "farm" and rng.random() < cow)
        line += ["radio"] * int(late and rng.random() < 0.05)
        text.append(" ".join(rng.permutation(line)))
    return "\n".join(text)


@pytest.fixture(scope="module")
def texts():
    rng = np.random.default_rng(0)
    return [book(rng, late=n >= 24, cow=0.2 if n >= 24 else 0.9) for n in range(48)]


@pytest.fixture(scope="module")
def corpus(texts):
    return lx.Corpus.from_texts(texts, metadata={"year": [1800 + 10 * (n // 6) for n in range(48)]})


@pytest.fixture(scope="module")
def sides(corpus):
    return corpus.select(range(24)), corpus.select(range(24, 48))


@pytest.fixture(scope="module")
def change(sides):
    return lx.compare(*sides)


def expected(a, b, size):
    counting = {"context": lx.Window(size), "terms": None, "min_count": 1, "threads": None}
    index = index_documents(lx.Corpus.from_tokens(a + b), np.arange(len(a + b)), [], **counting)
    vectors = meanings(index, np.ones(len(a + b), bool), None)
    return resampling.effect_and_noise(a, b, contexts.vocabulary(a + b), "a", size, vectors)


@given(documents, documents, st.integers(1, 9))
def test_effect_and_noise_are_those_of_all_divisions(a, b, size):
    assume(all(sum("a" in it for it in side) >= 2 for side in (a, b)))
    corpora = [lx.Corpus.from_tokens(side) for side in (a, b)]
    found = lx.compare(*corpora, context=lx.Window(size), shuffles=9999, **EVERYTHING)
    effect, noise = expected(a, b, size)
    explanation = found.explain("a")
    assert explanation.facts["effect"] == pytest.approx(effect, abs=0.03 * noise)
    assert explanation._effects[0, 1] == pytest.approx(noise, rel=0.06)


@given(documents, st.integers(1, 9), st.integers(1, 5))
def test_a_sample_with_room_for_all_has_the_counts_of_its_documents(lines, size, columns):
    counting = {"context": lx.Window(size), "terms": None, "min_count": 1, "threads": None}
    index = index_documents(lx.Corpus.from_tokens(lines), np.arange(len(lines)), [], **counting)
    sampling = {"rows": None, "columns": columns, "each": 10**6, "whole": None}
    chosen = np.arange(len(lines)) % 2 == 0
    found = lx.Counts(index.sample(sampling, chosen, (None, None, None))).to_scipy().toarray()
    counts = resampling.by_document(lines, contexts.vocabulary(lines), size)
    assert found.tolist() == counts[chosen].sum(axis=0)[:, :columns].tolist()


def test_a_context_that_spreads_everywhere_counts_less():
    rng = np.random.default_rng(1)
    a = [list(rng.choice(list("abcd"), 40)) for _ in range(5)]
    b = [list(rng.choice(list("abcdee"), 40)) for _ in range(6)]
    words = contexts.vocabulary(a + b)
    assert resampling.drift(resampling.frequencies(a + b, words), 5).any()
    effect, noise = expected(a, b, 5)
    found = lx.compare(lx.Corpus.from_tokens(a), lx.Corpus.from_tokens(b), shuffles=9999)
    assert found.explain("a").facts["effect"] == pytest.approx(effect, abs=0.03 * noise)


@given(documents, documents)
def test_keyness_matches_the_reference(a, b):
    assume(all(sum("a" in it for it in side) >= 2 for side in (a, b)))
    corpora = [lx.Corpus.from_tokens(side) for side in (a, b)]
    lengths = np.array([len(it) for it in a + b])
    for word, before, after, _, z, _, g2, *_ in lx.compare(*corpora, **EVERYTHING).keyness():
        counts = np.array([it.count(word) for it in a + b])
        assert (before, after) == (counts[: len(a)].sum(), counts[len(a) :].sum())
        assert z == pytest.approx(resampling.rate_z(counts, lengths, len(a)), abs=1e-6)
        assert g2 == pytest.approx(resampling.log_likelihood(counts, lengths, len(a)), abs=1e-6)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=20))
def test_q_values_are_scipys(p):
    assert q_values(np.array(p)) == pytest.approx(false_discovery_control(p))


def test_the_word_that_moved_has_changed_and_the_rarer_one_has_not(change):
    assert change.changed[0] == "cell"
    assert "cow" not in change.changed
    assert len(change.changed) <= 3
    assert list(change.scores.values()) == sorted(change.scores.values(), reverse=True)
    assert change.table()[0][:2] == ("cell", change.scores["cell"])


def test_frequency_is_reported_apart_from_use(change):
    key = {word: ratio for word, _, _, ratio, _, q, *_ in change.keyness() if q <= 0.05}
    assert set(key) == {"cow", "radio"}
    assert key["cow"] == pytest.approx(np.log2(0.2 / 0.9), abs=0.7)
    assert "cow" in change.scores


def test_a_word_on_one_side_gets_a_reason_and_no_score(change, sides):
    assert change.unscored["radio"] == "missing from a"
    assert "radio" not in change.scores
    with pytest.raises(lx.InputError, match="missing from a"):
        change.explain("radio")
    assert lx.compare(*sides, min_count=200).unscored["cow"] == "too rare in b"
    assert "too few documents of b" in lx.compare(*sides, min_documents=24).unscored["cow"]


@pytest.mark.parametrize("first", [20, 8, 4])
def test_random_divisions_of_bursty_books_seldom_flag_anything(first):
    rng = np.random.default_rng(first)
    corpus = lx.Corpus.from_texts([book(rng, lines=rng.integers(10, 120)) for _ in range(40)])
    flagged, correlations = 0, []
    for _ in range(60):
        order = rng.permutation(40)
        found = lx.compare(corpus.select(order[:first]), corpus.select(order[first:]))
        frequencies = found.vocabulary.frequencies[found.vocabulary.ids(found.scores)]
        correlations.append(spearmanr(list(found.scores.values()), frequencies)[0])
        flagged += bool(found.changed)
    # Three are expected at 5%, and more than eight less than once in 300 runs.
    assert flagged <= 8
    assert abs(np.mean(correlations)) < 0.1


def test_thinning_a_very_frequent_word_keeps_its_change_and_makes_none():
    rng = np.random.default_rng(2)

    def side(count, contexts):
        ids = rng.integers(3, 23, (count, 4, 5))
        ids[:, :2, 2], ids[:, 2:, 2] = 0, 1
        ids[:, 2:, ::4] = rng.integers(*contexts, (count, 2, 2))
        return lx.Corpus.from_ids(ids.reshape(count, -1), [f"w{n}" for n in range(23)])

    found = lx.compare(side(2500, (3, 13)), side(4500, (13, 23)), context=lx.Window(2))
    assert found.table()[0][0] == "w1"
    assert found.table()[0][-2:] == (5000, 9000)
    assert "w0" not in found.changed


def test_results_depend_on_the_seed_and_not_on_threads(sides):
    one, three = (lx.compare(*sides, threads=threads).table() for threads in (1, 3))
    assert one == three
    assert one != lx.compare(*sides, seed=1).table()


def test_a_series_finds_when_a_word_changed(corpus):
    found = lx.compare(corpus.group_by("year"))
    assert found.changed[0] == "cell"
    assert found.explain("Cell").facts["at"] == 1840
    assert found.keyness(at=1840).title.count("1800..1830 to 1840..1870")


def test_each_cut_of_a_series_is_the_comparison_of_its_sides():
    rng = np.random.default_rng(3)
    lines = [list(rng.choice(list("abcd"), 30)) for _ in range(10)]
    groups = {n: lx.Corpus.from_tokens(lines[n : n + 2]) for n in range(0, 10, 2)}
    found = lx.compare(groups, min_count=1, min_documents=2, shuffles=9999).explain("a")._effects
    for cut, (effect, noise) in enumerate(found.tolist(), 1):
        true_effect, true_noise = expected(lines[: 2 * cut], lines[2 * cut :], 5)
        assert effect == pytest.approx(true_effect, abs=0.03 * noise)
        assert noise == pytest.approx(true_noise, rel=0.06)


def test_the_evidence_comes_from_the_right_side(change, corpus, sides):
    cell = change.explain("cell")
    topic = {"lost": "jail", "gained": "phone"}
    counts = [side.count() for side in sides]
    assert len(cell.collocates(4)) == 8
    for context, kind, *rates, _, documents in cell.collocates(4):
        assert context.startswith(topic[kind])
        side = sides[kind == "gained"]
        assert documents == len(set(side.concordance("cell", near=context).column("document")))
        uses = [cell.facts["before"], cell.facts["after"]]
        assert rates == pytest.approx(100 * np.array([it["cell", context] for it in counts]) / uses)
    assert {(row[0].rstrip("0123456789"), row[1]) for row in cell.neighbors(3)} == {
        ("jail", "lost"),
        ("phone", "gained"),
    }
    assert cell.lines(3).column("corpus") == ["a"] * 3 + ["b"] * 3
    for label, near, left, word, right, source, year in cell.lines(3):
        assert left in corpus.text(int(source.removeprefix("document ")))
        assert word == "cell"
        assert (year < 1840) == near.startswith("jail") == (label == "a")
        assert near in f"{left} {right}".split()


def test_the_plot_follows_the_series(corpus, tmp_path):
    pytest.importorskip("matplotlib")
    figure = lx.compare(corpus.group_by("year")).explain("cell").plot(tmp_path / "cell.png")
    effects, collocates, _ = figure.axes
    assert np.argmax(effects.lines[0].get_ydata()) == 3
    assert not collocates.lines[0].get_ydata()[:4].any()
    assert (tmp_path / "cell.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"context": lx.Documents()}, "must be a Window"),
        ({"context": lx.Window(2, decay="linear")}, "without decay"),
        ({"context": 5}, "expected a context"),
        ({"fdr": 5}, "fdr must be"),
        ({"fdr": 0.001}, "can find nothing"),
        ({"shuffles": 10**9}, "shuffles must be"),
        ({"min_documents": 25}, "no word occurs"),
    ],
)
def test_bad_options_are_explained(sides, options, message):
    with pytest.raises(lx.LexspaceError, match=message):
        lx.compare(*sides, **options)


def test_unfit_corpora_are_explained(corpus):
    with pytest.raises(lx.InputError, match=r'too few documents.*has 1.*document="block"'):
        lx.compare(corpus, corpus.select([0]))
    with pytest.raises(lx.UsageError, match="two corpora"):
        lx.compare(corpus)
    with pytest.raises(lx.UsageError, match="expected a Corpus"):
        lx.compare(corpus, corpus.count())


@pytest.fixture(scope="module")
def library(texts, tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    (folder / "books").mkdir()
    for n, text in enumerate(texts):
        paragraphs = (textwrap.fill(line, 40) for line in text.splitlines())
        (folder / "books" / f"{n}.txt").write_text("\n\n".join(paragraphs))
    rows = "".join(f"{n}.txt,{1800 + n * 10 // 6}\n" for n in range(len(texts)))
    (folder / "dates.csv").write_text(f"file,year\n{rows}")
    return folder


def command(library, *arguments):
    reading = [library / "books", "--metadata", library / "dates.csv", "--wrapped"]
    return CliRunner().invoke(main, ["compare", *map(str, [*reading, *arguments])])


def test_the_command_prints_a_table_json_and_csv(library):
    division = ("--before", "year=..1839", "--after", "year=1840..")
    assert command(library, *division).stdout.splitlines()[2].split()[0] == "cell"
    records = json.loads(command(library, *division, "--json").stdout)
    assert (records[0]["word"], records[0]["changed"], records[-1]["changed"]) == (
        "cell",
        True,
        False,
    )
    text = command(library, *division, "--csv").stdout_bytes.decode("utf-8-sig")
    assert [it["word"] for it in csv.DictReader(io.StringIO(text))] == [r["word"] for r in records]
    assert "radio" in command(library, *division, "--unscored").stdout
    assert "cow" in command(library, *division, "--keyness", "-n", 2).stdout


def test_the_command_explains_a_word_in_a_selected_series(library):
    series = ("--select", "year=1810..", "--by", "year", "--step", 20)
    found = json.loads(command(library, *series, "--word", "cell", "--json").stdout)
    assert (found["at"], found["changed"]) == (1840, True)
    assert len({line["source"].split(".txt:")[0] for line in found["lines"]}) == 10
    assert "from 1810..1839 to 1840..1878" in command(library, *series, "--word", "cell").stdout
    text = command(library, *series, "--word", "cell", "--show", "lines", "--csv").stdout
    assert [int(it["year"]) for it in csv.DictReader(io.StringIO(text))] == [
        line["year"] for line in found["lines"]
    ]


def test_the_commands_plot_replaces_a_file_only_by_force(library, tmp_path):
    pytest.importorskip("matplotlib")
    (path := tmp_path / "cell.png").write_text("notes")
    request = ("--by", "year", "--step", 20, "--word", "cell", "--plot", path)
    assert "--force" in command(library, *request).stderr
    assert path.read_text() == "notes"
    command(library, *request, "--force")
    assert path.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "two different"),
        (("--before", "year=1800"), "go together"),
        (("--plot", "x"), "--word"),
        (("--word", "cell", "--csv"), "--show"),
    ],
)
def test_the_command_refuses_half_a_request(library, arguments, message):
    result = command(library, *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_sides_that_share_documents_are_refused(corpus, sides, library):
    with pytest.raises(lx.InputError, match="'a' and 'b' share 24 document"):
        lx.compare(sides[0], corpus)
    with pytest.raises(lx.InputError, match="1 and 3 share 2 document"):
        lx.compare({1: sides[0], 2: corpus.select([30]), 3: corpus.select([0, 1, 40, 41])})
    output = command(library, "--before", "year=..1840", "--after", "year=1840..").stderr
    assert "'year=..1840' and 'year=1840..' share 1 document" in output


def test_short_texts_may_be_alike(texts):
    a, b = (lx.Corpus.from_texts([*part, *["the cow"] * 9]) for part in (texts[:24], texts[24:]))
    assert lx.compare(a, b).changed[0] == "cell"


def test_periods_named_by_text_are_a_series_only_with_an_order(texts, tmp_path, library):
    names = ["early", "middle", "late"]
    eras = [names[(n >= 12) + (n >= 24)] for n in range(48)]
    groups = lx.Corpus.from_texts(texts, metadata={"era": eras}).group_by("era")
    assert "among early, late, middle" in lx.compare(groups).table().title
    with pytest.raises(lx.InputError, match="each of these once"):
        lx.compare(groups, order=names[:2])
    found = lx.compare(groups, order=names)
    assert (found.labels, found.explain("cell").facts["at"]) == (names, "late")
    table = tmp_path / "eras.csv"
    table.write_text("file,era\n" + "".join(f"{n}.txt,{era}\n" for n, era in enumerate(eras)))
    arguments = ["compare", str(library / "books"), "--metadata", str(table), "--by", "era"]
    assert "among early, late" in CliRunner().invoke(main, arguments).stdout
    assert (
        "over early..late"
        in CliRunner().invoke(main, [*arguments, "--order", ",".join(names)]).stdout
    )


def test_periods_take_dates_and_name_the_cell_that_is_none(library, tmp_path):
    def dated(*cells):
        rows = "".join(f"{n}.txt,{cells[n % len(cells)]}\n" for n in range(48))
        (tmp_path / "dates.csv").write_text(f"file,year\n{rows}")
        return lx.Corpus.read(library / "books", metadata=tmp_path / "dates.csv", on="file")

    decades = periods(dated("1851-03-02", "1869-12-31"), "year", 10)
    assert list(decades) == [1850, 1860]
    title = pickle.loads(pickle.dumps(lx.compare(decades))).table().title
    assert title.startswith("Change in use from 1851..1859 to 1860..1869: 0 of")
    assert "None is sure" in title
    with pytest.raises(lx.InputError, match="YYYY-MM-DD"):
        periods(dated("01/02/1851", "03/04/1860"), "year", 10)
    circa = dated("1851", "c. 1856", "1870")
    with pytest.raises(lx.InputError, match=r"it has 'c\. 1856'"):
        periods(circa, "year", 10)
    with pytest.raises(lx.InputError, match=r"order, but it has 'c\. 1856'"):
        lx.compare(circa.group_by("year"))


def test_scores_look_words_up_as_a_model_does(change):
    assert change.scores["Cell"] == change.scores.get("CELL") == change.scores["cell"]
    assert ("Cell" in change.scores, "Radio" in change.scores) == (True, False)
    assert change.unscored["Radio"] == "missing from a"
    with pytest.raises(lx.UnknownWordError, match="has no score"):
        change.scores["Radio"]
    with pytest.raises(lx.UnknownWordError, match="did you mean"):
        change.scores["celll"]


def test_results_pickle(change, corpus):
    loaded = pickle.loads(pickle.dumps(change))
    assert (loaded.table(), loaded.scores["Cell"]) == (change.table(), change.scores["cell"])
    explanation = pickle.loads(pickle.dumps(loaded.explain("cell")))
    assert explanation.collocates() == change.explain("cell").collocates()
    replicates = lx.bootstrap(corpus, replicates=3)
    expected = replicates.score("cell", "cow", "cosine")
    assert pickle.loads(pickle.dumps(replicates)).score("cell", "cow", "cosine") == expected


def test_keyness_is_sure_of_a_fall_in_every_book():
    random = np.random.default_rng(0)

    def side(uses):
        texts = [random.integers(3000, size=6000).astype(str).tolist() for _ in range(20)]
        return lx.Corpus.from_tokens([*it, *["whilst"] * random.poisson(uses)] for it in texts)

    first, second, *_ = lx.compare(side(12), side(1), shuffles=20).keyness()
    assert (first[0], first[5] < 0.001, second[5] > 0.05) == ("whilst", True, True)


def test_two_named_groups_differ_and_function_words_are_not_what_they_differ_in():
    rng = np.random.default_rng(0)

    def text(word):
        lines = [" of the ".join(rng.choice(TOPICS["farm"], 4)) for _ in range(30)]
        return "\n".join(lines + [f"{word} cell {word}"] * 5)

    sides = ["fans"] * 20 + ["haters"] * 20
    texts = [text("in" if side == "fans" else "and") for side in sides]
    corpus = lx.Corpus.from_texts(texts, metadata={"side": sides})
    change = lx.compare(corpus, by="side", words=["cell"], independent=True)
    assert 'between fans ("before") and haters ("after"): differs' in repr(change.explain("cell"))
    assert set(change.explain("cell").collocates().column("context")) == {"in", "and"}
    summary = change.summary()
    assert summary[0][-2:] == ("", "")
    assert "no single content word" in summary.title
