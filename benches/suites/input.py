"""The cost of each way in: treebanks, stop lists and stems, token lists, records, concordances."""

import csv
import json
from functools import partial

from .. import jobs, summaries, texts
from ..harness import Job, compare, target
from ..texts import MIN_COUNT, WINDOW

CONCORDANCE_LINES = 100


def run(args):
    treebanks(args)
    for text in texts.each(args):
        for part in (terms, token_lists, records):
            part(args, text)
    concordance(args, texts.joined(args))


def treebanks(args):
    paths = sorted(args.data.glob("parsed/*.conllu*")) if args.data else []
    if not paths:
        print("\nCoNLL-U is left out: it needs `--data` with treebanks in parsed/.")
        return
    treebank = texts.Text(tuple(path.resolve() for path in paths), args.work)
    contenders = {
        "lexspace": partial(arc_counts, treebank.raw()),
        "conllu": partial(conllu_counts, treebank.raw()),
    }
    results = compare(args, f"CoNLL-U to arc counts: {treebank.name}", contenders)
    target("against conllu", results["conllu"].seconds / results["lexspace"].seconds, at_least=30)


def terms(args, text):
    choices = {
        "lexspace, plain": {},
        "lexspace, stop list": {"stop_words": "english"},
        "lexspace, stems": {"stem": "english"},
        "lexspace, both": {"stop_words": "english", "stem": "english"},
    }
    contenders = {name: partial(term_counts, text.raw(), choices[name]) for name in choices}
    against_first(args, f"Stop lists and stems, raw text to counts: {text.name}", contenders, 1.2)


def token_lists(args, text):
    contenders = {"lexspace": partial(list_counts, text), "NumPy": partial(numpy_counts, text)}
    results = compare(args, f"Lists of tokens to counts: {text.name}", contenders)
    target("against NumPy", results["NumPy"].seconds / results["lexspace"].seconds, at_least=3)


def records(args, text):
    forms = {"plain text": "txt", "JSON Lines": "jsonl", "CSV": "csv"}
    contenders = {f"lexspace, {form}": partial(record_counts, text, forms[form]) for form in forms}
    against_first(args, f"Records to counts, a paragraph each: {text.name}", contenders, 1.5)


def concordance(args, text):
    queries = {
        "lexspace, the commonest word": (0, None),
        "lexspace, a word of middling frequency": (5_000, None),
        "lexspace, the rarest word": (-1, None),
        "lexspace, a word near another": (500, 1_000),
    }
    contenders = {name: partial(concordance_lines, text, *queries[name]) for name in queries}
    compare(args, f"A concordance of up to {CONCORDANCE_LINES} lines: {text.name}", contenders)


def against_first(args, title, contenders, at_most):
    results = compare(args, title, contenders)
    first, *others = contenders
    for name in others:
        ratio = results[name].seconds / results[first].seconds
        target(f"{name}, of the plain time", ratio, at_most=at_most)


def arc_counts(path):
    import lexspace as lx

    def count():
        as_written = lx.Terms(lowercase=False, normalize=False, punctuation=True)
        corpus = lx.Corpus.read(path, format="conllu")
        return corpus.count(lx.Dependencies("arcs"), terms=as_written, min_count=1)

    return Job(count, summaries.of_model)


def conllu_counts(path):
    from ..peers import treebank

    return Job(lambda: treebank.arc_counts(path), summaries.of_cells)


def term_counts(path, options):
    import lexspace as lx

    return Job(lambda: jobs.count(lx.Corpus.read(path), False, terms=lx.Terms(**options)))


def read_lists(text):
    with texts.open_text(text.tokenised()) as file:
        return [line.split() for line in file]


def list_counts(text):
    import lexspace as lx

    lines = read_lists(text)
    return Job(lambda: jobs.count(lx.Corpus.from_tokens(lines)), summaries.of_model)


def numpy_counts(text):
    from ..peers.counting import from_lists

    lines = read_lists(text)
    return Job(
        lambda: from_lists(lines, WINDOW, MIN_COUNT), lambda result: summaries.of_counts(*result)
    )


def write_records(text, path):
    """The text's paragraphs, each with its number, in the format that the path's ending names."""
    rows = ({"id": i, "text": line} for i, line in enumerate(text.lines()) if line.strip())
    with open(path, "w", encoding="utf-8", newline="") as file:
        if path.suffix == ".csv":
            writer = csv.DictWriter(file, ["id", "text"])
            writer.writeheader()
            writer.writerows(rows)
        else:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def record_counts(text, ending):
    import lexspace as lx

    path, options = text.raw(), {}
    if ending != "txt":
        path = texts.cached(text.folder / f"records.{ending}", partial(write_records, text))
        options = {"text": "text"}
    return Job(lambda: jobs.count(lx.Corpus.read(path, **options)), summaries.of_model)


def concordance_lines(text, rank, near_rank):
    import lexspace as lx

    corpus = lx.Corpus.read(text.raw())
    words = corpus.vocabulary(min_count=MIN_COUNT).words
    word = words[min(rank, len(words) - 1)]
    near = None if near_rank is None else words[min(near_rank, len(words) - 1)]
    return Job(lambda: corpus.concordance(word, near=near, limit=CONCORDANCE_LINES))
