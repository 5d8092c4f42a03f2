"""Queries, and their hits as lines."""

import csv
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import InputError, LimitError, UnknownWordError, UsageError
from reference import concordance as reference
from strategies import WORDS, corpora
from test_cli import as_json, run

patterns = st.sampled_from(["a", "b", "c", "é", "a*", "*b", "?", "a?", "*"])
gaps = st.tuples(st.integers(0, 2), st.integers(1, 3)).map(lambda gap: range(gap[0], sum(gap)))
later_steps = st.one_of(st.tuples(patterns), st.tuples(gaps, patterns))
phrases = st.builds(
    lambda first, later: sum(later, (first,)), patterns, st.lists(later_steps, max_size=2)
)
# A query of just "?" asks for question marks.
queries = st.lists(phrases, min_size=1, max_size=3).filter(lambda query: query != [("?",)])

TREEBANK = """\
1\tDogs\tdog\tNOUN\t_\t_\t3\tnsubj\t_\t_
2-3\tdon't\t_\t_\t_\t_\t_\t_\t_\t_
2\tdo\tdo\tAUX\t_\t_\t4\taux\t_\t_
3\tn't\tnot\tPART\t_\t_\t4\tadvmod\t_\t_
4\trun\trun\tVERB\t_\t_\t0\troot\t_\t_
5\tlong\tlong\tADJ\t_\t_\t6\tamod\t_\t_
6\truns\trun\tNOUN\t_\t_\t4\tobj\t_\t_
"""


def typed(alternatives):
    def step(step):
        return step if isinstance(step, str) else f"{{{step[0]},{step[-1]}}}"

    return "|".join(" ".join(map(step, steps)) for steps in alternatives)


def matched(text, query, **options):
    return lx.Corpus.from_texts([text]).concordance(query, **options).column("word")


@pytest.fixture(scope="module")
def speeches():
    years = range(1700, 2000)
    metadata = {"year": list(years), "speaker": [f"s{year % 7}" for year in years]}
    texts = [f"In {year} we want peace" + ", and peace again" * (year % 2) for year in years]
    return lx.Corpus.from_texts(texts, metadata=metadata)


@given(corpora(max_length=80), queries, st.integers(0, 3))
def test_lines_match_a_plain_search(lines, query, width):
    lines = [*lines, WORDS]
    expected = [
        (
            " ".join(lines[number][max(start - width, 0) : start]),
            " ".join(lines[number][start:end]),
            " ".join(lines[number][end : end + width]),
            f"document {number}",
            number,
        )
        for number, start, end in reference.hits(lines, query)
    ]
    found = lx.Corpus.from_tokens(lines).concordance(typed(query), width=width, limit=None)
    assert found == expected
    assert (found.total, found.documents) == (len(expected), len({row[4] for row in expected}))


@given(corpora(max_length=80), st.integers(1, 3))
def test_near_keeps_the_hits_with_a_word_in_reach(lines, window):
    lines = [*lines, ["a", "b"]]
    expected = [
        number
        for number, start, end in reference.hits(lines, [["a"]])
        if "b" in lines[number][max(0, start - window) : end + window]
    ]
    found = lx.Corpus.from_tokens(lines).concordance("a", near="b", window=window, limit=None)
    assert found.column("document") == expected


def test_hits_are_found_across_the_pieces_of_a_long_line():
    corpus = lx.Corpus.from_tokens([["a", "b", "c"] * 100_000, ["a"] * 300_001])
    assert corpus.concordance("a b c").total == 100_000
    assert corpus.concordance("c {1,2} c").total == 50_000
    assert corpus.concordance("a a").total == 150_000


def test_the_text_is_as_written_and_has_its_source(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Title\n\nOh, the DOGS (all two) bark.\nA dog.\n")
    corpus, plurals = lx.Corpus.read(path), lx.Terms(stem="plural")
    found = corpus.concordance("dog", terms=plurals, limit=1, first=True)
    assert found == [("Oh, the", "DOGS", "(all two) bark.", f"{path}:3", 0)]
    assert found.total == 2
    assert corpus.concordance("the dog", terms=plurals).column("word") == ["the DOGS"]


@pytest.mark.parametrize(
    "query",
    [
        "new york",
        "U.S.",
        "e-mail",
        "#calm",
        "C++",
        "l'eau",
        "f(x)",
        "1)",
        "[2]",
        "why?",
        "?",
        "東京",
    ],
)
def test_whatever_is_in_the_text_can_be_asked_for(query):
    text = "In New York, the U.S. e-mail was #calm, not calm: 1) C++ f(x) [2] l’eau, why? 東京 mail"
    (found,) = matched(text, query)
    assert found.lower().replace("’", "'") == query.lower()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("human right*", ["Human rights", "human right"]),
        ("(civil|human) rights", ["Human rights", "civil rights"]),
        ("civil rights | human right", ["civil rights", "human right"]),
        ("right(s|)", ["rights", "rights", "right", "Rights"]),
        ("human|human rights", ["Human rights", "human", "human"]),
        ("civil rights|unheard of", ["civil rights"]),
        ("rights, civil", ["rights, civil"]),
        ("rights civil", []),
        ("rights {0,1} rights", ["rights, civil rights"]),
        ("human {0,5} rights", ["Human rights"]),
        ("a * right", ["a human right"]),
        (r"\*", ["*"]),
    ],
)
def test_queries(query, expected):
    assert (
        matched("Human rights, civil rights, a human right: all human. Rights *", query) == expected
    )


