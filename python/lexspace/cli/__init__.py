"""The `lexspace` command."""

import atexit
import contextlib
import gc
import importlib
import io
import re
import sys
import warnings

import click

from .. import __version__
from .._base.options import refusing_surrogates
from ..errors import LexspaceError
from .messages import for_shell, note_command

# Each command and its module, which is imported only when the command runs.
_COMMANDS = {
    "demo": "demo",
    "build": "building",
    "count": "building",
    "info": "inspection",
    "concordance": "concordances",
    "collocates": "concordances",
    "profile": "concordances",
    "frequencies": "inspection",
    "phrases": "phrases",
    "terms": "phrases",
    "score": "queries",
    "neighbors": "queries",
    "broader": "queries",
    "narrower": "queries",
    "taxonomy": "taxonomy",
    "contexts": "queries",
    "explain": "queries",
    "analogy": "vectors",
    "embed": "vectors",
    "export": "vectors",
    "sgns": "vectors",
    "evaluate": "evaluation",
    "sweep": "evaluation",
    "wordnet": "evaluation",
    "lexicon": "learning",
    "classify": "learning",
    "senses": "learning",
    "compare": "comparison",
    "bootstrap": "comparison",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = importlib.import_module(f".{_COMMANDS[cmd_name]}", __name__)
        command: click.Command = getattr(module, cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        resolved = super().resolve_command(ctx, args)
        note_command(ctx, *resolved[1:])
        return resolved

    def invoke(self, ctx: click.Context) -> object:
        try:
            with warnings.catch_warnings(), refusing_surrogates():
                warnings.showwarning = lambda message, *_, **__: click.echo(
                    f"Warning: {for_shell(message)}", err=True
                )
                return super().invoke(ctx)
        except (BrokenPipeError, click.exceptions.NoArgsIsHelpError):
            raise
        except click.UsageError as error:
            # Without its context, it prints as one line like any other error.
            message = " ".join(error.format_message().split())
            raise click.UsageError(message + _advice(message, error.ctx)) from error
        except (LexspaceError, OSError) as error:
            _abandon_unwritten_output()
            raise click.ClickException(for_shell(error)) from error


def _advice(message: str, ctx: click.Context | None) -> str:
    """What to do about a slip that click only names."""
    if message.startswith("Got unexpected extra argument"):
        return ". Put a phrase in quotation marks."
    typed = re.fullmatch(r"No such command '(.*)'\.", message)
    if not (typed and ctx and isinstance(ctx.command, click.Group)):
        return ""
    from difflib import get_close_matches

    names = ctx.command.list_commands(ctx)
    if close := get_close_matches(typed[1], names, 1, 0.75):
        return f" Did you mean {close[0]!r}?"
    return f" The commands are {', '.join(names)}."


def _abandon_unwritten_output() -> None:
    """Or else Python would try again at its exit, and print a second error."""
    try:
        sys.stdout.flush()
    except OSError:
        with contextlib.suppress(OSError):
            sys.stdout.close()


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(__version__, prog_name="lexspace")
def main() -> None:
    """Count words' contexts, and ask what a word is like and what it is a kind of."""
    # Or else Python searches everything for cycles as it exits, which takes longer than a query.
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        # An unbuffered stream, as with PYTHONUNBUFFERED, takes a short write for a whole one.
        if isinstance(sys.stdout.buffer, io.RawIOBase):
            sys.stdout = io.TextIOWrapper(io.BufferedWriter(sys.stdout.detach()))
        # Windows gives a redirected stream an encoding that lacks most scripts.
        sys.stdout.reconfigure(encoding="utf-8")
