"""Comparisons that copies, paragraphs, names and chance do not mislead."""

import datetime
import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner

import lexspace as lx
from lexspace.cli import main
from lexspace.comparison import significance
from lexspace.comparison.explanation import ChangeEvidence
from lexspace.comparison.kinds import KINDS, ranking
from test_comparison import FUNCTION_WORDS, TOPICS, book


def books(seed, count, late=False):
    rng = np.random.default_rng(seed)
    return [book(rng, late) for _ in range(count)]


def compared(a, b, **options):
    return lx.compare(lx.Corpus.from_texts(a), lx.Corpus.from_texts(b), **options)


@pytest.fixture(scope="module")
def eras():
    return books(0, 24), books(1, 24, late=True)


@pytest.fixture(scope="module")
def countries():
    texts = books(2, 20) + books(3, 20, late=True) + books(4, 20)
    texts = [text.replace("cow", "milk cow") for text in texts]
    countries = ["USA"] * 20 + ["CHN"] * 20 + ["RUS"] * 20
    return lx.Corpus.from_texts(texts, metadata={"country": countries})


@pytest.mark.parametrize("form", ["{text}", "says user{n}: {text} read more{n}"])
def test_reposts_change_nothing_but_the_count_of_copies(form):
    sides = books(5, 20), books(6, 20)
    reposted = [
        side + [form.format(text=text, n=n) for text in side[:4] for n in range(5)]
        for side in sides
    ]
    found, plain = (compared(*texts, phrases=False) for texts in (reposted, sides))
    assert (found.copies, found.changed) == (40, [])
    assert "Left out 40 copies" in found.table().title
    assert found.scores == pytest.approx(plain.scores, abs=1e-2)
    assert found.keyness() == plain.keyness()
    assert len(compared(*reposted, independent=True).changed) > 10


def test_comments_on_reposts_count_as_part_of_their_originals():
    sides = books(5, 20), books(6, 20)
    reposted = [
        side + [f"{word} RT @ann: {text}" for text in side[:12] for _ in range(3)]
        for side, word in zip(sides, ["hoax lie", "hoax truth"], strict=True)
    ]
    found = compared(*reposted, phrases=False)
    assert "Left out 72 copies, but kept the words that 24 of them added" in found.table().title
    counts = {row["word"]: (row["before"], row["after"]) for row in found.table().to_records()}
    plain = compared(*sides, phrases=False).table().to_records()
    assert counts == {row["word"]: (row["before"], row["after"]) for row in plain} | {
        "hoax": (12, 12)
    }
    halves = lx.bootstrap(lx.Corpus.from_texts(reposted[0]), replicates=2)
    assert "hoax" in halves.vocabulary
    assert halves.half(0)[20::3].tolist() == halves.half(0)[:12].tolist()


@pytest.mark.parametrize("files", [1, 12])
def test_the_paragraphs_of_books_raise_no_alarm(tmp_path, files):
    sides = []
    for side in (7, 8):
        (folder := tmp_path / str(side)).mkdir()
        for number, part in enumerate(np.array_split(books(side, 36), files)):
            (folder / f"{number}.txt").write_text("\n".join(part).replace("\n", "\n\n"))
        sides.append(lx.Corpus.read(folder, document="block"))
    # These sides differ by chance in their mix of topics, which whole books show in such words too.
    changed = lx.compare(*sides).changed
    assert set(changed) <= set(FUNCTION_WORDS)
    assert len(changed) <= len(compared(books(7, 36), books(8, 36)).changed) + 1
    assert len(lx.compare(*sides, independent=True).changed) > 10


def test_a_corpus_twice_over_has_the_same_intervals(eras):
    once, twice = (lx.bootstrap(lx.Corpus.from_texts(eras[0] * times)) for times in (1, 2))
    assert twice.score("cell", "jail1", "cosine") == once.score("cell", "jail1", "cosine")
    assert twice.half(3).tolist() == once.half(3).tolist() + [False] * 24
    assert "Left out 24 copies" in twice.score_pairs([("cell", "cow")], "cosine").title


