"""WordNet's relations, gold sets and profiles on a tiny database; the counts on the real one."""

import shutil
from types import SimpleNamespace

import pytest

import lexspace as lx
from lexspace.errors import DamagedFileError, InputError, MissingFileError
from lexspace.evaluation import evaluate
from lexspace.wordnet import WordNet
from lexspace.wordnet.database import Part, locate
from tiny_wordnet import write_wordnet


@pytest.fixture(scope="module")
def wordnet(tmp_path_factory):
    return WordNet(write_wordnet(tmp_path_factory.mktemp("tiny") / "dict"))


@pytest.mark.parametrize(
    ("word", "relation", "options", "expected"),
    [
        ("poodle", "hypernym", {}, ["dog", "domestic dog"]),
        ("Poodles", "hypernym", {"steps": 2}, ["dog", "domestic dog", "mammal"]),
        ("cat", "hypernym", {"steps": None}, ["mammal", "animal", "beast"]),
        ("dog", "hypernym", {}, ["mammal", "person"]),
        ("dog", "hypernym", {"senses": 1}, ["mammal"]),
        ("dog", "hypernym", {"pos": "v"}, []),
        ("geese", "cohyponym", {}, ["mammal"]),
        ("domestic dog", "hyponym", {}, ["poodle", "rex"]),
        ("dog", "synonym", {}, ["domestic dog", "cad"]),
        ("cat", "meronym", {}, ["tail"]),
        ("friend", "antonym", {}, ["foe"]),
        ("pal", "antonym", {}, []),
        ("snoring", "entailment", {}, ["sleep", "slumber"]),
        ("good", "similar_to", {"steps": None}, ["superb"]),
        ("well", "pertainym", {}, ["good"]),
        ("blorp", "hypernym", {}, []),
    ],
)
def test_related(wordnet, word, relation, options, expected):
    assert wordnet.related(word, relation, **options) == expected


def test_the_closest_relation_is_named(wordnet):
    assert wordnet.relation("friend", "foes") == "antonym"
    assert wordnet.relation("friend", "enemy") == "cohyponym"
    assert wordnet.relation("poodle", "animal") == "hypernym"
    assert wordnet.relation("poodle", "animal", steps=2) is None
    assert [s.gloss for s in wordnet.synsets("dog")] == ["the sense of dog", "the sense of cad"]
    with pytest.raises(InputError, match="choose synonym"):
        wordnet.related("dog", "parent")


def test_counts(wordnet):
    assert ("hyponym", 4, 1, 0, 0) in wordnet.synset_counts()
    assert wordnet.lemma_counts() == [
        ("all", 17, 6, 2, 1),
        ("antonym", 2, 0, 0, 0),
        ("pertainym", 0, 0, 0, 1),
    ]


def test_gold_sets(wordnet):
    gold = wordnet.gold(steps=1)
    assert gold == wordnet.gold(steps=1) != wordnet.gold(steps=1, seed=1)
    assert len({row[:2] for row in gold}) == len(gold)
    assert set(gold.column("relation")) == {
        "hypernym",
        "cohyponym",
        "meronym",
        "antonym",
        "reversed",
    }
    assert not any("rex" in row or "domestic dog" in row for row in gold)
    folds = {}
    for word, other, label, relation, _, fold in gold:
        assert label == (other in wordnet.related(word, steps=None)) == (relation == "hypernym")
        assert folds.setdefault(frozenset((word, other)), fold) == fold
    report = evaluate(lambda a, b: b in wordnet.related(a), gold)
    assert report.metrics["average_precision"] == 1


def test_gold_options(wordnet):
    assert wordnet.gold(size=3).column("label").count(True) == 3
    assert [row[:5] for row in wordnet.gold("entailment", words={"snore", "sleep"})] == [
        ("sleep", "snore", False, "reversed", "v"),
        ("snore", "sleep", True, "entailment", "v"),
    ]
    with pytest.raises(InputError, match="no cause pairs"):
        wordnet.gold("cause")
    with pytest.raises(InputError, match="unknown relation 'reversed'"):
        wordnet.gold("reversed")


