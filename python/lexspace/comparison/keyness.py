"""Which words one side uses more often than the other."""

from typing import Any, Literal, get_args

import numpy as np

from .._base.arrays import Floats
from .._base.options import one_of
from .._base.results import Table
from ..errors import UsageError
from .statistics import Sums, compare_rates, q_values
from .study import Changes, Study

Statistic = Literal["log_likelihood", "log_ratio", "simple_maths", "z"]
STATISTICS: tuple[Statistic, ...] = get_args(Statistic)

_MILLION = 1e6


def keyness(
    study: Study,
    changes: Changes,
    at: Any,
    side: Any,
    sort: Statistic,
    kind: str | None,
    fdr: float,
) -> Table[tuple[Any, ...]]:
    """See `Comparison.keyness`."""
    groups, sort = study.groups, one_of(sort, "statistic", STATISTICS)
    labels = groups.labels
    if groups.ordered:
        cut = len(labels) // 2 - 1 if at is None else _place(at, labels[1:])
        figures, names = _figures(study, changes, cut), list(groups.sides(cut))
        keys = (figures["z"] > 0).astype(int)
        wanted = None if side is None else _side(side, names, labels, cut)
        title = f"Change in frequency {groups.describe(cut)}"
    else:
        if at is not None:
            raise UsageError("groups without an order have no cut: name one with side=")
        wanted = None if side is None else _place(side, labels)
        (figures, keys), names = _where_most_key(study, changes, wanted), list(map(str, labels))
        title = f"Key words {groups.scope}"

    order = np.lexsort((-np.abs(figures[sort]), figures["q"] > fdr))
    order = order[keys[order] >= 0 if wanted is None else keys[order] == wanted]
    if kind is not None:
        is_phrase = changes.ids[order] >= study.index.word_count()
        order = order[is_phrase == (one_of(kind, "kind", ("word", "phrase")) == "phrase")]
    if wanted is not None:
        other = names[1 - wanted] if groups.ordered else "the others"
        title = f"Key words of {names[wanted]} against {other}"
        if groups.ordered and wanted == 0:
            figures |= {name: -figures[name] for name in ("log_ratio", "z")}
    columns: dict[str, list[Any]] = {"word": study.vocabulary.names(changes.ids[order])}
    for name, values in figures.items():
        columns[name.format(*groups.side_names)] = values[order].tolist()
    columns["key_in"] = [names[key] for key in keys[order]]
    title += f", by {sort}{study.units.note}"
    return Table(columns, zip(*columns.values(), strict=True), title, p_values=["q"])


def log_likelihood(first: Sums, second: Sums) -> Floats:
    """Dunning's G², over the four cells of each word's table."""
    from scipy.special import xlogy

    common = (first.counts + second.counts) / (first.size + second.size)
    cells = [(side.counts, common * side.size) for side in (first, second)]
    cells += [(side.size - side.counts, (1 - common) * side.size) for side in (first, second)]
    terms = (xlogy(found, found) - xlogy(found, expected) for found, expected in cells)
    return np.asarray(np.maximum(2 * sum(terms), 0))


def _figures(study: Study, changes: Changes, division: int) -> dict[str, Any]:
    """The table's columns for one division, with `{0}` and `{1}` for the sides' names."""
    later = study.groups.second_side(division)
    first, second = study.usage(changes, ~later), study.usage(changes, later)
    z, p = compare_rates(first, second)
    per_million = _MILLION * first.rates, _MILLION * second.rates
    return {
        "{0}": first.counts.astype(int),
        "{1}": second.counts.astype(int),
        "log_ratio": np.log2(
            (second.counts + 0.5) / (first.counts + 0.5) * first.size / second.size
        ),
        "z": z,
        "q": q_values(p),
        "log_likelihood": log_likelihood(first, second),
        "simple_maths": (np.maximum(*per_million) + 1) / (np.minimum(*per_million) + 1),
        "pm_{0}": per_million[0],
        "pm_{1}": per_million[1],
        "docs_{0}": first.documents.astype(int),
        "docs_{1}": second.documents.astype(int),
    }


def _where_most_key(study: Study, changes: Changes, only: int | None) -> tuple[dict[str, Any], Any]:
    """Each word's figures in the group whose surplus of it is surest, and that group or -1."""
    best: dict[str, Any] = {}
    keys, highest = np.full(len(changes.ids), -1), np.zeros(len(changes.ids))
    for group in study.groups.divisions if only is None else [only]:
        figures = _figures(study, changes, group)
        better = figures["z"] > highest
        best = {name: np.where(better, own, best.get(name, own)) for name, own in figures.items()}
        keys[better], highest[better] = group, figures["z"][better]
    if only is None:
        # Each word had as many chances as there are groups.
        best["q"] = np.minimum(best["q"] * len(study.groups.labels), 1)
    return best, keys


def _side(side: Any, names: list[str], labels: list[Any], cut: int) -> int:
    """Which side of a cut has this name or label, or is `"before"` or `"after"`."""
    sides = {"before": 0, "after": 1, names[0]: 0, names[1]: 1}
    sides |= {str(label): int(place > cut) for place, label in enumerate(labels)}
    return sides[one_of(str(side), "side", sides)]


def _place(label: Any, labels: list[Any]) -> int:
    names = list(map(str, labels))
    return names.index(one_of(str(label), "label", names))