def test_one_authors_habit_is_no_change_if_authors_are_the_units():
    texts = books(12, 30) + books(13, 15) + books(14, 15, late=True)
    fields = {"side": ["a"] * 30 + ["b"] * 30, "author": [*range(45), *[45] * 15]}
    corpus = lx.Corpus.from_texts(texts, metadata=fields)
    assert "cell" in lx.compare(corpus, by="side", phrases=False).changed
    assert "cell" not in lx.compare(corpus, by="side", phrases=False, unit="author").changed
    assert "into 46 documents" in repr(lx.bootstrap(corpus, unit="author"))


def test_too_many_replicates_are_refused_at_once():
    with pytest.raises(lx.LimitError, match="replicates"):
        lx.bootstrap(lx.sample_corpus(), replicates=10**9)


@pytest.mark.parametrize("context", [lx.Window(3), lx.Window(3, decay="linear")])
def test_any_phrase_has_the_replicates_of_its_own_counts(eras, context):
    corpus = lx.Corpus.from_texts(text.replace("cell", "the cell") for text in eras[0])
    replicates = lx.bootstrap(corpus, context, min_count=1, replicates=4)
    samples = replicates.samples([("The Cell", "jail1")], "cosine")[:, 0]
    parts = [corpus, *(corpus.select(replicates.half(number)) for number in range(4))]
    spaces = (part.count(context, min_count=1, phrases=["the cell"]).weight() for part in parts)
    expected = [space.score("the cell", "jail1", "cosine") for space in spaces]
    assert samples == pytest.approx(expected, abs=1e-5)
    assert len(replicates.neighbors("the cell", 3)) == 3


def test_unordered_groups_are_each_set_against_the_rest(countries):
    found = lx.compare(countries, by="country")
    first = found.table().to_records()[0]
    assert (first["word"], first["group"], found.ordered) == ("cell", "CHN", False)
    assert (
        first["own"]
        == countries.select(country="CHN")
        .count()
        .frequencies[countries.select(country="CHN").vocabulary(min_count=5).id("cell")]
    )
    cell = found.explain("cell")
    assert str(cell).startswith("cell, in CHN against the others: differs")
    assert {(row[0].rstrip("0123456789"), row[1]) for row in cell.collocates()} == {
        ("phone", "favoured"),
        ("jail", "avoided"),
    }
    assert found.keyness(side="CHN")[0][0] == found.keyness()[0][0] == "radio"
    assert lx.compare(countries.group_by("country")).changed[0] == "cell"


def test_random_unordered_groups_seldom_differ():
    corpus, flagged = lx.Corpus.from_texts(books(9, 40)), 0
    for seed in range(20):
        parts = np.array_split(np.random.default_rng(seed).permutation(40), 4)
        groups = {name: corpus.select(part) for name, part in zip("wxyz", parts, strict=True)}
        flagged += bool(lx.compare(groups, phrases=False).changed)
    assert flagged <= 3


def test_chance_gives_no_collocates():
    found = compared(books(10, 24), books(11, 24), phrases=False)
    tables = [found.explain(word).collocates() for word in list(found.scores)[::3]]
    assert sum(map(bool, tables)) <= 0.05 * len(tables)
    assert all("chance explains" in table.title for table in tables if not table)


@pytest.mark.parametrize(
    ("written", "kind"), [("Ban", "name"), ("19", "number"), ("forty-eighth", "number")]
)
def test_names_and_numbers_follow_the_words_that_changed(eras, written, kind):
    found = compared(*([text.replace("cell", f"cell {written}") for text in side] for side in eras))
    rows = {row["word"]: row for row in found.table().to_records()}
    assert rows[written.lower()]["kind"] == kind
    assert found.changed.index(written.lower()) > found.changed.index("cell")


def ceremonious(texts, formulae):
    """Each book gets an opening of `formulae` words, whose company is that of its own `cell`."""
    for text in texts:
        lines = [line for line in text.splitlines() if "cell" in line] or ["cell"]
        opening = (f"greeting{'x' * n} {lines[n % len(lines)]}" for n in range(formulae))
        body = " ".join(f"filler{(len(text) + n * n) % 97}" for n in range(150 * formulae))
        yield "\n".join([*(line.replace("cell", "") for line in opening), body, text, body])


@pytest.mark.parametrize(
    ("formulae", "holders", "kind"), [(32, 24, "formula"), (2, 24, "word"), (32, 12, "word")]
)
def test_the_words_of_a_set_opening_follow_the_others(eras, formulae, holders, kind):
    sides = ([*ceremonious(side[:holders], formulae), *side[holders:]] for side in eras)
    found = compared(*sides, phrases=False)
    kinds = dict(zip(found.scores, found.table().column("kind"), strict=True))
    assert (kinds["greetingx"], kinds["cell"]) == (kind, "word")
    assert bool(found.table("formula")) == (kind == "formula")


