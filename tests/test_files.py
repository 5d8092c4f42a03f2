"""Saving, loading and pickling: what was saved comes back, or is refused."""

import copy
import pickle
import signal
import subprocess
import sys

import numpy as np
import pytest
from safetensors.numpy import load_file

import lexspace as lx
from strategies import names
from tables import cells

KINDS = ["corpus", "counts", "space"]

# Saves a larger model over argv[1], with a limit on file size in place of a full disk. At the
# limit the system sends SIGXFSZ: ignored, the write fails; by default, the process is killed.
SAVE_PAST_A_LIMIT = """
import resource, signal, sys
import lexspace as lx
counts = lx.sample_corpus().count(min_count=1)
signal.signal(signal.SIGXFSZ, getattr(signal, sys.argv[2]))
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
try:
    counts.save(sys.argv[1])
except lx.FileError as error:
    print(error)
"""

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")


def stages(corpus, window=None, **options):
    counts = corpus.count(window or lx.Window(2), min_count=1, **options)
    space = counts.weight("ppmi", context_power=0.75, threads=options.get("threads"))
    return dict(zip(KINDS, [corpus, counts, space], strict=True))


def contents(model):
    """Everything that a model holds, read through its public names."""
    if isinstance(model, lx.Corpus):
        lines = list(model.concordance("dog"))
        return model.info(), lines, contents(model.count(lx.Window(within="document"), min_count=1))
    return model.info(), model.words, model.contexts, model.frequencies.tolist(), cells(model)


def saved_bytes(model, path):
    model.save(path, force=True)
    return path.read_bytes()


@pytest.fixture(params=KINDS)
def model(request):
    return stages(lx.Corpus.from_texts(["The dog barks.\nA Dog!", "Un café, dog"]))[request.param]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "model.lex"


def test_a_saved_model_comes_back(model, path):
    first = saved_bytes(model, path)
    loaded = lx.load(str(path))
    assert type(loaded) is type(model)
    assert contents(loaded) == contents(model)
    assert saved_bytes(loaded, path) == first
    assert list(path.parent.iterdir()) == [path]


def test_a_model_pickles_without_its_file(model, path):
    model.save(path)
    data = pickle.dumps(lx.load(path))
    path.unlink()
    assert contents(pickle.loads(data)) == contents(copy.deepcopy(model)) == contents(model)


@pytest.mark.parametrize(
    "option",
    [lx.Window(2, decay="linear"), lx.Documents(), lx.Baskets(), lx.Terms(stop_words=["a"])],
)
def test_options_pickle(option):
    assert pickle.loads(pickle.dumps(option)) == option


def test_an_open_model_survives_being_saved_over(model, path):
    model.save(path)
    loaded = lx.load(path)
    lx.Space.from_matrix([[1]], words=["other"]).save(path, force=True)
    assert contents(loaded) == contents(model)
    assert lx.load(path).words == ["other"]


def test_files_are_safetensors(model, path):
    model.save(path)
    assert "checksums" in load_file(path)


def test_a_cut_or_extended_file_is_refused_on_opening(model, path):
    data = saved_bytes(model, path)
    for changed in [data + b"\0", data[:-1], *(data[:n] for n in range(0, len(data), 97))]:
        path.write_bytes(changed)
        with pytest.raises(lx.DamagedFileError, match=r"model\.lex"):
            lx.load(path)


def test_a_damaged_file_is_never_misread(model, path):
    data, expected = saved_bytes(model, path), contents(model)
    for place in range(0, len(data), 7):
        damaged = path.with_name(f"{place}.lex")
        damaged.write_bytes(data[:place] + bytes([data[place] ^ 1]) + data[place + 1 :])
        try:
            found = contents(lx.load(damaged))
        except lx.DamagedFileError:
            continue
        # The damage is in a block that was not needed. It must not pass into a new file either.
        assert found == expected
        with pytest.raises(lx.DamagedFileError):
            lx.load(damaged).save(path)


