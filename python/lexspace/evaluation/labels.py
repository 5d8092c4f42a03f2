"""What gold files call their columns, labels, relations, folds and parts of speech."""

import re

from ..text.delimited import to_number

# The narrower word's column comes first.
WORD_COLUMNS = (
    ("word1", "word2"),
    ("w1", "w2"),
    ("term1", "term2"),
    ("worda", "wordb"),
    ("hyponym", "hypernym"),
    ("hypo", "hyper"),
    ("narrower", "broader"),
    ("child", "parent"),
    ("concept", "relatum"),
)
VALUE_COLUMNS = frozenset(
    {"label", "gold", "class", "entails", "ishypernym", "score", "rating", "similarity", "sim"}
    | {"relatedness", "avgscore", "simlex999", "humanmean", "mean", "prediction"}
)
RELATION_COLUMNS = frozenset({"relation", "rel", "type", "relationtype"})
FOLD_COLUMNS = frozenset({"fold", "split", "partition"})

MISSING = ("", "nan", "na", "n/a", "#n/a", "none", "null")
BOOLEANS = {"true": True, "yes": True, "t": True, "y": True}
BOOLEANS |= {"false": False, "no": False, "f": False, "n": False}
FOLDS = {"train": "train", "training": "train", "test": "test", "testing": "test"}
FOLDS |= dict.fromkeys(("val", "valid", "validation", "dev", "development"), "val")
TAGS = {"n": "n", "v": "v", "a": "a", "j": "a", "r": "r"}
TAGS |= {"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "adv": "r", "adverb": "r"}

HYPERNYMY = re.compile(r"hyper(nym[sy]?)?|hyp-\d+|is[-_ ]?a", re.IGNORECASE)
RELATION = re.compile(
    rf"{HYPERNYMY.pattern}|r-?hyp(er|-\d+)|hypo(nym[sy]?)?|co-?hyp(o|onym[sy]?)?|coord|sibl"
    r"|(mero|holo)(nym[sy]?)?|part_?of|has_?a|syn(onym[sy]?)?|ant(onym[sy]?)?|attrib?|event"
    r"|entailm(ent)?|random(-[nvj])?|no-?rel|unrelated|other|reversed",
    re.IGNORECASE,
)
SUFFIXED = re.compile(r"(.+)-([nvjar])")
TARGET_MARK = "<b>"


def key(name: str) -> str:
    """A column's name without case, spaces or punctuation."""
    return "".join(filter(str.isalnum, name.casefold()))


def folded(term: str) -> str:
    """A term as answers are compared: in any case, and with spaces or underscores between words."""
    return " ".join(str(term).casefold().replace("_", " ").split())


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a truth value or the name of a relation."""
    spelled = len(cell) > 1 and cell.casefold() in BOOLEANS
    return spelled or to_number(cell) is not None or bool(RELATION.fullmatch(cell))
