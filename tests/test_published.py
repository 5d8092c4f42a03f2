"""Files as they are published: subtitles, JSON arrays, other treebank layouts, odd packing."""

import bz2
import contextlib
import gzip
import json
import random
import struct
import textwrap
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexspace as lx
from files import fields, lines, read

SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>Dogs bark</i> at
<font color="red">the</font>

2
00:00:02,000 --> 00:00:03,000 X1:0
moon in
1984

3
00:00:04,000 --> 00:00:05,000
- [sighs] Why?
- 1 < 2.
"""
VTT = """WEBVTT
Kind: captions

NOTE made
by hand

STYLE
::cue { color: red }

opening
00:01.000 --> 00:02.000 align:start
<v Ann>Tea &amp; cake.

00:02.000 --> 00:03.000
\x20
dogs<00:00:02.500><c> bark</c>

00:03.000 --> 00:04.000
dogs bark
at<00:00:03.500><c> night</c>
"""
PLUS = "# global.columns = FORM UPOS LEMMA X:Y\n"
PLUS += "Dogs NOUN dog *\n# SYM # *\n\nran VERB run *\n".replace(" ", "\t")
CONLL_2009 = (
    "1 Dogs _ dog _ NNS _ _ _ 2 _ SBJ _ _ A0\n2 ran run _ VBD _ _ _ 0 _ ROOT _ Y run.01 _\n"
)
CONLL_2009 = CONLL_2009.replace(" ", "\t")
KORP = (
    "<!-- #vrt positional-attributes: ref word lemma msd pos lex/ -->\n<text>\n<paragraph>\n"
    "<sentence>\n1\tDogs\tdog\tPl\tN\t|\n</sentence>\n<sentence>\n1\tran\trun\t_\tV\t|\n"
    "</sentence>\n</paragraph>\n<paragraph>\n1\ton\ton\t_\tADP\t|\n</paragraph>\n</text>\n"
)
ARRAY = '[\n {"n": 1, "text": "a } \\" b"},\n {"n": NaN,\n  "text": "c", "by": {"x": [1]}}\n]'
SAMPLES = {
    "a.srt": (SRT, [["Dogs bark at the moon in 1984", "- Why?", "- 1 < 2."]]),
    "a.vtt": (VTT, [["Tea & cake.", "dogs bark at night"]]),
    "a.conllup": (PLUS, [["Dogs #", "ran"]]),
    "a.conll": (CONLL_2009, [["Dogs ran"]]),
    "a.vrt": (KORP, [["Dogs", "ran", "on"]]),
    "a.json": (ARRAY, [['a } " b'], ["c"]]),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("published")


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize(
    ("end", "saved_as"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-16")]
)
def test_each_format_under_its_name_or_none(folder, name, end, saved_as):
    content, expected = SAMPLES[name]
    for called in (name, "a.txt"):
        assert lines(read(folder, called, content.replace("\n", end).encode(saved_as))) == expected


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=max(60, settings.default.max_examples))
@given(data=st.data())
def test_damaged_files_are_read_or_refused(folder, name, data):
    content = SAMPLES[name][0]
    scraps = st.sampled_from([*'\t\n\r",<>[]{}\\:#_-1é猫 ', "", "-->"])
    edits = st.tuples(st.integers(0, len(content)), st.integers(0, 3), scraps)
    for at, length, scrap in data.draw(st.lists(edits, min_size=1, max_size=5)):
        content = content[:at] + scrap + content[at + length :]
    with contextlib.suppress(lx.InputError):
        corpus = read(folder, name, content)
        assert {len(values) for values in corpus.metadata.values()} == {len(lines(corpus))}


def test_a_cue_can_be_a_document(folder):
    assert len(read(folder, "a.srt", SRT, document="block")) == 3


@given(st.lists(st.text('ab "\\{}[],\né'), max_size=5), st.sampled_from([None, 0, 2]))
def test_an_array_is_read_as_json_lines_are(folder, texts, indent):
    records = [{"text": text, "more": {"copy": f"x{text}"}} for text in ["first", *texts]]
    array = read(folder, "a.json", json.dumps(records, indent=indent))
    by_line = read(folder, "a.jsonl", "\n".join(map(json.dumps, records)))
    assert (lines(array), fields(array)) == (lines(by_line), fields(by_line))


@pytest.mark.parametrize("shift", range(3))
def test_an_object_may_span_batches(folder, shift):
    records = [{"n": "x" * shift + '\\"' * 200_000, "text": "a"}] * 2
    assert lines(read(folder, "a.json", json.dumps(records, separators=",:"))) == [["a"], ["a"]]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '[{"text": "a"},\n{"text": "b"}', "line 2: .*cut short"),
        ("a.json", '["a"]', "expected an object"),
        ("a.json", '[{"text": "a"},\n\n{"text": b}]', "line 3: .*JSON"),
        ("a.json", '{"data": [{"text": "a"}]}', "save that list"),
        ("a.srt", "dogs bark", "no `-->`"),
        ("a.vrt", "Dogs\tNNS\tNOUN\nran\tVBD\tVERB\n", "not the lemma.*columns="),
        ("a.vrt", "Dogs\tdog\tNNS\nran\trun\tVBD\n", "not the lemma.*columns="),
        ("a.conllup", PLUS + "\n# global.columns = ID FORM\n1\ta\n", "line 7: .*changes"),
    ],
)
def test_bad_input_names_the_cause(folder, name, content, message):
    with pytest.raises(lx.InputError, match=message):
        read(folder, name, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllup", PLUS),
        ("a.conll09", CONLL_2009),
        ("a.vrt", KORP),
        ("a.vert", "Dogs\tNNS\tdog-n\nran\tVBD\trun-v\n"),
        ("a.vert", "Dogs\tNNS\tdog_NN\nran\tVBD\trun_VB\n"),
    ],
)
def test_lemmas_and_tags_are_found(folder, name, content):
    words = read(folder, name, content).vocabulary(lx.Terms(lemma=True, tag=True)).words
    assert {"dog_n", "run_v"} <= set(words)


def test_structure_is_found(folder):
    assert len(read(folder, "a.vrt", KORP, document="block")) == 2
    arcs = read(folder, "a.conll", CONLL_2009).count(lx.Dependencies("arcs"), min_count=1)
    assert arcs.total == 2


def test_both_layouts_of_wikiextractor_agree(folder):
    text = 'AT&amp;T &lt;templatestyles src="a.css" /&gt; sells &lt;br&gt;phones'
    as_json = read(folder, "wiki_00", json.dumps({"id": "1", "title": "A", "text": text}))
    as_doc = read(folder, "wiki_00", f'<doc id="1" title="A">\n{text}\n</doc>\n')
    assert lines(as_json) == lines(as_doc) == [["AT&T sells phones"]]


@pytest.mark.parametrize(("suffix", "pack"), [("gz", gzip.compress), ("bz2", bz2.compress)])
def test_zeros_may_follow_a_compressed_member(folder, suffix, pack):
    content = pack(b"dogs ") + bytes(3) + pack(b"bark") + bytes(100_000)
    assert lines(read(folder, f"a.txt.{suffix}", content)) == [["dogs bark"]]
    with pytest.raises(lx.InputError, match="damaged"):
        read(folder, f"a.txt.{suffix}", content + b"more text")


def test_zstd_may_have_a_window_of_2gb(folder):
    # A frame whose header asks for 2^31 bytes, with one block that is last and not compressed.
    line = b'{"body":"dogs bark"}\n'
    frame = b"\x28\xb5\x2f\xfd\x00" + bytes([21 << 3]) + (len(line) << 3 | 1).to_bytes(3, "little")
    assert lines(read(folder, "RC_2020-01.zst", frame + line)) == [["dogs bark"]]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp949", "똠방 각하"),
        ("cp932", "猫"),
        ("cp850", "café"),
        ("utf-32", "café"),
        ("mac_cyrillic", "кот"),
        ("u8", "café"),
    ],
)
def test_any_encoding_that_python_has(folder, encoding, text):
    corpus = read(folder, "a.txt", (f"{text}\n" * 70_001).encode(encoding), encoding=encoding)
    assert dict(corpus.frequencies()) == dict.fromkeys(text.split(), 70_001)


def test_tags_and_sounds_in_subtitles_part_words(folder):
    cue = r"one<br>two\Nthree[sighs]<b>f</b>our <ruby>five<rt>no</rt></ruby>"
    corpus = read(folder, "a.vtt", f"WEBVTT\n\n00:01.000 --> 00:02.000\n{cue}\n")
    assert lines(corpus) == [["one two three four five"]]


def test_a_model_folder_is_not_text():
    with pytest.raises(lx.InputError, match=r"lexspace\.load"):
        lx.Corpus.read(Path(__file__).parent / "saved" / "v1" / "model")


def test_faults_in_python_s_encodings(folder):
    with pytest.raises(lx.InputError, match=r"line 3: .*not valid cp949"):
        read(folder, "a.txt", b"a\nb\n\xff\xff", encoding="cp949")
    with pytest.raises(lx.InputError, match="unknown encoding"):
        read(folder, "a.txt", "a", encoding="zlib")


def prose(seed, size):
    """Paragraphs of made-up sentences."""
    chance, paragraphs = random.Random(seed), []
    words = ["".join(chance.choices("abcdefgh", k=chance.randint(2, 8))) for _ in range(200)]
    for _ in range(size // 500):
        sentences = (" ".join(chance.choices(words, k=chance.randint(8, 25))) for _ in range(5))
        paragraphs.append(" ".join(f"{sentence.capitalize()}." for sentence in sentences))
    return paragraphs


@pytest.mark.parametrize(
    "parts",
    [
        [(300_000, None), (700_000, 72)],
        [(300_000, 72), (300_000, None), (100_000, 72)],
        [(20_000, 60), (90_000, None)],
        [(20_000, None), (90_000, 80)],
        [(2_000, 55), (2_500, None), (9_000, 55)],
    ],
)
def test_a_file_may_be_wrapped_in_parts(folder, parts):
    plain, mixed = [], []
    for seed, (size, width) in enumerate(parts):
        plain += (paragraphs := prose(seed, size))
        mixed += [textwrap.fill(text, width) if width else text for text in paragraphs]
    expected = lines(read(folder, "a.txt", "\n\n".join(plain), document="block"))
    assert lines(read(folder, "a.txt", "\n\n".join(mixed), document="block")) == expected


def test_shards_do_not_cut_a_wrapped_part_within_a_paragraph(folder):
    wrapped = (textwrap.fill(text, 72) for text in prose(1, 400_000))
    whole = read(folder, "a.txt", "\n\n".join([*prose(0, 300_000), *wrapped])).count()
    with ThreadPoolExecutor(1) as pool:
        options = {"executor": pool, "folder": folder / "shards", "shard_size": 200_000}
        assert lx.count_sharded(folder / "a.txt", **options).total == whole.total


def test_a_compound_that_breaks_at_its_hyphen_stays_one_word(folder):
    words = dict(read(folder, "a.txt", "a well-\nknown dog", wrapped=True).frequencies())
    assert words.keys() == {"a", "well-known", "dog"}
    text = "ex-\nample, ex-\nample, example, well-\nknown, well-known"
    assert dict(read(folder, "a.txt", text, wrapped=True).frequencies()) == {
        "example": 3,
        "well-known": 2,
    }


@pytest.mark.parametrize(
    ("name", "vector"), [("a.bin", struct.pack("<2f", 1, 2)), ("a.vec", b"1 2")]
)
def test_a_word_cut_within_a_character_is_left_out(folder, name, vector):
    words = [b"dog", "кот".encode()[:-1], b"cat"]
    (folder / name).write_bytes(b"3 2\n" + b"".join(b"%s %s\n" % (word, vector) for word in words))
    with pytest.warns(UserWarning, match="left out 1 word.*ко"):
        assert list(lx.Embedding.from_word2vec(folder / name).words) == ["dog", "cat"]
