"""Hierarchies of terms: how they are built, printed and exported."""

import json

import pytest
import rdflib
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from rdflib.namespace import RDF, SKOS

import lexspace as lx
from lexspace.cli import main
from lexspace.errors import FileError, InputError, UnknownWordError, UsageError
from lexspace.models.hypernymy.answers import Found
from lexspace.models.hypernymy.arranging import choose_parents
from lexspace.models.hypernymy.wording import Wording, with_compounds

TEXTS = [
    "The poodle is a dog. The pug is a dog. The dog is an animal. The cat is an animal.",
    "The poodle is a dog. The poodle is an animal. The oak is a tree. The elm is a tree.",
]
TERMS = ["Animals", "dog", "poodle", "toy poodle", "cat", "xylophone", "dogs"]


@pytest.fixture(scope="module")
def model():
    return lx.build(lx.Corpus.from_texts(TEXTS), min_count=1)


def pairs(taxonomy):
    return {edge[:2] for edge in taxonomy.edges}


def test_each_term_goes_under_its_nearest_parent(model):
    taxonomy = model.hypernymy.taxonomy(TERMS)
    assert taxonomy.edges.columns[:3] == ("narrower", "broader", "score")
    assert [edge[:2] for edge in taxonomy.edges] == [
        ("dog", "Animals"),
        ("poodle", "dog"),
        ("toy poodle", "poodle"),
        ("cat", "Animals"),
    ]
    assert (taxonomy.roots, taxonomy.unplaced) == (["Animals"], ["xylophone"])
    stated = ("stated", 2, 2, "The poodle is a dog.", "document 0")
    assert taxonomy.edges[1][2:] == (model.score("poodle", "dog"), *stated)


def test_it_prints_as_a_tree(model):
    lines = str(model.taxonomy(TERMS)).splitlines()
    assert [line.partition("  (")[0] for line in lines] == [
        "Animals",
        "├─ dog",
        "│  └─ poodle",
        "│     └─ toy poodle",
        "└─ cat",
        "Not placed, for lack of evidence: xylophone",
    ]
    assert lines[2].endswith(", 2 sentences in 2 documents)")
    assert lines[3].endswith(", head)")


def test_below_a_root(model):
    assert pairs(model.taxonomy(root="tree")) == {("oak", "tree"), ("elm", "tree")}
    assert {("poodle", "dog"), ("dog", "animal")} <= pairs(model.taxonomy(root="animal"))
    assert pairs(model.taxonomy(["poodle", "animal"], root="dog")) == {("poodle", "dog")}
    with pytest.raises(UnknownWordError):
        model.taxonomy(root="xylophone")


def test_below_a_root_come_the_kinds_of_its_kinds(model):
    assert model.score("pug", "animal") < 0.3
    assert ("pug", "dog") in pairs(model.taxonomy(root="Animals"))
    assert {len(model.taxonomy(root="animal", k=k).edges) - k for k in (1, 2, 3, 4)} == {0}
    step = max(model.score("pug", "dog"), model.score("dog", "animal"))
    assert "pug" not in model.taxonomy(root="animal", min_score=step**2 + 0.01).terms


def test_a_doubtful_head_does_not_draw_a_phrase_from_its_stated_parent():
    animal = Found("animal", 2, 0.7, "stated", 2, 2)
    choices = [[animal, Found("lion", 1, 0.4, "head", 0, 0)], [animal], []]
    assert choose_parents(choices, 0.3)[0] == animal


def test_a_phrase_goes_under_its_longest_shorter_form():
    choices = [
        [Found("", 2, 0.9, "head", 0, 0), Found("", 1, 0.6, "head", 0, 0)],
        [Found("", 2, 0.9, "head", 0, 0)],
        [],
    ]
    assert choose_parents(choices, 0.3)[0].place == 1


def test_terms_that_differ_by_a_sign_are_kept_and_blank_ones_are_not(model):
    signed = ["CD4+ dog", "CD4- dog", "CD4 dog", "C", "C#"]
    assert model.taxonomy([*signed, "cd4+ dogs", "CD4-dog", "", " "]).terms == signed


def test_hyphenated_words_stay_whole_in_a_model_that_splits_them():
    corpus = lx.Corpus.from_texts(["The sea-lion is a seal. The lion is a cat."])
    model = lx.build(corpus, terms=lx.Terms(split_hyphens=True), min_count=1)
    assert "sea" in model.space
    found = model.taxonomy(["sea-lion", "lion", "seal", "cat"])
    assert pairs(found) == {("sea-lion", "seal"), ("lion", "cat")}


