"""WordNet as a yardstick: its relations, gold sets drawn from it, and profiles of neighbours."""

from collections.abc import Container, Iterable, Sequence
from typing import Any

from .._base.options import one_of, whole
from .._base.results import Table
from ..errors import InputError
from .database import Synset
from .relations import CLOSEST_FIRST, RELATIONS, Relations
from .sampling import COLUMNS, GoldRow, Sampler

__all__ = ["NEGATIVES", "RELATIONS", "Synset", "WordNet"]

NEGATIVES = ("cohyponym", "meronym", "antonym", "reversed")
_PROFILE_EXAMPLES = 3


class WordNet(Relations):
    """Princeton WordNet, from `folder` or from where Debian, NLTK or Princeton install it.

    A word is looked up without regard to case, and through its base forms ("geese", "ran").
    """

    def gold(
        self,
        positives: str | Sequence[str] = "hypernym",
        negatives: str | Sequence[str] | None = None,
        *,
        pos: str | None = None,
        size: int = 1000,
        steps: int = 3,
        words: Container[str] | None = None,
        seed: int = 0,
    ) -> Table[GoldRow]:
        """Up to `size` true and as many false pairs, in val and test folds, for `evaluate`.

        The second word is the named relation of the first word's commonest sense. Negatives may
        also be "reversed" or "random", and are never true under any sense. `words`, such as a
        model, limits the vocabulary. `pos` defaults to verbs for relations that only they have.
        """
        true = _listed(positives)
        false = [n for n in NEGATIVES if n not in true] if negatives is None else _listed(negatives)
        for name in true:
            one_of(name, "relation", RELATIONS)
        for name in false:
            one_of(name, "relation", (*RELATIONS, "reversed", "random"))
        if not true or not false:
            raise InputError("a gold set needs both positive and negative relations")
        verbal = {"entailment", "cause", "verb_group"}.intersection(true)
        sampler = Sampler(self, true, pos or ("v" if verbal else "n"), steps, words, seed)
        rows = sampler.draw(true, True, whole(size, "size"))
        rows += sampler.draw(false, False, len(rows))
        return Table(COLUMNS, sorted(rows), f"wordnet-{'-'.join(true)}")

    def profile(
        self,
        model: Any,
        words: str | Iterable[str],
        k: int = 10,
        *,
        pos: str | None = None,
        steps: int = 3,
        **search: Any,
    ) -> Table[tuple[str, int, float, str]]:
        """How often a model's `k` nearest neighbours of `words` stand in each relation to them.

        Each neighbour counts once, under its closest relation. Words that WordNet lacks are
        left out, and the title says how many. Further options go to `model.neighbors_many`.
        """
        asked = _listed(words)
        known = [word for word in asked if self.base_forms(word, pos)]
        if not known:
            raise InputError(f"WordNet has none of the words {', '.join(asked[:5])}")
        found: dict[str, list[str]] = {name: [] for name in (*CLOSEST_FIRST, "none", "unlisted")}
        for word, neighbors in zip(known, model.neighbors_many(known, k, **search), strict=True):
            relatives = self.relatives(word, pos, steps=steps)
            for other, _ in neighbors:
                otherwise = "none" if other in self else "unlisted"
                relation = self._closest(relatives, other, pos) or otherwise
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


def _listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))


def _spread(cases: list[str]) -> list[str]:
    return cases[:: max(len(cases) // _PROFILE_EXAMPLES, 1)][:_PROFILE_EXAMPLES]
