"""Reading plain and compressed text, strings and lists of tokens."""

import bz2
import gzip
import lzma
import textwrap
from importlib import resources

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import lexspace as lx
import strategies
from reference import contexts as reference
from tables import cells, count

SAMPLE = resources.files("lexspace").joinpath("text", "sample.txt").read_text(encoding="utf-8")


def zstd_frame(data):
    """A Zstandard frame of one uncompressed block (RFC 8878), for under 256 bytes."""
    last_raw_block = (len(data) << 3 | 1).to_bytes(3, "little")
    return b"\x28\xb5\x2f\xfd\x20" + bytes([len(data)]) + last_raw_block + data


COMPRESSORS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstd_frame}


def read(path, data, **options):
    path.write_bytes(data)
    return cells(lx.Corpus.read(path, **options).count(min_count=1))


@given(strategies.corpora(), st.sampled_from(["\n", "\r\n"]), st.sampled_from([" ", "  ", "\t"]))
def test_every_way_in_gives_the_reference_counts(tmp_path_factory, lines, end, space):
    expected = reference.window(lines)
    assume(expected)
    texts = [space.join(line) for line in lines]
    path, data = tmp_path_factory.getbasetemp() / "lines.txt", end.join(texts).encode()
    assert read(path, data) == expected
    assert read(path, data, split="whitespace") == expected
    assert cells(lx.Corpus.from_texts(iter(texts)).count(min_count=1)) == expected
    assert cells(lx.Corpus.from_tokens(map(iter, lines)).count(min_count=1)) == expected


def test_a_file_of_three_bytes(tmp_path):
    assert read(tmp_path / "a.txt", b"a b") == {("a", "b"): 1, ("b", "a"): 1}


def test_files_without_a_final_newline_stay_apart(tmp_path):
    (tmp_path / "1.txt").write_text("a b")
    (tmp_path / "2.txt").write_text("c d")
    for source in (tmp_path, str(tmp_path / "*.txt"), sorted(tmp_path.iterdir())):
        assert cells(lx.Corpus.read(source).count(min_count=1)) == cells(count("a b\nc d"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("split", [{}, {"split": "whitespace"}])
def test_byte_order_marks_and_line_ends_change_nothing(tmp_path, encoding, end, split):
    data = f"café b{end}c d{end}".encode(encoding)
    assert read(tmp_path / "a.txt", data, **split) == cells(count("café b\nc d"))


def test_another_encoding_must_be_named(tmp_path):
    path, data = tmp_path / "old.txt", "a b\nun café".encode("cp1252")
    assert read(path, data, encoding="windows-1252") == cells(count("a b\nun café"))
    with pytest.raises(lx.InputError, match=r"old\.txt\D+2\b.*encoding"):
        read(path, data)


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252", "utf-8-sig", "utf-16-le", "mac_roman"])
def test_encodings_may_be_spelled_as_in_python(tmp_path, encoding):
    data = "un café".encode(encoding)
    assert read(tmp_path / "a.txt", data, encoding=encoding) == cells(count("un café"))


@pytest.mark.parametrize("ending", COMPRESSORS)
def test_every_member_of_an_archive_is_read(tmp_path, ending):
    data = COMPRESSORS[ending](b"a b\nc") + COMPRESSORS[ending](b" d\n")
    assert read(tmp_path / f"a.txt.{ending}", data) == cells(count("a b\nc d"))


@pytest.mark.parametrize("ending", COMPRESSORS)
def test_a_cut_archive_is_an_error(tmp_path, ending):
    member = COMPRESSORS[ending](b"one two three\n" * 10)
    for length in range(1, len(member), 5):
        with pytest.raises(lx.LexspaceError, match=r"cut\.txt"):
            read(tmp_path / f"cut.txt.{ending}", member + member[:length])


@pytest.mark.parametrize("width", [60, 70, 80])
def test_hard_wrapped_prose_counts_like_unwrapped(tmp_path, width):
    paragraphs = [line for line in SAMPLE.splitlines() if line]
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in paragraphs).encode()
    expected = read(tmp_path / "long.txt", SAMPLE.encode())
    assert read(tmp_path / "wrapped.txt", wrapped) == expected
    assert read(tmp_path / "wrapped.txt", wrapped, wrapped=False) != expected


def test_a_sentence_a_line_is_not_taken_for_wrapped_prose(tmp_path):
    data = SAMPLE.replace(". ", ".\n").encode()
    assert read(tmp_path / "a.txt", data) == read(tmp_path / "a.txt", data, wrapped=False)


@pytest.mark.parametrize("split", [{}, {"split": "whitespace"}])
@pytest.mark.parametrize("threads", [1, 3])
def test_a_line_of_megabytes_is_not_cut(tmp_path, split, threads):
    path, n = tmp_path / "line.txt", 1_500_000
    path.write_text("é ббб " * n + "x y", encoding="utf-8")
    counts = lx.Corpus.read(path, threads=threads, **split).count(lx.Window(1), min_count=1)
    assert counts.frequencies.tolist() == [n, n, 1, 1]
    assert counts["é", "ббб"] == 2 * n - 1


@pytest.mark.parametrize("word", ["don't", "3.14", "é'"])
def test_a_token_is_the_same_wherever_it_falls_in_the_text(word):
    alone = dict(lx.Corpus.from_texts([word]).frequencies())
    corpus = lx.Corpus.from_texts([" " * shift + word for shift in range(130)] + [f"{word}  " * 99])
    assert dict(corpus.frequencies()) == dict.fromkeys(alone, 229)


def test_a_word_of_thousands_of_letters_is_one_token():
    word = "α" * 3000
    assert dict(lx.Corpus.from_texts([f"{word}。{word}"]).frequencies()) == {word: 2}


def test_given_tokens_may_be_line_ends_or_differ_by_trailing_nuls():
    tokens = ["\n", "\r", "a", "a\0", "a\0\0", "a" * 14, "a" * 14 + "\0", "\0"]
    assert dict(lx.Corpus.from_tokens([tokens]).frequencies()) == dict.fromkeys(tokens, 1)


def test_a_long_line_without_spaces_is_kept_as_written(tmp_path):
    text = "我们喜欢音乐。" * 50_000
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    for corpus in (lx.Corpus.read(tmp_path / "a.txt"), lx.Corpus.from_texts([text])):
        assert corpus.text(0) == text
        assert corpus.count(lx.Window(1))["音乐", "我们"] == 49_999


@pytest.mark.parametrize("offset", range(5))
def test_a_line_end_is_never_cut_in_two(offset):
    corpus = lx.Corpus.from_texts(["x" * offset + "abc\r\n" * 60_000])
    counts = corpus.count(lx.Window(1, within="paragraph"), min_count=1)
    assert counts.total == 2 * 59_999
