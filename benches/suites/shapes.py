"""The main operations on unusual shapes of text, each at a usual size and at ten times that.

With `--data`, the commoner Russian and Chinese words are those of its `text/ru_*` and `text/zh_*`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import lexspace as lx

from .. import steps, zipf
from ..harness import in_process, print_table, wanted
from ..inputs import Questions, documents, generated, lines, records, runs, write_table
from ..texts import cached

CYRILLIC = str.maketrans("abdefgiklmnoprstuvz", "абдефгиклмнопрстувз")
COMMON = {
    "ru": "и в не на что с как по",
    "zh": "的 是 在 和 我们 中国 学生 城市 历史 国家 时间 研究 音乐 电影 一个 可以 大学 人",
}
# The 3,755 common characters of GB 2312.
HANZI = bytes(byte for at in range(3755) for byte in (0xB0 + at // 94, 0xA1 + at % 94)).decode(
    "gb2312"
)

PREPARATION = """
word = space.words[min(15, len(space) - 1)]
pairs = draw(space.vocabulary.names(numpy.arange(min(len(space), 100_000))), 1000, 2)
space_file = written(space.save)
late = corpus.select(range(len(corpus) // 2, len(corpus)))
"""
TABLES = {
    "The main stages": {
        "read": "corpus = lx.Corpus.read(files, document=document)",
        "count": "counts = corpus.count(lx.Window(window), min_count=least)",
        "PPMI": "space = counts.weight('ppmi')",
        "1,000 pairs": "space.score_pairs(pairs, 'balapinc')",
        "neighbors": "space.neighbors(word)",
        "concordance": "corpus.concordance(word)",
        "save": "space.save(out)",
        "load": "lx.load(space_file)",
        "`lexspace build`": "$ build {files} --document {document} --window {window} "
        "--min-count {least} -o {out}",
        "`lexspace neighbors`": "$ neighbors {space_file} {word}",
    },
    "The heavier operations": {
        "SVD, 50": "space.svd(50)",
        "`Hypernymy.fit`": "hypernymy = lx.Hypernymy.fit(corpus, min_count=least)",
        "`select`": "early = corpus.select(range(max(len(corpus) // 2, 1)))",
        "`group_by`": "corpus.group_by(field)",
        "`compare`": "lx.compare(early, late, context=lx.Window(window))",
        "`bootstrap`, 20": "lx.bootstrap(corpus, lx.Window(window), min_count=least, replicates=20)"
        ".score_pairs(pairs[:10], 'cosine')",
        "`Documents`": "corpus.count(lx.Documents(), min_count=least)",
        "`Baskets`": "corpus.count(lx.Baskets(), min_count=least, max_contexts=100)",
    },
    "Phrases, copies and models": {
        "`phrases`": "corpus.phrases()",
        "`key_terms`": "corpus.key_terms()",
        "`collocates`": "corpus.collocates(word)",
        "`profile`": "corpus.profile([word], by=field)",
        "`deduplicate`": "corpus.deduplicate()",
        "`Thesaurus.fit`": "thesaurus = lx.Thesaurus.fit(corpus, min_count=least)",
        "its `neighbors`": "thesaurus.neighbors(word)",
        "`taxonomy`": "hypernymy.taxonomy(space.vocabulary.names(range(min(len(space), 300))))",
        "`embed`": "lx.embed(corpus, min_count=5 if size > 1000 else 1)",
    },
}
TIMED = steps.parse("\n".join(code for table in TABLES.values() for code in table.values()))
SCRIPT = steps.parse(PREPARATION) + TIMED


def write_blocks(folder, lines):
    (folder / "text.txt").write_text("\n\n".join(documents(lines)), encoding="utf-8")


def prose(folder, tokens, length=30):
    write_blocks(folder, lines(generated(tokens), length))


def one_line(folder, tokens):
    write_blocks(folder, [" ".join(generated(tokens))])


def tiny_records(folder, tokens):
    write_table(folder / "text.csv", records(lines(generated(tokens), 10)))


def many_files(folder, tokens):
    for number, run in enumerate(runs(lines(generated(tokens), 25), 40)):
        (folder / f"{number}.txt").write_text("\n".join(run), encoding="utf-8")


def russian(folder, tokens, data):
    words = generated(tokens, common("ru", data), lambda it: zipf.spell(it).translate(CYRILLIC))
    write_blocks(folder, lines(words))


def chinese(folder, tokens, data):
    def spell(rank):
        return "".join(HANZI[rank // len(HANZI) ** place % len(HANZI)] for place in range(2))

    clauses = ["".join(run) for run in runs(generated(tokens, common("zh", data), spell), 6)]
    write_blocks(folder, ["，".join(run) + "。" for run in runs(clauses, 5)])


def distinct(folder, tokens):
    write_blocks(folder, lines([f"w{number:x}" for number in range(tokens)]))


def samples(language, data):
    return sorted(data.glob(f"text/{language}_*")) if data else []


def common(language, data):
    """A language's words, the commonest first."""
    paths = samples(language, data)
    found = [word for path in paths for word in lx.Corpus.read(path).vocabulary().words]
    return list(dict.fromkeys(found)) or COMMON[language].split()


@dataclass(frozen=True)
class Shape:
    """`write(folder, tokens)` makes the files, and the rest are options for the script."""

    write: Callable
    document: str = "block"
    field: str = "file"
    window: int = 5
    least: int | None = None
    language: str = ""


SHAPES = {
    "prose": Shape(prose),
    "one line": Shape(one_line),
    "tiny documents": Shape(partial(prose, length=10), document="line"),
    "tiny CSV records": Shape(tiny_records, document="record", field="by"),
    "a file for every 1,000 tokens": Shape(many_files, document="file"),
    "Russian": Shape(russian, language="ru"),
    "Chinese": Shape(chinese, language="zh"),
    "window 50": Shape(partial(prose, length=200), window=50),
    "every token distinct": Shape(distinct, least=1),
}


class Inputs(Questions):
    """A shape's files at one size, and its options."""

    def __init__(self, args, name, size):
        super().__init__(size, args.work / "shapes")
        shape = SHAPES[name]
        self.document, self.field, self.window = shape.document, shape.field, shape.window
        self.least = shape.least or self.least

        def write(folder):
            folder.mkdir()
            shape.write(folder, size, *([args.data] if shape.language else []))

        real = "-real" if shape.language and samples(shape.language, args.data) else ""
        self.files = cached(self.folder / f"{name.replace(' ', '-')}{real}-{size}", write)


def run(args):
    times = {name: in_process(measure, args, name) for name in SHAPES if wanted(args, name)}
    for title, table in TABLES.items():
        columns = steps.parse("\n".join(table.values()))
        rows = [
            [name, f"{size:,}", *(steps.cell(found[step][size]) for step in columns)]
            for name, found in times.items()
            for size in sizes(name)
        ]
        print_table(f"{title}, in milliseconds", ["shape", "tokens", *table], rows)
    for name, found in times.items():
        for message in steps.refusals(found):
            print(f"- Refused for {name}: {message}")


def sizes(name):
    return list(steps.RUNS) if name == "prose" else [steps.USUAL, steps.LARGE]


def measure(args, name):
    return steps.measure(TIMED, SCRIPT, partial(Inputs, args, name), sizes(name))