def test_a_newer_file_is_refused(model, path):
    data = saved_bytes(model, path)
    path.write_bytes(data.replace(rb"\"version\":2", rb"\"version\":9"))
    with pytest.raises(lx.DamagedFileError, match=r"newer.*upgrade"):
        lx.load(path)


def test_a_text_is_not_called_damaged(path):
    path.write_text("id,text\n1,a post\n")
    with pytest.raises(lx.DamagedFileError, match="not a lexspace file: if it is a text"):
        lx.load(path)


@pytest.mark.parametrize("data", [b"some text\n" * 9, pickle.dumps({"dog": 1})])
def test_another_kind_of_file_is_refused(path, data):
    path.write_bytes(data)
    with pytest.raises(lx.DamagedFileError, match="not a lexspace file"):
        lx.load(path)


def test_damage_far_into_a_large_array_is_found_by_the_row_that_it_hits(path):
    matrix = np.arange(2**20, dtype=np.float32).reshape(2**10, -1)
    data = bytearray(saved_bytes(lx.Embedding(matrix, names(len(matrix))), path))
    data[data.index(matrix[700].tobytes())] ^= 1
    path.write_bytes(data)
    loaded = lx.load(path)
    assert loaded.score("w0", "w1023") > 0
    with pytest.raises(lx.DamagedFileError):
        loaded.score("w0", "w700")


def test_saving_leaves_other_temporary_files_alone(path):
    others = [path.with_name(name) for name in (".lexspace-notes", "notes.part")]
    for other in others:
        other.write_text("mine")
    lx.Space.from_matrix([[1]], words=["a"]).save(path)
    assert all(other.exists() for other in others)


def save_past_a_limit(path, handler):
    command = [sys.executable, "-c", SAVE_PAST_A_LIMIT, path, handler]
    return subprocess.run(command, capture_output=True, text=True, timeout=60)


@posix_only
def test_a_full_disk_leaves_the_old_file(path):
    old = saved_bytes(lx.Counts.from_matrix([[1]], words=["old"]), path)
    assert f"cannot write {path}" in save_past_a_limit(path, "SIG_IGN").stdout
    assert path.read_bytes() == old
    assert list(path.parent.iterdir()) == [path]


@posix_only
def test_a_killed_save_leaves_the_old_file_and_the_next_save_tidies_up(path):
    model = lx.Counts.from_matrix([[1]], words=["old"])
    old = saved_bytes(model, path)
    assert save_past_a_limit(path, "SIG_DFL").returncode == -signal.SIGXFSZ
    assert path.read_bytes() == old
    assert len(list(path.parent.iterdir())) == 2
    model.save(path)
    assert list(path.parent.iterdir()) == [path]


@pytest.fixture(scope="module")
def large_text(tmp_path_factory):
    """Enough text for every stage to be shared among threads."""
    ranks = np.random.default_rng(0).zipf(1.2, (40_000, 20)) % 50_000
    path = tmp_path_factory.mktemp("large") / "text.txt"
    path.write_text(
        "".join("Word" + " word".join(map(str, line)) + ".\n" for line in ranks.tolist())
    )
    return path


@pytest.mark.parametrize(
    "window", [lx.Window(2), lx.Window(3, decay="harmonic", mark="side", subsample=1e-3)]
)
def test_files_are_the_same_for_any_number_of_threads(large_text, window, path):
    def files(threads):
        models = stages(lx.Corpus.read(large_text, threads=threads), window, threads=threads)
        return {kind: hash(saved_bytes(model, path)) for kind, model in models.items()}

    assert files(1) == files(2) == files(5)


def test_damage_deep_in_a_large_array_is_noticed(tmp_path):
    path = tmp_path / "large.lex"
    lx.Space.from_matrix([[1.5] * 200_000], words=["a"]).save(path)
    data = bytearray(path.read_bytes())
    data[data.rindex(b"\x00\x00\xc0\x3f" * 8)] ^= 1
    path.write_bytes(data)
    with pytest.raises(lx.DamagedFileError):
        lx.load(path).score("a", "a", "cosine")
