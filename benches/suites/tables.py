"""Tables of posts: reading and selecting beside Polars, a saved corpus, and Parquet."""

from functools import partial

import numpy as np

from .. import inputs, texts
from ..harness import Job, compare, target

POSTS, POST_WORDS, YEAR = 1_000_000, 20, 2015


def run(args):
    path = texts.cached(args.work / "posts.csv", write_posts)
    contenders = {
        "lexspace, by a column of years": partial(selected, path, "year"),
        "lexspace, by the year of a time stamp": partial(selected, path, "created"),
        "Polars, reading only": partial(polars_frame, path),
    }
    size = path.stat().st_size
    title = f"Read and select: {POSTS:,} posts, 20 columns, {size / 1e6:.0f} MB"
    results = compare(args, title, contenders)
    *ours, peer = contenders
    for name in ours:
        target(f"{name}, of Polars' time", results[name].seconds / results[peer].seconds, at_most=4)
        target(f"{name}, memory by the file's size", results[name].peak_bytes / size, at_most=2)
    compare(args, "Open the saved posts and select a year", {"lexspace": partial(reopened, path)})
    for text in texts.each(args):
        contenders = {"plain text": partial(plain, text), "Parquet": partial(parquet, text)}
        results = compare(args, f"Parquet to a corpus, a paragraph a row: {text.name}", contenders)
        ratio = results["Parquet"].seconds / results["plain text"].seconds
        target("Parquet, of the plain time", ratio, at_most=1.5)


def write_posts(path):
    """Posts with the kinds of column that an export has: ids, names, times, counts and flags."""
    import polars as pl

    random = np.random.default_rng(0)

    def named(prefix, kinds):
        return prefix + pl.Series(random.integers(kinds, size=POSTS)).cast(str)

    seconds = np.sort(random.integers(1_262_304_000, 1_577_836_800, POSTS))
    created = pl.from_epoch(pl.Series(seconds))
    posts = inputs.runs(inputs.generated(POSTS * POST_WORDS // 10), POST_WORDS) * 10
    columns = {
        "id": 10**17 + np.arange(POSTS) * 7919,
        "created": created.dt.to_string("%Y-%m-%d %H:%M:%S"),
        "year": created.dt.year(),
        "text": [" ".join(post) for post in posts],
        **{name: named(name, kinds) for name, kinds in [("user", 200_000), ("place", 5000)]},
        **{name: named(name[0], 30) for name in ("language", "source", "topic", "country")},
        **{name: random.geometric(0.02, POSTS) for name in ("likes", "shares", "replies", "fans")},
        **{name: random.random(POSTS) < 0.1 for name in ("verified", "repost", "sensitive")},
        **{name: random.normal(0, 40, POSTS).round(4) for name in ("north", "east", "sentiment")},
    }
    pl.DataFrame(columns).write_csv(path)


def selected(path, field):
    import lexspace as lx

    return Job(lambda: lx.Corpus.read(path).select(**{field: YEAR}), len)


def polars_frame(path):
    import polars as pl

    return Job(lambda: pl.read_csv(path), lambda frame: int((frame["year"] == YEAR).sum()))


def reopened(path):
    import lexspace as lx

    saved = path.with_suffix(".lex")
    lx.Corpus.read(path).save(saved)
    return Job(lambda: lx.load(saved).select(year=YEAR))


def plain(text):
    import lexspace as lx

    path = text.raw()
    return Job(lambda: lx.Corpus.read(path, wrapped=False), tokens)


def parquet(text):
    import pyarrow as pa
    import pyarrow.parquet as pq

    import lexspace as lx

    def write(path):
        lines = [line.strip() for line in text.lines() if line.strip()]
        pq.write_table(pa.table({"id": range(len(lines)), "text": lines}), path)

    path = texts.cached(text.folder / "records.parquet", write)
    return Job(lambda: lx.Corpus.read(path), tokens)


def tokens(corpus):
    return corpus.info()["tokens"]
