"""The pictures show the right words and numbers, as text, without collisions."""

import io
import itertools
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.text import Text

import lexspace as lx
from lexspace import plot

AWKWARD = ["$x^$", r"$\frac$", "_under", "a$b$c", "<b>&", "50%", "bell\a", "w" * 500]


@pytest.fixture(scope="module")
def space():
    return lx.sample_corpus().count(lx.Window(2), min_count=2).weight("ppmi")


@pytest.fixture(scope="module")
def awkward():
    weights = np.random.default_rng(0).integers(0, 3, (len(AWKWARD),) * 2)
    return lx.Space.from_matrix(weights, AWKWARD, AWKWARD)


def drawn(figure, monkeypatch):
    """Each text that is really drawn, with its box."""
    found, draw = {}, Text.draw

    def record(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            found[text] = text.get_window_extent(renderer)

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", record)
        figure.canvas.draw()
    return found


@pytest.fixture
def legible(monkeypatch):
    """Check that all texts are inside a figure and apart, and give their strings."""

    def check(figure):
        boxes = drawn(figure, monkeypatch)
        for text, box in boxes.items():
            assert all(figure.bbox.contains(*corner) for corner in box.corners()), text
        # Slanted labels are parallel, so they are apart even though their boxes are not.
        level = [text for text in boxes if text.get_rotation() == 0]
        for first, second in itertools.combinations(level, 2):
            assert not boxes[first].overlaps(boxes[second]), (first, second)
        return [text.get_text() for text in boxes]

    return check


@pytest.mark.parametrize("dense", [False, True])
def test_a_map_shows_the_words_and_their_neighbours(space, legible, dense):
    model = space.svd(10) if dense else space
    texts = legible(plot.neighbors(model, ["Dog", "cider", "dog"], k=15, min_count=3))
    near = {it for word in ("dog", "cider") for it in model.neighbors(word, 15, min_count=3).words}
    assert sorted(texts) == sorted(near | {"dog", "cider", "Neighbours of dog, cider, by cosine"})


def test_similar_words_lie_together():
    vectors = np.repeat(np.eye(3), 6, axis=0) + np.random.default_rng(0).normal(0, 0.05, (18, 3))
    embedding = lx.Embedding(vectors, [f"{group}{i}" for group in "abc" for i in range(6)])
    (axes,) = plot.neighbors(embedding, ["a0", "b0", "c0"], k=5).axes
    groups = np.array([text.get_text()[0] for text in axes.texts[1:]])
    points = np.asarray(axes.collections[0].get_offsets())
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort()[:, 1:4]
    assert (groups[nearest] == groups[:, None]).all()


@pytest.mark.parametrize("size", [1, 2, 3, 80])
def test_words_with_one_vector_get_labels_of_their_own(legible, size):
    embedding = lx.Embedding(np.ones((size, 2)), [f"word{i}" for i in range(size)])
    assert len(legible(plot.neighbors(embedding, "word0", k=100))) == size + 1


def test_a_heat_map_has_the_narrower_words_down_the_side(legible):
    space = lx.Space.from_matrix([[2, 1, 0, 0], [4, 3, 2, 1], [0, 0, 0, 9]], ["u", "v", "w"])
    figure = plot.entailment(space, ["u", "v"], "weeds_prec", broader=["u", "v", "w"])
    (axes,) = figure.axes
    assert [text.get_text() for text in axes.get_yticklabels()] == ["u", "v"]
    assert [text.get_text() for text in axes.get_xticklabels()] == ["u", "v", "w"]
    cells = {(int(it.get_position()[1]), int(it.get_position()[0])): it for it in axes.texts}
    scores = {place: float(text.get_text()) for place, text in cells.items()}
    assert scores == {(0, 1): 1, (0, 2): 0, (1, 0): 0.7, (1, 2): 0.1}
    assert axes.yaxis_inverted()
    assert any("weeds_prec" in text for text in legible(figure))


def test_a_hypernymy_model_needs_no_measure():
    model = lx.Hypernymy.fit(lx.sample_corpus())
    (axes,) = plot.entailment(model, ["poodle", "dog"]).axes
    expected = [model.score("poodle", "dog"), model.score("dog", "poodle")]
    assert [float(text.get_text()) for text in axes.texts] == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize("scale", [0, 1e-9, 1e-3, -0.03, 40, -999, 1e12, float("nan")])
def test_scores_of_any_size_fit_their_cells(space, legible, scale):
    words = ["dog", "cat", "horse"]
    texts = legible(plot.entailment(space, words, lambda u, v: scale))
    numbers = [float(text) for text in texts if text[-1].isdigit()]
    assert numbers == ([] if np.isnan(scale) else [scale] * 6)


@pytest.mark.parametrize("measure", ["weeds_prec", "invcl", "slqs", "jensen_shannon"])
def test_an_explanation_chart_shows_the_first_contexts_of_each_kind(space, legible, measure):
    explained = space.explain("poodle", "dog", measure)
    figure = plot.explanation(explained, k=3)
    rows = [*explained.shared[:3], *explained.only_narrower[:3], *explained.only_broader[:3]]
    assert {row[0] for row in rows} | {"poodle", "dog"} <= set(legible(figure))
    (axes,) = figure.axes
    series = [*axes.containers, *(it for panel in axes.child_axes for it in panel.containers)]
    assert len(series) == (3 if explained.summed else 2)
    for column, bars in enumerate(series, 1):
        widths = [bar.get_width() for place, bar in enumerate(bars) if place % 4]
        assert widths == pytest.approx([row[column] for row in rows])


PICTURES = [
    lambda space: plot.neighbors(space, AWKWARD),
    lambda space: plot.entailment(space, AWKWARD, "clarke_de"),
    lambda space: plot.explanation(space.explain("_under", "$x^$"), k=8),
    lambda space: plot.explanation(space.explain(AWKWARD[-1], AWKWARD[1]), k=8),
]


@pytest.mark.parametrize("picture", PICTURES)
def test_words_stay_text(awkward, legible, picture):
    figure, svg = picture(awkward), io.BytesIO()
    with mpl.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")
    written = {it.text for it in ElementTree.fromstring(svg.getvalue()).iterfind(".//{*}text")}
    assert len(written & set(AWKWARD)) >= 5
    assert set(legible(figure)) <= written


def test_words_are_not_tex_even_if_the_settings_ask_for_it(awkward):
    with mpl.rc_context({"text.usetex": True}):
        figures = [picture(awkward) for picture in PICTURES]
    assert not any(text.get_usetex() for it in figures for text in it.findobj(Text))


def test_a_notebook_gets_the_same_png_every_time(space):
    first, second = (plot.neighbors(space, "dog")._repr_png_() for _ in range(2))
    assert first.startswith(b"\x89PNG")
    assert first == second


@pytest.mark.parametrize(
    ("picture", "error", "message"),
    [
        (lambda it: plot.neighbors(it, "dgo"), lx.UnknownWordError, "dgo"),
        (lambda it: plot.neighbors(it, []), lx.InputError, "at least one word"),
        (lambda it: plot.neighbors(it, "dog", k=10**9), lx.LimitError, "at most 300"),
        (lambda it: plot.entailment(it, "dog", "lin"), lx.UsageError, "bare str"),
        (lambda it: plot.entailment(it, ["dog", "cat"]), lx.UsageError, "measure"),
        (lambda it: plot.entailment(it, it.words, "lin"), lx.LimitError, "at most 60"),
        (lambda it: plot.explanation(it), lx.UsageError, "Space.explain"),
    ],
)
def test_mistakes_are_named(space, picture, error, message):
    with pytest.raises(error, match=message):
        picture(space)


@pytest.mark.filterwarnings("error")
def test_a_letter_that_the_font_lacks_comes_from_another(monkeypatch):
    monkeypatch.setattr(plot.canvas, "_FALLBACK_FONTS", ("Not Installed", "STIXGeneral"))
    corpus = lx.Corpus.from_tokens([["x"]] * 2, metadata={"g": ["の", "b"]})
    figure = corpus.profile("x", "g").plot()
    figure.savefig(io.BytesIO())
    assert figure.axes[0].get_yticklabels()[0].get_fontfamily()[1:] == ["STIXGeneral"]
