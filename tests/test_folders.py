"""A model folder changes as a whole, whatever stops a save."""

import itertools
import os
import shutil
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import lexspace as lx
from lexspace._base import folder as on_disk

pytestmark = pytest.mark.filterwarnings("ignore:Removed")
unix = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and limits")

OLD = lx.build(lx.Corpus.from_texts(["a cat and other pets sat " * 9]), min_count=1, svd=2)
NEW = lx.build(lx.Corpus.from_texts(["the dog ran far off " * 7]), min_count=1, hypernymy=False)
STEPS = "mkdir", "save_all", "rename", "remove"
VERSION_1 = Path(__file__).parent / "saved" / "v1" / "model"


def contents(model):
    return {name: getattr(model, name)._record().to_bytes() for name in model.parts}


def files(folder):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def save_watched(model, folder, at_each_step):
    """Save, calling a function before and after each thing that is done to the disk."""

    def watch(frame, event, called):
        in_folder = frame.f_code.co_filename == on_disk.__file__
        if in_folder and event in ("c_call", "c_return") and called.__name__ in STEPS:
            at_each_step()

    sys.setprofile(watch)
    try:
        model.save(folder)
    finally:
        sys.setprofile(None)


@pytest.fixture(params=["current", "version 1"])
def old(request, tmp_path):
    if request.param == "current":
        OLD.save(tmp_path / "old")
    else:
        shutil.copytree(VERSION_1, tmp_path / "old")
    return tmp_path / "old"


def outcome(folder, before):
    """Which of the two models a folder answers as. The next save must leave nothing else there."""
    found = contents(lx.load(folder))
    assert found in (before, contents(NEW))
    assert lx.load(folder / "space.lex")._record().to_bytes() == found["space"]
    NEW.save(folder)
    assert set(files(folder)) == {f"{name}.lex" for name in (*NEW.parts, "manifest")}
    return found == before


def test_a_kill_at_any_step_leaves_one_whole_model(old, tmp_path):
    before, states = contents(lx.load(old)), []

    def keep_state():
        if not states or files(states[-1]) != files(old):
            states.append(shutil.copytree(old, tmp_path / str(len(states))))

    save_watched(NEW, old, keep_state)
    is_old = [outcome(state, before) for state in states]
    assert is_old == sorted(is_old, reverse=True)
    assert is_old.count(True) >= 3
    assert is_old.count(False) > len(NEW.parts)


@pytest.mark.parametrize("error", [KeyboardInterrupt, OSError])
def test_a_failure_at_any_step_leaves_one_whole_model(old, tmp_path, error):
    before, is_old = contents(lx.load(old)), set()
    for step in itertools.count():
        folder, steps = shutil.copytree(old, tmp_path / str(step)), itertools.count()

        def fail(steps=steps, step=step):
            if next(steps) == step:
                raise error

        try:
            save_watched(NEW, folder, fail)
        except error:
            is_old.add(outcome(folder, before))
        else:
            break
    assert is_old == {True, False}


@unix
def test_a_full_disk_leaves_the_folder_as_it_was(old):
    before = files(old)
    code = """import resource, signal, sys, lexspace as lx
model = lx.build(lx.sample_corpus())
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(resource.RLIMIT_FSIZE, (len(model.corpus._record().to_bytes()),) * 2)
model.save(sys.argv[1])"""
    done = subprocess.run([sys.executable, "-c", code, old], capture_output=True, text=True)
    assert "FileError: cannot write" in done.stderr
    assert files(old) == before


def test_saves_at_once_take_turns_and_readers_see_whole_models(tmp_path):
    OLD.save(tmp_path)
    whole = contents(OLD), contents(NEW)
    with ThreadPoolExecutor(3) as pool:
        saves = [pool.submit(model.save, tmp_path) for model in (OLD, NEW) * 8]
        while not all(save.done() for save in saves):
            assert contents(lx.load(tmp_path)) in whole
    assert [save.exception() for save in saves] == [None] * 16
    assert contents(lx.load(tmp_path)) in whole


def test_an_open_model_outlasts_a_rebuild(old):
    before, opened = contents(lx.load(old)), lx.load(old)
    NEW.save(old)
    assert contents(opened) == before


@pytest.mark.parametrize(
    ("part", "source", "target"), [("space", NEW, OLD), ("hypernymy", OLD, NEW)]
)
def test_a_part_from_another_build_is_refused(part, source, target, tmp_path):
    source.save(tmp_path / "source")
    target.save(tmp_path / "target")
    with pytest.raises(lx.FileError, match="part of a model"):
        getattr(source, part).save(tmp_path / "target" / f"{part}.lex")
    shutil.copy(tmp_path / "source" / f"{part}.lex", tmp_path / "target")
    with pytest.raises(lx.DamagedFileError, match=rf"{part}\.lex is not from the same build"):
        getattr(lx.load(tmp_path / "target"), part)


