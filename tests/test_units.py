"""Sentences, paragraphs and line numbers, in each format."""

import pytest

import lexspace as lx
from tables import row

ROW = "1\t{}" + "\t_" * 8 + "\n\n"


def reached(corpus, word, within):
    return "".join(sorted(row(corpus.count(lx.Window(99, within=within), min_count=1), word)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No. Mr. X is x1. Yes.", "ismrx1"),
        ("No. Ask J. X now. Yes.", "askjnow"),
        ("No. Ask É. X now. Yes.", "asknowé"),
        ("So do I. X is. Yes.", "is"),
        ("So do WE. X is. Yes.", "is"),
        ("It is 3. X is. Yes.", "is"),
        ("It is b. X is. Yes.", "is"),
        ('"No," (he-he) said, "no!" X is... so. Yes.', "isso"),
        ("no, no, no, no, no! a x b? c! d", "ab"),
        ("不。x 是。不。", "是"),
        ("a! b!X c!d", "c"),
    ],
)
def test_a_sentence_ends_by_the_unicode_rules_but_not_at_a_title_or_initial(text, expected):
    assert reached(lx.Corpus.from_texts([text]), "x", "sentence") == expected


def test_sentences_of_a_very_long_line():
    corpus = lx.Corpus.from_texts(["A b c d e f. " * 30_000])
    assert corpus.count(lx.Window(9, within="sentence")).total == 30 * 30_000


def test_an_annotated_sentence_is_not_cut_again(tmp_path):
    (tmp_path / "a.vrt").write_text("x\n!\nA\n\nb\n")
    assert reached(lx.Corpus.read(tmp_path), "x", "sentence") == "a"


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("a.txt", "a\n\nb\nx\n\n\nc\n", 4),
        ("a.vrt", "<p>\na\n<p>\nb\n<s>\nx\n<head>\nc\n", 6),
        ("a.conllu", f"{ROW}# newpar\n{ROW * 2}# newpar id = 3\n{ROW}".format(*"abxc"), 6),
        ("wiki_00", '<doc id="1">\na\n\nb\nx\n</doc>\n<doc id="2">\nc\n</doc>\n', 5),
    ],
)
def test_paragraphs_and_line_numbers_survive_joining_and_selecting(name, content, line, tmp_path):
    (tmp_path / name).write_text(content)
    (tmp_path / f"other_{name}").write_text(content.replace("x", "y").replace("b", "z"))
    corpus, other = (lx.Corpus.read(tmp_path / it) for it in (name, f"other_{name}"))
    joined = other + corpus
    for each in (corpus, joined, joined.select(range(len(other), len(joined)))):
        assert reached(each, "x", "paragraph") == "b"
        assert each.concordance("x").column("source") == [f"{tmp_path / name}:{line}"]


@pytest.mark.parametrize("end", [b"\n", b"\r\n", b"\r"])
def test_a_fault_far_into_a_file_has_its_line_number(end, tmp_path):
    (tmp_path / "a.txt").write_bytes((b"x" * 99 + end) * 30_000 + b"\xff")
    with pytest.raises(lx.InputError, match=r"\b30001\b"):
        lx.Corpus.read(tmp_path)


def test_a_table_row_has_the_number_of_its_first_line(tmp_path):
    (tmp_path / "a.csv").write_text('id,text\n1,x\n\n2,"x\nb"\n3,x\n\n\n4,x\n')
    sources = lx.Corpus.read(tmp_path).concordance("x").column("source")
    assert [source[-2:] for source in sources] == [":2", ":4", ":6", ":9"]


def test_a_line_longer_than_a_read_is_one_record(tmp_path):
    long = "a " * 1_500_000
    (tmp_path / "a.jsonl").write_text(f'{{"text": "{long}"}}\n{{"text": "{long}b"}}\n')
    assert dict(lx.Corpus.read(tmp_path).frequencies()) == {"a": 3_000_000, "b": 1}
