"""Dependency contexts by loops over words. A result maps (word, context) to its total.

A sentence is a list of `Word`s, whose heads count from 1, with 0 for the root.
"""

from collections import Counter, namedtuple

Word = namedtuple("Word", "form pos head relation")

TAGS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r", "ADP": "p"}
TAGS |= {"CCONJ": "c", "SCONJ": "c"}


def arcs(sentences, dropped=()):
    """A context each way for each arc, with a preposition in place of its phrase's relation."""
    cells = Counter()
    for words in sentences:
        phrases = {i: found for i in range(len(words)) if (found := _phrase(words, i))}
        folded = {preposition for _, preposition in phrases.values()}
        for i, word in enumerate(words):
            head, label = word.head - 1, word.relation
            if i in phrases:
                head, label = phrases[i][0], f"prep_{words[phrases[i][1]].form}"
            if head >= 0 and i not in folded and not {word.form, words[head].form} & set(dropped):
                cells[words[head].form, f"{label}:{word.form}"] += 1
                cells[word.form, f"{label}^-1:{words[head].form}"] += 1
    return dict(cells)


def joint(sentences):
    """Each word of a construction gets the rest of it."""
    return dict(
        Counter(
            (words[target].form, "+".join(parts))
            for words in sentences
            for i in range(len(words))
            for target, parts in _constructions(words, i)
            if parts
        )
    )


def _constructions(words, i):
    def names(*places):
        chosen = [words[place] for place in places if place is not None]
        return ["pron" if it.pos == "PRON" else f"{it.form}_{_tag(it)}" for it in chosen]

    copula, case = _child(words, i, "cop"), _case(words, i)
    verb, subject = i, _child(words, i, "nsubj", "nsubjpass")
    obj = _child(words, i, "obj", "dobj", "attr", "acomp")
    if copula is not None:
        verb, obj = copula, i if case is None else None
    if _tag(words[verb]) == "v":
        yield verb, names(subject, obj)
        if subject is not None:
            yield subject, names(verb, obj)
        if obj is not None:
            yield obj, names(subject, verb)

    head, preposition = _phrase(words, i) or (copula, case)
    if head is not None and preposition is not None:
        yield i, [*names(head), f"{words[preposition].form}_p"]
        yield head, [f"{words[preposition].form}_p", *names(i)]

    head, relation = words[i].head - 1, _relation(words[i])
    if head < 0:
        return
    if relation == "conj" and (conjunction := _conjunction(words, i)) is not None:
        yield i, [f"{words[conjunction].form}_c", *names(head)]
        yield head, [f"{words[conjunction].form}_c", *names(i)]
    if relation == "amod" or (relation == "advmod" and words[i].pos == "ADV"):
        yield i, names(head)
        if relation == "amod" or _tag(words[head]) == "v":
            yield head, names(i)


def _tag(word):
    return TAGS.get(word.pos, word.pos.lower())


def _relation(word):
    return word.relation if word.relation == "cc:preconj" else word.relation.split(":")[0]


def _children(words, i, *relations):
    return [j for j, it in enumerate(words) if it.head == i + 1 and _relation(it) in relations]


def _child(words, i, *relations):
    return min(_children(words, i, *relations), default=None)


def _case(words, i):
    return min((j for j in _children(words, i, "case") if words[j].pos == "ADP"), default=None)


def _phrase(words, i):
    """The head and the preposition of the phrase whose object is word i."""
    head, relation = words[i].head - 1, _relation(words[i])
    if head >= 0 and relation in ("nmod", "obl") and _case(words, i) is not None:
        return head, _case(words, i)
    prepositions = ("prep", "agent", "dative")
    if head >= 0 and relation == "pobj" and _relation(words[head]) in prepositions:
        return (words[head].head - 1, head) if words[head].head else None
    return None


def _conjunction(words, i):
    """The conjunct's own conjunction, or its head's, or else the next one in the list."""
    head = words[i].head - 1
    found = [j for j in _children(words, i, "cc") if j < i]
    found += [j for j in _children(words, head, "cc") if j > head]
    while not found and i is not None:
        found = _children(words, i, "cc")
        later = [j for j in _children(words, words[i].head - 1, "conj") if j > i]
        i = later[0] if later else _child(words, i, "conj")
    return found[0] if found else None
