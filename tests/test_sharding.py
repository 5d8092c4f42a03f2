"""Counting in shards gives what counting in one piece gives, and survives failures."""

import gzip
import json
import os
import pickle
import signal
import textwrap
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import lexspace as lx
from files import zipped
from lexspace.cli import main

SAMPLE = (Path(lx.__file__).parent / "text" / "sample.txt").read_text(encoding="utf-8")
TREES = "".join(
    f"1\t{adjective}\t_\tADJ\t_\t_\t2\tamod\t_\t_\n2\t{noun}\t_\tNOUN\t_\t_\t3\tnsubj\t_\t_\n"
    f"3\t{verb}\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
    for adjective, noun, verb in (
        (f"a{n * n % 23}", f"n{n * n % 31}", f"v{n * n * n % 41}") for n in range(300)
    )
)
FILES = {
    "plain.txt": SAMPLE,
    "wrapped.txt": "\n\n".join(textwrap.fill(it, 60) for it in SAMPLE.split("\n\n")),
    "records.jsonl": "\n".join(json.dumps({"text": it}) for it in SAMPLE.split("\n\n")),
    "wiki_00": "".join(f'<doc id="1">\n{it}\n</doc>\n' for it in SAMPLE.split("\n\n")),
    "gaps.txt": SAMPLE + "\n" * 9000 + "!\n" * 4000 + SAMPLE,
    "trees.conllu": TREES,
}


