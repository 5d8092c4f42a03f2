"""Frequencies by period or group, their intervals, and the collocates that set a group apart."""

import datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import InputError
from reference import concordance as reference
from test_cli import as_json, run

FILLERS = np.array([f"w{number}" for number in range(300)])


def document(random, uses, near=(), length=60):
    """Random words with `uses` of `x`, the first of which has the words `near` after it."""
    words = list(random.choice(FILLERS, length))
    for use in range(uses):
        words += ["x", *(near if use == 0 else ()), *random.choice(FILLERS, 10)]
    return list(map(str, words))


def profile_of(groups, **options):
    documents = [words for own in groups.values() for words in own]
    names = [name for name, own in groups.items() for _ in own]
    return lx.Corpus.from_tokens(documents, metadata={"g": names}).profile("x", "g", **options)


@pytest.fixture(scope="module")
def speeches():
    random, years = np.random.default_rng(0), [*range(1946, 1975)] * 3
    documents = [document(random, 1 + (year > 1959), ["new"] * (year > 1969)) for year in years]
    metadata = {"year": years, "country": ["FRA"] * 29 + ["IND"] * 29 + ["USA"] * 29}
    return lx.Corpus.from_tokens(documents, metadata=metadata)


def test_the_table_agrees_with_concordances(speeches):
    frame = speeches.profile(["x", "x new"], by="year", step=10).to_pandas()
    assert list(frame.label[:4]) == ["1946..1949", "1950..1959", "1960..1969", "1970..1974"]
    for row in frame.itertuples():
        part = speeches.select(year=range(row.group, row.group + 10))
        hits, words = part.concordance(row.term), part.info()["tokens"]
        assert (row.frequency, row.documents) == (hits.total, hits.documents)
        assert (row.all_documents, row.words) == (len(part), words)
        assert row.low <= row.per_million == pytest.approx(1e6 * hits.total / words)
        assert row.per_million < row.high
    assert list(frame.collocates[:4]) == ["", "", "", "x new"]


def test_punctuation_is_not_among_the_words():
    corpus = lx.Corpus.from_texts(["Yes, yes; the end!"], metadata={"g": ["a"]})
    (row,) = corpus.profile("yes", "g", terms=lx.Terms(stop_words="english")).to_records()
    assert (row["words"], row["per_million"], row["low"], row["high"]) == (4, 500_000, None, None)


def test_lines_come_from_their_own_group(speeches):
    lines = speeches.select(country=["IND", "USA"]).profile("x", "country", lines=4).lines
    assert lines.column("group") == ["IND"] * 4 + ["USA"] * 4
    assert [speeches.metadata["country"][n] for n in lines.column("document")] == lines.column(
        "group"
    )


@pytest.mark.parametrize("size", [4, 15, 100])
def test_intervals_cover_the_rate_of_bursty_documents(size):
    random = np.random.default_rng(size)
    uses = random.negative_binomial(0.5, 0.5 / (0.5 + 2), (200, size))
    groups = {
        n: [["x"] * count + ["y"] * (80 - count) for count in own] for n, own in enumerate(uses)
    }
    found = profile_of(groups, deduplicate=False, lines=0).to_pandas()
    assert ((found.low <= 25_000) & (found.high >= 25_000)).mean() >= 0.92
    if size == 100:
        # The standard error is sqrt(10 / 100) hits in 80 words.
        assert (found.high - found.low).median() < 1.25 * 3.92 * 0.316 / 80 * 1e6


