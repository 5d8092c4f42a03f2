"""Each format, clean and as people save it, and the parsers under fuzzing."""

import contextlib
import csv
import html
import io
import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import InputError

CONLLU = """# newdoc id = one
# meta::year = 1990
# speaker = Ann
1 I I PRON _ _ 4 nsubj _ _
2-3 don't _ _ _ _ _ _ _ _
2 do do AUX _ _ 4 aux _ _
3 n't not PART _ _ 4 advmod _ _
4 know know VERB _ _ 0 root _ SpaceAfter=No
5 . . PUNCT _ _ 4 punct _ _

# speaker = Bo
1-2 du _ _ _ _ _ _ _ _
1 de de ADP _ _ 3 det _ _
2 le le DET _ _ 3 det _ _
3 pain pain NOUN _ _ 0 root _ _
3.1 x _ _ _ _ _ _ _ _
"""
CONLLU = "\n".join(it if "#" in it else it.replace(" ", "\t") for it in CONLLU.split("\n"))
VERTICAL = (
    '<text id="a" year=1990>\n<s>\nDogs\tNNS\tdog\n<unk>\tNN\t<unknown>\n<g/>\n&amp;\tCC\t&amp;\n'
    "</s>\n<s>\nran\tVBD\trun\n</s>\n</text>\n"
)
WIKI = '<doc id="1" title="R &amp; D">\nDogs &lt;br&gt; bark\n</doc>\n<doc id="2">\nCats\n</doc>\n'
TABLE = 'id,text\n1,"Dogs, cats"\n2,"Say ""hi""\nnow"\n'
JSONL = '{"id": 1, "text": "Dogs, cats"}\n{"id": 2, "text": "Say \\"hi\\"\\nnow"}\n'
RECORDS = ["Dogs, cats", 'Say "hi"\nnow']
SAMPLES = {
    "a.conllu": (CONLLU, ["I don't know.\ndu pain"]),
    "a.vrt": (VERTICAL, ["Dogs <unk>&\nran"]),
    "wiki_00": (WIKI, ["Dogs bark", "Cats"]),
    "a.csv": (TABLE, RECORDS),
    "a.tsv": ('id\ttext\n1\tDogs, cats\n2\t"Say ""hi""\nnow"\n', RECORDS),
    "a.jsonl": (JSONL, RECORDS),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("formats")

    def write_and_read(name, content, saved_as="utf-8", **options):
        (folder / name).write_bytes(content.encode(saved_as))
        return lx.Corpus.read(folder / name, **options)

    return write_and_read


def texts(corpus):
    return [corpus.text(document) for document in range(len(corpus))]


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("end", "saved_as"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-16")]
)
def test_each_format_however_it_is_saved(read, name, end, saved_as):
    content, expected = SAMPLES[name]
    for text in (content, content.rstrip(), f"\n{content}\n\n"):
        assert texts(read(name, text.replace("\n", end), saved_as)) == expected


@pytest.mark.parametrize("name", ["a.conllu", "a.vrt", "a.csv", "a.jsonl"])
def test_files_that_were_joined_end_to_end(read, name):
    content, expected = SAMPLES[name]
    assert texts(read(name, f"\ufeff{content}\n" * 2)) == expected * 2


@given(
    st.lists(st.text('ab ,;"\n\t', max_size=12), max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "Posts of 2020\n\n"]),
)
def test_records_are_read_as_python_wrote_them(read, posts, separator, quoting, title):
    posts = ["first", *posts]
    table = io.StringIO(newline="")
    writer = csv.writer(table, delimiter=separator, quoting=quoting)
    writer.writerows([("ID", "Text"), *enumerate(posts)])
    # With tabs, a record whose every line looks like a row is refused.
    tabs = ([line.count("\t") for line in f"\t{post}".split("\n")] for post in posts)
    assume(separator != "\t" or not any(len(it) > 1 and set(it) == {1} for it in tabs))
    objects = "\n".join(json.dumps({"ID": i, "body": post}) for i, post in enumerate(posts))
    for corpus in (read("a.csv", title + table.getvalue()), read("a.jsonl", objects)):
        assert texts(corpus) == texts(lx.Corpus.from_texts(posts))
        assert corpus.metadata["ID"] == list(range(len(posts)))


def test_bare_quotation_marks_in_a_tsv_file_are_text(read):
    assert texts(read("a.tsv", 'id\ttext\n1\t"Oh\n2\t"No" he said\n')) == ['"Oh', '"No" he said']