@pytest.fixture
def files(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def sharded(source, context, folder, executor=None, **options):
    with ThreadPoolExecutor(2) as threads:
        options = {"shard_size": 3000, "min_count": 2, **options}
        return lx.count_sharded(
            source, context, executor=executor or threads, folder=folder, **options
        )


def assert_same(actual, expected):
    assert (actual.words, actual.contexts) == (expected.words, expected.contexts)
    assert actual.frequencies.tolist() == expected.frequencies.tolist()
    assert actual.settings == expected.settings
    assert (actual.to_scipy() != expected.to_scipy()).nnz == 0


@pytest.mark.parametrize("name", list(FILES)[:-1])
@pytest.mark.parametrize(
    ("context", "options"),
    [
        (lx.Window(3), {}),
        (lx.Window(17, decay="harmonic"), {}),
        (lx.Window(50, decay="harmonic", close_gaps=True), {"max_contexts": 40}),
        (lx.Window(9, within="paragraph"), {"terms": lx.Terms(stem="english")}),
        (lx.Window(2, within="document", mark="offset"), {"terms": lx.Terms(stem="plural")}),
        (lx.Window(2), {"terms": lx.Terms(lemma=lambda word: word[:3].upper())}),
        (lx.Window(2), {"vocabulary": ["dog", "unicorn", "the"]}),
        (lx.Baskets(), {"terms": lx.Terms(stop_words="english")}),
    ],
)
def test_shards_make_no_difference(files, name, context, options):
    expected = lx.Corpus.read(files / name).count(context, min_count=2, **options)
    for size in (1000, 7000):
        actual = sharded(files / name, context, files / "shards", shard_size=size, **options)
        assert pickle.dumps(actual) == pickle.dumps(expected)
    assert not (files / "shards").exists()


@pytest.mark.parametrize("scheme", ["joint", "arcs"])
def test_dependency_contexts_are_pruned_by_their_global_frequency(files, scheme):
    path, context = files / "trees.conllu", lx.Dependencies(scheme)
    expected = lx.Corpus.read(path).count(context, min_count=8, max_contexts=30)
    actual = sharded(path, context, files / "shards", shard_size=900, min_count=8, max_contexts=30)
    assert_same(actual, expected)


def test_tagged_lemmas_and_partly_annotated_treebanks(files):
    path = files / "trees.conllu"
    path.write_text(
        TREES + "1\tn1\t_\t_\t_\t_\t_\t_\t_\t_\n2\ta1\t_\t_\t_\t_\t_\t_\t_\t_\n\n" * 200
    )
    terms = lx.Terms(lemma={"n1": "Paris"}, tag=True)
    counts = sharded(path, lx.Window(2), files / "shards", terms=terms)
    assert_same(counts, lx.Corpus.read(path).count(lx.Window(2), terms=terms, min_count=2))
    assert counts["Paris_x", "a1_x"] == 200


@pytest.mark.parametrize("context", [lx.Window(2, mark="side"), lx.Dependencies("arcs")])
def test_other_counts_fix_rows_and_columns(files, context):
    corpus = lx.Corpus.read(files / "trees.conllu")
    model = corpus.count(context, max_contexts=9)
    counts = sharded(files / "trees.conllu", context, files / "shards", vocabulary=model)
    assert_same(counts, corpus.count(context, vocabulary=model, min_count=2))
    assert (counts.to_scipy() != model.to_scipy()).nnz == 0


def test_only_its_own_files_are_removed(files):
    text = (files / "plain.txt").rename(files / "read-0.shard")
    sharded(text, lx.Window(2), files)
    assert list(files.glob("*.shard")) == [text]


def test_large_files_are_split_and_others_read_whole(files):
    (files / "packed.txt.gz").write_bytes(gzip.compress(SAMPLE.encode()))
    (files / "wide.txt").write_text(SAMPLE, encoding="utf-16")
    for name, pieces in [("plain.txt", 8), ("packed.txt.gz", 1), ("wide.txt", 1)]:
        folder = files / f"{name}.shards"
        size = len(SAMPLE.encode()) // 8 + 1
        counts = sharded(files / name, lx.Window(5), folder, shard_size=size, keep=True)
        assert len(list(folder.glob("read-*"))) == pieces
        assert_same(counts, lx.Corpus.from_texts([SAMPLE]).count(min_count=2))


@pytest.mark.parametrize(
    ("name", "within", "reading", "is_cut"),
    [
        ("plain.txt", "paragraph", {}, True),
        ("plain.txt", "document", {"document": "line"}, True),
        ("plain.txt", "document", {"document": "block"}, True),
        ("records.jsonl", "document", {}, True),
        ("records.jsonl", "document", {"document": "file"}, False),
        ("wiki_00", "document", {}, True),
        ("wrapped.txt", "line", {"wrapped": False}, True),
        ("wrapped.txt", "line", {"split": "whitespace"}, True),
        ("trees.conllu", "line", {}, True),
        ("trees.conllu", "document", {}, False),
    ],
)
def test_a_file_is_cut_wherever_no_window_crosses(files, name, within, reading, is_cut):
    window, folder = lx.Window(3, within=within), files / "shards"
    counts = sharded(files / name, window, folder, keep=True, **reading)
    assert_same(counts, lx.Corpus.read(files / name, **reading).count(window, min_count=2))
    assert (len(list(folder.glob("read-*"))) > 1) == is_cut


def test_a_short_wrapped_tail_is_unwrapped_like_the_rest_of_its_file(files):
    path = files / "wrapped.txt"
    path.write_text(FILES["wrapped.txt"] + f"\n\n{'dog ' * 15}\ncat" * 200, encoding="utf-8")
    assert_same(
        sharded(path, lx.Window(2), files / "shards"),
        lx.Corpus.read(path).count(lx.Window(2), min_count=2),
    )


def test_shards_are_reused_only_if_text_and_settings_are_unchanged(files):
    sources, folder = [files / "plain.txt", files / "wrapped.txt"], files / "shards"

    def written(context):
        before = {path: path.stat().st_ino for path in folder.glob("*")}
        counts = sharded(sources, context, folder, shard_size=30_000, keep=True)
        assert_same(counts, lx.Corpus.read(sources).count(context, min_count=2))
        new = [path for path in folder.iterdir() if before.get(path) != path.stat().st_ino]
        return sorted(path.name.split("-")[0] for path in new if "frame" not in path.name)

    assert written(lx.Window(2)) == ["count", "count", "read", "read"]
    assert written(lx.Window(2)) == []
    damaged = next(folder.glob("count-*"))
    damaged.write_bytes(damaged.read_bytes()[:-9] + b"not whole")
    assert written(lx.Window(2)) == ["count"]
    assert written(lx.Window(3)) == ["count", "count"]

    stamp = sources[0].stat()
    sources[0].write_text(SAMPLE.replace("dog", "hog"), encoding="utf-8")
    os.utime(sources[0], ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert written(lx.Window(3)) == ["count", "count", "read"]


def test_process_pool(files):
    with ProcessPoolExecutor(2) as pool:
        counts = sharded(files / "plain.txt", lx.Window(5), files / "shards", pool)
    assert_same(counts, lx.Corpus.read(files / "plain.txt").count(min_count=2))


@pytest.mark.parametrize("close_gaps", [False, True])
@pytest.mark.parametrize("split_hyphens", [False, True])
def test_shards_are_subsampled_and_cut_as_the_whole_text_is(files, close_gaps, split_hyphens):
    path = files / "a.txt"
    path.write_text(FILES["gaps.txt"].replace(" of ", "-of-"), encoding="utf-8")
    window = lx.Window(2, subsample=1e-3, close_gaps=close_gaps)
    terms = lx.Terms(split_hyphens=split_hyphens)
    expected = lx.Corpus.read(path).count(window, terms=terms, min_count=2)
    assert_same(sharded(path, window, files / "shards", terms=terms), expected)


def test_a_part_of_an_archive_is_a_shard(files):
    (files / "a.zip").write_bytes(zipped(FILES))
    expected = lx.Corpus.read(files / "plain.txt").count(min_count=2)
    assert_same(sharded(files / "a.zip" / "p*.txt", lx.Window(5), files / "shards"), expected)


def test_what_shards_cannot_count_is_refused_before_any_work(files):
    stems = lx.Terms(stem="plural")
    with pytest.raises(lx.InputError, match="count on one machine"):
        sharded(files / "trees.conllu", lx.Dependencies(), files / "shards", terms=stems)
    assert not (files / "shards").exists()


@pytest.mark.parametrize(
    ("source", "reading"),
    [
        ("plain.txt", {"document": "line"}),
        ("plain.txt", {"document": "block"}),
        ("wiki_00", {}),
        ("posts.jsonl", {}),
        ("*.txt", {}),
        ("a.zip/*.txt", {}),
    ],
)
def test_documents_are_the_same_columns(files, posts, monkeypatch, source, reading):
    monkeypatch.chdir(files)
    Path("z.txt").touch()
    Path("a.zip").write_bytes(zipped(FILES))
    phrases = ["such as"]
    expected = lx.Corpus.read(source, **reading).count(lx.Documents(), min_count=2, phrases=phrases)
    actual = sharded(source, lx.Documents(), "shards", shard_size=600, phrases=phrases, **reading)
    assert pickle.dumps(actual) == pickle.dumps(expected)


@pytest.fixture
def posts(files):
    """Records of which a long run is empty, and whose codes are numbers in all but one shard."""
    texts = SAMPLE.split("\n\n")
    rows = [
        {"text": text, "year": str(1990 + place % 7), "code": f"{place % 3}"}
        for place, text in enumerate([*texts[:9], *[""] * 60, *texts[9:]])
    ]
    rows[-1]["code"] = "x"
    (files / "posts.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return files / "posts.jsonl"


@pytest.mark.parametrize("context", [lx.Window(2, subsample=1e-2), lx.Documents(), lx.Baskets()])
@pytest.mark.parametrize("conditions", [{"year": range(1992, 1995)}, {"code": ["1", "x"]}])
def test_documents_are_selected_as_in_one_corpus(files, posts, context, conditions):
    expected = lx.Corpus.read(posts).select(**conditions).count(context, min_count=2)
    actual = sharded(posts, context, files / "shards", shard_size=600, select=conditions)
    assert pickle.dumps(actual) == pickle.dumps(expected)


def test_files_are_selected_by_their_names_and_a_table(files):
    table = {"file": ["gaps", "plain", "wrapped"], "shelf": [1, 2, 2]}
    described = {"names": "{title}.txt", "metadata": table}
    conditions = {"shelf": 2, "title": ["gaps", "plain"]}
    corpus = lx.Corpus.read(files / "*.txt", **described).select(**conditions)
    actual = sharded(files / "*.txt", lx.Window(), files / "shards", select=conditions, **described)
    assert_same(actual, corpus.count(min_count=2))


def test_a_phrase_that_is_not_unicode_is_named(files):
    with pytest.raises(lx.InputError, match=r"a do\\ud800g"):
        sharded(files / "plain.txt", lx.Window(), files / "shards", phrases=["a do\ud800g"])
    with pytest.raises(lx.InputError, match=r"a do\\ud800g"):
        lx.sample_corpus().count(phrases=["a do\ud800g"])


def test_a_selection_that_cannot_be_counted_says_why(files, posts):
    with pytest.raises(lx.InputError, match="no document is left with year=1066"):
        sharded(posts, lx.Window(), files / "shards", select={"year": 1066})


@pytest.mark.parametrize(
    "select",
    [
        "year=1990",
        lambda corpus: None,
        lambda corpus: corpus.select([0, 1]),
        lambda corpus: corpus.deduplicate(),
        lambda corpus: corpus.select(year=1992) + corpus.select(year=1994),
        lambda corpus: lx.Corpus.concat([corpus.select(year=1992)]),
    ],
)
def test_shards_are_selected_by_metadata_alone(files, posts, select):
    with pytest.raises(lx.UsageError, match="by their metadata alone"):
        sharded(posts, lx.Window(), files / "shards", select=select)


def test_a_dask_cluster_survives_a_killed_worker(files):
    distributed = pytest.importorskip("distributed")
    marker = files / "killed"

    class KillOnce(distributed.WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if finish == "executing" and any((files / "shards").glob("count-*")):
                try:
                    marker.touch(exist_ok=False)
                except FileExistsError:
                    return
                os.kill(os.getpid(), signal.SIGKILL)

    expected = lx.Corpus.read(files / "plain.txt").count(min_count=2)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, processes=True, **local
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        client.register_plugin(KillOnce())
        counts = sharded(
            files / "plain.txt", lx.Window(5), files / "shards", client, shard_size=1000
        )
        assert marker.exists()
        assert_same(counts, expected)

        command = ["count", files / "*.txt", "-o", files / "counts.lex", "--min-count", 2]
        command += ["--names", "{title}.txt", "--select", "title=plain"]
        command += ["--scheduler", cluster.scheduler_address, "--shard-size", "4KB"]
        assert CliRunner().invoke(main, list(map(str, command))).exit_code == 0
    assert_same(lx.load(files / "counts.lex"), expected)


@pytest.mark.parametrize("context", [lx.Window(4), lx.Window(4, decay="linear"), lx.Baskets()])
def test_shards_of_many_packed_runs_make_no_difference(tmp_path, context):
    ids = np.random.default_rng(0).zipf(1.2, (10_000, 20)) % 9000
    np.savetxt(tmp_path / "long.txt", ids, "w%d")
    options = {"phrases": ["w2 w1", "w1 w1"] if isinstance(context, lx.Window) else False}
    expected = lx.Corpus.read(tmp_path / "long.txt", document="line")
    expected = expected.count(context, min_count=2, **options)
    for size in (40_000, 400_000):
        sharing = {"shard_size": size, "document": "line", **options}
        actual = sharded(tmp_path / "long.txt", context, tmp_path / "shards", **sharing)
        assert pickle.dumps(actual) == pickle.dumps(expected)
