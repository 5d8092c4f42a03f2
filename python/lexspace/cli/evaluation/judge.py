"""`lexspace evaluate`."""

import dataclasses
import functools
import itertools
import os
import re
import warnings
from typing import Any

import click

from ... import evaluation
from ..._base.folder import is_model_folder
from ..._base.results import Table
from ...errors import InputError
from ...evaluation.gold import LIST_TASKS
from ...evaluation.scorers import Measure, expand_measures
from ...text.corpus import Corpus
from ..models import is_saved, open_model, whole_model
from ..options import (
    GOLD_OPTIONS,
    gold_options,
    list_option,
    method_option,
    seed_option,
    take,
    where_option,
)
from ..output import emit, format_options, wants_csv
from ..writing import Writing, is_forced, output_option
from .options import measure_option, task_option

_JUDGED = ("hypernymy", "space", "embedding", "senses", "entailment_classifier")


@click.command(cls=Writing)
@click.argument("model")
@click.argument("gold", nargs=-1, required=True)
@measure_option
@click.option("--part", help="The part of a model folder to use, such as space or embedding.")
@task_option
@list_option("--fold", help="Only these folds, such as test.")
@where_option
@click.option("--by", metavar="COLUMN", help="Break results down by this column.")
@method_option
@click.option("--limit", type=click.IntRange(1), help="Analogies among this many top words.")
@click.option("--reference", metavar="TEXT", help="For terms: a model, texts or a frequency list.")
@click.option("--candidates", metavar="FILE", help="For discovery: the allowed answers.")
@click.option("--against", multiple=True, metavar="MODEL", help="Add a rival; implies --paired.")
@click.option("--paired", is_flag=True, help="Test the first result against each of the others.")
@click.option("--summary", is_flag=True, help="One table: a row a measure, a column a gold set.")
@output_option("--plot", help="Save precision-recall curves (.png, .svg, .pdf).")
@click.option("--resamples", type=click.IntRange(0), default=1000, help="Bootstrap samples.")
@seed_option
@gold_options
@list_option("--score-word-columns", metavar="A,B", help="The words' columns in a score file.")
@click.option("--score-value-column", metavar="COLUMN", help="The scores' column in a score file.")
@format_options
def evaluate(model: str, gold: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Judge MODEL, or a file of another tool's scores or answers, against GOLD files.

    Against a list of terms, MODEL may also be a folder of texts.
    """
    scoring = {name: given[f"score_{name}"] for name in ("word_columns", "value_column")}
    scoring |= {name: given[name] for name in ("separator", "encoding")}
    reading = take(given, "task", "candidates", *GOLD_OPTIONS)
    options = take(given, "fold", "where", "by", "method", "limit", "resamples", "seed")
    paths = [model, *given["against"]]
    files = set(filter(_is_text, paths))
    scores, opened = (
        functools.cache(functools.partial(_read_scores, **scoring)),
        functools.cache(_open),
    )
    if reference := given["reference"]:
        options["reference"] = (
            _open_text(reference) if os.path.isdir(reference) or is_saved(reference) else reference
        )

    def judge(path: str, rows: evaluation.Gold, measure: Measure) -> evaluation.Report:
        if path in files:
            judged = path if rows.task in LIST_TASKS else scores(path)
        else:
            judged = opened(path, rows.task, given["part"])
        name = path if len(paths) > 1 else None
        return evaluation.evaluate(judged, rows, measure, name=name, **options)

    paired = given["paired"] or bool(given["against"])
    if given["measures"] and len(files) == len(paths):
        raise click.UsageError("--measure applies to a model, not to a file of scores")
    groups = []
    with warnings.catch_warnings(action="ignore", category=evaluation.CoverageWarning):
        for rows in _read_sets(gold, **reading):
            is_measured = rows.task not in ("analogy", "terms", "taxonomy")
            measures = expand_measures(
                given["measures"] if given["measures"] and is_measured else [None]
            )
            runs = [(p, m) for p in paths for m in ([None] if p in files else measures)]
            judged = (judge(path, rows, measure) for path, measure in runs)
            # The default measure may also have been named.
            groups.append(list({report.label: report for report in judged}.values()))
    if given["plot"]:
        evaluation.plot_precision_recall(itertools.chain(*groups), given["plot"], force=is_forced())
    # A CSV holds one table, which is the tests only if they are asked for by name.
    _print(groups, given["paired"] if wants_csv() else paired, given["summary"], as_json)


def _open(path: str, task: str, part: str | None) -> Any:
    """What MODEL names, unless it is a file of another tool's output."""
    if task == "terms":
        return _open_text(path)
    if part is None and is_model_folder(path):
        return whole_model(path)
    return open_model(path, *([part] if part else _JUDGED))


def _open_text(path: str) -> Corpus:
    """A model's corpus, a saved corpus, or the texts in a folder or pattern."""
    corpus: Corpus = open_model(path, "corpus") if is_saved(path) else Corpus.read(path)
    return corpus


def _read_scores(path: str, **options: Any) -> evaluation.Gold:
    try:
        return evaluation.read_scores(path, **options)
    except InputError as error:
        message = re.sub(r"\b(word_columns|value_column)=", r"score_\g<0>", str(error))
        raise type(error)(message) from None


def _print(
    groups: list[list[evaluation.Report]], paired: bool, summary: bool, as_json: bool
) -> None:
    reports = [report for group in groups for report in group]
    results: list[Any] = [evaluation.summarize(reports)] if summary else []
    if paired:
        if all(len(group) < 2 for group in groups):
            raise click.UsageError("a paired test needs two measures, or two models (--against)")
        results += [evaluation.compare_reports(g[0], other) for g in groups for other in g[1:]]
    if wants_csv():
        if summary and paired:
            raise click.UsageError("a CSV holds one table: choose --summary or --paired")
        if paired:
            emit(evaluation.tabulate_tests(results), as_json)
        else:
            emit(results[0] if summary else evaluation.tabulate(reports), as_json)
        return
    if as_json:
        emit(results[0] if summary and not paired else results or reports, as_json)
        return
    notes = dict.fromkeys((report.gold.name, note) for report in reports for note in report.notes)
    if results and notes:
        results.append(Table(("gold", "notes"), notes))
    click.echo("\n\n".join(map(str, results or reports)))


def _is_text(path: str) -> bool:
    """A saved model starts with the length of its header, in eight bytes."""
    if not os.path.isfile(path):
        return os.path.exists(path) and not os.path.isdir(path)  # A pipe can be read only once.
    with open(path, "rb") as file:
        return file.read(8)[4:] != bytes(4)


def _read_sets(paths: tuple[str, ...], **reading: Any) -> list[evaluation.Gold]:
    """Gold sets, named by their whole paths where two files share a name."""
    sets = {path: evaluation.read_gold(path, **reading) for path in paths}
    if len({rows.name for rows in sets.values()}) == len(sets):
        return list(sets.values())
    return [dataclasses.replace(rows, name=path) for path, rows in sets.items()]
