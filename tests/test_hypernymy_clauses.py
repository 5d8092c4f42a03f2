"""Sentences that have a pattern's words, but state something else or nothing."""

import math

import pytest

from test_hypernymy_phrases import fit

# This shows that "reduce" is a verb.
GRAMMAR = "We can reduce it, to reduce it, and reduced it."


def stated(*texts):
    return {f"{narrower}>{broader}" for narrower, broader, _ in fit(GRAMMAR, *texts).links()}


@pytest.mark.parametrize(
    "text",
    [
        "Mice were weighed and tissues were frozen.",
        "When times are dreadful, people can.",
        "The part that follows the rule is a processor.",
        "So playing the piano is a hobby.",
        "Atop these mountains is a glacier.",
        "The gap between a viola and a violin is a sound.",
        "Iron(II) oxide, also called rust, is a compound.",
        "Patients with gout can. It is a disease.",
        "Unix is a system. So a system Microsoft purchased can.",
        "Unix is a system. So a system Microsoft bought can.",
        "Unix is a system. So a system Northern was here.",
        "Unix is a system. So the system Pax genomic locus can. " + "So genomic loci can. " * 8,
        "Furthermore, however, was a change.",
        "Unix is a system and plays a role.",
        "Unix is a system. So the most stable system Microsoft had can.",
    ],
)
def test_a_clause_that_only_looks_like_a_definition_states_nothing(text):
    assert stated(text) <= {"unix>system"}


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("Poodles are graceful and friendly dogs.", "poodles>dogs"),
        ("He said the piano is an instrument.", "piano>instrument"),
        ("A viola is large and a violin is an instrument.", "violin>instrument"),
        ("A puma or cougar is a cat.", "cougar>cat"),
        ("Trinidad and Tobago is a country.", "tobago>country"),
        ("They went to study the kakko, a drum.", "kakko>drum"),
        ("Iron (Fe), also called steel, is a metal.", "iron>metal"),
        ("Cats opened in May. It is a musical.", "cats>musical"),
        ("Unix is a system. So the system Linux had bugs.", "linux>system"),
        ("Unix is a system. They had a system Linux, too.", "linux>system"),
        ("Unix is a system and a standard.", "unix>standard"),
        ("Sports such as swimming and ice hockey.", "swimming>sports"),
        ("They like eating apples and other fruits.", "apples>fruits"),
    ],
)
def test_one_that_is_much_like_it_still_does(text, pair):
    assert pair in stated(text)


def test_a_modifier_that_shares_the_last_noun_of_a_list_is_no_entry():
    assert stated("Arms such as biological and toxin weapons.") == {"toxin weapons>arms"}


@pytest.mark.parametrize("rank", ["largest", "fifth", "21st", "thirty-ninth", "twentieth"])
def test_a_rank_names_one_thing_and_no_kind(rank):
    assert stated(*[f"Perth is the {rank} city. A large one grew larger."] * 30) == {"perth>city"}


def test_a_phrase_with_of_is_broader_only_if_its_first_noun_names_the_kind():
    assert stated(*["The spread of weapons, such as rifles."] * 3) == {"rifles>weapons"}
    assert "waltz>piece of music" in stated(*["The waltz is a piece of music."] * 3)


def test_a_word_is_no_kind_of_a_phrase_that_it_modifies():
    assert stated("GNU/Linux is a Linux distribution.") == {"linux>distribution"}


def test_the_object_of_an_action_is_hardly_said_to_be_what_the_action_is():
    model = fit(GRAMMAR, "Aims such as reducing poverty. Aims such as peace.")
    assert model.explain("poverty", "aim").stated < 0.2 * model.explain("peace", "aim").stated


def test_a_superlative_is_no_noun_even_if_it_is_commoner_than_its_comparative():
    texts = ["Perth is the largest city. So the largest can, if large."] * 30
    assert stated(*texts, *["It grew larger."] * 3) == {"perth>city"}


def test_a_short_noun_in_est_is_no_superlative():
    assert stated("The aphid is a pest.", "One per day, and one per night.") == {"aphid>pest"}


@pytest.mark.parametrize(
    ("uses", "kind"),
    [
        (["So chronic pain can."] * 7, "disease"),
        (["So chronic pain can."] * 6, "chronic"),
        (["So chronic pain can."] * 7 + ["So chronics can."], "chronic"),
        (["So chronic pain can."] * 7 + ["The chronic can."], "chronic"),
    ],
)
def test_a_word_that_ends_like_an_adjective_is_one_if_it_is_never_plural_or_alone(uses, kind):
    assert stated("Gout is a chronic relapsing disease.", *uses) == {f"gout>{kind}"}


