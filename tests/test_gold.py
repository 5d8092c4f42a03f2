"""Gold files in the layouts in which they are published, and as people save them again."""

import codecs
import gzip

import pandas as pd
import pytest

from lexspace.errors import InputError, MissingFileError, UsageError
from lexspace.evaluation import read_gold
from lexspace.text.delimited import read_sheet

PAIRS = [("poodle", "dog"), ("dog", "cat"), ("oak", "tree")]
LABELS = [True, False, True]
RATINGS = [2.5, 9.0, 10.0]


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        path = tmp_path / "gold.txt"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_gold(path, **options)

    return read


def lines(values, template="{a}\t{b}\t{v}", header=None):
    rows = zip(PAIRS, values, strict=True)
    body = [template.format(a=a, b=b, v=v, i=i) for i, ((a, b), v) in enumerate(rows, 1)]
    return "\n".join([header, *body] if header else body) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        lines(LABELS),
        lines([1, 0, 1]),
        lines([1, -1, 1], "{a}\t{b}\thyper\t{v}", "word1\tword2\trelation\tlabel"),
        lines(["yes", "NO", "Yes"], "{a},{b},{v}"),
        lines(["y", "n", "y"], "{a} {b} {v}"),
        lines(["hyper", "coord", "hyper"], "{a};{b};{v}"),
        lines(["hyp-1", "r-hyp-1", "hyp-4"]),
        lines(LABELS, "{a}-n\t{b}-n\t{v}\trandom-n"),
        lines(LABELS, "{v},{b},{a}", "Label,Hypernym,Hyponym"),
        lines(LABELS, "{b}\t{a}\t{v}", "# hypernym\thyponym\tlabel"),
        lines(LABELS, "{i},{a},{b},{v},test"),
        lines(LABELS, "{i},{a},{b},{v}", ",word1,word2,label"),
        lines(LABELS, "{a};{b};{v}", "Wort;Oberbegriff;Stimmt"),
        lines(LABELS, '"{a}"\t"{b}"\t{v}'),
        lines(LABELS, '"{a}", "{b}", "{v}"'),
    ],
)
def test_labelled_layouts(read, text):
    gold = read(text)
    assert (gold.task, gold.pairs, gold.values.tolist()) == ("detection", PAIRS, LABELS)


@pytest.mark.parametrize(
    ("text", "task"),
    [
        (lines(RATINGS), "similarity"),
        (lines(RATINGS, "  {a}   {b}  {v}"), "similarity"),
        (lines(["2,5", "9", "10,0"], "{a};{b};{v}"), "similarity"),
        (lines(["2,5", "9", "10,0"], "{a} {b} {v}"), "similarity"),
        (lines(RATINGS, "{a}-n {b}-j {v}"), "similarity"),
        (lines(RATINGS, header="# A title\n# Word 1\tWord 2\tHuman (mean)"), "similarity"),
        (
            lines(RATINGS, "{a}\t{b}\tN\t{v}\t4.{i}\t1", "word1\tword2\tPOS\tSimLex999\tc\tassoc"),
            "similarity",
        ),
        (lines(RATINGS, "{a}\t{b}\thyp-{i}\t{v}", "word1\tword2\tlabel\tscore"), "graded"),
        (
            lines(
                RATINGS, "{a} {b} hyp-2 {v} 7.{i} 3 4", "WORD1 WORD2 TYPE AVG_SCORE STD SCORES.."
            ),
            "graded",
        ),
    ],
)
def test_rated_layouts(read, text, task):
    gold = read(text)
    assert (gold.task, gold.pairs, gold.values.tolist()) == (task, PAIRS, RATINGS)


@pytest.mark.parametrize("separator", "\t;, |")
@pytest.mark.parametrize("header", [None, "WORD1\tWord2\tScore"])
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r").rstrip(),
        lambda text: "\ufeff" + text,
        lambda text: "Ratings\t\t\n\t\t\n" + text + "\t\t\n\n",
        lambda text: text.replace("\n", "\t\t\n\n"),
        lambda text: "# one\n; two\n" + text.replace("\n", "\n# three\n"),
    ],
)
def test_saving_a_file_again_changes_nothing(read, separator, header, resave):
    gold = read(resave(lines(RATINGS, header=header)).replace("\t", separator))
    assert (gold.pairs, gold.values.tolist(), gold.notes) == (PAIRS, RATINGS, ())


def test_titles_in_prose_and_repeated_headers_are_skipped(read):
    text = lines(RATINGS, "{a},{b},{v}", "word1,word2,score")
    assert read(f"Ratings by the class of 2020\nExported,Monday\n{text}{text}").pairs == PAIRS * 2


def test_a_quoted_cell_may_span_lines(read):
    assert read(lines(RATINGS, '{a}\t{b}\t{v}\t"one\ntwo"', "w1\tw2\tscore\tnote")).pairs == PAIRS


def test_words_that_look_like_values_are_words(read):
    pairs = [("nan", "null"), ("true", "<unk>"), ("NA", "1984"), ("vitamin-a", "new york")]
    assert read("".join(f"{a}\t{b}\t{i}.5\n" for i, (a, b) in enumerate(pairs))).pairs == pairs
    assert read("child parent hypernym\nscore label coord\n").values.tolist() == [True, False]


def test_a_hashtag_is_a_word_if_quoted_and_is_reported_if_not(read):
    assert read(lines(LABELS) + '"#tbt"\ttag\tTrue\n').pairs[-1] == ("#tbt", "tag")
    assert "line 4" in read(lines(LABELS) + "#tbt\ttag\tTrue\n").notes[0]


