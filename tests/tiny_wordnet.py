"""Writes a database of a few synsets in WordNet's format."""

# name: (words, pointers). A pointer is a symbol, a target and, between two words, their numbers.
SYNSETS = {
    "n": {
        "animal": ("animal beast", "~ mammal, ~ goose"),
        "mammal": ("mammal", "@ animal, ~ dog, ~ cat"),
        "goose": ("goose", "@ animal"),
        "dog": ("dog domestic_dog", "@ mammal, ~ poodle, %p tail, ~i Rex"),
        "cat": ("cat", "@ mammal, %p tail"),
        "poodle": ("poodle", "@ dog"),
        "Rex": ("Rex", "@i dog"),
        "tail": ("tail", "#p dog, #p cat"),
        "person": ("person", "~ friend, ~ foe, ~ cad"),
        "friend": ("friend pal", "@ person, ! foe 0101"),
        "foe": ("foe enemy", "@ person, ! friend 0101"),
        "cad": ("cad dog", "@ person"),
    },
    "v": {
        "snore": ("snore", "* sleep"),
        "sleep": ("sleep slumber", ""),
        "move": ("move", "~ run, ~ walk"),
        "run": ("run", "@ move"),
        "walk": ("walk", "@ move"),
    },
    "a": {"good": ("good", "& superb"), "superb": ("superb(a)", "& good")},
    "r": {"well": ("well", "\\ good 0101")},
}
FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}


def write_wordnet(folder, newline="\n"):
    places = {
        name: f"{number:08} {'s' if name == 'superb' else pos}"
        for pos, synsets in SYNSETS.items()
        for number, name in enumerate(synsets, 1)
    }
    folder.mkdir(parents=True)
    for pos, synsets in SYNSETS.items():
        data, senses = [], {}
        for name, (words, pointers) in synsets.items():
            offset, kind = places[name].split()
            links = [[*link.split(), "0000"] for link in pointers.split(", ") if link]
            fields = [offset, "03", kind, f"{len(words.split()):02x}"]
            fields += [f"{word} 0" for word in words.split()] + [f"{len(links):03}"]
            fields += [f"{link[0]} {places[link[1]]} {link[2]}" for link in links]
            fields += ["01 + 02 00"] if pos == "v" else []
            data.append(f"{' '.join(fields)} | the sense of {name}  ")
            for word in words.split():
                senses.setdefault(word.lower().removesuffix("(a)"), []).append(offset)
        index = [
            f"{word} {pos} {len(offsets)} 1 @ {len(offsets)} 0 {' '.join(offsets)}  "
            for word, offsets in sorted(senses.items())
        ]
        for kind, lines in [("data", data), ("index", index)]:
            text = "\n".join(["  1 A licence.", *lines, ""])
            (folder / f"{kind}.{FILES[pos]}").write_text(text, newline=newline)
    (folder / "noun.exc").write_text("geese goose\n", newline=newline)
    return folder