def test_a_number_is_no_part_of_a_kind():
    assert stated("So five million people, including farmers.") == {"farmers>people"}


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("A zist is a tool.", 1),
        ("Every zist is a tool.", 1),
        ("This zist is a tool.", 0.25),
        ("The same zist is a tool.", 0.125),
        ("One zist is a tool.", 0.25),
        ("The zists are a tool.", 0.5),
        ("Tools such as their zist.", 0.5),
        ("Tools such as the zist for cutting.", 0.5),
        ("Tools such as the zist of steel.", 0.25),
        ("Tools such as the big zist.", 0.5),
        ("Tools such as Zist for cutting.", 1),
        ("So the zist, the saw, the file, the plane and other tools.", 1),
        ("So the zist, the saw, the file, the plane, the drill and other tools.", 0.5),
        ("A zist is a blade and a tool.", 0.5),
        ("A zist is a blade, tool, and toy.", 0.25),
    ],
)
def test_a_common_noun_that_may_not_mean_its_kind_counts_for_less(text, weight):
    assert fit(text).explain("zist", "tool").stated == pytest.approx(math.log1p(weight))


def test_each_pattern_without_a_fixed_word_between_its_phrases_is_tried():
    texts = ["Our poet Keats can. Their poet Byron can. Shelley is a poet."]
    model = fit(*texts, patterns=["our Y Xn", "their Y Xn", "S is a Y"])
    assert model.patterns.column("matches") == [1, 1, 1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The puma or cougar is a cat.", "puma>cat, cougar>cat"),
        ("A puma or a cougar is a cat.", "puma>cat, cougar>cat"),
        ("The puma, or cougar, is a cat.", "puma>cat, cougar>cat"),
        ("The puma (or cougar) is a cat.", "puma>cat, cougar>cat"),
        ("The puma (or cougar in town) is a cat.", "puma>cat"),
        ("A cat or dog show is an event.", "dog show>event"),
        ("They saw a puma or a cougar is a cat.", "cougar>cat"),
    ],
)
def test_a_definition_holds_for_both_names_of_its_subject(text, expected):
    assert stated(text) == set(expected.split(", "))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Steps such as gene pairing, too.", "gene pairing>steps"),
        ("Tools such as drills spinning.", "drills>tools"),
        ("Tools such as a drill spinning wool.", "drill>tools"),
        ("Sieges and other rights abuses.", "sieges>abuses, sieges>rights abuses"),
        ("Cod and other fish species.", "cod>fish"),
        ("Cod and other foods reduces it.", "cod>foods"),
        ("So reduce fraud and other crimes.", "fraud>crimes"),
        ("The answer is that he must go. It is a crime.", ""),
    ],
)
def test_a_phrase_begins_and_ends_where_its_words_show(text, expected):
    assert stated(text) == set(filter(None, expected.split(", ")))


@pytest.mark.parametrize(
    ("verb", "weight"),
    [
        ("is a branch of", 1),
        ("is the branch of", 1),
        ("is that branch of", 1),
        ("is a sub-field of", 1),
        ("is a field of", 1),
        ("is the field of", 0.5),
        ("is generally considered a branch of", 0.5),
        ("is defined as a kind of", 0.5),
    ],
)
def test_a_subject_is_a_kind_of_what_it_is_a_branch_of(verb, weight):
    model = fit(f"Zistry {verb} biology that we like.")
    assert model.explain("zistry", "biology").stated == pytest.approx(math.log1p(weight))


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("Gems such as opal, opal and jade.", 1),
        ("Opal is a gem, and gems such as opal can.", 1),
        ("Opal is a gem. Opal is a gem.", 2),
        ("Opal is a gem\nOpal is a gem", 2),
        ("Opal is a gem. It is a gem.", 2),
        ('"Opal is a gem." Opal is a gem.', 2),
        ("(Opal is a gem…) Opal is a gem.", 2),
        ('"Opal is a gem?" or opal is a gem.', 1),
        ("Gems such as opal, opal and opal. So opal and other gems can.", 2),
    ],
)
def test_a_sentence_that_states_a_pair_twice_is_counted_and_quoted_once(text, sentences):
    model = fit(text)
    assert model.broader("opal").column("sentences") == [sentences]
    assert [count for narrower, _, count in model.links() if narrower == "opal"] == [sentences]
    if "other" in text:
        assert len(model.explain("opal", "gem").sentences) == 2


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        ("Granite and basalt are rocks.", "granite, basalt"),
        ("Granite, slate and basalt are kinds of rock.", "granite, slate, basalt"),
        ("Granite, slate, and basalt are rocks.", "granite, slate, basalt"),
        ("Both granite (grey) and the basalt were rocks.", "granite, basalt"),
        ("In Wales, slate and basalt are rocks.", "slate, basalt"),
        ("We know that slate or basalt are rocks.", "slate, basalt"),
        ("Cats chase mice and pebbles are rocks.", "pebbles"),
        ("We like sand and pebbles are rocks.", "pebbles"),
        ("Sand, and pebbles are rocks.", "pebbles"),
        ("The cliffs of Wales and Scotland are rocks.", "scotland"),
        ("River and beach pebbles are rocks.", "beach pebbles"),
        ("Castor and Pollux are a rock.", "pollux"),
    ],
)
def test_a_plural_definition_holds_for_each_of_its_subjects(text, subjects):
    assert {pair.split(">")[0] for pair in stated(text)} == set(subjects.split(", "))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Aspirin is a drug, a solid and an acid.", "aspirin>drug, aspirin>solid, aspirin>acid"),
        ("We had a cat, a dog, a hen.", ""),
        ("We had a cat, a dog and hens.", ""),
        ("We had a kakko, a drum.", "kakko>drum"),
        ("We met Keats, a poet and a surgeon.", "keats>poet, keats>surgeon"),
    ],
)
def test_the_entries_of_a_list_are_no_kinds_of_each_other(text, expected):
    assert stated(text) == set(filter(None, expected.split(", ")))


