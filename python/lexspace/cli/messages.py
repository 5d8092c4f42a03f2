"""The library's messages, with options as the running command takes them."""

import re
from collections.abc import Sequence

import click

_COMMAND = "lexspace.command"
# An option as a message names it for Python.
_OPTION = re.compile(r'(?<![^\s(`])(\w+)=("[^"]*"|True|False|\d+(?:\.\d+)?|(?=[\s,:;.)`]|$))')
# A further remedy, which a message can do without.
_ASIDE = re.compile(r" \([^()]*\)|(?: or,|;) if [^:;.]*|(?:, or|, which|;) (?:[^,:;.]|\.\d)*")
# The options that such remedies name. Any other `name=` may be the user's own text.
_REMEDIES = frozenset({"encoding", "english", "force", "min_score", "patterns", "separator"})


def note_command(
    context: click.Context, command: click.Command | None, args: Sequence[str]
) -> None:
    """Remember which command's options messages are to name, and what text is the user's own."""
    context.meta[_COMMAND] = command, [arg for arg in args if not arg.startswith("-")]


def for_shell(message: object) -> str:
    """A message on one line, in which `k=3` is `-k 3`, without remedies that the command lacks."""
    command, typed = click.get_current_context().meta.get(_COMMAND, (None, []))
    commands = [command, *getattr(command, "commands", {}).values()] if command else []
    parameters = (parameter for each in commands for parameter in each.params)
    options = {option.name: option for option in parameters if isinstance(option, click.Option)}

    def name_in(match: re.Match[str]) -> str:
        """The option's name, or nothing if the user typed this, as in a file's name."""
        is_typed = any(match[0] == own[0] for arg in typed for own in _OPTION.finditer(arg))
        return "" if is_typed else match[1]

    def if_possible(aside: re.Match[str]) -> str:
        named = set(map(name_in, _OPTION.finditer(aside[0])))
        return "" if named and named <= _REMEDIES - options.keys() else aside[0]

    def as_flag(match: re.Match[str]) -> str:
        option, value = options.get(name_in(match)), match[2].strip('"')
        flags = option and (option.secondary_opts if value == "False" else option.opts)
        if not flags:
            return match[0]
        return max(flags, key=len) + ("" if value in ("", "True", "False") else f" {value}")

    return _OPTION.sub(as_flag, _ASIDE.sub(if_possible, " ".join(str(message).splitlines())))
