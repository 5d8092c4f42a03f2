"""The memory budget changes where work is done, and never its result."""

import resource
import signal
import subprocess
import sys

import numpy as np
import pytest

import lexspace as lx


@pytest.fixture(scope="module")
def text(tmp_path_factory):
    """Four million tokens, which is more than the smallest budget holds."""
    ids = np.random.default_rng(0).zipf(1.2, (40_000, 100)) % 300_000
    path = tmp_path_factory.mktemp("text") / "text.txt"
    path.write_text("\n".join(" ".join(map(str, line)) for line in ids.tolist()))
    return path


def test_saved_files_are_the_same_under_any_budget_and_thread_count(text, tmp_path):
    def saved(name, **use):
        corpus = lx.Corpus.read(text, **use)
        counts = corpus.count(lx.Window(3, decay="harmonic"), min_count=2, **use)
        for stored in (corpus, counts, counts.weight(**use), counts.weight("pmi", **use)):
            stored.save(tmp_path / name, force=True)
            yield (tmp_path / name).read_bytes()

    scratch = tmp_path / "scratch"
    scratch.mkdir()
    free, tight = saved("free", threads=3), saved("tight", memory="64MB", scratch=scratch)
    assert [a == b for a, b in zip(free, tight, strict=True)] == [True] * 4
    assert not list(scratch.iterdir())


def test_a_budget_that_is_too_small_is_refused_with_the_minimum():
    with pytest.raises(lx.LimitError, match="64MB"):
        lx.sample_corpus().count(memory="10MB")


def test_a_huge_budget_allocates_nothing(tmp_path):
    counts = lx.Corpus.from_texts(["a b"]).count(min_count=1, memory="256GB", scratch=tmp_path)
    assert counts["a", "b"] == 1
    assert not list(tmp_path.iterdir())


def test_a_missing_scratch_folder_is_refused_at_once(tmp_path):
    with pytest.raises(FileNotFoundError, match="scratch"):
        lx.sample_corpus().count(scratch=tmp_path / "absent")


def test_a_full_scratch_disk_is_one_clear_line_and_harms_nothing(text, tmp_path):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20))

    output = tmp_path / "counts.lex"
    lx.sample_corpus().count().save(output)
    old = output.read_bytes()
    command = ["count", text, "-o", output, "--memory", "64MB", "--scratch", tmp_path]
    done = subprocess.run(
        [sys.executable, "-m", "lexspace", *command],
        preexec_fn=fill_the_disk,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"cannot write scratch files in {tmp_path}" in done.stderr
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_bytes() == old


def test_a_token_may_be_as_long_as_the_limit():
    assert lx.Corpus.from_texts(["x" * 2**20 + " y"]).info()["tokens"] == 2


@pytest.mark.parametrize(
    "past_the_limit",
    [
        lambda: lx.Window(10_001),
        lambda: lx.Window(61, decay="harmonic"),
        lambda: lx.Corpus.from_texts(["x" * (2**20 + 1)]),
        lambda: lx.Corpus.from_tokens([["x" * (2**20 + 1)]]),
        lambda: lx.Corpus.from_tokens([map(str, range(100_001))]).count(lx.Baskets(), min_count=1),
    ],
)
def test_limits(past_the_limit):
    with pytest.raises(lx.LimitError, match=r"limit|at most"):
        past_the_limit()
