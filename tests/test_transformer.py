"""`DocumentVectorizer`: its formula, its inputs, and scikit-learn's rules for estimators."""

import math
import pickle
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks
from sklearn.utils.validation import check_is_fitted, validate_data

import lexspace as lx
from lexspace import DocumentVectorizer

CORPUS = lx.sample_corpus()
TEXTS = [line for place in range(len(CORPUS)) for line in CORPUS.text(place).splitlines()]
COMPASS = lx.Embedding([[2, 0], [0, 5], [-1, 1], [0, 0]], ["east", "north", "NW", "nowhere"])


@pytest.fixture(scope="module")
def fitted():
    return DocumentVectorizer(dim=8).fit(TEXTS)


def unit(vector):
    return vector / (np.linalg.norm(vector) or 1)


documents = st.lists(st.lists(st.sampled_from([*COMPASS.words, "up"]), max_size=8), max_size=5)


@given(documents, documents, st.booleans())
def test_vectors_follow_the_formula(seen, unseen, idf):
    seen = [["east"], *seen]

    def expected(document):
        total = np.zeros(2)
        for word, count in Counter(document).items():
            rarity = math.log((1 + len(seen)) / (1 + sum(word in text for text in seen))) + 1
            if word in COMPASS:
                total += (1 + math.log(count)) * (rarity if idf else 1) * unit(COMPASS[word])
        return unit(total)

    vectors = DocumentVectorizer(COMPASS, idf=idf).fit(seen).transform(unseen)
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(vectors, np.reshape(list(map(expected, unseen)), (-1, 2)), atol=1e-5)


def test_fit_learns_what_the_library_would():
    terms, context = lx.Terms(stop_words="english"), lx.Window(2)
    learned = DocumentVectorizer(context=context, dim=5, min_count=3, terms=terms, seed=1).fit(
        TEXTS
    )
    counts = lx.Corpus.from_texts(TEXTS).count(context, terms=terms, min_count=3)
    expected = counts.weight("ppmi", context_power=0.75).svd(5, seed=1)
    assert learned.embedding_.words == expected.words
    np.testing.assert_array_equal(learned.embedding_.vectors, expected.vectors)


@pytest.mark.parametrize(
    "terms",
    [
        lx.Terms(),
        lx.Terms(lowercase=False, punctuation=True),
        lx.Terms(stem="english", stop_words="english"),
        lx.Terms(stem="plural"),
        lx.Terms(lemma={"dogs": "dog", "is": "be"}),
    ],
)
def test_words_are_found_as_a_count_over_the_vocabulary_finds_them(terms):
    vectorizer = DocumentVectorizer(dim=4, terms=terms, idf=False).fit(TEXTS[::2])
    embedding = vectorizer.embedding_
    counts = lx.Corpus.from_texts(TEXTS).count(lx.Documents(), terms=terms, vocabulary=embedding)
    weights = counts.to_scipy().T.astype(float)
    weights.data = 1 + np.log(weights.data)
    sums = weights @ np.array(list(map(unit, embedding.vectors)))
    vectors = vectorizer.transform(TEXTS)
    np.testing.assert_allclose(vectors, list(map(unit, sums)), atol=1e-5)
    alone = [vectorizer.transform([text])[0] for text in TEXTS[:20]]
    np.testing.assert_array_equal(alone, vectors[:20])


def test_rows_do_not_depend_on_the_batch_or_the_threads(fitted):
    many = clone(fitted).set_params(threads=1).fit(TEXTS).transform(TEXTS[::-1] * 40)
    np.testing.assert_array_equal(many, np.tile(fitted.transform(TEXTS)[::-1], (40, 1)))


@pytest.mark.parametrize("batch", [[""], ["...", None], ["zyzzyva"], [[]], [float("nan")], []])
def test_documents_without_a_known_word_get_zeros(fitted, batch):
    np.testing.assert_array_equal(fitted.transform(batch), np.zeros((len(batch), 8)))


@pytest.mark.parametrize(
    "container",
    [
        iter,
        tuple,
        np.array,
        pd.Series,
        pl.Series,
        lambda texts: pd.DataFrame({"body": texts}),
        lambda texts: pl.DataFrame({"body": texts}),
        lambda texts: np.array(texts)[:, None],
        lx.Corpus.from_texts,
    ],
)
def test_every_container_gives_the_same_vectors(fitted, container):
    vectors = clone(fitted).fit_transform(container(TEXTS))
    np.testing.assert_array_equal(vectors, fitted.transform(TEXTS))


def test_tokens_are_taken_as_given():
    tokens = [text.split() for text in TEXTS]
    from_lists = DocumentVectorizer(dim=4).fit(pl.Series(tokens))
    assert {"The", "the"} <= set(from_lists.embedding_.words)
    from_strings = DocumentVectorizer(dim=4, split="whitespace").fit(map(" ".join, tokens))
    np.testing.assert_array_equal(from_lists.transform(tokens), from_strings.transform(TEXTS))


def test_ready_vectors_are_looked_up_as_written_and_then_in_lower_case(tmp_path):
    COMPASS.save(tmp_path / "compass.lex")
    vectorizer = DocumentVectorizer(tmp_path / "compass.lex").fit(["east"])
    vectors = vectorizer.transform(["NW.", "East east north", "east east north"])
    np.testing.assert_allclose(vectors[0], unit(COMPASS["NW"]))
    np.testing.assert_array_equal(vectors[1], vectors[2])


