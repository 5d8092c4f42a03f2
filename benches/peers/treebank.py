"""Arc contexts (Levy and Goldberg 2014) from a CoNLL-U file, by a loop over the conllu package."""

from collections import Counter

import conllu


def arc_counts(path):
    """A Counter of (word, context), with words as written and punctuation kept."""
    cells = Counter()
    with open(path, encoding="utf-8") as file:
        # The default parsers also take apart columns that arcs have no use for.
        unparsed = dict.fromkeys(["feats", "deps", "misc"], lambda line, i: None)
        for sentence in conllu.parse_incr(file, field_parsers=unparsed):
            cells.update(_arcs([token for token in sentence if isinstance(token["id"], int)]))
    return cells


def _arcs(tokens):
    prepositions = {}
    for token in tokens:
        if token["upos"] == "ADP" and token["deprel"].startswith("case"):
            noun = tokens[token["head"] - 1]
            if noun["deprel"].startswith(("nmod", "obl")):
                prepositions.setdefault(noun["id"], token)
    for token in tokens:
        if token["head"] and prepositions.get(token["head"]) is not token:
            word, head = token["form"], tokens[token["head"] - 1]["form"]
            preposition = prepositions.get(token["id"])
            relation = f"prep_{preposition['form']}" if preposition else token["deprel"]
            yield head, f"{relation}:{word}"
            yield word, f"{relation}^-1:{head}"