def test_connecting_adds_the_terms_that_group_others(model):
    assert not model.taxonomy(["oak", "elm", "cat"]).edges
    connected = model.taxonomy(["oak", "elm", "xylophone"], connect=True)
    assert pairs(connected) == {("oak", "tree"), ("elm", "tree")}


def test_connecting_adds_firmly_stated_kinds(model):
    assert ("poodle", "dog") in pairs(model.taxonomy(["dog"], connect=True))


def test_in_one_fields_list_less_evidence_will_do():
    model = lx.Hypernymy.fit(lx.sample_corpus())
    terms = ["dog", "horse", "animal"]
    assert 0.1 < model.score("dog", "animal") < 0.3
    assert ("dog", "animal") in pairs(model.taxonomy(terms))
    assert "dog" in model.taxonomy([*terms, "zither"]).unplaced
    assert "dog" in model.taxonomy(terms, min_score=0.3).unplaced


def test_a_weak_edge_does_not_join_two_trees():
    model = lx.Hypernymy.fit(lx.sample_corpus())
    kinds = ["poodle", "toy poodle", "toy dog", "horse", "toy animal"]
    assert model.taxonomy(["dog", "animal", *kinds]).roots == ["dog", "animal"]


def test_a_parent_with_many_branches_gives_way_to_another():
    choices = [[Found("", 1, 0.5, "stated", 1, 1), Found("", 2, 0.3, "stated", 1, 1)], [], []]
    assert [choose_parents(choices, 0.1, {1: count})[0].place for count in (0, 20)] == [1, 2]


def test_a_phrase_may_go_under_its_first_word_and_its_parent():
    keys = ["mutant mouse", "animal", "mutant animal", "mouse"]
    animal = Found("animal", 1, 0.5, "inferred", 0, 0)
    choices = with_compounds([[animal], [], [animal], [animal]], keys)
    assert [[row.place for row in rows] for rows in choices] == [[1, 2], [], [1], [1]]


def suggested(term, *others, placed=(), known=False):
    """The first parent that a list's wording suggests. `placed` holds stated edges."""
    keys = list(dict.fromkeys([term, *others, *(key for edge in placed for key in edge)]))
    parents = {keys.index(u): Found(v, keys.index(v), 0.9, "stated", 1, 1) for u, v in placed}
    rows = Wording(keys, [known] * len(keys), parents).suggest(0)
    return next((row.name for row in rows), None)


def test_an_unknown_word_follows_those_that_end_like_it():
    cells = [("lymphocyte", "cell"), ("neuron", "cell")]
    assert suggested("melanocyte", placed=cells) == "cell"
    assert suggested("melanocyte", placed=cells, known=True) is None
    assert suggested("melanocyte", placed=[*cells, ("erythrocyte", "corpuscle")]) is None
    assert suggested("interferon", placed=cells) is None


def test_a_word_goes_under_a_term_that_ends_it():
    assert suggested("handcart", "cart") == "cart"
    assert suggested("upstart", "start") is suggested("carpet", "pet") is None
    assert suggested("velocity", "city", known=True) is None
    assert suggested("subcontract", "contract", known=True) == "contract"


def test_a_phrase_goes_under_a_group_that_it_names_but_not_as_its_head():
    lions = [(kind, "lion") for kind in ("cub", "lioness", "barbary")]
    assert suggested("old lion of atlas", placed=lions) == "lion"
    assert suggested("old lion of atlas", placed=lions[:2]) is None
    assert suggested("sea lion", placed=lions) is None
    assert suggested("lion tamer", placed=lions, known=True) is None


def test_a_term_goes_under_the_topic_that_it_opens_with():
    laws = [(f"{topic} law", "law") for topic in ("maritime", "tax", "labour", "family")]
    assert suggested("maritime lien", placed=laws) == "maritime law"
    assert suggested("maritime lien", placed=laws[:2]) is None
    assert suggested("contractual duty", placed=[("lease", "contracts")]) == "contracts"


def test_wording_is_named_as_the_evidence_and_never_places_the_root(model):
    terms = ["animal", "dog", "poodle", "cat"]
    edges = {edge.narrower: edge for edge in model.taxonomy([*terms, "animalcule"]).edges}
    assert edges["animalcule"][1:] == ("animal", 0.2, "wording", 0, 0, None, None)
    assert "animalcule" in model.taxonomy(terms, root="animalcule").unplaced


def test_by_default_it_arranges_the_key_terms(model):
    assert ("poodle", "dog") in pairs(model.taxonomy())
    assert model.taxonomy(k=3).terms[:3] == model.corpus.key_terms(k=3).column("term")


