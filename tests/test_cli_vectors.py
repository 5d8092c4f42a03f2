"""The commands for dense vectors and other tools' formats."""

import numpy as np
import pytest

import lexspace as lx
from test_cli import SAMPLE, as_json, run


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vectors") / "model"
    as_json("build", SAMPLE, "--svd", 8, "--no-hypernymy", "-o", folder)
    return folder


@pytest.mark.parametrize(("target", "kind"), [("", "embedding"), ("space.lex", "space")])
def test_analogy(model, target, kind):
    source = lx.load(model / f"{kind}.lex")
    question = source.words[5:8]
    printed = as_json("analogy", model / target, *question, "-k", 3, "--method", "mul")
    assert printed == source.analogy(*question, k=3, method="mul").to_records()


@pytest.mark.parametrize("form", ["word2vec", "word2vec-binary", "glove"])
def test_export_vectors(model, tmp_path, form):
    path = tmp_path / "vectors"
    as_json("export", model, "--format", form, "-o", path)
    again = lx.Embedding.from_word2vec(path, binary="binary" in form)
    assert np.array_equal(again.vectors, lx.load(model / "embedding.lex").vectors)
    assert path.read_bytes()[:1].isdigit() == (form != "glove")


def test_export_counts(model, tmp_path):
    counts = lx.load(model / "counts.lex")
    files = as_json("export", model, "--format", "cooccur", "-o", tmp_path / "c.bin")
    again = lx.Counts.from_glove(files["file"], files["vocabulary"])
    assert np.array_equal(
        again.to_scipy()[:, : counts.shape[1]].toarray(), counts.to_scipy().toarray()
    )
    as_json("export", model, "--format", "triples", "-o", tmp_path / "t.tsv")
    assert lx.Counts.from_triples(tmp_path / "t.tsv").total == counts.total


def test_export_keeps_the_model_and_explains_a_wrong_kind(model, tmp_path):
    result = run("export", model, "--format", "glove", "-o", model / "counts.lex")
    assert (result.exit_code, "one of the inputs" in result.output) == (1, True)
    result = run("export", model / "counts.lex", "--format", "glove", "-o", tmp_path / "v.txt")
    assert (result.exit_code, "needs embedding" in result.output) == (1, True)


def test_sgns_writes_a_file_or_into_a_folder(tmp_path):
    options = "--dim", 6, "--epochs", 2, "--subsample", 0, "--threads", 1
    assert len(as_json("sgns", SAMPLE, *options, "-o", tmp_path / "e.lex")["loss"]) == 2
    as_json("sgns", SAMPLE, *options, "-o", tmp_path)
    expected = lx.train_sgns(lx.Corpus.read(SAMPLE), 6, epochs=2, subsample=0, threads=1)
    for name in ("e.lex", "embedding.lex"):
        assert np.array_equal(lx.load(tmp_path / name).vectors, expected.vectors)