def test_profile(wordnet):
    near = ["dogs", "cats", "poodle", "animal", "mammal", "walk", "the", "tail"]
    model = SimpleNamespace(neighbors_many=lambda words, k: [[(w, 1.0) for w in near[:k]]])
    profile = wordnet.profile(model, ["dog", "blorp"], k=8)
    assert {name: (share, cases) for name, count, share, cases in profile if count} == {
        "inflection": (1 / 8, "dogs"),
        "hypernym": (2 / 8, "animal, mammal"),
        "hyponym": (1 / 8, "poodle"),
        "cohyponym": (1 / 8, "cats"),
        "meronym": (1 / 8, "tail"),
        "none": (1 / 8, "walk"),
        "unlisted": (1 / 8, "the"),
    }
    assert "lacks 1 more" in profile.title


def test_a_model_is_profiled_by_its_thesaurus(wordnet):
    model = lx.build(lx.sample_corpus())
    assert wordnet.profile(model, ["dog"]) == wordnet.profile(model.thesaurus, ["dog"])


def test_nltks_archive_is_found(tmp_path, monkeypatch):
    write_wordnet(tmp_path / "wordnet", newline="\r\n")
    shutil.make_archive(tmp_path / "data/corpora/wordnet", "zip", tmp_path, "wordnet")
    monkeypatch.delenv("WNSEARCHDIR", raising=False)
    monkeypatch.delenv("WNHOME", raising=False)
    monkeypatch.setenv("NLTK_DATA", str(tmp_path / "data"))
    assert WordNet().related("geese") == ["animal", "beast"]


def test_wordnet_31_and_a_form_with_two_bases(tmp_path):
    folder = write_wordnet(tmp_path / "wordnet31")
    (folder / "noun.exc").write_text("geese goose\ngeese dog\n")
    archive = shutil.make_archive(tmp_path / "data/corpora/wordnet31", "zip", tmp_path, "wordnet31")
    for place in (archive, tmp_path / "data"):
        assert Part(locate(place), "n").base_forms("geese") == ["goose", "dog"]


def test_a_missing_or_cut_database_is_refused(tmp_path):
    with pytest.raises(MissingFileError, match="wordnet-base"):
        WordNet(tmp_path)
    data = write_wordnet(tmp_path / "dict") / "data.noun"
    data.write_bytes(data.read_bytes()[:-30])
    with pytest.raises(DamagedFileError, match=r"data\.noun"):
        WordNet(tmp_path).related("dog")


def test_the_lectures_tables():
    try:
        installed = WordNet()
    except MissingFileError:
        pytest.skip("WordNet is not installed")
    synsets = {name: counts for name, *counts in installed.synset_counts()}
    if synsets["all"] != [82_115, 13_767, 18_156, 3_621]:
        assert "WordNet 3.0" not in (installed.folder / "data.noun").read_text()
        pytest.skip("the installed WordNet is not version 3.0")
    lemmas = {name: counts for name, *counts in installed.lemma_counts()}
    expected = [
        (synsets, "hypernym", 74_389, 13_208, 0, 0),
        (synsets, "hyponym", 16_693, 3_315, 0, 0),
        (synsets, "instance_hypernym", 7_730, 0, 0, 0),
        (synsets, "instance_hyponym", 945, 0, 0, 0),
        (synsets, "member_holonym", 12_201, 0, 0, 0),
        (synsets, "substance_holonym", 551, 0, 0, 0),
        (synsets, "part_holonym", 7_859, 0, 0, 0),
        (synsets, "member_meronym", 5_553, 0, 0, 0),
        (synsets, "substance_meronym", 666, 0, 0, 0),
        (synsets, "part_meronym", 3_699, 0, 0, 0),
        (synsets, "attribute", 320, 0, 620, 0),
        (synsets, "entailment", 0, 390, 0, 0),
        (synsets, "cause", 0, 218, 0, 0),
        (synsets, "verb_group", 0, 1_498, 0, 0),
        (synsets, "also_see", 0, 1, 1_333, 0),
        (synsets, "similar_to", 0, 0, 13_205, 0),
        (lemmas, "antonym", 2_120, 1_069, 3_872, 707),
        (lemmas, "derivation", 26_758, 13_102, 10_531, 1),
        (lemmas, "also_see", 0, 324, 0, 0),
        (lemmas, "verb_group", 0, 2, 0, 0),
        (lemmas, "topic_domain", 3, 1, 6, 0),
        (lemmas, "region_domain", 14, 0, 1, 0),
        (lemmas, "usage_domain", 395, 2, 1, 0),  # The lecture prints 365.
        (lemmas, "pertainym", 0, 0, 4_665, 3_220),  # The lecture prints 46650.
    ]
    for table, name, *counts in expected:
        assert table[name] == counts, name
