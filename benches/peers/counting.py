"""Window counts from a file of space-separated tokens. Each returns `(matrix, words)`.

Rare words are removed before windows are taken, and windows stay within a line.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv
from scipy import sparse


def read_lines(path):
    return csv.read_csv(
        path,
        csv.ReadOptions(column_names=["line"], block_size=1 << 22),
        csv.ParseOptions(delimiter="\t", quote_char=False),
        csv.ConvertOptions(column_types={"line": pa.string()}, check_utf8=False),
    )["line"]


def with_numpy(path, window, min_count):
    """Arrow splits and numbers the tokens, and NumPy counts the pairs."""
    return from_arrow(pc.split_pattern(read_lines(path), " "), window, min_count)


def from_arrow(lines, window, min_count):
    encoded = pc.dictionary_encode(pc.list_flatten(lines)).combine_chunks()
    lengths = pc.list_value_length(lines).to_numpy()
    ids, words = by_frequency(encoded.indices.to_numpy(), encoded.dictionary, min_count)
    return count_pairs(ids, lengths, len(words), window), words


def by_frequency(ids, spellings, min_count):
    """Ids renumbered by descending frequency and then spelling, with -1 for rare words."""
    frequency = np.bincount(ids)
    kept = np.flatnonzero(frequency >= min_count)
    table = pa.table({"id": kept, "n": frequency[kept], "word": spellings.take(kept)})
    table = table.sort_by([("n", "descending"), ("word", "ascending")])
    new_ids = np.full(len(frequency), -1, np.int32)
    new_ids[table["id"].to_numpy()] = np.arange(len(table))
    return new_ids[ids], table["word"].to_pylist()


def count_pairs(ids, lengths, size, window):
    """Sorts the right-hand pairs as 64-bit keys, counts the runs and adds the transpose."""
    kept = ids >= 0
    line = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[kept]
    ids = ids[kept].astype(np.int64)
    high = ids << 32
    keys = np.concatenate(
        [(high[:-d] | ids[d:])[line[:-d] == line[d:]] for d in range(1, window + 1)]
    )
    keys.sort()
    starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]])
    totals = np.diff(starts, append=len(keys)).astype(np.int32)
    keys = keys[starts]
    indptr = np.searchsorted(keys, np.arange(size + 1) << 32).astype(np.int32)
    right = sparse.csr_array((totals, keys.astype(np.int32), indptr), shape=(size, size))
    return right + right.T