def test_a_summary_says_what_each_word_lost_and_gained(eras):
    found = compared(*eras)
    summary, grammar = found.summary(5), found._study.grammar
    assert summary.column("word") == found.table().column("word")[:5]
    for row in summary.to_records():
        collocates = found.explain(row["word"]).collocates(3)
        for verdict in ("lost", "gained"):
            words = [word for word, own, *_ in collocates if own == verdict]
            assert row[verdict] == ", ".join(
                [word for word in words if word not in grammar] or words
            )
    assert summary[0][-2].startswith("jail")
    assert summary[0][-1].startswith("phone")
    assert str(found) == str(found.summary())


def test_phrases_can_be_listed_alone(countries):
    found = lx.compare(countries, by="country", phrases=["milk cow"])
    assert found.keyness(kind="phrase").column("word") == ["milk cow"]
    assert len(found.keyness(kind="word")) == len(found.keyness()) - 1
    for kind in KINDS:
        assert found.table(kind) == [row for row in found.table() if row[5] == kind]
        assert found.summary(2, kind).column("word") == found.table(kind).column("word")[:2]
    with pytest.raises(lx.InputError, match="unknown kind"):
        found.table("phrases")


def test_the_lines_of_a_side_come_from_each_of_its_groups(countries):
    lines = lx.compare(countries, by="country", words=["cell"]).explain("cell").lines(4)
    assert sorted(lines.column("corpus")) == ["CHN"] * 4 + ["RUS"] * 2 + ["USA"] * 2


def test_a_phrase_leads_its_parts_and_changes_no_words_score(eras):
    sides = [[text.replace("cell", "cell block") for text in side] for side in eras]
    found, plain = compared(*sides, phrases=["cell block"]), compared(*sides, phrases=False)
    kinds = dict(zip(found.scores, found.table().column("kind"), strict=True))
    assert (found.changed[0], kinds["cell block"], kinds["block"]) == (
        "cell block",
        "phrase",
        "part",
    )
    assert {word: found.scores[word] for word in plain.scores} == plain.scores
    evidence = plain.explain("Cell Block")
    assert evidence.facts["effect"] == found.explain("cell block").facts["effect"]
    assert set(evidence.lines(2).column("word")) == {"cell block"}
    assert not {"cell", "block"} & set(evidence.neighbors().column("word"))


def test_one_word_alone_gets_the_verdict_of_the_whole_list(eras, monkeypatch):
    monkeypatch.setattr(significance, "_MANY_TOKENS", 0)
    monkeypatch.setattr(significance, "_PANEL", 20)
    whole = compared(*eras)
    for word in list(whole.scores)[:12]:
        alone = compared(*eras, words=[word])
        assert list(alone.scores) == [word]
        facts, expected = alone.explain(word).facts, whole.explain(word).facts
        assert (facts["effect"], facts["changed"]) == (expected["effect"], expected["changed"])
    assert pickle.loads(pickle.dumps(alone)).explain("cell").facts["changed"]


def test_keyness_takes_one_side_and_one_statistic_at_a_time(eras):
    found = compared(*eras)
    later = found.keyness(side="b")
    assert later == found.keyness(side="after")
    assert later[0][0] == "radio"
    earlier = found.keyness(side="a")
    assert len(earlier) + len(later) == len(found.keyness())
    assert min(earlier.column("z") + later.column("z")) >= 0
    radio = later.to_records()[0]
    assert radio["simple_maths"] == pytest.approx(radio["pm_after"] + 1)
    assert radio["docs_after"] == sum("radio" in text for text in eras[1])
    for statistic in ("log_likelihood", "log_ratio", "simple_maths", "z"):
        unsure = [row for row in found.keyness(sort=statistic).to_records() if row["q"] > 0.05]
        values = [abs(row[statistic]) for row in unsure]
        assert values == sorted(values, reverse=True)
    with pytest.raises(lx.InputError, match="unknown side"):
        found.keyness(side="c")


