"""Other tools' formats: round trips, gensim as the other side, and files as people save them."""

import gzip
import struct

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import lexspace as lx
from strategies import count_matrices, names

WORDS = ["the", "café", "nan", "<unk>", "1999", '"', "no\u00a0break"]
VECTORS = np.random.default_rng(0).normal(size=(len(WORDS), 5)).astype(np.float32)
RECORD = [("word", "<i4"), ("context", "<i4"), ("value", "<f8")]


def cells(matrix):
    return {(word, context): value for word, context, value in matrix.to_pandas().to_numpy()}


def binary(ending):
    rows = (word.encode() + b" " + row.tobytes() for word, row in zip(WORDS, VECTORS, strict=True))
    return b"7 5\n" + b"".join(row + ending for row in rows)


@given(
    arrays(np.float32, (3, 2), elements=st.floats(width=32, allow_nan=False, allow_infinity=False)),
    st.sampled_from(["v.txt", "v.bin", "v.bin.gz", "v.txt.bz2", "v.vec.xz", "v.bin.zst"]),
)
def test_vectors_come_back_bit_for_bit(tmp_path_factory, vectors, name):
    path = tmp_path_factory.mktemp("vectors") / name
    lx.Embedding(vectors, WORDS[:3]).to_word2vec(path)
    assert lx.Embedding.from_word2vec(path).vectors.tobytes() == vectors.tobytes()


@pytest.mark.parametrize("name", ["v.txt", "v.bin", "v.bin.gz", "glove.txt"])
def test_gensim_reads_ours_and_we_read_gensims(tmp_path, name):
    path, glove, is_binary = tmp_path / name, "glove" in name, ".bin" in name
    ours = lx.Embedding(VECTORS, WORDS)
    (ours.to_glove if glove else ours.to_word2vec)(path)
    theirs = KeyedVectors.load_word2vec_format(str(path), binary=is_binary, no_header=glove)
    assert theirs.index_to_key == WORDS
    assert np.array_equal(theirs.vectors, VECTORS)

    theirs.save_word2vec_format(str(path), binary=is_binary, write_header=not glove)
    again = (lx.Embedding.from_glove if glove else lx.Embedding.from_word2vec)(path)
    assert again.words == WORDS
    assert np.array_equal(again.vectors, VECTORS)


def test_a_file_of_many_compressed_pieces(tmp_path):
    vectors = np.arange(200_000, dtype=np.float32).reshape(-1, 100)
    lx.Embedding(vectors, names(2000)).to_word2vec(tmp_path / "v.txt.gz")
    assert gzip.decompress((tmp_path / "v.txt.gz").read_bytes()).count(b"\n") == 2001
    assert np.array_equal(lx.Embedding.from_word2vec(tmp_path / "v.txt.gz").vectors, vectors)


@pytest.mark.parametrize("ending", [b"", b"\n"])
def test_binary_with_and_without_line_ends_and_cut_short(saved, ending):
    whole = binary(ending)
    embedding = lx.Embedding.from_word2vec(saved(whole, "v.bin"))
    assert embedding.words == WORDS
    assert np.array_equal(embedding.vectors, VECTORS)
    assert lx.Embedding.from_word2vec(saved(whole, "v.bin"), limit=2).words == WORDS[:2]
    for length in range(len(whole) - len(ending)):
        with pytest.raises(lx.InputError, match=r"cut short|not word2vec"):
            lx.Embedding.from_word2vec(saved(whole[:length], "v.bin"))


@pytest.mark.parametrize("read", [lx.Embedding.from_word2vec, lx.Embedding.from_glove])
@pytest.mark.parametrize(
    "text",
    [
        "2 2\na 1 2\nb 3 -0.5\n",
        "a 1 2\nb 3 -0.5",
        "\ufeff2 2\r\n\r\na 1.0 2 \r\nb  3E0 -5e-1 \r\n\r\n",
        "a\t1\t2\rb\t3\t-.5\r",
    ],
)
def test_text_as_it_is_really_saved(saved, read, text):
    embedding = read(saved(text))
    assert (embedding.words, embedding.vectors.tolist()) == (["a", "b"], [[1, 2], [3, -0.5]])


def test_whole_counts_in_triples_stay_whole(saved):
    assert lx.Counts.from_triples(saved("a b 2.0\nb a 3e0\n")).to_scipy().dtype.kind in "iu"


def test_a_damaged_archive_of_vectors_is_not_called_cut_short(saved):
    with pytest.raises(lx.InputError, match="is damaged"):
        lx.Embedding.from_word2vec(saved(b"1 1\na 1234 is not gzip", "v.bin.gz"))


def test_a_bad_binary_vector_is_named_by_its_number(saved):
    vector = struct.pack("<2f", 1, 2)
    path = saved(b"3 2\na " + vector + b"b " + vector + b"\xff " + vector, "v.bin")
    with pytest.raises(lx.InputError, match=r"vector 3: .*not UTF-8"):
        lx.Embedding.from_word2vec(path)


