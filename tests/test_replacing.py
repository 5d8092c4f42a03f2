"""No call destroys a file that it cannot make again, or reads on in one that has changed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import lexspace as lx
from test_cli import SAMPLE

unix = pytest.mark.skipif(os.name != "posix", reason="needs links, limits and writable mappings")

MODEL = lx.build(lx.sample_corpus(), min_count=2, svd=4)
GOLD = [("poodle", "dog", True), ("dog", "cider", False)]
WRITERS = {
    "corpus": MODEL.corpus.save,
    "counts": MODEL.counts.save,
    "csv": MODEL.neighbors("dog").to_csv,
    "triples": MODEL.space.to_triples,
    "word2vec": MODEL.embedding.to_word2vec,
    "glove": MODEL.embedding.to_glove,
    "cooccur": lambda path, **force: MODEL.counts.to_glove(path, f"{path}.vocab", **force),
    "vocabulary": lambda path, **force: MODEL.counts.to_glove(f"{path}.bin", path, **force),
    "plot": lambda path, **force: lx.evaluate(MODEL, GOLD).plot(path, **force),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_text_is_replaced_only_by_force(writer, tmp_path):
    (text := tmp_path / "text").write_text("mine")
    with pytest.raises(lx.FileError, match="force=True"):
        WRITERS[writer](text)
    assert (list(tmp_path.iterdir()), text.read_text()) == ([text], "mine")
    WRITERS[writer](text, force=True)
    assert text.read_bytes() != b"mine"


def test_a_saved_object_replaces_only_its_own_kind(tmp_path):
    MODEL.counts.save(tmp_path / "saved")
    MODEL.counts.save(tmp_path / "saved")
    with pytest.raises(lx.FileError, match="holds counts"):
        MODEL.space.save(tmp_path / "saved")


@unix
def test_a_link_to_a_file_that_is_yet_to_be_stays_a_link(tmp_path):
    (tmp_path / "link").symlink_to("target")
    MODEL.counts.save(tmp_path / "link")
    assert lx.load(tmp_path / "target").total == MODEL.counts.total


QUESTIONS = {
    "corpus": [lambda it: it.text(0), lambda it: it.count(), lambda it: it.concordance("dog")],
    "counts": [lambda it: it["dog", "the"], lambda it: it.weight(), lambda it: it.to_scipy()],
    "space": [lambda it: it.neighbors("dog"), lambda it: "dog" in it, lambda it: it.svd(2)],
    "embedding": [lambda it: it["dog"], lambda it: it.vectors, lambda it: it.nearest([0])],
    "hypernymy": [lambda it: it.broader("poodle"), lambda it: it.links()],
}


@unix
@pytest.mark.parametrize("kind", QUESTIONS)
@pytest.mark.parametrize("change", ["cut", "other", "one byte", "moved"])
def test_an_object_whose_file_is_overwritten_says_so(kind, change, tmp_path):
    getattr(MODEL, kind).save(path := tmp_path / "saved.lex")
    os.utime(path, (0, 0))
    loaded, data = lx.load(path), path.read_bytes()
    for ask in QUESTIONS[kind]:
        ask(loaded)
    if change == "moved":
        path = path.rename(tmp_path / "moved.lex")
    other = {"other": data[::-1] * 2, "one byte": data[:-1] + bytes([data[-1] ^ 1])}
    path.write_bytes(other.get(change, b""))
    for ask in (*QUESTIONS[kind], lambda it: it.save(tmp_path / "again.lex")):
        with pytest.raises(lx.DamagedFileError, match="has changed since it was opened"):
            ask(loaded)


@unix
def test_so_does_one_that_shares_its_arrays_and_no_other(tmp_path):
    for name in "ab":
        MODEL.counts.save(tmp_path / name)
    # More than are kept open.
    others = [lx.load(tmp_path / "b") for _ in range(100)]
    space = lx.load(tmp_path / "a").weight("frequency")
    shutil.copyfile(SAMPLE, tmp_path / "a")
    with pytest.raises(lx.DamagedFileError, match="has changed"):
        space.neighbors("dog")
    (tmp_path / "b").chmod(0o600)
    MODEL.corpus.count().save(tmp_path / "b")
    assert {counts["dog", "the"] for counts in others} == {MODEL.counts["dog", "the"]}


@pytest.mark.parametrize("kind", ["counts", "space"])
def test_saved_columns_out_of_range_never_reach_scipy(kind, tmp_path):
    record = getattr(MODEL, kind)._record().with_value("matrix.width", 2)
    narrow = lx.Vocabulary.of(["a", "b"])._core.store()
    record.with_part("contexts", narrow).with_value("symmetric", False).save(tmp_path / "bad")
    with pytest.raises(lx.DamagedFileError):
        lx.load(tmp_path / "bad").to_scipy()


@unix
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_an_error(unbuffered, tmp_path):
    code = """import resource, signal
from lexspace.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
main()"""
    with Path(tmp_path / "out").open("wb") as out:
        done = subprocess.run(
            [sys.executable, "-B", "-c", code, "frequencies", SAMPLE],
            stdout=out,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        )
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


def test_a_corpus_is_not_saved_over_its_table_even_by_force(tmp_path):
    (tmp_path / "a.txt").write_text("dogs bark")
    (table := tmp_path / "dates.csv").write_text("file,year\na,1\n")
    with pytest.raises(lx.FileError, match="one of the inputs"):
        lx.Corpus.read(tmp_path / "a.txt", metadata=table).save(table, force=True)
