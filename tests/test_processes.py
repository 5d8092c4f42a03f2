"""Living in a Python process: imports, Ctrl-C, fork, threads and progress bars."""

import bz2
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lexspace as lx

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and POSIX signals")

# The signal comes from another Python thread, which can run only if the job lets go of the GIL.
INTERRUPT = """
import itertools, os, signal, sys, threading
import lexspace as lx
signal.signal(signal.SIGINT, signal.default_int_handler)
{prepare}
threading.Timer(0.15, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {job}
except KeyboardInterrupt:
    print("stopped", lx.Corpus.from_texts(["a b"]).count(min_count=1).nnz)
"""

FORK = """
import os, warnings
import lexspace as lx
warnings.simplefilter("ignore", DeprecationWarning)  # Python warns of NumPy's BLAS threads.
def total():
    corpus = lx.Corpus.from_texts(f"w{i} a b c d e f g h w{i // 2}" for i in range(50_000))
    counts = corpus.count(min_count=1, threads=2)
    return counts.weight("ppmi", threads=2).nnz
expected = total()
if os.fork() == 0:
    os._exit(total() != expected)
print(os.wait()[1], total() == expected)
"""


def python(code, *arguments):
    """What a script prints. The time limit only turns a hang into a failure."""
    command = [sys.executable, "-c", code, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def test_importing_and_the_main_job_load_only_numpy():
    code = """
import sys
before = set(sys.modules)
import lexspace as lx
lx.sample_corpus().count().weight("ppmi").score("poodle", "dog", "weeds_prec")
packages = {name.partition(".")[0] for name in set(sys.modules) - before}
print(*sorted(name for name in packages - sys.stdlib_module_names if "cython" not in name))
"""
    assert python(code) == "lexspace numpy"


@posix_only
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("context", ["lx.Window(10_000)", "lx.Baskets()"])
def test_ctrl_c_stops_counting(context, threads):
    prepare = "corpus = lx.Corpus.from_texts([' '.join(map(str, range(8000)))] * 600)"
    job = f"corpus.count({context}, threads={threads})"
    assert python(INTERRUPT.format(prepare=prepare, job=job)) == "stopped 2"


@posix_only
def test_ctrl_c_stops_reading_a_file(tmp_path):
    path = tmp_path / "20GB.txt.bz2"
    path.write_bytes(bz2.compress(b"some rather lengthy words\n" * 4_000) * 200_000)
    job = "lx.Corpus.read(sys.argv[1])"
    assert python(INTERRUPT.format(prepare="", job=job), path) == "stopped 2"


@posix_only
@pytest.mark.parametrize(
    "job", ["from_texts(itertools.repeat('a b'))", "from_tokens(itertools.repeat(['a', 'b']))"]
)
def test_ctrl_c_stops_reading_an_endless_iterable(job):
    assert python(INTERRUPT.format(prepare="", job=f"lx.Corpus.{job}")) == "stopped 2"


@posix_only
def test_threads_work_after_fork():
    assert python(FORK) == "0 True"


def test_many_python_threads_share_one_model(tmp_path):
    lx.sample_corpus().save(tmp_path / "corpus.lex")
    corpus = lx.load(tmp_path / "corpus.lex")

    def job(size):
        space = corpus.count(lx.Window(size), min_count=2).weight("ppmi")
        space.save(tmp_path / "space.lex")
        assert lx.load(tmp_path / "space.lex").words == space.words
        return space.to_scipy().data

    sizes = [1, 2, 3, 4] * 6
    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(job, sizes))
    for size, weights in zip(sizes, results, strict=True):
        np.testing.assert_array_equal(weights, job(size))


def test_a_long_job_shows_progress_on_a_terminal():
    # The job is stopped as soon as its bar is drawn.
    code = """
import io, os, sys
import lexspace as lx
class Terminal(io.StringIO):
    def isatty(self):
        return True
    def write(self, text):
        if "%" in text:
            print(text.strip(), flush=True)
            os._exit(0)
corpus = lx.Corpus.from_texts([' '.join(map(str, range(8000)))] * 600)
sys.stderr = Terminal()
corpus.count(lx.Window(10_000), threads=1)
"""
    assert python(code).startswith("counting")