def test_limits_repeats_and_words_with_spaces(saved):
    path = saved("a 1 2\n. . . 3 4\na 5 6\n")
    assert lx.Embedding.from_glove(path, limit=2).words == ["a", ". . ."]
    assert lx.Embedding.from_glove(path, repeated="first").vectors.tolist() == [[1, 2], [3, 4]]


def test_words_that_end_in_numbers(saved):
    text = "the 0.1 0.2\nroute 66 0.5 -1e-3\nto infinity 1.0 2.0\n20 000 1.5 2.5\n"
    embedding = lx.Embedding.from_glove(saved(text))
    assert embedding.words == ["the", "route 66", "to infinity", "20 000"]
    assert embedding["route 66"].tolist() == pytest.approx([0.5, -1e-3])


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        ("3 2\na 1 2\nb 3 4\n", "v.txt", "has 2 vectors, but its first line says 3"),
        ("1 2\na 1 2\nb 3 4\n", "v.txt", "has 2 vectors, but its first line says 1"),
        ("a 1 2\nb 3\n", "v.txt", "line 2: expected a word and 2 numbers"),
        ("a 1 2\nb 3 4 5\n", "v.txt", "line 2: expected a word and 2 numbers"),
        ("a 0.1 0.2\nb 0.3 0.4 0.5\n", "v.txt", "line 2: expected a word and 2 numbers"),
        ("a 1,5 2\n", "v.txt", 'line 1: .* after "1,5"'),
        ("a 1 2\nb nan 1\n", "v.txt", "line 2: .*NaN"),
        ("a 1 2\na 3 4\n", "v.txt", 'line 2: "a" comes a second time'),
        ("", "v.txt", "holds no vectors"),
        (binary(b"\n"), "v.txt", "binary=True"),
        ("2 2\na 1.5 2.5\nb 3.5 4.5\n", "v.bin", "binary=False"),
        (b"999999999999 300\na ", "v.bin", "cut short"),
    ],
)
def test_bad_vector_files(saved, content, name, message):
    with pytest.raises(lx.InputError, match=message):
        lx.Embedding.from_word2vec(saved(content, name))


def test_a_word_with_a_space_is_refused_by_name(tmp_path):
    with pytest.raises(lx.InputError, match='"new york"'):
        lx.Embedding([[1.0]], ["new york"]).to_word2vec(tmp_path / "v.txt")
    assert not list(tmp_path.iterdir())


def test_glove_records_number_words_from_one(tmp_path):
    counts = lx.Corpus.from_tokens([["b", "a", "b"]]).count(
        lx.Window(2, decay="harmonic"), min_count=1
    )
    paths = tmp_path / "cooccur.bin", tmp_path / "vocab.txt"
    counts.to_glove(*paths)
    assert paths[1].read_text() == "b 2\na 1\n"
    records = np.fromfile(paths[0], RECORD)
    assert records.tolist() == [(1, 1, 1.0), (1, 2, 2.0), (2, 1, 2.0)]
    records[::-1].tofile(paths[0])
    again = lx.Counts.from_glove(*paths)
    assert (again.words, again.frequencies.tolist()) == (["b", "a"], [2, 1])
    assert cells(again) == cells(counts)


@pytest.mark.parametrize("other", ["x.bin", "{}/x.bin", "folder/../x.bin", "link"])
def test_glove_records_and_vocabulary_need_a_file_each(tmp_path, monkeypatch, other):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    (tmp_path / "link").symlink_to("x.bin")
    with pytest.raises(lx.InputError, match="a file each"):
        lx.Counts.from_matrix([[1]], ["a"], ["a"]).to_glove("x.bin", other.format(tmp_path))
    assert not (tmp_path / "x.bin").exists()


def test_glove_contexts_are_looked_up_among_the_words(tmp_path):
    paths = tmp_path / "cooccur.bin", tmp_path / "vocab.txt"
    lx.Counts.from_matrix([[0.5], [0]], ["a", "b"], ["b"]).to_glove(*paths)
    assert cells(lx.Counts.from_glove(*paths)) == {("a", "b"): 0.5}
    with pytest.raises(lx.InputError, match='context "c" is not among the words'):
        lx.Counts.from_matrix([[1]], ["a"], ["c"]).to_glove(*paths, force=True)


@pytest.mark.parametrize(
    ("records", "vocabulary", "message"),
    [
        (struct.pack("<iid", 1, 3, 1), "a 2\nb 1\n", "record 1: it names words 1 and 3"),
        (struct.pack("<iid", 0, 1, 1), "a 2\nb 1\n", "record 1: it names words 0 and 1"),
        (struct.pack("<iid", 1, 1, -1), "a 2\n", "record 1: a count cannot be -1"),
        (struct.pack("<iid", 1, 1, 1)[:-1], "a 2\n", "cut short"),
        (struct.pack("<iid", 1, 1, 1), "a 2\nb\n", "line 2: expected a word"),
        (b"", "a 2\n", "holds no records"),
    ],
)
def test_bad_glove_files(saved, records, vocabulary, message):
    with pytest.raises(lx.InputError, match=message):
        lx.Counts.from_glove(saved(records, "cooccur.bin"), saved(vocabulary))