def test_a_phrase_leaves_its_line_only_on_request():
    assert matched("the human\nrights", "human rights") == []
    assert matched("the human\nrights", "human rights", within="paragraph") == ["human rights"]


def test_a_word_of_the_corpus_is_not_taken_for_a_query():
    words = ["new york", "a|b", "a", ":)", "*", "("]
    corpus = lx.Corpus.from_tokens([words])
    assert [corpus.concordance(word).column("word") for word in words] == [[w] for w in words]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("[lemma=run]", ["run", "runs"]),
        ("[lemma=run pos=v]", ["run"]),
        ('[lemma="run" & tag="N*"]', ["runs"]),
        ('[lemma="run"&tag="N*"]', ["runs"]),
        ("[lemma = 'run' & tag = “N*”]", ["runs"]),
        ('[word="(long|short)"][lemma=run]', ["long runs"]),
        ("[word=long][]{0,1}[lemma=run]", ["long runs"]),
        ("[pos=ADJ|DET*] run*", ["long runs"]),
        ("[relation=nsubj]", ["Dogs"]),
        ("don't run", ["don't run"]),
    ],
)
def test_annotation(tmp_path, query, expected):
    (tmp_path / "a.conllu").write_text(TREEBANK)
    assert lx.Corpus.read(tmp_path).concordance(query).column("word") == expected


def test_a_part_of_speech_narrows_the_search(tmp_path):
    (tmp_path / "a.vrt").write_text("a\tDT\nrun\tNN\n\nwe\tPRP\nrun\tVB\n")
    found = lx.Corpus.read(tmp_path).concordance("run", terms=lx.Terms(target_pos="v"))
    assert found.column("left") == ["we"]


