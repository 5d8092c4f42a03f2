"""Parquet files, and the tables of pandas, Polars and pyarrow."""

from datetime import UTC, date, datetime

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import lexspace as lx
from lexspace.text import parquet

POSTS = {
    "text": ["Dogs bark", None, "Cafés close"],
    "year": [1990, None, 2**60 + 1],
    "score": [0.5, None, -2.25],
    "day": [date(2020, 5, 1), None, date(1850, 1, 2)],
    "seen": [True, None, False],
    "sent": [datetime(2020, 5, 1, 9, 30, 0, 250, UTC), None, datetime(2021, 1, 1, tzinfo=UTC)],
    "who": ["Ann", None, "Zoë"],
}
FIELDS = {name: values for name, values in POSTS.items() if name != "text"}


def texts(corpus):
    return [corpus.text(document) for document in range(len(corpus))]


@pytest.mark.parametrize("make", [pa.table, pa.record_batch, pl.DataFrame])
def test_a_frame_gives_its_text_and_typed_fields(make):
    corpus = lx.Corpus.from_texts(make(POSTS))
    assert (texts(corpus), corpus.metadata) == (["Dogs bark", "", "Cafés close"], FIELDS)
    assert lx.Corpus.from_texts(["a", "b", "c"], metadata=make(FIELDS)).metadata == FIELDS


@pytest.mark.parametrize("make", [pa.table, pl.DataFrame, pd.DataFrame])
def test_columns_of_lists(make):
    frame = make({"text": ["a", "b"], "tags": [["x", "y"], None]})
    assert lx.Corpus.from_texts(frame).metadata == {"tags": ["['x', 'y']", None]}
    assert texts(lx.Corpus.from_tokens(frame["tags"])) == ["x y", ""]
    assert texts(lx.Corpus.from_ids(make({"ids": [[1, 0], [1]]})["ids"], ["a", "b"])) == [
        "b a",
        "b",
    ]


@pytest.mark.parametrize("column", [pa.array([1990, None]), [pa.scalar(1990), pa.scalar(None)]])
def test_arrow_s_values_are_numbers_and_gaps(column):
    assert lx.Corpus.from_texts(["a", "b"], metadata={"n": column}).metadata == {"n": [1990, None]}


@pytest.mark.parametrize("kind", [lx.Counts, lx.Space, lx.Embedding])
@pytest.mark.parametrize("last", [3, 2.5])
def test_nullable_numbers_make_a_matrix(kind, last):
    frame = pd.DataFrame({"x": [1, 0], "y": [2, last]}, index=["dog", "cat"])
    made = kind.from_matrix(frame.convert_dtypes())
    cells = made.vectors if kind is lx.Embedding else made.to_scipy().toarray()
    np.testing.assert_array_equal(cells, frame)
    with pytest.raises(lx.InputError, match="NaN"):
        kind.from_matrix(frame.convert_dtypes().mask(frame == 0))


@pytest.mark.parametrize(
    "write",
    [
        lambda path: pq.write_table(pa.table(POSTS), path, row_group_size=2),
        pl.DataFrame(POSTS).write_parquet,
    ],
)
def test_parquet_is_read_as_its_frame(tmp_path, write):
    write(tmp_path / "posts.parquet")
    corpus = lx.Corpus.read(tmp_path)
    assert texts(corpus) == texts(lx.Corpus.from_texts(pa.table(POSTS)))
    assert corpus.metadata == {"file": [str(tmp_path / "posts.parquet")] * 3, **FIELDS}


def test_parquet_takes_the_options_of_other_tables(tmp_path):
    for year in (2020, 2021):
        users = [{"name": "Ann", "age": 30}, None]
        table = {
            "post": pa.array(["a b", "c"]).dictionary_encode(),
            "user": users,
            "tags": [["x"], []],
            "image": [b"\xff", b""],
        }
        pq.write_table(pa.table(table), tmp_path / f"{year}.parquet")
    corpus = lx.Corpus.read(tmp_path, text="Post", names="{year}")
    assert list(corpus.metadata) == ["file", "user.name", "user.age", "tags", "year"]
    assert corpus.select(year=2021).metadata["tags"] == ['["x"]', "[]"]
    corpus = lx.Corpus.read(tmp_path, text="post", fields=["user.age"])
    assert (texts(corpus), corpus.metadata["user.age"]) == (["a b", "c"] * 2, [30, None] * 2)
    assert texts(lx.Corpus.read(tmp_path, text="post", document="file")) == ["a b\nc"] * 2


def test_parquet_leaves_out_only_what_is_binary(tmp_path):
    table = {"text": ["a"], "votes": [[{"binary_label": 1}]], "pictures": [[{"bytes": b"x"}]]}
    pq.write_table(pa.table(table), tmp_path / "a.parquet")
    assert set(lx.Corpus.read(tmp_path / "a.parquet").metadata) == {"file", "votes"}


def test_parquet_batches_stay_small_when_texts_repeat(tmp_path):
    pq.write_table(pa.table({"text": ["a", *["dog " * 25_000] * 300]}), tmp_path / "a.parquet")
    sizes = [
        len(text[1]) for _, _, text, _ in parquet._batches(str(tmp_path / "a.parquet"), None, None)
    ]
    assert sum(sizes) == 30_000_001
    assert max(sizes) <= 2**23


def test_parquet_that_cannot_be_read_is_named(tmp_path):
    path = tmp_path / "posts.parquet"
    pq.write_table(pa.table({"n": [1], "post": ["a"]}), path)
    for options, message in [({}, 'no "text" among'), ({"text": "n"}, "int64, not text")]:
        with pytest.raises(lx.InputError, match=rf"posts\.parquet.*{message}"):
            lx.Corpus.read(path, **options)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(lx.InputError, match=r"posts\.parquet is damaged"):
        lx.Corpus.read(path)
    (tmp_path / "README.md").write_text("posts")
    with pytest.raises(lx.InputError, match=r"README\.md is not a Parquet"):
        lx.Corpus.read(tmp_path)
