"""The `lexspace` command."""

import importlib
import io
import sys
import warnings

import click

from .. import __version__
from ..errors import LexspaceError

# Each command and its module, which is imported only when the command runs.
_COMMANDS = {
    "demo": "demo",
    "build": "building",
    "count": "building",
    "info": "inspection",
    "concordance": "inspection",
    "frequencies": "inspection",
    "score": "queries",
    "neighbors": "queries",
    "broader": "queries",
    "narrower": "queries",
    "contexts": "queries",
    "explain": "queries",
    "analogy": "vectors",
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

    def invoke(self, ctx: click.Context) -> object:
        try:
            with warnings.catch_warnings():
                warnings.showwarning = _show_warning
                return super().invoke(ctx)
        except (BrokenPipeError, click.exceptions.NoArgsIsHelpError):
            raise
        except click.UsageError as error:
            # Without its context, it prints as one line like any other error.
            raise click.UsageError(" ".join(error.format_message().split())) from error
        except (LexspaceError, OSError) as error:
            raise click.ClickException(" ".join(str(error).splitlines())) from error


def _show_warning(message: object, *_: object, **__: object) -> None:
    click.echo(f"Warning: {message}", err=True)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True}
)
@click.version_option(__version__, prog_name="lexspace")
def main() -> None:
    """Count words' contexts, and ask what a word is like and what it is a kind of."""
    # Windows gives a redirected stream an encoding that lacks most scripts.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
