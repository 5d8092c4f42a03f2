"""The options that say what to count: the context, the terms and the vocabulary."""

import functools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from .._base.folder import is_model_folder
from ..counting.contexts import (
    DECAYS,
    MARKS,
    UNITS,
    Baskets,
    Context,
    Dependencies,
    Documents,
    Window,
    from_settings,
)
from ..text.corpus import Corpus
from ..text.terms import Terms
from ..text.word_lists import read_lemmas, read_single_words
from .models import open_model, whole_model
from .options import Command, Decorator, options, options_of, take

_OTHER_CONTEXTS: dict[str, Context] = {
    "joint": Dependencies("joint"),
    "arcs": Dependencies("arcs"),
    "documents": Documents(),
    "baskets": Baskets(),
}

_window_option, _count_option = options_of(Window), options_of(Corpus.count)
within_option = _window_option(
    "--within", type=click.Choice(UNITS), help="What a window never leaves."
)
min_count_option = _count_option("--min-count", help="Leave out words that occur less often.")
max_contexts_option = click.option(
    "--max-contexts", type=int, help="Keep only the commonest contexts."
)

_WINDOW = {
    "size": _window_option("--window", "size", help="Words on each side."),
    "left": click.option("--left", type=int, help="Words to the left, if not --window."),
    "right": click.option("--right", type=int, help="Words to the right, if not --window."),
    "decay": _window_option("--decay", type=click.Choice(DECAYS), help="The weight by distance."),
    "close_gaps": click.option(
        "--close-gaps", is_flag=True, help="Dropped words give up their slots."
    ),
    "within": within_option,
    "mark": click.option(
        "--mark", type=click.Choice(MARKS), help="Tell contexts apart by their place."
    ),
    "subsample": click.option(
        "--subsample", type=float, help="Drop frequent words at random, as in 1e-4."
    ),
    "seed": _window_option("--seed", help="The seed for subsampling."),
}

_TERMS = {
    "lowercase": click.option(
        "--lowercase/--keep-case",
        default=None,
        help="[default: lowercase, unless --split whitespace]",
    ),
    "normalize": click.option(
        "--normalize/--no-normalize",
        default=None,
        help="One encoding for each spelling.  [default: as for case]",
    ),
    "punctuation": click.option(
        "--punctuation/--no-punctuation",
        default=None,
        help="Count punctuation.  [default: only with --split whitespace]",
    ),
    "numbers": click.option("--numbers/--no-numbers", default=True, help="Count numbers."),
    "addresses": click.option(
        "--addresses/--no-addresses", default=True, help="Count web and e-mail addresses."
    ),
    "emoji": click.option("--emoji/--no-emoji", default=True, help="Count emoji."),
    "split_hyphens": click.option(
        "--split-hyphens", is_flag=True, help="Count the parts of hyphenated words."
    ),
    "stop_words": click.option("--stop-words", metavar="LANGUAGE|FILE", help="Words to drop."),
    "lemma": click.option("--lemma", is_flag=True, help="Count the annotation's lemmas."),
    "lemmas": click.option(
        "--lemmas",
        metavar="TABLE",
        help="Your own lemmas: a CSV table with the columns word and lemma.",
    ),
    "stem": click.option("--stem", metavar="LANGUAGE|plural", help="Count stems."),
    "tag": click.option("--tag", is_flag=True, help="Append the part of speech: dog_n."),
    "target_pos": click.option(
        "--target-pos",
        default="",
        show_default=False,
        metavar="n,v",
        help="Parts of speech that get rows.",
    ),
    "context_pos": click.option(
        "--context-pos",
        default="",
        show_default=False,
        metavar="n,v",
        help="Parts of speech that get columns.",
    ),
}


def terms_options(command: Command) -> Command:
    """Add the options of `Terms`, and pass the command the `terms`."""

    @options(*_TERMS.values())
    @functools.wraps(command)
    def with_terms(**others: Any) -> Any:
        given = take(others, *_TERMS)
        if table := given.pop("lemmas"):
            given["lemma"] = read_lemmas(table)
        return command(terms=Terms(**given), **others)

    return with_terms


def model_settings() -> dict[str, Any]:
    """The settings that the command's TEXTs share, if all are model folders."""
    sources = click.get_current_context().params["sources"]
    if not all(is_model_folder(name) and "space" in whole_model(name).parts for name in sources):
        return {}
    first, *others = (whole_model(name).settings for name in sources)
    return {
        name: setting
        for name, setting in first.items()
        if all(setting == other.get(name) for other in others)
    }


def is_unset(*names: str) -> bool:
    """Whether the running command was given none of these options."""
    origins = map(click.get_current_context().get_parameter_source, names)
    return set(origins) == {click.core.ParameterSource.DEFAULT}


def terms_of_model(terms: Terms, built: dict[str, Any]) -> Terms:
    """`terms`, or if no option set them, those among the `model_settings`."""
    return Terms.from_settings(built["terms"]) if "terms" in built and is_unset(*_TERMS) else terms


def context_of_model(window: int, built: dict[str, Any]) -> Context:
    """The context of `--window`, or if that is not given, the one among the `model_settings`."""
    inherited = "context" in built and is_unset("window")
    return from_settings(built["context"]) if inherited else Window(window)


def phrases_options(default: bool | None = False, usual: str = "with windows") -> Decorator:
    """Add `--phrases` and `--phrase-list`, and pass the command their `phrases`."""

    def decorate(command: Command) -> Command:
        @click.option(
            "--phrases/--no-phrases",
            default=default,
            help="Give the phrases that `lexspace phrases` finds rows too."
            + (f"  [default: {usual}]" if default is None else ""),
        )
        @click.option("--phrase-list", metavar="FILE", help="Or these phrases, one on each line.")
        @functools.wraps(command)
        def with_phrases(phrases: bool | None, phrase_list: str | None, **others: Any) -> Any:
            if phrase_list and not is_unset("phrases"):
                raise click.UsageError("give either --phrase-list or --phrases/--no-phrases")
            return command(phrases=Path(phrase_list) if phrase_list else phrases, **others)

        return with_phrases

    return decorate


def _model_or_list(path: str) -> Iterable[str]:
    if path.endswith(".lex") or Path(path).is_dir():
        model: Iterable[str] = open_model(path, "counts", "space", "embedding")
        return model
    return dict.fromkeys(read_single_words(path))


def counting_options(command: Command) -> Command:
    """Add the options of `Corpus.count`, and pass the command them as the dict `counting`."""

    @click.option(
        "--context",
        "kind",
        type=click.Choice(["window", *_OTHER_CONTEXTS]),
        default="window",
        help="What words are counted with; joint and arcs are dependencies.",
    )
    @options(*_WINDOW.values())
    @min_count_option
    @max_contexts_option
    @click.option(
        "--vocabulary", metavar="FILE", help="Count exactly the words of this list, table or model."
    )
    @terms_options
    @functools.wraps(command)
    def with_counting(kind: str, vocabulary: str | None, **others: Any) -> Any:
        window = Window(**take(others, *_WINDOW))
        if kind != "window" and window != Window():
            raise click.UsageError(f"the options for windows do not apply to --context {kind}")
        counting = take(others, "terms", "min_count", "max_contexts")
        counting["context"] = _OTHER_CONTEXTS.get(kind, window)
        words = _model_or_list(vocabulary) if vocabulary else None
        counting["terms"] = counting["terms"]._lined_up_with(words)
        counting["vocabulary"] = None if words is None else list(words)
        return command(counting=counting, **others)

    return with_counting