@pytest.mark.parametrize(
    ("text", "named", "options"),
    [
        (lines(RATINGS, "{a}\t{b}\t0.{i}\t{v}"), "value_column=", {"value_column": 4}),
        (lines(RATINGS, "{a},{b},{i},{v}", "w1,w2,x,y"), "value_column=", {"value_column": "Y"}),
        (lines(RATINGS, "{a},{b},True,{v}"), "value_column=", {"task": "similarity"}),
        (lines(RATINGS, "{a},{b},hyper,{v}"), "value_column=", {"task": "graded"}),
        (lines(RATINGS, "pets\t{a}\t{b}\t{v}"), "word_columns=", {"word_columns": (2, 3)}),
        (lines(RATINGS, "{a}:{b}:{v}"), "separator=", {"separator": ":"}),
        (
            f"# Zoë\n{lines(RATINGS)}".encode("cp1252"),
            "encoding=",
            {"encoding": "cp1252"},
        ),
    ],
)
def test_ambiguity_names_the_option_that_settles_it(read, text, named, options):
    with pytest.raises(InputError, match=named):
        read(text)
    gold = read(text, **options)
    assert (gold.pairs, gold.values.tolist()) == (PAIRS, RATINGS)


def test_a_gold_file_is_decoded_as_a_corpus_is(tmp_path):
    (tmp_path / "gold.tsv.gz").write_bytes(gzip.compress(lines(RATINGS).encode("utf-16")))
    assert read_gold(tmp_path / "gold.tsv.gz").values.tolist() == RATINGS


def test_unfamiliar_relations(read):
    text = lines(["kind", "sister", "Kind"])
    with pytest.raises(InputError, match="positive="):
        read(text)
    assert read(text, positive="kind").values.tolist() == LABELS
    with pytest.raises(InputError, match="'knid'"):
        read(text, positive=["kind", "knid"])
    assert "?" in read(lines(["hyper", "?", "hyper"])).notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (lines(["2.5", "high", "10"]), "line 2: 'high'"),
        (lines(["about 2.5", "9", "10"]), "line 1: 'about 2.5'"),
        (lines(["NA", "9", "10"]), "line 1: 'NA'"),
        (lines(["2.5", "9", ""]), "line 3: ''"),
        (lines(["True", "Flase", "True"]), "line 2: 'Flase'"),
        (lines(["1,250", "900", "2,100"]), "line 1: .*thousands"),
        (lines(["2", "9,5", "10"], "{a},{b},{v}"), "line 2: 4 cells"),
        (lines(LABELS) + "\tdog\tTrue\n", "line 4: a word is missing"),
        (lines(LABELS, "{a},{b},{v}") + '"dog,cat,True\n', "line 4: .*quotation"),
        (codecs.BOM_UTF8 + b"# nothing\n\n", "no rows"),
        ("word1\tword2\tlabel\n", "no rows"),
        (": capitals\na b c d\na b c\n", "line 3: expected the four words"),
    ],
)
def test_a_bad_row_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("separator", " \t,")
def test_analogies(read, separator):
    text = "man king woman queen\n".replace(" ", separator)
    gold = read(f": royal\n{text}: once more again\n{text}{text}")
    assert gold.pairs == [("man", "king", "woman", "queen")] * 3
    assert gold.column("section").tolist() == ["royal"] + ["once more again"] * 2
    with pytest.raises(InputError, match='task="analogy"'):
        read(text)
    assert len(read(text, task="analogy")) == 1


def test_pairs_in_context(read):
    template = '{i}\t{a}\tn\t{b}\tv\t" the <b> {a} </b>\tto <b> {b} </b> "\t{v}\t{v}\t{v}'
    gold = read(lines(RATINGS, template))
    assert (gold.task, gold.pairs, gold.values.tolist()) == ("similarity", PAIRS, RATINGS)
    assert gold.contexts[1].tolist() == ['" the <b> dog </b>', 'to <b> cat </b> "']
    assert gold.tags[0].tolist() == ["n", "v"]


def test_choosing_rows(read):
    gold = read("w1,w2,score,POS,split,year\na,b,1.5,N,dev,1990\nc,d,2,V,Test,2001\n")
    assert gold.select("val").pairs == gold.select(where={"pos": "noun"}).pairs == [("a", "b")]
    assert gold.select(where={"Year": range(2000, 2010)}).pairs == [("c", "d")]
    assert gold.select(where={"score": lambda cell: float(cell) < 2}).pairs == [("a", "b")]
    assert len(gold.select(["val", "test"])) == 2
    with pytest.raises(InputError, match="holds Test, dev"):
        gold.select(["test", "trian"])
    with pytest.raises(InputError, match="no column 'genre'"):
        gold.select(where={"genre": "news"})
    with pytest.raises(InputError, match="no row meets"):
        gold.select("test", {"pos": "N"})


def test_rows_in_memory():
    rows = [(*pair, label) for pair, label in zip(PAIRS, LABELS, strict=True)]
    frame = pd.DataFrame(rows, columns=["hyponym", "hypernym", "label"]).iloc[:, ::-1]
    for gold in map(read_gold, (rows, iter(rows), frame)):
        assert (gold.pairs, gold.values.tolist()) == (PAIRS, LABELS)
    with pytest.raises(UsageError):
        read_gold(["poodle dog True"])
    with pytest.raises(InputError, match="needs numbers"):
        read_gold(read_gold(rows), task="graded")
    with pytest.raises(MissingFileError):
        read_gold("no-such-file.tsv")


def test_a_word_list_is_a_sheet_of_one_column(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text(";;;;\n; Good words\n;\n\nable\nfirst rate\nsuperb\n")
    sheet = read_sheet(path, width=1, is_header=lambda cells: cells == ["word"])
    assert sheet.rows == [(5, ["able"]), (6, ["first rate"]), (7, ["superb"])]
