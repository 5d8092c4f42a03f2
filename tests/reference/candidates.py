"""The candidates for terms and their evidence, for short lines of untagged English.

The only function words are those that are listed here. Each line is a document.
"""

from collections import Counter
from itertools import groupby, pairwise
from math import log, sqrt

from .phrases import occurrences

DETERMINERS = {"the", "a"}
POSSESSIVES = {"earth's"}
OPENERS = {*DETERMINERS, *POSSESSIVES, "of", "in"}
BEFORE_VERBS = {"to", "we"}
LINKS = {("of",), ("of", "the"), ("and",), ("and", "the")}
NO_CONTENT = {*OPENERS, *BEFORE_VERBS, "and", ",", "7", None}
LONGEST = 5


def at(line, place):
    return line[place] if 0 <= place < len(line) else None


def is_capital(word):
    return word is not None and word[0].isupper()


def usage(lines):
    """For each content word: `uses`, and those that are `opened`, `verbal` and stand `alone`."""
    found = {}
    for line in lines:
        for place, word in enumerate(line):
            before, after = at(line, place - 1), at(line, place + 1)
            if word not in NO_CONTENT:
                found.setdefault(word, Counter()).update(
                    uses=1,
                    opened=int(before in OPENERS),
                    verbal=int(before in BEFORE_VERBS or after in DETERMINERS),
                    alone=int(before in OPENERS and after in NO_CONTENT),
                )
    return found


def nominals_and_heads(lines):
    """The words that can stand in a noun phrase, and those of them that can end one."""
    nominals, heads = set(), set()
    for word, own in usage(lines).items():
        is_verb = 10 * own["verbal"] > 20 * own["opened"] + 3 * own["uses"]
        is_noun = is_capital(word) or 20 * own["alone"] >= own["uses"]
        if not is_verb and (is_noun or not word.endswith("ly")):
            nominals.add(word)
            if is_noun or not word.endswith("ed"):
                heads.add(word)
    return nominals, heads


def noun_phrases(lines, inner):
    """How often each sequence is a noun phrase, or with `inner` also a short part of one."""
    nominals, heads = nominals_and_heads(lines)
    found = Counter()
    for line in lines:
        groups = groupby(range(len(line)), lambda place: line[place] in nominals)  # noqa: B023
        runs = [list(places) for is_nominal, places in groups if is_nominal]
        spans = [(run[0], run[-1] + 1) for run in runs]
        spans += [
            (left[0], right[-1] + 1)
            for left, right in pairwise(runs)
            if tuple(line[left[-1] + 1 : right[0]]) in LINKS
        ]
        spans += [(start - 1, end) for start, end in spans if at(line, start - 1) in POSSESSIVES]
        for run in runs if inner else ():
            spans += [(start, start + n) for start in run for n in (2, 3) if start + n - 1 in run]
        found.update(
            " ".join(line[start:end])
            for start, end in spans
            if 2 <= end - start <= LONGEST and line[end - 1] in heads
        )
    return found


def evidence(lines, name):
    """The sums over the uses of a word or a phrase, named as the fields of `Candidates` are."""
    words, (nominals, _) = name.split(), nominals_and_heads(lines)
    is_capitalized = is_capital(words[0]) and is_capital(words[-1])
    sums, documents = Counter(), Counter()
    for number, line in enumerate(lines):
        for start in range(len(line)):
            if line[start : start + len(words)] != words:
                continue
            left = [at(line, start - 1 - step) for step in range(4)]
            right = [at(line, start + len(words) + step) for step in range(4)]
            # In "stem (ES) cells" the noun phrase goes on after the brackets.
            is_aside = right[0] == right[2] == "," and is_capital(right[1])
            after = right[3] if is_aside and not is_capital(right[3]) else right[0]
            sums.update(
                frequency=1,
                whole=int(left[0] not in nominals and after not in nominals),
                closed=int(after not in nominals),
                opened=int(left[0] in OPENERS),
                leading=int(after in OPENERS),
                capitalized=int(is_capitalized),
                numbered=int(is_capitalized and right[right[0] == ","] == "7"),
                repeated=int(number in documents),
                clutter=sum(word in ("7", None) or is_capital(word) for word in left + right),
            )
            documents[number] += 1
    return {
        **sums,
        "clutter": sums["clutter"] / (8 * sums["frequency"]),
        "documents": len(documents),
        "roots": sum(map(sqrt, documents.values())),
    }


def cohesion_and_dice(lines, name, candidates):
    """The least normalised PMI and Dice coefficient of the two sides of any break in a phrase."""
    words, frequencies = name.split(), Counter(word for line in lines for word in line)
    often, total = len(occurrences(lines, [name])), frequencies.total()

    def frequency(part):
        if len(part) == 1:
            return frequencies[part[0]]
        return len(occurrences(lines, [" ".join(part)])) if " ".join(part) in candidates else often

    places = [place for place, word in enumerate(words) if place == 0 or word not in NO_CONTENT]
    sides = [(frequency(words[: a + 1]), frequency(words[b:])) for a, b in pairwise(places)]
    return (
        min(log(often * total / (left * right)) / log(total / often) for left, right in sides),
        min(2 * often / (left + right) for left, right in sides),
    )


def in_passages(lines, weights, share):
    """Each name's uses in the `share` of 256-token passages whose distinct words weigh most."""
    tokens = [(line, place) for line in lines for place in range(len(line))]
    passages = [tokens[start : start + 256] for start in range(0, len(tokens), 256)]
    passages.sort(key=lambda own: -sum(weights.get(word, 0) for word in {at(*use) for use in own}))
    nearest = [use for own in passages[: int(share * len(passages))] for use in own]
    return [
        sum(line[place : place + len(words)] == words for line, place in nearest)
        for words in map(str.split, weights)
    ]
