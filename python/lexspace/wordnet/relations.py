"""The names of the relations between words."""

from .database import POINTERS

# Relations that follow more than one kind of pointer.
FAMILIES = {
    "hypernym": ("hypernym", "instance_hypernym"),
    "hyponym": ("hyponym", "instance_hyponym"),
    "meronym": ("member_meronym", "substance_meronym", "part_meronym"),
    "holonym": ("member_holonym", "substance_holonym", "part_holonym"),
}
RELATIONS = tuple(dict.fromkeys(["synonym", "cohyponym", *FAMILIES, *POINTERS.values()]))
# `relation` names the first of these that holds.
CLOSEST_FIRST = (
    *("inflection", "synonym", "antonym", "hypernym", "hyponym", "cohyponym", "meronym"),
    *("holonym", "entailment", "similar_to", "derivation"),
)
NEGATIVES = ("cohyponym", "meronym", "antonym", "reversed")
"""The false pairs of a gold set, unless others are named."""
