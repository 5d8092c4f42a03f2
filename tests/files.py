"""Small files in each format, and what a corpus holds."""

import io
import tarfile
import zipfile

import lexspace as lx

WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def read(folder, name, content, **options):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return lx.Corpus.read(path, **options)


def lines(corpus):
    """The lines of each document that have text."""
    return [list(filter(None, corpus.text(at).split("\n"))) for at in range(len(corpus))]


def fields(corpus):
    return {name: list(values) for name, values in corpus.metadata.items() if name != "file"}


def tei(body, header=""):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0">\n'
        f"<teiHeader>{header}</teiHeader>\n<text><front><p>Preface</p></front>\n"
        f"<body>{body}</body><back><p>Index</p></back></text></TEI>\n"
    )


def docx(body, **parts):
    main = f"<w:document {WORD}><w:body>{body}</w:body></w:document>"
    return zipped({"word/document.xml": main, **parts})


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def tarred(members, compression=""):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for name, content in members.items() if isinstance(members, dict) else members:
            data = content if isinstance(content, bytes) else content.encode()
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()
