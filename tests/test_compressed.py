"""Many compressed files, which threads unpack ahead of the reader."""

import bz2
import gzip
import lzma

import pytest

import lexspace as lx

PACKERS = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress}


def write_files(folder, count):
    texts = [f"file {number}" for number in range(count)]
    for number, text in enumerate(texts):
        suffix, pack = list(PACKERS.items())[number % len(PACKERS)]
        (folder / f"{number:03}.txt{suffix}").write_bytes(pack(text.encode()))
    return texts


@pytest.mark.parametrize("use", [{"threads": 1}, {"threads": 2}, {"threads": 2, "memory": "100MB"}])
def test_files_keep_their_order(tmp_path, use):
    texts = write_files(tmp_path, 150)
    corpus = lx.Corpus.read(tmp_path, **use)
    assert [corpus.text(number) for number in range(len(corpus))] == texts


def test_a_file_that_is_taken_over_half_unpacked_is_read_whole(tmp_path):
    write_files(tmp_path, 2)
    (tmp_path / "002.txt.gz").write_bytes(gzip.compress(b"a long text\n" * 1_000_000, 1))
    counts = lx.Corpus.read(tmp_path, threads=2).count(lx.Window(1))
    assert counts["long", "text"] == 1_000_000


def test_the_first_fault_is_the_one_reported(tmp_path):
    write_files(tmp_path, 12)
    (tmp_path / "004.txt").write_bytes(b"caf\xe9")
    (tmp_path / "005.txt.gz").write_bytes(gzip.compress(b"cut short")[:-6])
    with pytest.raises(lx.InputError, match=r"004\.txt, line 1"):
        lx.Corpus.read(tmp_path, threads=2)
    (tmp_path / "004.txt").unlink()
    with pytest.raises(lx.InputError, match=r"005\.txt\.gz is damaged"):
        lx.Corpus.read(tmp_path, threads=2)