def test_copies_are_among_the_hits_but_change_nothing_else():
    random = np.random.default_rng(1)
    groups = {name: [document(random, n % 4) for n in range(30)] for name in "ab"}
    once = profile_of(groups)
    twice = profile_of({name: own * 2 for name, own in groups.items()})
    assert (once.copies, twice.copies) == (0, 60)
    assert "60 copies counted once" in twice.title
    assert twice.column("frequency") == [2 * count for count in once.column("frequency")]
    assert twice.column("copied") == once.column("frequency")
    assert twice.column("high") == pytest.approx(once.column("high"))
    assert twice.column("low") == pytest.approx(once.column("low"))

    post = document(random, 1, ["viral"])
    groups["a"] += [[f"user{n}", *post] for n in range(40)]
    viral = profile_of(groups)
    assert not viral.collocates
    assert viral.column("per_million")[0] == pytest.approx(once.column("per_million")[0], rel=0.02)
    assert "copied" in str(viral)
    assert "copied" not in str(once)
    assert "viral" in profile_of(groups, deduplicate=False, k=99).column("collocates")[0]


def test_a_few_words_that_many_people_say_stay_in_the_rate():
    found = profile_of({"a": [["thank", "x", "kindly"]] * 9 + [["no", "more", "now"]]})
    assert (found.column("per_million"), found.column("copied")) == ([300_000], [0])


def test_a_collocate_is_listed_once_and_in_its_usual_phrase():
    def speech(number, words):
        return f"It is the {number} of a {number + 1}. And so the x {words} and {number} is in it."

    said = ["by an ad hoc body", "or drug", "or drugs", "by rule of law", "by war, famine"]
    texts = [speech(n, said[n % 5] if n < 100 else "or peace") for n in range(200)]
    corpus = lx.Corpus.from_texts(texts, metadata={"g": ["a"] * 100 + ["b"] * 100})
    found = corpus.profile("x", "g", deduplicate=False)
    assert found.column("collocates") == [
        "x by an ad hoc body, x or drug, famine, x by rule of law, x by war",
        "x or peace",
    ]
    assert found.collocates[0][2:5] == ("ad", "x by an ad hoc body", 20)


@given(st.lists(st.lists(st.sampled_from("aaaab"), max_size=7), min_size=3, max_size=8))
def test_the_usual_phrase_matches_the_reference(endings):
    found = profile_of({"g": [["x", "y", *own] for own in endings]}, window=1, deduplicate=False)
    phrase = " ".join(["x y", *reference.usual_continuation(endings)])
    assert found.column("typical") == [phrase]


def test_one_document_sets_no_group_apart():
    random = np.random.default_rng(2)
    groups = {name: [document(random, 2) for _ in range(40)] for name in "ab"}
    groups["a"].append(["x", "pet"] * 500)
    assert not profile_of(groups).collocates


def test_one_author_sets_no_group_apart_if_authors_are_the_units(tmp_path):
    random = np.random.default_rng(3)
    documents = [document(random, 1, ["pet"] * (n < 30)) for n in range(120)]
    fields = {"g": ["a"] * 60 + ["b"] * 60, "author": [max(n, 29) for n in range(120)]}
    corpus = lx.Corpus.from_tokens(documents, metadata=fields)
    plain, by_author = corpus.profile("x", "g"), corpus.profile("x", "g", unit="author")
    assert (plain.collocates.column("collocate"), by_author.collocates) == (["pet"], [])
    assert by_author.column("per_million") == plain.column("per_million")
    assert "tested as 91 documents" in by_author.title
    corpus.save(tmp_path / "a.lex")
    command = ("profile", tmp_path / "a.lex", "-t", "x", "--by", "g", "--unit", "author")
    assert as_json(*command) == by_author.to_records()


def test_chance_sets_no_group_apart_even_if_it_uses_the_term_far_more():
    def has_any(seed):
        random = np.random.default_rng(seed)
        uses = {"a": 1, "b": 3, "c": 12}
        groups = {
            g: [document(random, random.poisson(n), length=5) for _ in range(40)]
            for g, n in uses.items()
        }
        return bool(profile_of(groups, lines=0).collocates)

    assert sum(map(has_any, range(30))) <= 1


