"""Copies and links between documents, by comparing every pair."""

from itertools import combinations


def quotes(longer, shorter):
    """Whether `longer` is all of `shorter` with little enough added at its ends."""
    added = len(longer) - len(shorter)
    inside = any(longer[at : at + len(shorter)] == shorter for at in range(added + 1))
    return (
        inside
        and len(shorter) >= (8 if added else 6)
        and added <= min(len(shorter), 16 + len(longer) // 5)
    )


def originals(documents, groups):
    """For each document, the first of its group that a chain of quotations joins it to."""
    first = list(range(len(documents)))
    for a, b in combinations(range(len(documents)), 2):
        shorter, longer = sorted((documents[a], documents[b]), key=len)
        if groups[a] == groups[b] and quotes(longer, shorter):
            early, late = sorted((first[a], first[b]))
            first = [early if found == late else found for found in first]
    return first


def links(documents):
    """For each word that exactly two documents have, those two."""
    words = {word for document in documents for word in document}
    holders = ([n for n, document in enumerate(documents) if word in document] for word in words)
    return sorted(pair for pair in holders if len(pair) == 2)
