"""The options that say which text to read and how, shared by every command that takes text."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import click

from ..text.corpus import Corpus
from ..text.metadata.matching import Between
from ..text.reading import DOCUMENTS, FORMATS, SPLITS
from .models import is_saved, open_model
from .options import Command, list_option, options, options_of, take

_option = options_of(Corpus.read)
_READING = {
    "format": click.option(
        "--format", type=click.Choice(FORMATS), help="If extensions do not say."
    ),
    "encoding": _option("--encoding", help="The files' encoding."),
    "split": _option("--split", type=click.Choice(SPLITS), help="How to tokenise."),
    "document": _option("--document", type=click.Choice(DOCUMENTS), help="What a document is."),
    "wrapped": click.option(
        "--wrapped/--no-wrapped",
        default=None,
        help="Whether text is hard-wrapped, if not to detect it.",
    ),
    "text": click.option(
        "--text", metavar="NAME", help="The column, key or element with the text."
    ),
    "fields": list_option("--fields", metavar="A,B", help="Metadata to keep, if not all."),
    "columns": list_option(
        "--columns", metavar="word,pos,lemma", help="A vertical file's columns."
    ),
    "names": click.option(
        "--names", metavar="PATTERN", help="Metadata in file names, such as '{author}_{year}.txt'."
    ),
    "metadata": click.option(
        "--metadata", metavar="TABLE", help="A CSV table with a row for each file."
    ),
    "on": _option("--on", metavar="COLUMN", help="The table's column to match by."),
    "metadata_encoding": _option("--metadata-encoding", help="The table's encoding."),
    "threads": click.option("--threads", type=int, help="Threads to use.  [default: all cores]"),
    "memory": click.option(
        "--memory", metavar="SIZE", help="A budget such as 2GB; the rest goes to disk."
    ),
    "scratch": click.option("--scratch", metavar="FOLDER", help="Where scratch files go."),
}

reading_options = options(*_READING.values())


class Text(NamedTuple):
    """The text that a command was given, not yet read."""

    sources: Sequence[str]
    how: dict[str, Any]
    conditions: Sequence[str]

    def open(self) -> Corpus:
        """The documents that meet the conditions."""
        return select(open_corpus(self.sources, self.how), self.conditions)


def corpus_options(command: Command) -> Command:
    """Add `TEXT...`, the reading options and `--select`, and pass the command the `corpus`.

    `TEXT` may also be a saved corpus or a model folder. `resources()` gives the threads, memory and
    scratch folder that were asked for.
    """

    @text_options
    @functools.wraps(command)
    def with_corpus(text: Text, **others: Any) -> Any:
        return command(corpus=text.open(), **others)

    return with_corpus


def text_options(command: Command) -> Command:
    """Like `corpus_options`, but pass the command the `text` unread."""

    @click.argument("sources", metavar="TEXT...", nargs=-1, required=True)
    @reading_options
    @click.option(
        "--select",
        "conditions",
        multiple=True,
        metavar="FIELD=VALUE",
        help="Keep matching documents: year=1990, year=1990..1999 or author=Austen,Eliot.",
    )
    @functools.wraps(command)
    def with_text(sources: Sequence[str], conditions: Sequence[str], **others: Any) -> Any:
        text = Text(sources, take_reading_options(others), conditions)
        return command(text=text, **others)

    return with_text


def take_reading_options(given: dict[str, Any]) -> dict[str, Any]:
    """Remove the reading options from a command's arguments, and return them."""
    how = take(given, *_READING)
    if how["metadata"] is None:
        del how["metadata_encoding"]
    return how


def resources() -> dict[str, Any]:
    """The running command's `threads`, `memory` and `scratch`."""
    given = click.get_current_context().params
    return {name: given.get(name) for name in ("threads", "memory", "scratch")}


def open_corpus(sources: Sequence[str], how: dict[str, Any]) -> Corpus:
    """Read text, or open and join saved corpora."""
    saved = list(map(is_saved, sources))
    if not any(saved):
        return Corpus.read(sources, **how)
    if not all(saved):
        raise click.UsageError("give either text files or saved corpora, not both")
    context = click.get_current_context()
    for name in set(_READING) - set(resources()):
        if context.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE:
            option = name.replace("_", "-")
            raise click.UsageError(f"--{option} applies to text files, not to a saved corpus")
    corpora: list[Corpus] = [open_model(source, "corpus") for source in sources]
    if len(corpora) == 1:
        return corpora[0]
    return Corpus.concat(corpora, memory=how["memory"], scratch=how["scratch"])


def select(corpus: Corpus, conditions: Sequence[str]) -> Corpus:
    """The documents that meet each `FIELD=VALUE`. A range `A..B` includes both ends."""
    for condition in conditions:
        field, equals, value = map(str.strip, condition.partition("="))
        if not equals:
            raise click.UsageError(f"write a selection as FIELD=VALUE, not {condition!r}")
        start, dots, end = value.partition("..")
        wanted: Any = Between(start or None, end or None) if dots else value
        if "," in value and value not in corpus._metadata.column(field).values:
            wanted = [item.strip() for item in value.split(",")]
        corpus = corpus.select(**{field: wanted})
    return corpus
