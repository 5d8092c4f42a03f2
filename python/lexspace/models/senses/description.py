"""Senses as people read them."""

import html
import re
from dataclasses import dataclass
from typing import Any

from ..._base.results import Ranking, Table, shown

# With fewer uses of a word, senses are often missed or divided by chance.
_ENOUGH = 100


@dataclass(frozen=True, repr=False)
class Sense:
    """One sense: its share of the word's occurrences, and what is typical of it."""

    name: str
    share: float
    contexts: Ranking
    neighbors: Ranking
    examples: Table[tuple[str, str, str, str]]

    def to_dict(self) -> dict[str, Any]:
        """Plain data, for JSON."""
        tables = {
            name: getattr(self, name).to_records() for name in ("contexts", "neighbors", "examples")
        }
        return {"sense": self.name, "share": self.share, **tables}

    def __repr__(self) -> str:
        lines = [
            f"{self.name}  {self.share:.0%}",
            f"  contexts:  {', '.join(self.contexts.words)}",
            f"  neighbors: {', '.join(self.neighbors.words)}",
            *(f"  > {_quoted(left, word, right)}" for left, word, right, _ in self.examples),
        ]
        return "\n".join(shown(line).rstrip() for line in lines)


class WordSenses(tuple[Sense, ...]):
    """A word's senses, the commonest first, and how many `uses` they were found in."""

    uses = 0

    def __repr__(self) -> str:
        doubt = f"Only {self.uses:,} uses: too few to be sure of telling senses apart."
        return "\n\n".join([*map(repr, self), *[doubt] * (0 < self.uses < _ENOUGH)])

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


def _quoted(left: str, word: str, right: str) -> str:
    """A line with its word in brackets, and no space after an elided word or before a stop."""
    before = "" if re.search(r"\b(\w|\w*qu|\w*ll)['\u2019]$", left) else " "
    after = "" if right.startswith((",", ".")) else " "
    return f"{left}{before}[{word}]{after}{right}".lstrip(" .,;:!?")