@pytest.mark.parametrize("title", ["Text", ",,Posts", "Posts,,\nSaved,2020,\nBy Ann"])
def test_titles_are_narrower_than_the_header(read, title):
    assert texts(read("a.csv", f"{title}\n,type,text\n1,text,dogs\n")) == ["dogs"]


def test_a_single_column_may_hold_its_own_name(read):
    assert texts(read("a.csv", "text\ndog\ntext\n\ufefftext\ncat\n")) == ["dog", "text", "cat"]


def test_a_repeated_header_is_no_record(read):
    assert texts(read("a.csv", "id,text\n1,dog\nid,text\n2,cat\n")) == ["dog", "cat"]


def test_a_quotation_mark_inside_a_cell_opens_nothing(read):
    assert texts(read("a.csv", 'id,text\n1,a 5" nail\n2,b\n')) == ['a 5" nail', "b"]


def test_a_column_named_file_leaves_the_source(read):
    columns = read("a.csv", "file,text\nx.wav,dogs\n").metadata
    assert columns["file"][0].endswith("a.csv")
    assert columns["record_file"] == ["x.wav"]


@pytest.mark.parametrize(
    ("lines", "records"),
    [
        ('<text id="b"/>|<text id="c">|x|</text>', [("", "b", "-"), ("x", "c", "-")]),
        (
            "<text id=b>|<text id=c>|x|<text id=d>",
            [("", "b", "-"), ("x", "c", "-"), ("", "d", "-")],
        ),
        (
            "<doc id=a by=A>|<text>|<p>|x|</text>|<text id=b>|y|</text>|</doc>|<text id=c>|z",
            [("x", "a", "A"), ("y", "b", "A"), ("z", "c", "-")],
        ),
        ("<doc id=a by=A>|<text>|x|<doc id=b>|<text>|y", [("x", "a", "A"), ("y", "b", "-")]),
    ],
)
def test_vertical_records_have_the_attributes_around_them(read, lines, records):
    corpus = read("a.vrt", lines.replace("|", "\n"))
    authors = [it or "-" for it in corpus.metadata.get("by", [None] * len(corpus))]
    assert list(zip(texts(corpus), corpus.metadata["id"], authors, strict=True)) == records


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("if x <y and banana z> 3", None),
        ("if a <b and c=2 or d> 3", None),
        ("a vector<int> b", None),
        ("if x <3 y=2> 3", None),
        ("a</thing> b<thing/>c", "a b c"),
        ('a<ref name="x y" n=1>b</ref><BR><br /><!-- c -->d', "a b d"),
        ('a <templatestyles src="x.css" /> <a href=x>b</a>', "a b"),
    ],
)
def test_only_real_tags_are_stripped(read, text, kept):
    corpus = read("wiki_00", f'<doc id="1">\n{html.escape(text)}\n</doc>\n')
    assert texts(corpus) == [kept or text]


def test_an_inner_object_with_data_for_keys_is_one_field(read):
    records = [{"text": "a", "by": {"n": i}, "likes": {f"u{i}": 1}} for i in range(2500)]
    content = "\n".join(map(json.dumps, records))
    columns = read("a.jsonl", content).metadata
    assert columns.keys() == {"file", "by.n", "likes"}
    assert list(map(json.loads, columns["likes"])) == [it["likes"] for it in records]
    chosen = read("a.jsonl", content, fields=["likes.u2000", "by"]).select(**{"likes.u2000": 1})
    assert chosen.metadata["by"] == ['{"n": 2000}']


def test_a_field_may_be_an_object_in_one_record_and_a_value_in_another(read):
    content = '{"text": "a", "by": {"n": 1}}\n{"text": "b", "by": "Ann"}'
    columns = read("a.jsonl", content).metadata
    assert (columns["by.n"], columns["by"][1]) == ([1, None], "Ann")


def test_nan_in_a_json_string_is_text(read):
    text = 'NaN \\" NaN " NaN \\'
    assert texts(read("a.jsonl", json.dumps({"text": text, "score": float("nan")}))) == [text]


@pytest.mark.parametrize(
    ("content", "options"),
    [("1 dog\n2 cats\n3 cows", {}), ("a\tb" + "\tc" * 8, {}), (CONLLU, {"format": "text"})],
)
def test_plain_text_is_not_taken_for_a_treebank(read, content, options):
    assert texts(read("a.txt", content, **options))[0].split() == content.split()