# This shows that "work" is a verb more often than a noun.
WORK = "We can work, to work, and worked at the work."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Metals such as zinc and tin conduct heat.", "zinc>metals, tin>metals"),
        ("Metals such as tin reduce rust in pipes.", "tin>metals"),
        ("A metal such as tin reduces rust.", "tin>metal"),
        ("Firms such as Acme work in town.", "acme>firms"),
        ("Skills such as team work.", "team work>skills"),
        ("Places such as the metal work shop are here.", "metal work shop>places"),
        ("We like metals such as tin and cast bell bronze.", "tin>metals, cast bell bronze>metals"),
        ("He listens to music such as jazz.", "jazz>music"),
        ("It smells like ammonia.", ""),
        ("So a fluid that works like glue.", ""),
        ("So the lens reduces like a mirror.", ""),
        ("The organ works such as Faust.", "faust>work, faust>organ work"),
        ("We gave it toys such as balls.", "balls>toys"),
    ],
)
def test_a_verb_is_no_part_of_either_term(text, expected):
    assert stated(WORK, text) == set(filter(None, expected.split(", ")))


@pytest.mark.parametrize(
    ("ending", "lines"),
    [
        ("less", ["biological weapons are arms."]),
        ("very", ["sea lions are seals."] * 2),
        ("the", ["poet called Keats. So our poet Byron can."]),
        ("the", ["reducing poverty can."] * 30),
    ],
)
def test_the_end_of_a_line_does_not_bear_on_the_next(ending, lines):
    def read(stop):
        model = fit(GRAMMAR, "So poverty can.", *(f"So {ending}{stop}\n{line}" for line in lines))
        return list(model.links()), model.explain("reducing poverty", "poverty").score

    assert read("") == read(".")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There are two types of lens: rods and cones.", "rods>lens, cones>lens"),
        ("The kinds of tool are: saws, files (flat) or awls.", "saws>tool, files>tool, awls>tool"),
        ("It has three official tongues: Manx and Erse.", "manx>tongues, erse>tongues"),
        ("The main crops of the island are wheat and figs.", "wheat>crops, figs>crops"),
        ("These types of tool are made of wood and steel.", ""),
        ("Some types of snake are hunters.", ""),
        ("Some types of snake are dangerous and venomous hunters.", ""),
        ("We had two reasons: money and power can.", ""),
    ],
)
def test_a_list_may_spell_out_the_kinds_of_a_thing(text, expected):
    found = {pair for pair in stated(text) if " " not in pair}
    assert found == set(filter(None, expected.split(", ")))
    assert expected or not stated(text)


@pytest.mark.parametrize(
    ("verb", "text", "expected"),
    [
        ("discard", "Schemes such as packet discard have been here.", "packet discard>schemes"),
        ("breed", "Dog breeds such as poodles are here.", "poodles>breed, poodles>dog breed"),
        ("need", "Countries such as mine need help.", ""),
        (
            "need",
            "Tools such as saws and steel wire cutters:",
            "saws>tools, steel wire cutters>tools",
        ),
        ("need", "Floods are needing defences. So needing a wall, needing a dyke.", ""),
        ("need", "Floods are needing defences. So a needing wall.", "floods>defences"),
    ],
)
def test_a_word_that_is_mostly_a_verb_is_read_by_its_place(verb, text, expected):
    found = stated(f"We can {verb} it, to {verb} it, and {verb}ed it.", text)
    assert found == set(filter(None, expected.split(", ")))


@pytest.mark.parametrize(
    "opening", ["At that time", "Last year", "Ladies and gentlemen", "Mister President"]
)
def test_what_sets_the_scene_is_no_subject(opening):
    found = stated(f"{opening}, slate and basalt are rocks.", *["So the President who can."] * 2)
    assert found == {"slate>rocks", "basalt>rocks"}


def test_a_first_subject_may_have_a_capital_that_the_others_lack():
    assert "sun>objects" in stated("The Sun, planets and comets are objects.")


def test_sentences_are_counted_whole_however_their_links_are_shared_among_threads():
    counts = {"opal": 16_384, "jade": 40_000, "onyx": 3}
    model = fit(*(f"The {gem} is a gem.\n" * count for gem, count in counts.items()), threads=2)
    assert {gem: count for gem, _, count in model.links()} == counts
    assert all(gem in model.explain(gem, "gem").sentences[0][2] for gem in counts)