@given(count_matrices(), st.sampled_from([1, 0.1]), st.sampled_from(["t.tsv", "t.csv", "t.tsv.gz"]))
def test_triples_come_back(tmp_path_factory, matrix, scale, name):
    awkward = ['"', "a\tb", " new york", "1,5", "", "nan"]
    counts = lx.Counts.from_matrix(
        matrix * scale, awkward[: len(matrix)], awkward[: matrix.shape[1]]
    )
    path = tmp_path_factory.mktemp("triples") / name
    counts.to_triples(path)
    assert cells(lx.Counts.from_triples(path)) == cells(counts)


def test_words_that_a_spreadsheet_would_change_come_back(tmp_path):
    words = ["@delta", "=a1", "-2:the", "1990", "'90", "true", "#calm", "a;=b"]
    counts = lx.Counts.from_matrix(np.eye(len(words)), words, words)
    counts.to_triples(tmp_path / "t.csv")
    assert "\n'1990,'1990," in (tmp_path / "t.csv").read_text()
    assert cells(lx.Counts.from_triples(tmp_path / "t.csv")) == cells(counts)


def test_pandas_reads_triples_and_spreadsheets_run_nothing(tmp_path):
    space = lx.Space.from_matrix([[0.1, 0], [0, -2]], ['"', "=1+1"], ["x", "y"])
    space.to_triples(tmp_path / "t.tsv")
    frame = pd.read_csv(tmp_path / "t.tsv", sep="\t")
    assert frame.to_numpy().tolist() == [['"', "x", 0.1], ["=1+1", "y", -2]]
    space.to_triples(tmp_path / "t.csv")
    assert "\n'=1+1,y," in (tmp_path / "t.csv").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "b\ty\t1\na\tx\t2\na\t7\t3\n",
        "a x 1\nb  y 1\na 7 3\na x 1",
        "      2 a x\n      1 b y\n      3 a 7\n",
        "\ufeffMy counts;;\r\n;;\r\nWord;Context;Count\r\na;x;2\r\n;;\r\nb;y;1\r\na;7;3.0\r\n",
        '"word","context","n"\n"a", "x", 2\nb,y,"1"\na,7,3,\n',
        '"a" , x , 2\nb ,"y",1\na,7 ,"3"\n',
        "a;x;2.000\nb;y;1.000\na;7;3.000\n",
        ",word,context,value\n0,a,x,2\n1,b,y,1\n2,a,7,3\n",
        "word,context,weight,count\na,x,0.5,2\nb,y,0.25,1\na,7,0.5,3\n",
        "Counts\ncontext;note;count;word\nx;;2;a\ny;odd;1;b\n7;;3;a\n",
        "context\tword\tcount\nx\ta\t2\ny\tb\t1\n7\ta\t3\n",
    ],
)
def test_triples_as_they_are_really_saved(saved, text):
    counts = lx.Counts.from_triples(saved(text))
    assert (counts.words, counts.contexts) == (["a", "b"], ["7", "x", "y"])
    assert counts.to_scipy().toarray().tolist() == [[3, 2, 0], [0, 0, 1]]


def test_bare_quotation_marks_and_large_counts_in_triples(saved):
    counts = lx.Counts.from_triples(saved(f'"\t"\t{2**53 + 1}\n"\ta\t1\n'))
    assert (counts['"', '"'], counts['"', "a"]) == (2**53 + 1, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a\tb\t1\nc\td\n", "line 2: expected three fields"),
        ("a\tb\nc\td\t1\n", "line 1: expected three fields"),
        ("a;b;1,5\nc;d;1\n", 'line 1: "1,5" is not a number'),
        ("a\tb\tn/a\nc\td\t1\n", 'line 1: "n/a" is not a number'),
        ("word,context,value\na,b,n/a\nc,d,1\n", 'line 2: "n/a" is not a number.* or 0.5$'),
        ('a,b,1\n"c",,1\n', "line 2: expected three fields"),
        ("a,b,1\nTotal,,1\n", 'line 2: .*none of them empty, in "Total,,1"'),
        ("a;b;1.200\nc;d;17\n", 'line 1: .*"1.200" may mark thousands'),
        ("word,context,value\n", "holds no triples"),
        ("a\tb\t-1\n", "line 1: a count cannot be -1"),
        (f"a\tb\t{2**63}\n" * 2, "the limit"),
        ("\n", "holds no triples"),
    ],
)
def test_bad_triples(saved, text, message):
    with pytest.raises(lx.InputError, match=message):
        lx.Counts.from_triples(saved(text))
