"""`lexspace senses`."""

import shlex
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ...errors import FileError, MissingFileError
from ...models.senses import Senses
from ...text.corpus import Corpus
from ..models import (
    file_argument,
    model_argument,
    note_case,
    open_model,
    part,
    whole_model,
    with_corpus,
)
from ..options import options_of, seed_option
from ..output import emit, format_options, json_option
from ..reading import corpus_options, resources
from ..writing import Writing, is_forced, output_option, save

# With more words than this, senses are listed in a table and not described.
_DESCRIBED_WORDS = 5

_option = options_of(Senses.induce)


@click.group()
def senses() -> None:
    """Find words' senses, and label text with them."""


@senses.command(cls=Writing)
@model_argument
@click.argument("words", nargs=-1)
@click.option("--top", type=click.IntRange(0), default=0, help="Add the N commonest words.")
@click.option("--corpus", metavar="FILE", help="A saved corpus, if MODEL is not a model folder.")
@click.option("--senses", type=int, help="Senses for each word.  [default: from the data]")
@_option("--max-senses", help="The most that the data may decide on.")
@_option("--merge-above", help="Raise it for finer senses.")
@_option("--min-share", help="The smallest share of a sense.")
@_option("--window", help="Words of context on each side.")
@_option("--sample", help="Occurrences to cluster for each word.")
@seed_option
@click.option("--threads", type=int, help="Threads to use.  [default: all cores]")
@output_option(holds="senses", help="Save the senses, with the embedding.")
@json_option
def induce(
    model: Path,
    words: tuple[str, ...],
    top: int,
    corpus: str | None,
    output: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Find the senses of WORDS, by clustering their occurrences in MODEL's text."""
    opened = with_corpus(whole_model(model), corpus)
    if corpus is None and not model.is_dir():
        raise click.UsageError("name the saved corpus with --corpus, or give a model folder")
    # Vectors from elsewhere may lack some of the text's words.
    known = (word for word in opened.words if word in opened._sense_vectors)
    chosen = [*words, *islice(known, top)]
    if output and output.exists() and output.stat().st_size and not is_forced():
        _keep_senses(output, chosen)
    found = opened.senses(chosen, **options)
    if output:
        save(found, output)
    _describe(found, found.words, as_json)


@senses.command()
@file_argument
@click.argument("words", nargs=-1)
@json_option
def show(file: Path, words: tuple[str, ...], as_json: bool) -> None:
    """Describe the senses of WORDS, or of all words whose senses are saved."""
    found = _open(file, *words)
    _describe(found, list(words) or found.words, as_json)
    note_case(file, *words)


@senses.command()
@file_argument
@click.argument("word")
@click.argument("sentence")
@format_options
def pick(file: Path, word: str, sentence: str, as_json: bool) -> None:
    """How likely each sense of WORD is in SENTENCE."""
    emit(_open(file, word).probabilities(word, sentence), as_json)


@senses.command()
@file_argument
@corpus_options
@click.option("--word", help="Only this word.")
@click.option("--sense", type=int, help="Only this sense of the word.")
@click.option("--width", type=int, default=8, help="Words to show on each side.")
@click.option("--limit", type=int, default=20, help="Lines to show.")
@format_options
def concordance(file: Path, corpus: Corpus, as_json: bool, **options: Any) -> None:
    """Show occurrences in TEXT, each with its sense."""
    found = _open(file, *filter(None, [options["word"]]))
    emit(found.concordance(corpus, **options), as_json)


@senses.command(cls=Writing)
@file_argument
@corpus_options
@click.option("--plurals/--no-plurals", default=None, help="Label plurals.  [default: in English]")
@output_option(
    required=True, holds="corpus", help="The corpus file to write, such as senses.corpus.lex."
)
@json_option
def relabel(file: Path, corpus: Corpus, plurals: bool | None, output: Path, as_json: bool) -> None:
    """Save TEXT as a corpus in which each word is written as its sense, such as bank#1."""
    labelled = _open(file).relabel(corpus, plurals=plurals, **resources())
    save(labelled, output)
    emit(labelled.info(), as_json)


def _open(path: Path, *words: str) -> Senses:
    """The saved senses. In a model folder that has none, those of `words` are found now."""
    if path.is_dir() and not part(path, "senses").exists():
        if words:
            return whole_model(path).senses(words)
        command = shlex.join(
            ["senses", "induce", str(path), "WORD", "-o", str(part(path, "senses"))]
        )
        raise MissingFileError(f"{path} has no senses yet: find them with `lexspace {command}`")
    found: Senses = open_model(path, "senses")
    return found


def _keep_senses(path: Path, words: list[str]) -> None:
    """Refuse to replace the senses of other words."""
    old = _open(path)
    wanted = set(old.vocabulary.find(words).tolist())
    if lost := [word for place, word in enumerate(old.words) if place not in wanted]:
        shown = ", ".join(lost[:_DESCRIBED_WORDS]) + ", ..." * (len(lost) > _DESCRIBED_WORDS)
        raise FileError(
            f"{path} holds the senses of {len(lost):,} other word(s) ({shown}): "
            "name them too, choose another file, or pass --force to discard them"
        )


def _describe(found: Senses, words: list[str], as_json: bool) -> None:
    if as_json:
        emit({word: found[word] for word in words}, as_json)
    elif len(words) > _DESCRIBED_WORDS:
        emit(found.table(words), as_json)
    else:
        click.echo("\n\n".join(str(found[word]) for word in words))
