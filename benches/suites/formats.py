"""TEI beside lxml, and an archive beside unpacking it first."""

import math
import subprocess
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from .. import texts
from ..harness import Job, compare, target

# Of five novels, which makes about 90 MB.
COPIES = 100
TEI = "{http://www.tei-c.org/ns/1.0}"


def run(args):
    if not args.data:
        print("\nFormats are left out: they need `--data` with the archives in text/.")
        return
    folder = texts.cached(args.work / "tei", partial(copy_novels, args.data / "text/novels.tar.xz"))
    contenders = {
        "lexspace": partial(read, folder),
        "lxml, the text alone": partial(lxml_texts, folder, 1),
        "lxml, the text alone, two threads": partial(lxml_texts, folder, 2),
        "lxml, then from_texts": partial(lxml_corpus, folder),
    }
    title = f"TEI to a corpus: five novels, {COPIES} times over"
    results = compare(args, title, contenders, nearly_equal)
    ours, *others = contenders
    for name in others:
        target(f"against {name}", results[name].seconds / results[ours].seconds, at_least=5)

    archive = args.data / "text/un-debates.tar.xz"
    contenders = {"lexspace": partial(read, archive), "tar, then lexspace": partial(untar, archive)}
    compare(args, f"An archive to a corpus: {archive.name}", contenders)


def copy_novels(archive, folder):
    folder.mkdir()
    with tarfile.open(archive) as novels:
        originals = [novels.extractfile(file).read() for file in novels if ".xml" in file.name]
    for number, novel in enumerate(originals * COPIES):
        (folder / f"{number:04}.xml").write_bytes(novel)


def size(corpus):
    return len(corpus), corpus.info()["tokens"]


def nearly_equal(ours, theirs):
    """lxml's text keeps a word in two where a page ends at its hyphen."""
    return ours[0] == theirs[0] and math.isclose(ours[1], theirs[1], rel_tol=1e-4)


def read(path):
    import lexspace as lx

    return Job(lambda: lx.Corpus.read(path), size)


def body_text(path):
    """A line for each heading, paragraph and verse. Runs of spaces stay, since they do no harm."""
    from lxml import etree

    body = etree.parse(path).find(f"{TEI}text/{TEI}body")
    etree.strip_elements(body, f"{TEI}note", with_tail=False)
    blocks = body.iter(f"{TEI}head", f"{TEI}p", f"{TEI}l")
    lines = map(partial(etree.tostring, method="text", encoding=str, with_tail=False), blocks)
    return "\n".join(line.replace("\n", " ") for line in lines)


def bodies(folder, threads):
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(body_text, sorted(folder.iterdir())))


def lxml_texts(folder, threads):
    return Job(partial(bodies, folder, threads))


def lxml_corpus(folder):
    import lexspace as lx

    return Job(lambda: lx.Corpus.from_texts(bodies(folder, 1), wrapped=False), size)


def untar(archive):
    import lexspace as lx

    def unpack_and_read():
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["tar", "-xf", archive, "-C", folder], check=True)
            return lx.Corpus.read(folder)

    return Job(unpack_and_read, size)
