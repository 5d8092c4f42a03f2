"""Every stage on unusual shapes of text, each at a usual size and at ten times that."""

import tempfile
import time
from pathlib import Path

import numpy as np

from .. import zipf
from ..harness import in_process, print_table, wanted

TOKENS = 1_000_000
CYRILLIC = str.maketrans("abdefgiklmnoprstuvz", "абдефгиклмнопрстувз")
COMMON_CHINESE = "我们 中国 学生 城市 的 是 在 和 历史 国家 时间 研究 音乐 电影 一个 可以 大学 人"
STAGES = ["read", "count", "PPMI", "1,000 pairs", "neighbors", "concordance", "save", "load"]


def run(args):
    rows = []
    for shape in SHAPES:
        sizes = [1000, TOKENS, 10 * TOKENS] if shape == "prose" else [TOKENS, 10 * TOKENS]
        for tokens in sizes if wanted(args, shape) else []:
            times = in_process(time_stages, shape, tokens, args.work)
            rows.append([shape, f"{tokens:,}", *(f"{1000 * it:,.1f}" for it in times)])
    print_table(
        "Milliseconds for each stage, the best of two runs", ["shape", "tokens", *STAGES], rows
    )


def words(tokens):
    ranks = np.minimum(
        zipf.OFFSET * np.random.default_rng(0).pareto(zipf.EXPONENT - 1, tokens), 2**40
    )
    distinct, ids = np.unique(ranks.astype(np.int64), return_inverse=True)
    return np.array([zipf.spell(rank) for rank in distinct.tolist()], dtype=object)[ids].tolist()


def lines(tokens, length=30):
    return [" ".join(tokens[at : at + length]) + "." for at in range(0, len(tokens), length)]


def chinese(tokens):
    common = COMMON_CHINESE.split()
    return [
        line.replace(" ", "")
        for line in lines(np.random.default_rng(0).choice(common, tokens).tolist())
    ]


def many_files(tokens):
    text = lines(words(tokens))
    return ["\n".join(text[at : at + 33]) for at in range(0, len(text), 33)]


# Each shape's files, reading options and window size.
SHAPES = {
    "prose": lambda n: (["\n".join(lines(words(n)))], {}, 5),
    "one line": lambda n: ([" ".join(words(n))], {}, 5),
    "tiny documents": lambda n: (["\n".join(lines(words(n), 10))], {"document": "line"}, 5),
    "a file for every 1,000 tokens": lambda n: (many_files(n), {}, 5),
    "Russian letters": lambda n: (["\n".join(lines(words(n))).translate(CYRILLIC)], {}, 5),
    "Chinese": lambda n: (["\n".join(chinese(n))], {}, 5),
    "window 50": lambda n: (["\n".join(lines(words(n), 200))], {}, 50),
    "every token distinct": lambda n: (["\n".join(lines([f"w{i:x}" for i in range(n)]))], {}, 5),
}


def time_stages(shape, tokens, work):
    import lexspace as lx

    files, options, size = SHAPES[shape](tokens)
    min_count = 1 if tokens <= 1000 or shape == "every token distinct" else 5
    with tempfile.TemporaryDirectory(dir=work) as folder:
        for number, text in enumerate(files):
            Path(folder, f"{number}.txt").write_text(text, encoding="utf-8")
        times = []

        def timed(work, *arguments, **keywords):
            start = time.perf_counter()
            result = work(*arguments, **keywords)
            times.append(time.perf_counter() - start)
            return result

        def all_stages():
            corpus = timed(lx.Corpus.read, f"{folder}/*.txt", **options)
            counts = timed(corpus.count, lx.Window(size), min_count=min_count)
            space = timed(counts.weight, "ppmi")
            some = space.vocabulary.names(np.random.default_rng(0).integers(len(space), size=2000))
            timed(space.score_pairs, list(zip(some[::2], some[1::2], strict=True)), "balapinc")
            timed(space.neighbors, some[0])
            timed(corpus.concordance, some[0])
            timed(space.save, Path(folder, "space.lex"))
            timed(lx.load, Path(folder, "space.lex"))

        all_stages()
        all_stages()
    return np.reshape(times, (2, -1)).min(axis=0)