@pytest.mark.parametrize(
    ("query", "error", "message"),
    [
        ("want war", UnknownWordError, '"war" does not occur'),
        ("war*", UnknownWordError, r'"war\*" does not occur'),
        ("", InputError, "empty"),
        ("peace|", InputError, "empty"),
        ("(want peace", InputError, "unpaired"),
        ("we {3,1} peace", InputError, "write a gap"),
        ("{0,2} peace", InputError, "between two words"),
        ("[lemma=want]", InputError, "no lemma layer"),
        ("[colour=red]", InputError, "write word="),
        ("we {0,999} peace", LimitError, "at most 100 words"),
        ("we" + " {0,50} we" * 3, LimitError, "narrow them"),
        ("(a|b)" * 40, LimitError, "alternatives"),
        ("(" * 9999, LimitError, "nests"),
        (["we", "want"], UsageError, "a query is a string"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_query_says_why(speeches, query, error, message):
    with pytest.raises(error, match=message):
        speeches.concordance(query)


def test_a_limited_result_is_a_reproducible_sample_with_the_totals(speeches):
    found = speeches.concordance("peace", limit=30)
    assert (len(found), found.total, found.documents) == (30, 450, 300)
    assert str(found).startswith("peace: 450 hits in 300 of 300 documents; a sample of 30\n")
    documents = found.column("document")
    assert documents == sorted(documents)
    assert {document // 100 for document in documents} == {0, 1, 2}
    assert found == speeches.concordance("peace", limit=30)
    assert found != speeches.concordance("peace", limit=30, seed=1)
    assert speeches.concordance("peace", limit=3, first=True).column("document") == [0, 1, 1]


def test_exports_are_complete_unless_a_limit_is_given(speeches, tmp_path):
    found = speeches.concordance("peace", width=10**6)
    assert (len(found), len(found.to_pandas()), len(found[:7].to_records())) == (100, 450, 7)
    found.to_csv(tmp_path / "all.csv")
    whole = lx.Table(found.columns, speeches.concordance("peace", limit=None, width=10**6))
    assert (
        (tmp_path / "all.csv").read_bytes().decode("utf-8-sig") == whole.to_csv() == found.to_csv()
    )
    assert len(speeches.concordance("peace", limit=100).to_pandas()) == 100
    assert pickle.loads(pickle.dumps(found)) == found


def test_sorting():
    texts = ["b a x, zoo", "a b x Eel", "x école", "c a X eel too"]
    corpus = lx.Corpus.from_texts(texts, metadata={"year": [2, None, 1, 2]})

    def order(sort, **options):
        return corpus.concordance("x", sort=sort, **options).column("document")

    assert order("right") == [2, 1, 3, 0]
    assert order("left") == [2, 0, 3, 1]
    assert order(["year", "right"]) == [2, 3, 0, 1]
    assert order("right", limit=2, first=True) == [2, 1]
    with pytest.raises(InputError, match="no field 'rigth'"):
        order("rigth")


def test_a_document_keeps_its_number_through_selections(speeches, tmp_path):
    late = speeches.select(year=range(1900, 2000))
    joined = late.select(speaker="s3") + speeches.select([5])
    joined.save(tmp_path / "joined.lex")
    for part in (late, joined, lx.load(tmp_path / "joined.lex")):
        lines = part.concordance("want", show=["speaker", "year"], limit=None)
        assert lines.column("document") == part.numbers
        for left, _, _, source, document, speaker, year in lines:
            assert (left, source) == (f"In {year} we", f"document {document}")
            assert (speaker, year) == (speeches.metadata["speaker"][document], 1700 + document)


def test_the_command(speeches, tmp_path):
    saved, output = tmp_path / "speeches.lex", tmp_path / "lines.csv"
    speeches.save(saved)
    printed = run("concordance", saved, "want peace").stdout
    assert printed == f"{speeches.concordance('want peace', limit=25)}\n"
    assert run("concordance", saved, "peace", "-n", 0, "--width", 10**6).stdout.count("\n") == 452
    expected = speeches.concordance("peace", sort=["speaker", "left"], show="year").to_records()
    assert (
        as_json("concordance", saved, "peace", "--sort", "speaker,left", "--show", "year")
        == expected
    )
    assert len(as_json("concordance", saved, "peace", "--width", 10**6)) == 450
    assert as_json("concordance", saved, "peace want") == []
    assert "450 hits" in run("concordance", saved, "peace", "-o", output).stderr
    assert len(list(csv.reader(output.read_text(encoding="utf-8-sig").splitlines()))) == 451
    assert run("concordance", saved, "peace", "-o", output).exit_code == 1
    limited = run("concordance", saved, "peace", "-n", 2, "--json")
    assert (len(json.loads(limited.stdout)), "450 hits" in limited.stderr) == (2, True)
    assert run("concordance", saved, "peace", "-k", 2, "--json").stdout == limited.stdout
    assert ".csv" in run("concordance", saved, "peace", "-o", tmp_path / "lines.xlsx").stderr
    assert not (tmp_path / "lines.xlsx").exists()


@pytest.mark.parametrize("query", ["Côte d’Ivoire", "côte d'ivoire", "Côte D'Ivoire"])
@pytest.mark.parametrize("written", [["d’", "d'", "D’"], ["d'"], ["D'"]])
def test_a_name_is_found_however_its_case_cuts_it(query, written):
    corpus = lx.Corpus.from_texts(f"We thank Côte {start}Ivoire today." for start in written)
    assert corpus.concordance(query).total == len(written)


@pytest.mark.parametrize(
    "query", ['[word="terror.*"]', "terror.+", "terroris.*", "wom[ae]n", "war OR terror"]
)
def test_a_regular_expression_is_no_silent_zero(query):
    with pytest.raises(InputError, match="not regular expressions"):
        lx.Corpus.from_texts(["Terror, war or terrorism? Ask a woman."]).concordance(query)


@pytest.mark.parametrize(
    ("query", "cause"),
    [('"ask a"', "quotation marks"), ("[word=ask]s", "whole word"), ("[word=ask", "whole word")],
)
def test_other_slips_are_no_silent_zero(query, cause):
    with pytest.raises(InputError, match=cause):
        lx.Corpus.from_texts(['Say "yes", or ask a woman.']).concordance(query)


@pytest.mark.parametrize("query", ['"yes"', "[word=R&D]", "[1][2]", "x[i=0]"])
def test_marks_that_are_in_the_text_are_found(query):
    assert (
        lx.Corpus.from_texts(['Say "yes" to R&D [1][2] at x[i=0].']).concordance(query).total == 1
    )


def test_gaps_pass_over_long_runs_of_punctuation():
    query = "- {0,1} - {0,1} - {0,1} - {0,1} x"
    corpus = lx.Corpus.from_texts(["x y " + "- " * 400 + "z", "- a - - , b - x"])
    assert corpus.concordance(query).column("document") == [1]


def test_a_slice_says_how_many_lines_it_has(speeches):
    lines = speeches.concordance("peace")
    assert lines.title.endswith("a sample of 100")
    assert lines[:3].title.endswith("showing 3")


def test_an_unknown_sort_key_names_the_contexts(speeches):
    with pytest.raises(InputError, match="left, word, right"):
        speeches.concordance("peace", sort="R1")


def test_an_infinite_number_is_missing():
    corpus = lx.Corpus.from_texts(["a dog"] * 3, metadata={"y": [1.5, 2.5, float("inf")]})
    records = json.loads(b"".join(corpus.concordance("dog", show="y")._pieces("json")))
    assert [record["y"] for record in records] == [1.5, 2.5, None]
    with pytest.warns(UserWarning, match="left out 1 of 3"):
        assert corpus.profile("dog", by="y", step=1).column("frequency") == [1, 1]