def test_json_as_python_writes_it(read):
    record = {"score": float("nan"), "post": {"said": "NaN \ud83d", "likes": 2}}
    corpus = read("a.jsonl", json.dumps(record), text="post.said")
    assert list(corpus.frequencies()) == [("nan", 1)]
    assert corpus.metadata.keys() == {"file", "post.likes"}


def test_conllu_sentences_as_documents_have_their_comments(read):
    corpus = read("a.conllu", CONLLU, document="line")
    assert corpus.metadata["year"] == [1990, 1990]
    french = corpus.select(speaker="Bo")
    assert french.info()["tokens"] == 3
    assert french.count(lx.Dependencies("arcs"), min_count=1).total == 4


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("do", ("I", "don't", "know.")),
        ("n't", ("I", "don't", "know.")),
        ("know", ("don't", "know", ".")),
        ("le", ("", "du", "pain")),
        ("pain", ("du", "pain", "")),
    ],
)
def test_multiword_tokens_are_shown_as_written(read, word, line):
    (found,) = read("a.conllu", CONLLU).concordance(word, width=1 if word == "know" else 3)
    assert tuple(found)[:3] == line


def test_conllu_fields_are_the_comments_that_have_a_value(read):
    comments = "# meta::by = Bo\n# meta::by = Cy\n# text = I\n# = x\n# a remark\n# speaker"
    columns = read("a.conllu", CONLLU.replace("# speaker", comments, 1), document="line").metadata
    assert columns.keys() == {"file", "id", "year", "by", "speaker"}
    assert (columns["id"], columns["by"]) == (["one"] * 2, ["Cy"] * 2)


def test_conllu_rows_may_be_long_and_short_of_their_last_columns(read):
    features = "|".join(["Case=Nom"] * 20)
    rows = [
        f"1-2 du _ _ _ {features} _ _ _ Gloss=of|SpaceAfter=No",
        f"1 de de ADP _ {features} 3 case",
        f"2 le le DET _ {features} 3 det _ Gloss=the_definite_one",
        "3 ! ! PUNCT _ _ 0 root _ Gloss=an_exclamation",
        "4 x x X _ _ 3 dep _ _",
    ]
    corpus = read("a.conllu", "\n".join(rows).replace(" ", "\t"))
    assert texts(corpus) == ["du! x"]
    assert (
        corpus.count(lx.Dependencies("arcs"), min_count=1, terms=lx.Terms(punctuation=True))[
            "x", "dep^-1:!"
        ]
        == 1
    )


def test_the_english_stop_list_has_clitics(read):
    words = read("a.conllu", CONLLU).vocabulary(lx.Terms(stop_words="english"))
    assert set(words) == {"know", "de", "le", "pain"}


def test_a_part_of_speech_must_be_known(read):
    corpus = read("a.conllu", CONLLU)
    assert corpus.vocabulary(lx.Terms(target_pos="noun,a")).words == ["pain"]
    for terms in (lx.Terms(target_pos="NOUN,ADJECTIVE"), lx.Terms(context_pos="NOUN,ADJECTIVE")):
        with pytest.raises(InputError, match=r"ADJECTIVE.*ADP, AUX"):
            corpus.count(terms=terms, min_count=1)
        with pytest.raises(InputError, match="ADJECTIVE"):
            corpus.concordance("pain", terms=terms)


