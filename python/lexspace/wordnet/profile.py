"""How a model's nearest neighbours are related to their words in WordNet."""

from typing import TYPE_CHECKING, Any

from .._base.results import Ranking, Table
from ..errors import InputError
from .relations import CLOSEST_FIRST

if TYPE_CHECKING:
    from .wordnet import WordNet

_EXAMPLES = 3


def profile(
    wordnet: "WordNet",
    model: Any,
    asked: list[str],
    k: int,
    pos: str | None,
    steps: int,
    search: dict[str, Any],
) -> Table[tuple[str, int, float, str]]:
    """See `WordNet.profile`."""
    known = [word for word in asked if wordnet.base_forms(word, pos)]
    if not known:
        raise InputError(f"WordNet has none of the words {', '.join(asked[:5])}")
    found: dict[str, list[str]] = {name: [] for name in (*CLOSEST_FIRST, "none", "unlisted")}
    for word, neighbors in zip(known, _neighbors(model, known, k, search), strict=True):
        relatives = wordnet.relatives(word, pos, steps=steps)
        for other, _ in neighbors:
            otherwise = "none" if other in wordnet else "unlisted"
            relation = wordnet._closest(relatives, other, pos) or otherwise
            found[relation].append(other if len(known) == 1 else f"{word}: {other}")
    total = max(sum(map(len, found.values())), 1)
    rows = [
        (name, len(cases), len(cases) / total, ", ".join(_spread(cases)))
        for name, cases in found.items()
    ]
    title = f"The {k} nearest neighbours of " + (
        repr(known[0]) if len(known) == 1 else f"{len(known):,} words"
    )
    if len(known) < len(asked):
        title += f" (WordNet lacks {len(asked) - len(known):,} more)"
    return Table(("relation", "neighbors", "share", "examples"), rows, title)


def _neighbors(model: Any, words: list[str], k: int, search: dict[str, Any]) -> list[Ranking]:
    if hasattr(model, "neighbors_many"):
        return list(model.neighbors_many(words, k, **search))
    return [model.neighbors(word, k, **search) for word in words]


def _spread(cases: list[str]) -> list[str]:
    """A few of the cases, from all through the list."""
    return cases[:: max(len(cases) // _EXAMPLES, 1)][:_EXAMPLES]