def test_ready_vectors_bring_their_stems():
    embedding = CORPUS.count(terms=lx.Terms(stem="english"), min_count=2).weight().svd(4)
    vectors = DocumentVectorizer(embedding).fit_transform(["Barking", "barks"])
    np.testing.assert_allclose(vectors, [unit(embedding["barks"])] * 2, atol=1e-6)


@pytest.mark.parametrize(
    ("options", "texts", "error", "message"),
    [
        ({}, "one string", lx.UsageError, "bare str"),
        ({}, {"a": "dict"}, lx.UsageError, "dict"),
        ({}, [1.5, 2.5], lx.UsageError, "not a string"),
        ({}, [], lx.InputError, "empty"),
        ({}, pd.DataFrame({"a": ["x"], "b": ["y"]}), lx.InputError, "one column"),
        ({"dim": 0}, TEXTS, lx.InputError, "dim"),
        ({"embedding": np.eye(2)}, TEXTS, lx.UsageError, "must be an Embedding"),
        ({"embedding": COMPASS}, ["south"], lx.InputError, "none of the documents' words"),
        ({"embedding": COMPASS, "terms": lx.Terms(stem="english")}, TEXTS, lx.InputError, "stem"),
    ],
)
def test_mistakes_are_named(options, texts, error, message):
    vectorizer = DocumentVectorizer(**options)
    with pytest.raises(error, match=message):
        vectorizer.fit(texts)
    with pytest.raises(NotFittedError):
        vectorizer.transform(TEXTS)


@pytest.mark.parametrize("options", [{"terms": lx.Terms(stem="english")}, {"embedding": COMPASS}])
def test_clones_and_pickles_agree(options):
    texts = [*TEXTS, "north by east"]
    vectorizer = DocumentVectorizer(dim=4, **options).fit(texts)
    for twin in (clone(vectorizer).fit(texts), pickle.loads(pickle.dumps(vectorizer))):
        np.testing.assert_array_equal(twin.transform(texts), vectorizer.transform(texts))


def test_features_have_names_also_when_the_rank_is_below_dim():
    frame = pd.DataFrame({"body": ["a b c", "a b d", "c d"], "year": 1900}, index=[7, 8, 9])
    columns = make_column_transformer((DocumentVectorizer(), "body"), remainder="passthrough")
    result = columns.set_output(transform="pandas").fit_transform(frame)
    vectorizer = columns.named_transformers_["documentvectorizer"]
    names = [f"documentvectorizer{i}" for i in range(vectorizer.embedding_.dim)]
    assert vectorizer.get_feature_names_out().tolist() == names
    assert len(names) <= 4
    assert result.columns[:-1].tolist() == [f"documentvectorizer__{name}" for name in names]
    assert result.index.tolist() == [7, 8, 9]


def test_a_grid_search_picks_the_vectors_that_separate_the_classes():
    random = np.random.default_rng(0)
    topics = [["dog", "cat", "cow", "pig"], ["car", "van", "bus", "cab"]]
    labels = [0, 1] * 15
    texts = [" ".join(random.choice(topics[label], 4)) for label in labels]
    blind = lx.Embedding(np.ones((8, 2)), topics[0] + topics[1])
    grid = {
        "documentvectorizer__embedding": [blind, None],
        "documentvectorizer__context": [lx.Window(2), lx.Documents()],
    }
    pipeline = make_pipeline(DocumentVectorizer(dim=4), LogisticRegression())
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(texts, labels)
    assert search.best_params_["documentvectorizer__embedding"] is None
    assert search.best_score_ == 1
    assert search.predict(["A dog and a cow.", "The bus."]).tolist() == [0, 1]


class OnNumbers(DocumentVectorizer):
    """scikit-learn skips its checks for a text estimator, so this one spells out rows of numbers.

    The checks that matrices are validated test only this subclass; the others reach the vectorizer.
    """

    def fit(self, X, y=None):
        return super().fit(self._spelled(X, reset=True), y)

    def transform(self, X):
        check_is_fitted(self)
        return np.asarray(super().transform(self._spelled(X, reset=False)))

    def fit_transform(self, X, y=None):
        return np.asarray(super().fit_transform(self._spelled(X, reset=True), y))

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = False, True
        return tags

    def _spelled(self, X, reset):
        rows = validate_data(self, X, reset=reset)
        return [" ".join(f"c{i} v{abs(cell):.0f}" for i, cell in enumerate(row)) for row in rows]


@estimator_checks.parametrize_with_checks([OnNumbers(dim=2, min_count=1)])
def test_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_get_feature_names_out_error,
        estimator_checks.check_transformer_get_feature_names_out,
        estimator_checks.check_set_output_transform,
        estimator_checks.check_set_output_transform_pandas,
        estimator_checks.check_set_output_transform_polars,
        estimator_checks.check_global_output_transform_pandas,
    ],
)
@pytest.mark.filterwarnings("ignore:X (does not have valid|has) feature names")
def test_output_checks(check):
    check("OnNumbers", OnNumbers(dim=2, min_count=1))


def test_a_model_s_folder_gives_its_embedding(tmp_path):
    model = lx.build(CORPUS, svd=4)
    model.save(tmp_path / "model")
    vectors = DocumentVectorizer(tmp_path / "model").fit_transform(["dog"])
    np.testing.assert_allclose(vectors, [unit(model.embedding["dog"])], atol=1e-6)
