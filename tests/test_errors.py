"""Mistakes get an error of the right family, with a message that names the cause."""

import json
import pickle

import pytest

import lexspace as lx

FAMILY = {
    lx.InputError: ValueError,
    lx.LimitError: ValueError,
    lx.DamagedFileError: ValueError,
    lx.UsageError: TypeError,
    lx.UnknownWordError: KeyError,
    lx.FileError: OSError,
    lx.MissingFileError: FileNotFoundError,
    lx.MissingExtraError: ImportError,
    lx.InternalError: RuntimeError,
}


@pytest.fixture(scope="module")
def corpus():
    return lx.Corpus.from_texts(["the dog saw the cat"])


@pytest.mark.parametrize("kind", FAMILY)
def test_each_error_is_also_a_built_in_one(kind):
    error = pickle.loads(pickle.dumps(kind("the cause")))
    assert isinstance(error, lx.LexspaceError)
    assert isinstance(error, FAMILY[kind])
    assert str(error) == "the cause"


@pytest.mark.parametrize(
    ("make", "documents"),
    [
        ("from_texts", "one string"),
        ("from_texts", b"bytes"),
        ("from_texts", [["a", "b"]]),
        ("from_texts", ["a", 1]),
        ("from_tokens", "one string"),
        ("from_tokens", ["a", "flat", "list"]),
        ("from_tokens", [["a", 1]]),
        ("from_tokens", [1]),
    ],
)
def test_documents_of_the_wrong_kind(make, documents):
    with pytest.raises(lx.UsageError):
        getattr(lx.Corpus, make)(documents)


@pytest.mark.parametrize("times", [1, 30_000])
def test_a_cut_off_emoji_is_read_as_in_a_json_file(tmp_path, times):
    post = "dogs bark " * times + "\ud83d"
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": post}), encoding="utf-8")
    corpus = lx.Corpus.from_texts([post])
    assert corpus.text(0) == lx.Corpus.read(tmp_path / "a.jsonl").text(0)
    assert dict(corpus.frequencies()) == {"dogs": times, "bark": times}
    assert dict(lx.Corpus.from_tokens([post.split()]).frequencies())["dogs"] == times


@pytest.mark.parametrize(
    "call",
    [
        lambda word: lx.sample_corpus().count(vocabulary=[word]),
        lambda word: lx.Embedding([[1.0]], [word]),
        lambda word: lx.Table(["word"], [(word,)]).to_csv(),
        lambda word: lx.read_gold(__file__, encoding=word),
        lambda word: lx.sample_corpus().count().weight().neighbors(word),
        lx.stop_words,
        lx.load,
    ],
)
def test_a_lone_surrogate_is_refused_by_name(call):
    with pytest.raises(lx.InputError, match=r"do\\ud800g"):
        call("do\ud800g")


@pytest.mark.parametrize(("make", "first"), [("from_texts", "a b"), ("from_tokens", ["a", "b"])])
def test_the_callers_own_error_passes_through(make, first):
    def documents():
        yield first
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        getattr(lx.Corpus, make)(documents())


@pytest.mark.parametrize("texts", [[], [""], [" \n\n"], ["... !"]])
def test_a_text_without_words(texts):
    with pytest.raises(lx.InputError, match=r"no (tokens|words|text)"):
        lx.Corpus.from_texts(texts).count(min_count=1)


def test_nothing_reaches_min_count(corpus):
    with pytest.raises(lx.InputError, match="min_count"):
        corpus.count()


@pytest.mark.parametrize("name", ["absent.txt", "absent/*.txt"])
def test_a_path_that_matches_nothing(tmp_path, name):
    with pytest.raises(lx.MissingFileError, match="absent"):
        lx.Corpus.read(tmp_path / name)