def test_the_plots_highest_point_is_the_cut(eras):
    pytest.importorskip("matplotlib")
    corpus = lx.Corpus.from_texts(eras[0] + eras[1], metadata={"year": range(1903, 1951)})
    found = lx.compare(corpus, by="year", step=10, phrases=False)
    assert "over 1903..1950" in found.table().title
    for word in list(found.scores)[::30]:
        evidence = found.explain(word)
        best = np.nanargmax(evidence.plot().axes[0].lines[0].get_ydata())
        assert found.labels[best + 1] == evidence.facts["at"]


def test_long_labels_stay_inside_the_plot(eras):
    pytest.importorskip("matplotlib")
    labels = ("Answers to the question of what the city should do next " + end for end in "AB")
    sides = dict(zip(labels, map(lx.Corpus.from_texts, eras), strict=True))
    figure = lx.compare(sides, words=["cell"]).explain("cell").plot()
    figure.draw_without_rendering()
    (title,) = figure.texts
    assert title.get_window_extent().width < figure.bbox.width
    ticks = [tick.get_text() for tick in figure.axes[2].get_xticklabels()]
    assert max(map(len, ticks)) <= 40


def test_control_characters_stay_text(eras, tmp_path):
    pytest.importorskip("matplotlib")
    word, sides = "ce\x1b[2J\u202ell", {}
    for label, texts in zip(("a\x1b[1m", "b\u202e"), eras, strict=True):
        marked = (text.replace("cell", word).replace("jail", "j\x1b").split() for text in texts)
        sides[label] = lx.Corpus.from_tokens(marked)
    evidence = lx.compare(sides).explain(word)
    evidence.plot(tmp_path / "plot.svg")
    ElementTree.parse(tmp_path / "plot.svg")
    assert not {"\x1b", "\u202e"} & set(str(evidence) + (tmp_path / "plot.svg").read_text("utf-8"))


def test_the_command_takes_groups_phrases_and_sides(countries, tmp_path):
    countries.save(tmp_path / "all.lex")

    def run(command, *arguments):
        result = CliRunner().invoke(main, [command, str(tmp_path / "all.lex"), *arguments])
        assert result.exit_code == 0, result.output
        return result.stdout

    assert "among CHN, RUS, USA" in run("compare", "--by", "country")
    assert run("compare", "--by", "country", "--keyness").count("Key words of") == 3
    key = run("compare", "--by", "country", "--keyness", "--side", "CHN", "--sort", "z", "--json")
    assert json.loads(key)[0]["word"] == "radio"
    listed = run("compare", "--by", "country", "--kind", "word", "-k", "1").splitlines()
    assert (listed[1].split()[-2:], listed[2].split()[0]) == (["avoided", "favoured"], "cell")
    assert run("compare", "--by", "country", "--word", "Milk Cow").startswith("milk cow, in")
    assert "milk cow" in run("bootstrap", "--pair", "milk cow", "cell", "--replicates", "4")


@pytest.mark.parametrize("length", [3, 5])
def test_short_reposts_raise_no_alarm(length):
    rng = np.random.default_rng(length)
    sides = [
        [" ".join(f"w{n}" for n in post) for post in rng.integers(300, size=(3000, length))]
        for _ in "ab"
    ]
    found = compared(*(side + side[:300] * 10 for side in sides), phrases=False)
    assert found.copies >= 6000
    assert len(found.changed) <= 3
    assert sum(q <= 0.05 for q in found.keyness().column("q")) <= 3


@pytest.mark.parametrize("label", [int, str, "{}/".format, lambda year: datetime.date(year, 1, 1)])
def test_numbers_and_dates_are_a_series_in_their_own_order(eras, label):
    texts = {1930: eras[0][12:], 1950: eras[1], 1900: eras[0][:12]}
    found = lx.compare({label(year): lx.Corpus.from_texts(own) for year, own in texts.items()})
    assert found.labels == [label(year) for year in sorted(texts)]
    assert found.explain("cell").facts["at"] == label(1950)


