"""The corpora to run on, in each form that a job needs. Forms are made once and kept on disk."""

import bz2
import gzip
import hashlib
import lzma
import os
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from . import zipf
from .harness import in_process

GENERATED_TOKENS = 3_000_000
WINDOW, MIN_COUNT = 5, 5
OPENERS = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def each(args):
    """A `Text` for each `--corpus`, or one of generated text."""
    generated = args.work / f"zipf-{GENERATED_TOKENS}.txt"
    paths = args.corpus or [cached(generated, lambda path: zipf.write(path, GENERATED_TOKENS))]
    return [Text((path.resolve(),), args.work) for path in paths]


def joined(args):
    """All the corpora as one `Text`."""
    return Text(tuple(source for text in each(args) for source in text.sources), args.work)


def cached(path, write):
    """`path`, after `write(another_path)` has made it if it is missing."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{os.getpid()}-{path.name}")
        write(unfinished)
        unfinished.replace(path)
    return path


def open_text(path):
    """A UTF-8 file, compressed or not, whose lines end at line feeds."""
    return OPENERS.get(path.suffix, open)(path, "rt", encoding="utf-8", newline="\n")


def write_lines(path, lines):
    with open(path, "w", encoding="utf-8", newline="\n") as file:
        file.writelines(line + "\n" for line in lines)


@dataclass(frozen=True)
class Text:
    """One corpus. It pickles, so contenders can take it as an argument."""

    sources: tuple[Path, ...]
    work: Path

    @property
    def name(self):
        return " + ".join(path.name.split(".")[0] for path in self.sources)

    @property
    def folder(self):
        """Where this corpus's forms are kept. It changes when a source does."""
        stamps = [(str(path), path.stat().st_size, path.stat().st_mtime) for path in self.sources]
        return self.work / hashlib.sha256(repr(stamps).encode()).hexdigest()[:12]

    def lines(self):
        """The lines as written, without their ends."""
        for path in self.sources:
            with open_text(path) as file:
                yield from (line.rstrip("\r\n") for line in file)

    def raw(self):
        """The path of the text as one uncompressed file."""
        if len(self.sources) == 1 and self.sources[0].suffix not in OPENERS:
            return self.sources[0]
        return cached(self.folder / "raw.txt", lambda path: write_lines(path, self.lines()))

    def tokenised(self):
        r"""The path of the text lower-cased, as `\w+` runs joined by spaces, with no empty line."""
        lines = (" ".join(re.findall(r"\w+", line.lower())) for line in self.lines())
        return cached(
            self.folder / "tokens.txt", lambda path: write_lines(path, filter(None, lines))
        )

    def counts(self):
        """`(csr_array, words)` for the tokenised text with gaps closed, counted by NumPy."""
        from scipy import sparse

        # Counted elsewhere, so that its memory is not charged to the contender that asks first.
        path = cached(self.folder / "counts.npz", partial(in_process, self._write_counts))
        with np.load(path) as saved:
            words = saved["words"].tobytes().decode().split(" ")
            arrays = saved["data"], saved["indices"], saved["indptr"]
        return sparse.csr_array(arrays, shape=(len(words), len(words))), words

    def ppmi(self):
        """`(csr_array, words)`: the float32 PPMI of `counts()`, weighted by NumPy."""
        from .peers import weighting

        counts, words = self.counts()
        return weighting.ppmi(counts), words

    def _write_counts(self, path):
        from .peers import counting

        matrix, words = counting.with_numpy(self.tokenised(), WINDOW, MIN_COUNT)
        spelled = np.frombuffer(" ".join(words).encode(), np.uint8)
        np.savez(
            path, data=matrix.data, indices=matrix.indices, indptr=matrix.indptr, words=spelled
        )