def test_loading_and_saving_in_the_wrong_place(corpus, tmp_path):
    with pytest.raises(lx.MissingFileError, match="absent"):
        lx.load(tmp_path / "absent.lex")
    with pytest.raises(lx.FileError, match="absent"):
        corpus.save(tmp_path / "absent" / "corpus.lex")
    with pytest.raises(lx.FileError, match="folder"):
        corpus.save(tmp_path)
    with pytest.raises(lx.InputError, match="folder"):
        lx.load(tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"split": "spaces"}, "whitespace"),
        ({"encoding": "klingon"}, "klingon"),
        ({"format": "scroll"}, "scroll"),
        ({"threads": 0}, "threads"),
    ],
)
def test_a_bad_reading_option(tmp_path, options, message):
    (tmp_path / "a.txt").write_text("a b")
    with pytest.raises(lx.InputError, match=message):
        lx.Corpus.read(tmp_path / "a.txt", **options)


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"size": 0}, lx.InputError, "size|window"),
        ({"size": -1}, lx.InputError, "size"),
        ({"size": 2.5}, lx.UsageError, "size"),
        ({"size": "5"}, lx.UsageError, "size"),
        ({"left": 0, "right": 0}, lx.InputError, "left|window"),
        ({"size": 10**12}, lx.LimitError, "window"),
        ({"size": 1000, "decay": "harmonic"}, lx.LimitError, "harmonic"),
        ({"decay": "glove"}, lx.InputError, "harmonic"),
        ({"within": "page"}, lx.InputError, "paragraph"),
        ({"mark": "left"}, lx.InputError, "offset"),
        ({"subsample": -1e-4}, lx.InputError, "subsample"),
        ({"subsample": float("nan")}, lx.InputError, "subsample"),
        ({"seed": -1}, lx.InputError, "seed"),
    ],
)
def test_a_bad_window(corpus, options, kind, message):
    with pytest.raises(kind, match=message):
        corpus.count(lx.Window(**options), min_count=1)


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"min_count": -1}, lx.InputError, "min_count"),
        ({"min_count": 0.5}, lx.UsageError, "min_count"),
        ({"max_contexts": 0}, lx.InputError, "max_contexts"),
        ({"threads": -1}, lx.InputError, "threads"),
        ({"memory": "lots"}, lx.InputError, "4GB"),
        ({"memory": "1KB"}, lx.LimitError, "minimum"),
        ({"terms": "english"}, lx.UsageError, "Terms"),
    ],
)
def test_a_bad_counting_option(corpus, options, kind, message):
    with pytest.raises(kind, match=message):
        corpus.count(**{"min_count": 1, **options})


@pytest.mark.parametrize("context", [5, "window", lx.Window])
def test_a_context_of_the_wrong_kind(corpus, context):
    with pytest.raises(lx.UsageError, match="Window"):
        corpus.count(context, min_count=1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stop_words": "klingon"}, "english"),
        ({"stem": "klingon"}, "english"),
        ({"lemma": True}, "lemma"),
        ({"tag": True}, "POS layer"),
        ({"stop_words": ["the", "dog", "saw", "cat"]}, "stop|filter"),
    ],
)
def test_terms_that_cannot_be_applied(corpus, options, message):
    with pytest.raises(lx.InputError, match=message):
        corpus.count(min_count=1, terms=lx.Terms(**options))


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("tfidf", {}, "tf_idf"),
        ("ppmi", {"shift": 0}, "shift"),
        ("ppmi", {"shift": float("inf")}, "shift"),
        ("ppmi", {"context_power": -1}, "context_power"),
        ("ppmi", {"context_power": float("nan")}, "context_power"),
        ("log", {"shift": 5}, "pmi"),
        ("t_score", {"discount": True}, "pmi"),
    ],
)
def test_a_bad_weight(corpus, name, options, message):
    with pytest.raises(lx.InputError, match=message):
        corpus.count(min_count=1).weight(name, **options)


def test_a_stop_word_that_is_not_a_string():
    with pytest.raises(lx.LexspaceError, match="string"):
        lx.Terms(stop_words=["a", 1])


def test_a_path_of_the_wrong_kind(corpus):
    for call in (lx.load, lx.Corpus.read, corpus.save):
        with pytest.raises(lx.UsageError, match="path"):
            call(None)


def test_a_count_past_the_limit():
    with pytest.raises(lx.LimitError, match=r"2\*\*63"):
        lx.Counts.from_matrix([[1e39, 1]], words=["a"])


@pytest.mark.parametrize("cell", ["dog", ("dog",), (0, 1), ("dog", None)])
def test_a_cell_needs_a_word_and_a_context(corpus, cell):
    with pytest.raises(lx.UsageError):
        corpus.count(min_count=1)[cell]


def test_a_word_on_each_line_is_an_error_that_names_the_remedy():
    corpus = lx.Corpus.from_texts(["a\nb\n" * 100])
    with pytest.raises(lx.InputError, match="within="):
        corpus.count()
    assert corpus.count(lx.Window(1, within="paragraph"))["a", "b"] == 199


def test_a_vector_in_place_of_a_word_is_answered_or_briefly_refused():
    corpus = lx.sample_corpus()
    model = lx.build(corpus, svd=40)
    vector = model.embedding["dog"]
    assert model.neighbors(vector, 1).words == ["dog"]
    with pytest.raises(lx.InputError, match="this needs embedding"):
        lx.build(corpus, hypernymy=False).neighbors(vector)
    for ask in (model.collocates, model.space.neighbors, model.thesaurus.neighbors):
        with pytest.raises(lx.UsageError, match="not a long ndarray") as raised:
            ask(vector)
        assert "codes" not in str(raised.value)
