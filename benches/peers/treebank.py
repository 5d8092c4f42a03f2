"""Arc contexts (Levy and Goldberg 2014) from a CoNLL-U file, by a loop over the conllu package."""

from collections import Counter

import conllu


def arc_counts(path):
    """A Counter of (word, context)."""
    cells = Counter()
    with open(path, encoding="utf-8") as file:
        # The default parsers also take apart columns that arcs have no use for.
        unparsed = dict.fromkeys(["feats", "deps", "misc"], lambda line, i: None)
        for sentence in conllu.parse_incr(file, field_parsers=unparsed):
            cells.update(_arcs([token for token in sentence if isinstance(token["id"], int)]))
    return cells


def _arcs(tokens):
    words = {token["id"]: token["form"].lower() for token in tokens if token["upos"] != "PUNCT"}
    cases = {token["head"]: token["form"].lower() for token in tokens if token["deprel"] == "case"}
    for token in tokens:
        here, head, relation = token["id"], token["head"], token["deprel"]
        if here in words and head in words and relation != "case":
            if here in cases:
                relation = f"{relation}_{cases[here]}"
            yield words[head], f"{relation}:{words[here]}"
            yield words[here], f"{relation}-1:{words[head]}"
