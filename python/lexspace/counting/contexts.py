"""The kinds of context that a word can be counted with."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias, get_args

from .. import _core
from .._base.options import flag, one_of, whole

Decay: TypeAlias = Literal["flat", "harmonic", "linear"]
Unit: TypeAlias = Literal["sentence", "line", "paragraph", "document"]
Mark: TypeAlias = Literal["side", "offset"]

DECAYS, UNITS, MARKS = get_args(Decay), get_args(Unit), get_args(Mark)


@dataclass(frozen=True)
class Window:
    """The words on either side: `Window(5)` is five to the left and five to the right.

    Args:
        size: Words on each side, unless `left` or `right` says otherwise.
        decay: The weight at distance d on a side of n words: `"flat"` 1, `"harmonic"` 1/d (as in
            GloVe), `"linear"` (n-d+1)/n (word2vec's expectation).
        close_gaps: Whether dropped words (rare, stopped, filtered, subsampled) give up their slots.
        within: What a window never leaves.
        mark: Tell contexts apart by `"side"` (`L:dog`, `R:dog`) or `"offset"` (`-2:dog`).
        subsample: Drop frequent words at random as word2vec does, for example `1e-4`.
        seed: The seed for subsampling.
    """

    size: int = 5
    _: KW_ONLY
    left: int | None = None
    right: int | None = None
    decay: Decay = "flat"
    close_gaps: bool = False
    within: Unit = "line"
    mark: Mark | None = None
    subsample: float | None = None
    seed: int = 0

    def __post_init__(self) -> None:
        one_of(self.decay, "decay", DECAYS)
        one_of(self.within, "within", UNITS)
        one_of(self.mark, "mark", (None, *MARKS))
        _core.check_context(self._settings())

    def _settings(self) -> "_core.ContextOptions":
        def side(size: int | None) -> int:
            return min(whole(self.size if size is None else size, "a window's size", 0), 2**31)

        return {
            "kind": "window",
            "left": side(self.left),
            "right": side(self.right),
            "decay": self.decay,
            "close_gaps": flag(self.close_gaps, "close_gaps"),
            "within": self.within,
            "mark": self.mark,
            "subsample": self.subsample,
            "seed": whole(self.seed, "seed", 0),
        }


@dataclass(frozen=True)
class Documents:
    """The document that a word is in, as in latent semantic analysis. Columns keep their order."""

    def _settings(self) -> "_core.ContextOptions":
        return {"kind": "documents"}


@dataclass(frozen=True)
class Baskets:
    """Every other word of the same document, once each: for baskets, tags or clinical codes."""

    def _settings(self) -> "_core.ContextOptions":
        return {"kind": "baskets"}


@dataclass(frozen=True)
class Dependencies:
    """Contexts from a parsed corpus, with Universal Dependencies or spaCy's English labels.

    Args:
        scheme: `"joint"` gives the rest of each construction (`acknowledge_v+question_n`);
            `"arcs"` gives one context for each arc (`amod:prime`, `nsubj^-1:acknowledge`).
    """

    scheme: Literal["joint", "arcs"] = "joint"

    def __post_init__(self) -> None:
        one_of(self.scheme, "scheme", ("joint", "arcs"))

    def _settings(self) -> "_core.ContextOptions":
        return {"kind": "dependencies", "scheme": self.scheme}


Context: TypeAlias = Window | Documents | Baskets | Dependencies

WINDOW = Window(5)
"""The context wherever none is named."""


def from_settings(settings: dict[str, Any]) -> Context:
    """The context that a model's `settings["context"]` describes."""
    options = dict(settings)
    kind = options.pop("kind")
    if kind == "window" and options["left"] == options["right"]:
        options.update(size=options.pop("left"), right=None)
    kinds: dict[str, type[Context]] = {
        cls.__name__.lower(): cls for cls in (Window, Documents, Baskets, Dependencies)
    }
    return kinds[kind](**options)
