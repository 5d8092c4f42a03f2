"""All that a model can say about a pair of words."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._base.results import shown
from ..space.explanation import Explanation

if TYPE_CHECKING:
    from .hypernymy import Evidence

# Below this score or support, the evidence for a pair that no sentence states is only noise.
_NEGLIGIBLE = 0.05


@dataclass(frozen=True, repr=False)
class Reasons:
    """Why one word is a kind of another, and why it is a neighbour.

    It has the attributes of `entailment`, and those of `likeness` which that lacks, such as
    `shared`. It prints the hypernymy model's verdict and evidence first, and then `likeness`.
    """

    entailment: "Evidence | Explanation"
    """What is behind the model's `score`."""
    likeness: Explanation
    """The contexts behind the thesaurus's score."""

    def __getattr__(self, name: str) -> Any:
        for why in (vars(self).get("entailment"), vars(self).get("likeness")):
            if not name.startswith("_") and hasattr(why, name):
                return getattr(why, name)
        raise AttributeError(f"an explanation has no {name!r}")

    def to_dict(self) -> dict[str, Any]:
        """`entailment` as plain data, with the score and the shared contexts of the thesaurus."""
        likeness = {"score": self.likeness.score, "shared": self.likeness.shared.to_records()}
        return {**self.entailment.to_dict(), "thesaurus": likeness}

    def __repr__(self) -> str:
        why = self.likeness
        title = f"thesaurus({why.narrower}, {why.broader}) = {why.score:.4f}"
        shared = [str(table) for table in why._tables() if table.title.startswith(why.shared.title)]
        likeness = "\n".join([title, *shared[: bool(why.shared)]])
        if why.lines:
            likeness += f"\n\n{why.lines}"
        if isinstance(self.entailment, Explanation):
            return f"{likeness}\n\n{self.entailment!r}"
        return f"{_denial(self.entailment) or repr(self.entailment)}\n\n{likeness}"


def _denial(why: "Evidence") -> str | None:
    """One line in place of the evidence for a kind, if there is next to none."""
    if why.matches or why.score >= _NEGLIGIBLE:
        return None
    u, v = why.narrower, why.broader
    line = f"hypernymy({u}, {v}) = {why.score:.4f}: "
    line += f"the text does not show that {u} is a kind of {v}"
    is_reversed = why.reverse > max(why.support, _NEGLIGIBLE)
    return shown(line + "; there is more for the reverse order" * is_reversed)