def test_codes_can_be_unordered_and_dates_go_by_month(eras):
    days = [datetime.date(2020, 1 + n // 12, 1 + n % 12) for n in range(48)]
    fields = {"day": days, "party": [1, 2] * 12 + [3] * 24}
    corpus = lx.Corpus.from_texts(eras[0] + eras[1], metadata=fields)
    assert lx.compare(corpus, by="party", ordered=False).explain("cell").facts["group"] == 3
    months = lx.compare(corpus, by="day", step="month")
    assert "over 2020-01..2020-04" in months.table().title
    assert months.explain("cell").facts["at"] == "2020-03"


@pytest.mark.parametrize("word", ["f*k", "f?rk", "(fork)", "fork|x", "f\\ork"])
def test_a_words_lines_do_not_take_it_for_a_query(eras, word):
    sides = (
        lx.Corpus.from_tokens(f"fork {text}".replace("cell", word).split() for text in side)
        for side in eras
    )
    assert set(lx.compare(*sides).explain(word).lines().column("word")) == {word}


def test_one_form_of_a_word_leads_and_the_others_follow(eras):
    def inflected(texts):
        texts = [text.replace("the", "the the the the") for text in texts]
        return [text.replace("cell", ["cell", "cells"][n % 2]) for n, text in enumerate(texts)]

    table = compared(*map(inflected, eras), phrases=False).table()
    first, second = (row for row in table.to_records() if row["word"] in ("cell", "cells"))
    assert (first["kind"], second["kind"]) == ("word", "form")
    assert first["score"] > second["score"]


def test_the_best_phrases_stand_among_the_best_words():
    kinds = [KINDS.index(kind) for kind in ["name", *["word"] * 6, "phrase", "phrase", "phrase"]]
    order = ranking(np.arange(10.0, 0, -1), np.array(kinds), np.arange(10) < 9)
    assert order.tolist() == [1, 2, 7, 3, 4, 5, 6, 8, 0, 9]


def speeches(seed, subjects, partner):
    """Both "key part" and "cash flows" come once a speech, but only the second has a partner."""
    rng, common = np.random.default_rng(seed), [f"common{n}" for n in range(30)]

    def line(words, middle=""):
        return " ".join([*rng.choice(words, 3), middle, *rng.choice(words, 3)])

    def speech(number):
        own = [f"subject{subjects[number % len(subjects)]}x{n}" for n in range(10)]
        lines = [line(own) for _ in range(10)] + [line(common)]
        lines += [line(common, word) for word in ["key", "part", "cash", "flows"] * 3]
        lines += [line(own, "key part"), line(common, f"{partner} cash flows")]
        recurring = (f"topic{n} talks{n}" for n in range(3) if number % 3 == n)
        return "\n".join(lines + [line(own, phrase) for phrase in recurring for _ in range(4)])

    return list(map(speech, range(300)))


def test_a_phrase_that_goes_with_any_subject_is_set_apart():
    sides = speeches(0, range(4), "private"), speeches(1, range(4, 8), "illicit")
    phrases = ["key part", "cash flows", *(f"topic{n} talks{n}" for n in range(3))]
    found = compared(*sides, phrases=phrases, independent=True)
    assert found.table("diffuse").column("word") == ["key part"]
    assert set(found.table("phrase").column("word")) == set(phrases[1:])


def test_a_subject_is_not_set_apart_for_want_of_a_sure_collocate(monkeypatch):
    monkeypatch.setattr(ChangeEvidence, "_largest_shift", lambda _: 0.0)
    sides = speeches(0, range(4), "private"), speeches(1, range(4, 8), "illicit")
    subjects = [f"topic{n} talks{n}" for n in range(3)]
    found = compared(*sides, phrases=["key part", *subjects], independent=True)
    assert found.table("diffuse").column("word") == ["key part"]
    assert set(found.table("phrase").column("word")) == set(subjects)


def test_a_change_without_a_sure_collocate_prints_the_nearest(eras):
    evidence = compared(*eras, phrases=False).explain("cell")
    sides, z, q = evidence._tested
    evidence._tested = sides, z, np.ones_like(q)
    assert not evidence.collocates()
    assert "though together they do. These come nearest" in str(evidence)


def test_an_echo_is_one_by_the_scores_in_the_table(eras):
    phrases = [f"the {word}" for words in TOPICS.values() for word in words]
    found = compared(*eras, phrases=phrases, min_count=4)
    rows = [row for row in found.table().to_records() if " " in row["word"]]
    assert {"echo", "phrase"} <= {row["kind"] for row in rows}
    for row in rows:
        best = max(found.scores[word] for word in row["word"].split())
        assert (row["kind"] == "echo") == (best > 1.5 * row["score"])
