"""Window counts from a file of space-separated tokens, as `(matrix, words)`.

Windows stay within a line. Unless a function says otherwise, rare words are removed first.
"""

import os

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


def with_numpy(path, window, min_count, close_gaps=True):
    """Arrow splits and numbers the tokens, and NumPy counts the pairs."""
    return from_arrow(pc.split_pattern(read_lines(path), " "), window, min_count, close_gaps)


def from_lists(lines, window, min_count):
    """As `with_numpy`, from Python lists of tokens."""
    return from_arrow(pa.chunked_array([lines], pa.list_(pa.string())), window, min_count)


def from_arrow(lines, window, min_count, close_gaps=True):
    encoded = pc.dictionary_encode(pc.list_flatten(lines)).combine_chunks()
    lengths = pc.list_value_length(lines).to_numpy()
    ids, words = by_frequency(encoded.indices.to_numpy(), encoded.dictionary, min_count)
    return count_pairs(ids, lengths, len(words), window, close_gaps), words


def by_frequency(ids, spellings, min_count):
    """Ids renumbered by descending frequency and then spelling, with -1 for rare words."""
    frequency = np.bincount(ids)
    kept = np.flatnonzero(frequency >= min_count)
    table = pa.table({"id": kept, "n": frequency[kept], "word": spellings.take(kept)})
    table = table.sort_by([("n", "descending"), ("word", "ascending")])
    new_ids = np.full(len(frequency), -1, np.int32)
    new_ids[table["id"].to_numpy()] = np.arange(len(table))
    return new_ids[ids], table["word"].to_pylist()


def count_pairs(ids, lengths, size, window, close_gaps):
    """Sorts the right-hand pairs as 64-bit keys, counts the runs and adds the transpose.

    This takes about half the time of adding up one COO matrix per offset.
    """
    line = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    if close_gaps:
        kept = ids >= 0
        ids, line = ids[kept], line[kept]
    ids = ids.astype(np.int64)
    high = ids << 32
    keys = np.concatenate(
        [(high[:-d] | ids[d:])[line[:-d] == line[d:]] for d in range(1, window + 1)]
    )
    keys.sort()
    keys = keys[np.searchsorted(keys, 0) :]  # A pair with a rare word has a negative key.
    starts = np.flatnonzero(np.r_[True, keys[1:] != keys[:-1]])
    totals = np.diff(starts, append=len(keys)).astype(np.int32)
    keys = keys[starts]
    indptr = np.searchsorted(keys, np.arange(size + 1) << 32).astype(np.int32)
    right = sparse.csr_array((totals, keys.astype(np.int32), indptr), shape=(size, size))
    return right + right.T


def with_duckdb(path, window, min_count):
    """Counts one triangle, which stays in the database until `fetch_duckdb` completes it."""
    import duckdb

    pairs = " union all ".join(
        f"select id a, lead(id, {d}) over () b from ids qualify lead(line, {d}) over () = line"
        for d in range(1, window + 1)
    )
    database = duckdb.connect()
    database.execute("set enable_progress_bar = false")
    database.execute(
        """create table tokens as
        select line::int line, unnest(string_split(text, ' ')) word
        from read_csv(?, columns = {'text': 'varchar'}, header = false, auto_detect = false,
                      delim = '\t', quote = '', escape = '') with ordinality lines(text, line)""",
        [str(path)],
    )
    database.execute(
        f"""create table words as
        select word, (row_number() over (order by count(*) desc, word) - 1)::int id
        from tokens group by word having count(*) >= {min_count};
        create table ids as
        select line, id from tokens join words using (word) order by tokens.rowid;
        drop table tokens;
        create table cells as
        select least(a, b) a, greatest(a, b) b, count(*)::int n from ({pairs}) group by all"""
    )
    return database


def fetch_duckdb(database):
    words = database.sql("select word from words order by id").fetchnumpy()["word"].tolist()
    cells = database.table("cells").fetchnumpy()
    half = sparse.csr_array((cells["n"], (cells["a"], cells["b"])), shape=(len(words),) * 2)
    return half + half.T, words


def with_vectorizers(lines, window, min_count):
    """Counts the right-hand side and adds the transpose. Words are in alphabetical order."""
    from vectorizers import TokenCooccurrenceVectorizer

    counter = TokenCooccurrenceVectorizer(
        min_occurrences=min_count,
        window_radii=window,
        window_orientations="after",
        normalize_windows=False,
        validate_data=False,
        n_threads=os.cpu_count(),
    )
    right = counter.fit_transform([line.split() for line in lines])
    ids = counter.token_label_dictionary_
    return right + right.T, sorted(ids, key=ids.get)