@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.booleans()), max_size=6))
def test_p_is_the_share_of_all_ways_to_deal_the_documents(extra):
    units = [(False, True, True)] * 5 + [(False, False, False)] * 5 + extra
    groups = {"a": [], "b": []}
    for is_long, in_group, has_word in units:
        groups["a" if in_group else "b"].append(
            ["x", "y" if has_word else "0", *["0"] * 2 * is_long]
        )
    strata = [[unit[1:] for unit in units if unit[0] == is_long] for is_long in (False, True)]
    observed = sum(in_group and has_word for _, in_group, has_word in units)
    p = 2 * reference.chance_in_group(strata, observed)
    found = profile_of(groups, deduplicate=False).collocates
    assert found.column("p") == ([pytest.approx(p)] if p <= 0.05 else [])


@pytest.mark.parametrize(
    ("days", "step", "labels"),
    [
        (1, None, ["2019-12-30", "2019-12-31", "2020-01-01", "2020-01-02"]),
        (31, None, ["2019-12", "2020-01", "2020-03", "2020-04"]),
        (366, None, ["2019", "2020", "2021", "2023"]),
        (1, "month", ["2019-12", "2020-01"]),
        (366, 10, ["2019", "2020..2023"]),
    ],
)
def test_dates_are_divided_by_the_calendar(days, step, labels):
    dates = [datetime.date(2019, 12, 30) + datetime.timedelta(days * n) for n in range(4)]
    corpus = lx.Corpus.from_texts(["x"] * 4, metadata={"date": dates})
    assert corpus.profile("x", "date", step=step).column("label") == labels


def test_groups_that_cannot_be_made(speeches):
    with pytest.raises(InputError, match="periods need numbers or dates"):
        speeches.profile("x", "country", step=10)
    with pytest.raises(InputError, match="must be a number"):
        speeches.profile("x", "year", step="month")
    dated = lx.Corpus.from_texts(["x", "x"], metadata={"date": ["3/14/20 9:30", "3/15/20 8:00"]})
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        dated.profile("x", "date")
    assert len(dated.profile("x", "date", ordered=False)) == 2
    corpus = lx.Corpus.from_texts(["x", "x x", ""], metadata={"g": ["a", None, "b"]})
    with pytest.warns(UserWarning, match="left out 1 of 3"):
        found = corpus.profile("x", "g")
    assert (found.column("frequency"), found.column("per_million")) == ([1, 0], [1e6, None])
    assert "<h2>x" in found.to_html()


def test_the_figure_joins_periods_and_nothing_else(speeches):
    def styles(by, **options):
        panels = speeches.profile(["x", "new"], by, **options).plot().axes
        assert [axes.get_title("left") for axes in panels] == ["x", "new"]
        return {line.get_linestyle() for axes in panels for line in axes.lines}

    assert styles("year", step=10) == {"-"}
    assert styles("country") == styles("year", step=10, ordered=False) == {"None"}


def test_the_command(speeches, tmp_path):
    saved, page, figure = (tmp_path / name for name in ("a.lex", "a.html", "a.pdf"))
    speeches.save(saved)
    expected = speeches.profile(["x", "x new"], "year", step=10)
    command = ("profile", saved, "-t", "x", "-t", "x new", "--by", "year", "--step", 10)
    assert as_json(*command) == expected.to_records()
    assert run(*command, "-o", page, "--plot", figure).stdout == f"{expected}\n"
    assert page.read_text(encoding="utf-8") == expected.to_html()
    assert figure.read_bytes().startswith(b"%PDF")


def test_the_title_and_the_page_say_that_parts_were_joined(tmp_path):
    random = np.random.default_rng(0)
    for number in range(8):
        blocks = (" ".join(document(random, 1)) for _ in range(10))
        (tmp_path / f"{'ab'[number % 2]}_{number}.txt").write_text("\n\n".join(blocks))
    corpus = lx.Corpus.read(tmp_path, names="{g}_{n}.txt", document="block")
    found = corpus.profile("x", "g")
    assert "tested as 8 documents" in found.title
    assert "tested as 8 documents" in found.to_html()
    assert "joined" not in corpus.profile("x", "g", deduplicate=False).title
    with pytest.raises(lx.UsageError, match="one field"):
        corpus.profile("x", ["g", "n"])
    with pytest.raises(lx.UsageError, match="one field"):
        corpus.profile("x", "g", unit=True)


