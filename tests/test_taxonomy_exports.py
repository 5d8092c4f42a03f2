"""A taxonomy as SKOS, as a picture and from the command."""

import json
from typing import get_args

import pytest
import rdflib
from click.testing import CliRunner
from rdflib.namespace import RDF, SKOS

import lexspace as lx
from lexspace.cli import main
from lexspace.errors import FileError, InputError
from lexspace.models.hypernymy.answers import Found
from lexspace.models.hypernymy.taxonomy import Edge, Taxonomy
from test_taxonomy import TERMS, TEXTS, pairs


@pytest.fixture(scope="module")
def model():
    return lx.build(lx.Corpus.from_texts(TEXTS), min_count=1)


def test_skos_names_no_folder(tmp_path):
    (tmp_path / "pets.txt").write_text(TEXTS[0])
    skos = lx.build(lx.Corpus.read(tmp_path), min_count=1).taxonomy(TERMS).to_skos()
    assert "(pets.txt:1)" in skos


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
    assert [label[top] for top in graph.subjects(SKOS.topConceptOf)] == taxonomy.roots
    with pytest.raises(InputError, match="end its name in"):
        taxonomy.to_skos(tmp_path / "t.RDF")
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
    run(*listed, "--skos", tmp_path / "u.ttl", "--base", "urn:pets:", "--language", "en")
    expected = model.taxonomy(TERMS).to_skos(base="urn:pets:", language="en")
    assert (tmp_path / "u.ttl").read_text() == expected
    assert "<svg" in (tmp_path / "t.svg").read_text()
    assert "one of the inputs" in run(*listed, "--skos", listed[1], "--force").output
    listed[1].write_text("\n")
    assert run(*listed).exit_code != 0


@pytest.mark.parametrize("evidence", get_args(Found.__annotations__["evidence"]))
def test_every_kind_of_edge_can_be_drawn(evidence):
    from lexspace import plot

    edge = Edge("dog", "animal", 0.2, evidence, 0, 0, None, None)
    [axes] = plot.taxonomy(Taxonomy(["dog", "animal"], [edge])).axes
    assert evidence in [text.get_text() for text in axes.get_legend().get_texts()]