def test_attributes_and_columns_of_markup(read):
    assert read("wiki_00", WIKI).metadata["title"] == ["R & D", None]
    corpus = read("a.vrt", VERTICAL)
    assert corpus.metadata["year"] == [1990]
    assert corpus.vocabulary(lx.Terms(lemma=True, tag=True)).words == ["<unk>_n", "dog_n", "run_v"]
    assert texts(read("a.vrt", "1\tDogs\n2\tran\n", columns=["_", "word"])) == ["Dogs ran"]


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", 'id,text\n1,"Oh\n2,no\n', {}, "line 2: a quotation mark"),
        ("a.csv", 'id,text\n1,"Oh\n2,no\n3,"yes"\n', {}, "line 2: a quotation mark"),
        ("a.csv", "id,text\n\n1,a,b\n", {}, "line 3: .*more cells"),
        ("a.csv", "id,text\n1,a\nb\n", {}, "line 3: .*one cell"),
        ("a.csv", "id,post\n1,a\n", {}, "text="),
        ("a.csv", "id,type,post\n1,photo,cats\n2,text,dogs\n3,text,birds\n", {}, '"post".*text='),
        ("a.csv", ",type,post\n1,text,dogs\n2,text,birds\n", {}, '"post".*text='),
        ("a.csv", "Posts\nid,type\n1,text\n2,photo\n", {}, '"type".*text='),
        ("a.csv", "word\ntext\ndog\n", {}, '"word".*text='),
        ("a.tsv", 'text\tn\n"I go\t1\nthere\t2\nand back."\t3\n', {}, "line 2: .*each be a row"),
        ("a.tsv", 'n\ttext\n0\tSo\n1\t"I go\n2\tand back."\n', {}, "line 3: .*each be a row"),
        ("a.csv", "text,text\n1,a\n", {}, "two columns"),
        ("a.csv", TABLE, {"fields": ["year"]}, "'year'"),
        ("a.csv", TABLE, {"columns": ["word"]}, "vertical"),
        ("a.txt", TABLE, {"text": "text"}, "format="),
        ("a.txt", "7" + "\tx" * 9, {}, "conllu"),
        ("a.txt", VERTICAL, {}, "vertical"),
        ("a.jsonl", JSONL + '{"id": 3}', {}, 'line 3: .*no "text"'),
        ("a.jsonl", '{"text": 3}', {}, "must be a string"),
        ("a.conllu", "1 a a X _ _ 0 root _ _", {}, "line 1: .*10 columns"),
        ("a.conllu", "1" + "\t_" * 10, {}, "this line has 11"),
        ("a.vrt", "1\tDogs\nran\n", {"columns": ["_", "word"]}, "line 2: expected 2 columns"),
        ("a.vrt", "<s>\ndogs NNS dog\n\nran VBD run\n", {}, "tabs"),
        ("a.txt", "{\\rtf1 a}", {}, "not plain text"),
        ("a.jsonl", JSONL + "3", {}, "line 3: .*an object"),
        ("a.vrt", "dogs NNS dog\nran VBD run\n", {}, "tabs"),
        ("a.lex", "", {}, r"lexspace\.load"),
        ("a.docx", "PK", {}, r"a\.docx"),
        ("a.txt", "%PDF-1.7", {}, r"a\.txt is not plain text"),
    ],
)
def test_bad_input_names_the_cause(read, name, content, options, message):
    with pytest.raises(InputError, match=message):
        read(name, content, **options)


def test_a_folder_is_read_in_order_without_hidden_files(tmp_path):
    (tmp_path / "b").mkdir()
    for name in ["c.txt", "b/d.txt", "a.txt", ".hidden", "a.txt~", "Thumbs.db"]:
        (tmp_path / name).write_text(name)
    assert texts(lx.Corpus.read(tmp_path)) == ["a.txt", "b/d.txt", "c.txt"]
    assert texts(lx.Corpus.read(f"{tmp_path}/*.txt")) == ["a.txt", "c.txt"]


@pytest.mark.parametrize(
    "words", ["我们 喜欢 学习 语言", "私 は 毎日 学校 で 音楽 を 聞く", "แมว กิน ปลา ที่ บ้าน"]
)
def test_scripts_without_spaces_are_segmented(words):
    corpus = lx.Corpus.from_texts([words.replace(" ", "")])
    assert set(corpus.vocabulary().words) == set(words.split())


PIECES = [*"\t\n\r\"',;<>&=#-._\\{}[]019é猫 \ufeff", "", "\\ud83d", "NaN", "<doc ", "&#9;", "1-9"]


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=max(80, settings.default.max_examples))
@given(data=st.data(), document=st.sampled_from(["record", "file", "block", "line"]))
def test_damaged_files_are_read_or_refused(read, name, data, document):
    content = SAMPLES[name][0]
    edits = st.tuples(st.integers(0, len(content)), st.integers(0, 3), st.sampled_from(PIECES))
    for at, length, piece in data.draw(st.lists(edits, min_size=1, max_size=5)):
        content = content[:at] + piece + content[at + length :]
    with contextlib.suppress(InputError):
        corpus = read(name, content, document=document)
        assert {len(values) for values in corpus.metadata.values()} == {len(texts(corpus))}
        corpus.count(lx.Window(2, within="sentence"), min_count=1)
        corpus.count(lx.Dependencies(), min_count=1)