def test_a_group_that_nothing_sets_apart_has_its_typical_collocates():
    texts = [["world"] * 200] + [["x", "world", f"w{n}", "largest" if n else "y"] for n in range(6)]
    found = lx.Corpus.from_tokens(texts, metadata={"g": ["a"] * 7}).profile("x", "g")
    assert (found.column("collocates"), found.column("typical")) == ([""], ["largest, x world"])
    assert "typical collocates (none sets a group apart)" in str(found)
    assert str(found).endswith("  largest, x world")
    assert "(largest, x world)" in found.to_html()


def test_a_comment_on_a_repost_counts_and_the_reposted_text_does_not():
    post = "The council voted last night to close the old bridge until spring."
    texts = [post, f"RT @ann: {post}", f"This is a lie RT @ann: {post}", f"{post} What a lie it is"]
    corpus = lx.Corpus.from_texts(texts, metadata={"g": ["a"] * 4})
    found = corpus.profile(["lie", "bridge"], "g")
    assert found.column("copied") == [0, 3]
    assert found.column("documents") == [2, 1]
    # The post's 12 words, and the comments' 4 and 5.
    assert found.column("per_million") == pytest.approx([2e6 / 21, 1e6 / 21])
    assert found.lines.column("term") == ["lie", "lie", "bridge"]


def test_a_term_without_hits_is_reported_and_does_not_stop_the_others(speeches):
    with pytest.warns(UserWarning, match="left out 'blockchain': .* does not occur"):
        assert set(speeches.profile(["x", "blockchain"], "country").column("term")) == {"x"}
    with pytest.warns(UserWarning, match="'new new' has no hits"):
        assert speeches.profile("new new", "country").column("frequency") == [0, 0, 0]
    with pytest.raises(lx.UnknownWordError):
        speeches.profile("blockchain", "country")


@pytest.mark.parametrize("terms", ["new {0,1} new", ["x", "1,000"]])
def test_a_comma_that_separates_no_terms_stops_no_profile(speeches, terms):
    with pytest.warns(UserWarning, match="left out '1,000'|has no hits"):
        assert speeches.profile(terms, "country")


@pytest.mark.parametrize("terms", ["x,new", "x, new"])
def test_a_list_with_commas_is_not_profiled_as_one_term(speeches, terms):
    with pytest.raises(InputError, match="give each term by itself"):
        speeches.profile(["x", terms], "country")


def test_decades_are_explained(speeches):
    with pytest.raises(InputError, match="with step=10"):
        speeches.profile("x", "decade")


def test_an_output_holds_what_its_name_says(speeches, tmp_path):
    speeches.save(tmp_path / "text.lex")
    command = "profile", tmp_path / "text.lex", "-t", "x", "--by", "country", "-o"
    assert run(*command, tmp_path / "p.CSV").exit_code == 0
    assert (tmp_path / "p.CSV").read_text("utf-8-sig").startswith("term,group,label,")
    assert "end its name in .html or .csv" in run(*command, tmp_path / "p.xlsx").output
    assert not (tmp_path / "p.xlsx").exists()


def test_a_collocate_is_listed_once_with_or_without_its_hyphen():
    texts = [["x", f"w{n}", "drug", "trade"] for n in range(4)]
    texts += [["x", f"v{n}", "drug-trade"] for n in range(3)]
    found = lx.Corpus.from_tokens(texts, metadata={"g": ["a"] * 7}).profile("x", "g")
    assert found.column("typical")[0].count("drug") == 1
