"""Pictures of neighbourhoods, entailment and evidence. They need the `plot` extra.

Each function returns a matplotlib `Figure`, which shows in a notebook and has `savefig`. None uses
pyplot, so they need no display. A figure's size follows its words, so that labels do not collide.
"""

from .._base.extras import require

require("matplotlib", "plot")

from .bar_chart import explanation  # noqa: E402
from .heat_map import entailment  # noqa: E402
from .tree_diagram import taxonomy  # noqa: E402
from .word_map import neighbors  # noqa: E402

__all__ = ["entailment", "explanation", "neighbors", "taxonomy"]
