"""Zip and tar archives, read as the folders that they hold."""

import gzip
import io
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from files import docx, fields, lines, read, tarred, tei, zipped

MEMBERS = {
    "b/é.txt": "bees",
    "./a/posts.csv": "n,text\n1,ants\n2,apes\n",
    "a/novel.xml": tei("<p>asps</p>"),
    "c.txt.gz": gzip.compress(b"cats"),
    "d.docx": docx("<w:p><w:r><w:t>dogs</w:t></w:r></w:p>"),
    "__MACOSX/a/posts.csv": b"\0",
    "b/.hidden": "no",
}
ARCHIVES = {
    "x.zip": zipped(MEMBERS),
    "x.tar": tarred(MEMBERS),
    "x.tgz": tarred(MEMBERS, "gz"),
    "x.tar.bz2": tarred(MEMBERS, "bz2"),
    "x.TAR.XZ": tarred(MEMBERS, "xz"),
}
WORDS = ["asps", "ants", "apes", "bees", "cats", "dogs"]
SENTENCE = "1\tdogs\tdog\tNOUN\t_\t_\t0\troot\t_\t_\n"


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_is_read_as_its_folder(tmp_path, name):
    corpus = read(tmp_path, name, ARCHIVES[name])
    assert lines(corpus) == [[word] for word in WORDS]
    assert fields(corpus) == {"n": [None, 1, 2, None, None, None]}
    assert corpus.metadata["file"][3] == str(tmp_path / name / "b" / "é.txt")


@pytest.mark.parametrize("name", ["x.zip", "x.tgz"])
@pytest.mark.parametrize(
    ("inside", "count"), [("a", 3), ("a/", 3), ("b/é.txt", 1), ("**/*.csv", 2), ("*.*", 2)]
)
def test_a_path_goes_on_inside_an_archive(tmp_path, name, inside, count):
    (tmp_path / name).write_bytes(ARCHIVES[name])
    assert len(lx.Corpus.read(f"{tmp_path}/{name}/{inside}")) == count
    assert len(lx.Corpus.read(f"{tmp_path}/*{name}/{inside}")) == count
    with pytest.raises(lx.InputError, match=r"nothing in .* matches"):
        lx.Corpus.read(tmp_path / name / "*.csv")


def test_a_treebank_in_an_archive(tmp_path):
    members = {"a.conllu": SENTENCE, "README": "Read me"}
    with pytest.raises(lx.InputError, match=r"a\.conllu is annotated but .*README is not"):
        read(tmp_path, "x.tar", tarred(members))
    for corpus in (
        lx.Corpus.read(tmp_path / "x.tar" / "*.conllu"),
        read(tmp_path, "x.zip", zipped({"a.conllu": SENTENCE})),
    ):
        assert corpus.vocabulary(lx.Terms(lemma=True)).words == ["dog"]


def test_the_later_of_two_files_with_one_name_stands(tmp_path):
    corpus = read(tmp_path, "x.tar", tarred([("a.txt", "old"), ("a.txt", "new")]))
    assert dict(corpus.frequencies()) == {"new": 1}


def test_names_that_are_not_utf8_stay_apart(tmp_path):
    names = [
        name.encode("cp1251").decode(errors="surrogateescape") for name in ("кот", "пёс", "рак")
    ]
    names += ["\udce0", "\ufffdE0"]
    corpus = read(tmp_path, "x.tar", tarred({f"{name}.txt": "word" for name in names}))
    assert len(set(corpus.metadata["file"])) == len(corpus) == 5


def test_word_documents_share_their_archive_s_limit(tmp_path):
    blank = docx(f"<!--{' ' * 2**20}-->" * 90)
    with pytest.raises(lx.LimitError, match=r"x\.zip unpacks to over 256MB"):
        read(tmp_path, "x.zip", zipped(dict.fromkeys(["a.docx", "b.docx", "c.docx"], blank)))


def test_links_are_not_followed_and_nothing_is_written(tmp_path):
    (tmp_path / "outside.txt").write_text("outside")
    link, packed = tarfile.TarInfo("link.txt"), io.BytesIO(tarred({"../up.txt": "inside"}))
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "outside.txt")
    with tarfile.open(fileobj=packed, mode="a") as archive:
        archive.addfile(link)
    assert lines(read(tmp_path, "x.tar", packed.getvalue())) == [["inside"]]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["outside.txt", "x.tar"]


def test_archives_may_be_three_deep(tmp_path):
    three = zipped({"b.tgz": tarred({"c.zip": zipped({"d.txt": "deep"})}, "gz")})
    assert lines(read(tmp_path, "a.zip", three)) == [["deep"]]
    with pytest.raises(lx.LimitError, match="limit"):
        read(tmp_path, "x.zip", zipped({"a.zip": three}))


def test_unpacked_size_has_a_limit(tmp_path):
    blank = gzip.compress(b" " * 2**20) * 300
    with pytest.raises(lx.LimitError, match=r"x\.zip unpacks to over 256MB"):
        read(tmp_path, "x.zip", zipped({"a.txt.gz": blank}), wrapped=False)


@pytest.mark.parametrize(
    ("name", "length"), [("x.tar", 1024), ("x.tar", 515), ("x.tgz", -4), ("x.zip", -30)]
)
def test_an_archive_that_is_cut_short_is_refused(tmp_path, name, length):
    members = {"a.txt": "dogs bark", "b.txt": "cats purr"}
    whole = {"x.tar": tarred(members), "x.tgz": tarred(members, "gz"), "x.zip": zipped(members)}
    with pytest.raises(lx.InputError, match=name):
        read(tmp_path, name, whole[name][:length])


@pytest.mark.parametrize("name", ["x.zip", "x.tar", "x.tgz"])
@given(data=st.data())
def test_a_damaged_archive_is_read_or_refused(tmp_path_factory, name, data):
    damaged = bytearray(ARCHIVES[name])
    places = st.integers(0, min(len(damaged), 6000) - 1)
    for at, byte in data.draw(st.lists(st.tuples(places, st.integers(0, 255)), max_size=3)):
        damaged[at] = byte
    try:
        corpus = read(tmp_path_factory.getbasetemp(), name, bytes(damaged))
    except (lx.InputError, lx.FileError):
        return
    assert {len(values) for values in corpus.metadata.values()} == {len(lines(corpus))}
    # A tar has no checksum for its files' contents, nor a zip for its list of them.
    if name == "x.tar":
        assert b"bees\0" not in damaged or "bees" in corpus.vocabulary()
        assert {"cats", "dogs"} <= set(corpus.vocabulary())
    elif name == "x.tgz" or damaged.endswith(ARCHIVES[name][ARCHIVES[name].index(b"PK\1\2") :]):
        assert lines(corpus) == [[word] for word in WORDS]
