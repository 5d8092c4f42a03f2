"""From shuffles to scores and false discovery rates, for all words or for a few."""

import numpy as np

from .._base.arrays import Floats, Ints
from .statistics import pooled_p, q_values
from .study import Changes, Study

# The share of the median effect that ranking treats as noise.
_USUAL = 0.05
# A few words are judged among this many others, which stand for the whole list,
_PANEL = 200
# if this many of them have changed, and if the corpus has enough tokens for the list to be slow.
_FEWEST_CHANGED, _MANY_TOKENS = 10, 1_000_000


def judge(study: Study, asked: Ints | None, fdr: float) -> tuple[Changes, Floats, Floats]:
    """The changes of the `asked` words or of all, and the score and q of each scored one."""
    everything = np.arange(len(study.vocabulary), dtype=np.uint32)
    if asked is not None and study.groups.corpus.info()["tokens"] > _MANY_TOKENS:
        step = max(study.index.word_count() // _PANEL, 1)
        panel = everything[step // 2 : study.index.word_count() : step]
        changes = study.changes(np.union1d(panel, asked).astype(np.uint32))
        scores, p, q = _figures(study, changes)
        is_asked = np.isin(changes.ids[changes.divisions >= 0], asked)
        # Where changes are rare, only the whole list can tell one from the luckiest of its words.
        if np.sum(q[~is_asked] <= fdr) >= _FEWEST_CHANGED or (p[is_asked] > fdr).all():
            return _only(asked, changes, scores, q)
    changes = study.changes(everything)
    scores, _, q = _figures(study, changes)
    return (changes, scores, q) if asked is None else _only(asked, changes, scores, q)


def _figures(study: Study, changes: Changes) -> tuple[Floats, Floats, Floats]:
    """Each scored word's score, p and q. Phrases make no difference to those of single words."""
    (rows,) = np.nonzero(changes.divisions >= 0)
    single = np.count_nonzero(changes.ids[rows] < study.index.word_count())
    p = pooled_p(changes.scores)
    q = q_values(p)
    if 0 < single < len(rows):
        p[:single] = pooled_p(changes.scores[:single])
        q[:single] = q_values(p[:single])
    effect, noise = changes.effects[rows, changes.divisions[rows]].T
    # Where nearly every word differs a little, the surest changes are those of the commonest
    # words. Taking a share of the usual effect as noise puts the large changes first.
    usual = max(float(np.median(effect[:single])), 0) if single else 0
    return changes.scores[:, 0] * noise / np.hypot(noise, _USUAL * usual), p, q


def _only(
    asked: Ints, changes: Changes, scores: Floats, q: Floats
) -> tuple[Changes, Floats, Floats]:
    rows = np.isin(changes.ids, asked)
    scored = rows[changes.divisions >= 0]
    ids, sums, effects, divisions, shuffles, lengths = changes
    kept = Changes(ids[rows], sums[rows], effects[rows], divisions[rows], shuffles[scored], lengths)
    return kept, scores[scored], q[scored]
