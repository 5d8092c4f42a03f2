"""How often intervals hold what they should. Disjoint random parts show how scores really vary."""

import numpy as np

import lexspace as lx

from .harness import print_table, target

MEASURES = ("cosine", "invcl", "weeds_prec", "balapinc", "jensen_shannon", "euclidean", "apsyn")
# Into how many parts the corpus is cut. Intervals come from the first 20 and means from 100.
PARTS, TRIED, AVERAGED = (20, 100, 500), 20, 100
# The rarer word's mean frequency in a part.
BANDS = ((5, 20), (20, 100), (100, 1_000))
PAIRS_IN_BAND = 50
# Pairs are chosen in this share of the documents. In the parts, chance would choose them too.
SET_ASIDE = 0.2


def report(title, corpus):
    rng = np.random.default_rng(40)
    aside, others = np.split(rng.permutation(len(corpus)), [int(SET_ASIDE * len(corpus))])
    space = corpus.select(np.sort(aside)).count().weight("ppmi", context_power=0.75)
    found = []
    for parts in PARTS:
        size = len(others) // parts
        if size < 10:
            continue
        pairs, kinds = draw_pairs(space, size / len(aside), rng)
        documents = others[: size * min(parts, AVERAGED)].reshape(-1, size)
        corpora = [corpus.select(np.sort(it)) for it in documents]
        words = np.mean([it.info()["tokens"] for it in corpora])
        name = f"{size:,} documents, {words:,.0f} tokens"
        found += [((name, *kinds[pair]), *rest) for pair, *rest in trials(corpora, pairs)]
    groups = [
        "all",
        *(
            it
            for column in zip(*(it[0] for it in found), strict=True)
            for it in dict.fromkeys(column)
        ),
    ]
    rows = []
    for group in groups:
        held, widths = zip(*(it[1:] for it in found if group in ("all", *it[0])), strict=True)
        figures = zip(np.mean(held, axis=0), np.nanmedian(widths, axis=0), strict=True)
        rows.append([group, *(f"{100 * share:.1f} ({width:.2f})" for share, width in figures)])
    heading = "% of 95% intervals that hold the mean (median width over 3.92 true deviations)"
    print_table(f"{title}, {heading}", ["", *MEASURES], rows)
    shares = 100 * np.mean([it[1] for it in found], axis=0)
    target("lowest coverage of a measure", shares.min(), at_least=93, unit="%")
    target("highest coverage of a measure", shares.max(), at_most=97, unit="%")


def draw_pairs(space, scale, rng):
    """Pairs, and each one's band and kind. `scale` is a part's size over that of `space`'s text."""
    frequencies, words = space.frequencies * scale, np.array(space.words)
    pairs, kinds = [], []
    for low, high in BANDS:
        pool, partners = (
            words[(low <= frequencies) & (frequencies < high)],
            words[low <= frequencies],
        )
        for place, word in enumerate(rng.permutation(pool)[:PAIRS_IN_BAND].tolist()):
            near = np.array(space.neighbors(word, 30).words)
            near = near[np.isin(near, partners)][:5]
            related = place % 2 and len(near)
            pairs.append((word, str(rng.choice(near if related else partners[partners != word]))))
            kinds.append((f"{low}+ uses", "near neighbours" if related else "random pairs"))
    return pairs, kinds


def trials(corpora, pairs):
    """For each pair in each part: its place, and by measure whether it held and how wide it was."""
    scores, lows, highs = np.full((3, len(corpora), len(pairs), len(MEASURES)), np.nan)
    for part, corpus in enumerate(corpora):
        bootstrap = lx.bootstrap(corpus, replicates=100 if part < TRIED else 2, seed=part)
        known = [all(word in bootstrap.vocabulary for word in pair) for pair in pairs]
        for column, measure in enumerate(MEASURES):
            table = bootstrap.score_pairs([pairs[it] for it in np.flatnonzero(known)], measure)
            for figures, name in ((scores, measure), (lows, "low"), (highs, "high")):
                figures[part, known, column] = table.column(name)
    for pair in range(len(pairs)):
        (parts,) = np.nonzero(np.isfinite(scores[:, pair, 0]))
        if len(parts) < TRIED // 2:
            continue
        found = scores[parts, pair]
        # A score lies nearer to a mean that includes it than to the true one, by this factor.
        means = found + (found.mean(axis=0) - found) * np.sqrt(len(parts) / (len(parts) - 1))
        means = means.clip(found.min(axis=0), found.max(axis=0))
        deviation = np.where(np.ptp(found, axis=0) > 0, found.std(axis=0, ddof=1), np.nan)
        for part, mean in zip(parts[parts < TRIED], means, strict=False):
            low, high = lows[part, pair], highs[part, pair]
            yield pair, (low <= mean) & (mean <= high), (high - low) / (3.92 * deviation)