def test_a_lost_part_is_an_error_and_a_damaged_one_is_built_again(tmp_path):
    OLD.save(tmp_path)
    (tmp_path / "hypernymy.lex").unlink()
    with pytest.raises(lx.MissingFileError, match=r"hypernymy\.lex"):
        lx.load(tmp_path).score("cat", "pets")
    (tmp_path / "space.lex").write_bytes(b"damaged")
    OLD.save(tmp_path)
    assert contents(lx.load(tmp_path)) == contents(OLD)


@unix
def test_a_part_is_saved_over_only_by_force(old, tmp_path):
    space, before = OLD.counts.weight("log_dice"), contents(lx.load(old))
    (tmp_path / "link.lex").symlink_to(old / "space.lex")
    for path in (old / "space.lex", tmp_path / "link.lex"):
        with pytest.raises(lx.FileError, match="part of a model"):
            space.save(path)
    space.save(old / "space.lex", force=True)
    assert contents(lx.load(old)) == before | {"space": space._record().to_bytes()}


def test_files_that_only_have_the_names_of_parts_are_saved_again(tmp_path):
    for name in ("corpus", "counts", "space") * 2:
        getattr(OLD, name).save(tmp_path / f"{name}.lex")
    assert len(files(tmp_path)) == 3


def test_a_selection_does_not_replace_the_corpus_that_it_is_from(tmp_path):
    lx.build(lx.sample_corpus()).save(tmp_path)
    with pytest.raises(lx.FileError, match="one of the inputs"):
        lx.build(lx.load(tmp_path).corpus.select(range(9))).save(tmp_path)
    lx.build(lx.load(tmp_path).corpus, hypernymy=False).save(tmp_path)
    assert len(lx.load(tmp_path).corpus) == 19


def test_a_damaged_manifest_is_an_error_until_a_forced_save(tmp_path):
    OLD.save(tmp_path)
    (tmp_path / "manifest.lex").write_bytes(b"damaged")
    with pytest.raises(lx.DamagedFileError, match=r"manifest\.lex"):
        lx.load(tmp_path)
    NEW.save(tmp_path, force=True)
    assert contents(lx.load(tmp_path)) == contents(NEW)


@unix
def test_modes_and_links_are_kept(tmp_path):
    folder, elsewhere = tmp_path / "m", tmp_path / "big.lex"
    NEW.save(folder)
    (folder / "space.lex").rename(elsewhere)
    (folder / "space.lex").symlink_to(elsewhere)
    for file in folder.iterdir():
        file.chmod(0o600)
    OLD.save(folder)
    assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}
    assert (folder / "space.lex").is_symlink()
    assert lx.load(elsewhere).words == OLD.space.words


def test_a_model_does_not_go_over_a_file_or_among_its_texts(tmp_path):
    (tmp_path / "a.txt").write_text("the dog ran far off " * 7)
    model = lx.build(lx.Corpus.read(tmp_path / "a.txt"))
    with pytest.raises(lx.FileError, match="is a file"):
        model.save(tmp_path / "a.txt", force=True)
    with pytest.raises(lx.InputError, match="holds the text"):
        model.save(tmp_path)
    assert list(files(tmp_path)) == ["a.txt"]


def test_a_model_hides_other_texts_only_by_force(tmp_path):
    (tmp_path / "a.txt").write_text("zebras")
    with pytest.raises(lx.FileError, match="holds other files"):
        NEW.save(tmp_path)
    assert list(files(tmp_path)) == ["a.txt"]
    with pytest.warns(UserWarning, match="holds other files"):
        NEW.save(tmp_path, force=True)


def test_a_readme_logs_and_figures_are_no_texts_that_a_model_hides(tmp_path):
    (tmp_path / "figures").mkdir()
    for name in ("README.md", "build.log", "figures/tree.svg"):
        (tmp_path / name).write_text("mine")
    (tmp_path / "figures/a.txt").write_text("zebras")
    with pytest.raises(lx.FileError, match="holds other files"):
        NEW.save(tmp_path)
    (tmp_path / "figures/a.txt").unlink()
    NEW.save(tmp_path)
    assert lx.load(tmp_path).words == NEW.words


def test_a_model_without_vectors_takes_any_that_are_saved_in_its_folder(tmp_path):
    NEW.save(tmp_path)
    OLD.embedding.save(tmp_path / "embedding.lex")
    assert lx.load(tmp_path).embedding.words == OLD.embedding.words


def test_a_model_in_an_archive_has_to_be_unpacked(tmp_path):
    NEW.save(tmp_path / "model")
    archive = shutil.make_archive(str(tmp_path / "model"), "gztar", tmp_path / "model")
    with pytest.raises(lx.DamagedFileError, match="unpack it"):
        lx.load(archive)
