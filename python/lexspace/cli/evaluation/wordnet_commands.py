"""`lexspace wordnet`."""

import itertools
from pathlib import Path
from typing import Any

import click

from ..._base.outputs import write_output
from ..._base.results import Table
from ...errors import UnknownWordError
from ...wordnet import RELATIONS, WordNet
from ...wordnet.database import PARTS
from ..models import open_model, whole_model
from ..options import list_option, seed_option
from ..output import emit, format_options, json_option
from ..writing import Writing, is_forced, output_option

_folder_option = click.option(
    "--wordnet", "folder", metavar="FOLDER", help="Default: where Debian or NLTK installs it."
)
_pos_option = click.option(
    "--pos", type=click.Choice(list(PARTS)), help="Only this part of speech."
)
_steps_option = click.option(
    "--steps", type=click.IntRange(1), default=3, help="Along the hierarchy."
)


@click.group()
def wordnet() -> None:
    """Look up WordNet, draw gold sets from it, and profile a model's neighbours."""


@wordnet.command()
@click.argument("word")
@click.option("--relation", type=click.Choice(RELATIONS), metavar="NAME", help="Only this one.")
@_pos_option
@click.option("--steps", type=click.IntRange(1), default=1, help="How far to follow a relation.")
@_folder_option
@format_options
def related(
    word: str, relation: str | None, pos: str | None, steps: int, folder: str | None, as_json: bool
) -> None:
    """List the words that are related to WORD."""
    lexicon = WordNet(folder)
    if not lexicon.base_forms(word, pos):
        raise UnknownWordError(f"WordNet does not list {word!r}" + (f" as {pos}" if pos else ""))
    if relation is None:
        found = lexicon.relatives(word, pos, steps=steps)
        found.pop(word.lower(), None)
    else:
        found = dict.fromkeys(lexicon.related(word, relation, pos, steps=steps), relation)
    emit(Table(("word", "relation"), found.items()), as_json)


@wordnet.command()
@_folder_option
@json_option
def counts(folder: str | None, as_json: bool) -> None:
    """Count the synsets and the lemmas that have each relation."""
    lexicon = WordNet(folder)
    tables = {"synsets": lexicon.synset_counts(), "lemmas": lexicon.lemma_counts()}
    emit(tables if as_json else "\n\n".join(map(str, tables.values())), as_json)


@wordnet.command(cls=Writing)
@output_option(help="A .tsv or .csv file. Default: print it.")
@list_option("--positive", "positives", default=["hypernym"], help="The relations of true pairs.")
@list_option("--negative", "negatives", help="Default: cohyponym,meronym,antonym,reversed.")
@_pos_option
@click.option("--size", type=click.IntRange(1), default=1000, help="The most true pairs.")
@_steps_option
@click.option("--model", metavar="MODEL", help="Use only words that this model knows.")
@seed_option
@_folder_option
@json_option
def gold(
    output: Path | None, model: str | None, folder: str | None, as_json: bool, **options: Any
) -> None:
    """Draw a gold set for `lexspace evaluate`."""
    words = None if model is None else open_model(model, "space", "embedding")
    table = WordNet(folder).gold(words=words, **options)
    # The words are letters only, so no cell needs quoting.
    separator = "," if output and output.suffix.lower() == ".csv" else "\t"
    text = "\n".join(separator.join(map(str, row)) for row in [table.columns, *table])
    if output is None:
        emit(table if as_json else text, as_json)
        return
    write_output(output, f"{text}\n".encode(), is_forced())
    true = sum(table.column("label"))
    emit({"file": str(output), "true pairs": true, "false pairs": len(table) - true}, as_json)


@wordnet.command()
@click.argument("model")
@click.argument("words", nargs=-1)
@click.option("-k", type=click.IntRange(1), default=10, help="Neighbours a word.")
@click.option(
    "--top", type=click.IntRange(1), default=500, help="How many words, if none are given."
)
@click.option("-m", "--measure", help="Default: as for `lexspace neighbors`.")
@_pos_option
@_steps_option
@_folder_option
@format_options
def profile(
    model: str,
    words: tuple[str, ...],
    top: int,
    measure: str | None,
    folder: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Show how the neighbours of WORDS, or of MODEL's commonest words, relate to them."""
    lexicon, opened = WordNet(folder), whole_model(model)
    listed = (word for word in opened.words if _is_typical(lexicon, word, options["pos"]))
    search: dict[str, Any] = {} if measure is None else {"measure": measure}
    chosen = words or itertools.islice(listed, top)
    emit(lexicon.profile(opened, chosen, **options, **search), as_json)


def _is_typical(lexicon: WordNet, word: str, pos: str | None) -> bool:
    """A base form, most of whose senses are `pos`. Short words are symbols: "in" is an inch."""
    if len(word) < 3 or lexicon.base_forms(word) != [word]:
        return False
    return 2 * len(lexicon.synsets(word, pos)) > len(lexicon.synsets(word))