offers = st.dictionaries(st.integers(0, 6), st.sampled_from([0.2, 0.4, 0.5, 0.9]), max_size=4)


@given(st.lists(offers, min_size=7, max_size=7))
def test_parents_never_form_a_cycle_and_none_is_missed(offered):
    choices = [
        [
            Found("", place, score, "stated", 1, 1)
            for place, score in scores.items()
            if place != term
        ]
        for term, scores in enumerate(offered)
    ]
    parents = choose_parents(choices, 0, {0: 3})

    def top(term):
        for _ in choices:
            term = parents[term].place if term in parents else term
        return term

    for term, rows in enumerate(choices):
        assert top(term) not in parents
        assert (
            parents[term] in rows
            if term in parents
            else all(top(row.place) == term for row in rows)
        )


def test_skos_is_read_back_whatever_the_terms(model, tmp_path):
    odd = ['a "quoted" \\ <dog>', "ünï\ncode dog", "..", "100% #1 dog"]
    taxonomy = model.taxonomy([*TERMS, *odd])
    taxonomy.to_skos(tmp_path / "t.ttl", language="en")
    graph = rdflib.Graph().parse(tmp_path / "t.ttl")
    label = {concept: str(text) for concept, text in graph.subject_objects(SKOS.prefLabel)}
    assert sorted(label.values()) == sorted(taxonomy.terms)
    assert set(graph.subjects(RDF.type, SKOS.Concept)) == set(label)
    assert {(label[u], label[v]) for u, v in graph.subject_objects(SKOS.broader)} == pairs(taxonomy)
    assert any("The poodle is a dog." in note for note in graph.objects(None, SKOS.editorialNote))
    with pytest.raises(FileError, match="exists"):
        taxonomy.to_skos(tmp_path / "t.ttl")
    for wrong in ({"base": "https://a.org/> <b"}, {"language": "en ."}):
        with pytest.raises(InputError, match="must be"):
            taxonomy.to_skos(**wrong)


@pytest.mark.parametrize(("base", "joint"), [("https://a.org/pets", "/"), ("urn:pets:", "")])
def test_a_concepts_name_is_set_off_from_the_base(model, base, joint):
    assert f"<{base}{joint}dog> a skos:Concept" in model.taxonomy(TERMS).to_skos(base=base)


def test_the_picture_has_each_placed_term_and_no_labels_collide(model):
    from lexspace import plot

    taxonomy = model.taxonomy([*TERMS, "oak", "tree", "$x$ tree"])
    [axes] = plot.taxonomy(taxonomy).axes
    assert [text.get_text() for text in axes.texts] == [term for _, term in taxonomy.walk()]
    boxes = [text.get_window_extent() for text in axes.texts]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)


def test_the_command(model, tmp_path):
    model.save(tmp_path / "model")
    (tmp_path / "terms.txt").write_text("\n".join(TERMS))

    def run(*arguments):
        return CliRunner().invoke(main, ["taxonomy", *map(str, (tmp_path / "model", *arguments))])

    listed = ("--terms", tmp_path / "terms.txt")
    for slip, hint in ((listed[1], "--terms"), ("dog, cat", "spaces"), ("dog", "--root dog")):
        refused = run(slip)
        assert refused.exit_code == 2
        assert hint in refused.output
    assert run(*listed).output == run(*TERMS).output == f"{model.taxonomy(TERMS)}\n"
    assert json.loads(run("--json").output)["roots"] == model.taxonomy().roots
    assert "oak,tree," in run("--root", "tree", "--csv").output
    assert run(*listed, "--skos", tmp_path / "t.ttl", "--plot", tmp_path / "t.svg").exit_code == 0
    assert (tmp_path / "t.ttl").read_text() == model.taxonomy(TERMS).to_skos()
    assert "<svg" in (tmp_path / "t.svg").read_text()
    assert "one of the inputs" in run(*listed, "--skos", listed[1], "--force").output
    listed[1].write_text("\n")
    assert run(*listed).exit_code != 0


def test_bad_input(model):
    with pytest.raises(UsageError, match="bare str"):
        model.taxonomy("dog")
    with pytest.raises(UsageError, match="give terms"):
        model.hypernymy.taxonomy()
    with pytest.raises(InputError, match="at least one term"):
        model.taxonomy([])
    with pytest.raises(InputError, match="blank"):
        model.taxonomy(TERMS, root=" ")
    with pytest.raises(InputError, match="k must"):
        model.taxonomy(root="dog", k=0)
