"""`embed`, phrases' vectors and `Embedding.infer`."""

import os
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexspace as lx
from lexspace import _core
from lexspace.embedding import recipe
from reference import blending, dense
from test_cli import SAMPLE, as_json, run

seeds = st.integers(0, 999)
TOPICS = ["pear plum fig kiwi lime", "oak elm ash fir yew", "bus van cab tram ship"]
WEIGHTS = [0.7, 1]
STRENGTHS = {"endings": 1.4, "spelling": 5, "centring": 0.3, "contrast": 2, "rarity": 4}
PHRASES = ["red cherry", "tall birch"]
WORDS = (
    "warden mail ray rays email x-ray garden gate elephant 314 1987 не кот собака 学校 公园 किताब"
)
SPELT = lx.Embedding(np.eye(len(WORDS.split())), WORDS.split())


@pytest.fixture(scope="module")
def corpus():
    """Lines on one of three topics. Each of the first two has a phrase."""
    random = np.random.default_rng(0)
    choices = [topic.split() + PHRASES[place : place + 1] for place, topic in enumerate(TOPICS)]
    return lx.Corpus.from_texts(" ".join(random.choice(choices[n % 3], 5)) for n in range(3000))


@pytest.fixture(scope="module")
def embedding(corpus):
    return lx.embed(corpus, 4, threads=1)


def inflected(seed):
    """Lines, their words, and two embeddings in which the forms of a stem are alike."""
    random = np.random.default_rng(seed)
    letters = list("abcdfhjklmnopqrtuvwxyzжяé")
    stems = sorted({"".join(random.choice(letters, random.integers(3, 6))) for _ in range(22)})
    forms = [stem + ending for stem in stems for ending in ("", "s", "ing")]
    lines = [random.choice(forms[:50], 5).tolist() for _ in range(80)]
    lines += [[form] for form in forms + forms[:50]]
    lines += [[str(a), forms[0], str(b)] for a, b in random.choice(forms[-8:], (12, 2))]
    corpus = lx.Corpus.from_tokens(lines)
    vocabulary = corpus.count(min_count=1).vocabulary
    rows = [forms.index(word) // 3 for word in vocabulary]
    parts = [random.normal(size=(22, 6))[rows] + random.normal(size=(len(rows), 6)) for _ in "ab"]
    return lines, corpus, [lx.Embedding(part, vocabulary) for part in parts]


def blended(corpus, parts, dim):
    options = {"dim": dim, "within": "line", "terms": {}, "recipe": {}}
    options |= {"weights": WEIGHTS[: len(parts)], "strengths": STRENGTHS}
    cores = [part._core for part in parts]
    return lx.Embedding._wrap(_core.blend(cores, corpus._core, options, (None, None, None)))


def assert_blends_as_the_reference(lines, corpus, parts, dim):
    found, vectors = blended(corpus, parts, dim).vectors, [part.vectors for part in parts]
    expected = blending.blend(vectors, WEIGHTS, parts[0].words, lines, dim, STRENGTHS)
    assert found.shape[1] == dim
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-3)


@settings(max_examples=max(settings().max_examples // 5, 1))
@given(seeds, st.sampled_from([8, 12, 15]))
def test_blending_matches_the_reference(seed, dim):
    assert_blends_as_the_reference(*inflected(seed), dim)


@pytest.mark.parametrize("dim", [99, 100, 210])
def test_a_hundredth_of_the_components_is_damped(dim):
    """With more words than one band of work holds, and several in each field."""
    lines, random = [[chr(0x4E00 + n)] * (2 + n % 7) for n in range(520)], np.random.default_rng(0)
    corpus = lx.Corpus.from_tokens(lines)
    vocabulary = corpus.count(min_count=1).vocabulary
    parts = [lx.Embedding(random.normal(size=(520, 110)), vocabulary) for _ in "ab"]
    assert_blends_as_the_reference(lines, corpus, parts, dim)


@given(seeds, st.sampled_from(["{}edx", "{}жx", "{}g{}", "g{}", "{}gg{}g"]))
def test_inference_from_spelling_matches_the_reference(seed, shape):
    _, _, (embedding, _) = inflected(seed)
    vectors, words, frequencies = embedding.vectors, embedding.words, embedding.frequencies
    word = shape.format(words[seed % 50], words[seed % 7])
    alike = blending.shares_of(blending.spelling_weights(word, words))
    parts = blending.reading(word, words, frequencies / frequencies.sum())
    misleads = len(word) < 7 and any(word[-size:] in words for size in range(4, len(word)))
    if alike.sum() + parts.sum() < 0.5 or (misleads and not parts.any()):
        with pytest.raises(lx.UnknownWordError):
            embedding.infer(word)
    else:
        expected = blending.restored(vectors, (0.3 * alike + parts) @ blending.centred(vectors))
        np.testing.assert_allclose(embedding.infer(word), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("Garden_Gate", ["garden", "gate"]),
        ("garden-gate", ["garden", "gate"]),
        ("GardenGate", ["garden", "gate"]),
        ("ungardened", ["garden"]),
        ("gadren", ["garden"]),
        ("elefant", ["elephant"]),
        ("e-mail", ["email"]),
        ("x ray", ["x-ray"]),
        ("(ray),", ["ray"]),
        ("ray😀", ["ray"]),
        ("ray,gate", ["gate", "ray"]),
        ("ray's", ["ray"]),
        ("сабака", ["собака"]),
        ("学校公园", ["公园", "学校"]),
        ("किताबें!", ["किताब"]),
    ],
)
def test_an_unknown_word_is_read_as_known_ones(word, parts):
    assert sorted(SPELT.neighbors(SPELT.infer(word), len(parts)).words) == parts


@pytest.mark.parametrize(
    "word",
    ["宇宙", "学者", "кит", "неон", "3.14", "1-987", "19807", "gordon", "qwrtzant", "zqxjkv-ray"],
)
def test_a_slight_likeness_is_not_enough(word):
    with pytest.raises(lx.UnknownWordError, match="give sentences"):
        SPELT.infer(word)


@pytest.mark.parametrize("word", ["agate", "vagate", "xmail"])
def test_a_short_word_is_not_read_as_the_word_that_it_ends_in(word):
    with pytest.raises(lx.UnknownWordError, match="give sentences"):
        SPELT.infer(word)


def test_a_space_infers_from_one_sentence_but_not_from_a_models_words(corpus, embedding):
    space = corpus.count().weight()
    assert space.infer("new", "a new bus").to_dict() == space.infer("new", ["a new bus"]).to_dict()
    for words in (space, space.vocabulary, embedding):
        with pytest.raises(lx.UsageError, match=r"its \.corpus"):
            space.infer("bus", words)


def test_punctuation_takes_no_place_in_a_window_unless_it_is_endless(embedding):
    near = embedding.infer("new", ["new bus"])
    assert np.array_equal(embedding.infer("new", ["new" + " ," * 99 + " bus"]), near)
    with pytest.raises(lx.InputError, match="no known word"):
        embedding.infer("new", ["new" + " ," * 100 + " bus"])


@settings(max_examples=max(settings().max_examples // 5, 1))
@given(seeds)
def test_inference_from_sentences_matches_the_reference(seed):
    random = np.random.default_rng(seed)
    # No word has more occurrences than the map is learnt from.
    lines = random.permutation([f"w{n}" for n in range(21)] * 6).reshape(-1, 14).tolist()
    corpus = lx.Corpus.from_tokens(lines)
    plain = lx.Embedding(random.normal(size=(21, 5)), corpus.count().vocabulary)
    uses = [[*lines[0][:12], "new", "unknown", *lines[1]], ["new", "w3"]]
    frequencies = Counter(word for line in lines for word in line)
    for embedding in (plain, blended(corpus, [plain], 5)):
        vectors, words = embedding.vectors, embedding.words
        shares = [frequencies[word] / frequencies.total() for word in words]
        direction = blending.context_sum(vectors, words, shares, uses, "new")
        if embedding is not plain:
            sums = [blending.context_sum(vectors, words, shares, lines, word) for word in words]
            direction = direction @ blending.induction(np.array(sums), vectors)
        found = embedding.infer("New", map(" ".join, uses))
        np.testing.assert_allclose(found, blending.restored(vectors, direction), atol=1e-4)


def test_words_of_a_topic_end_up_together(embedding):
    for topic in map(str.split, TOPICS):
        others = set(" ".join(TOPICS).split())
        assert {topic[0], *embedding.neighbors(topic[0], 4, candidates=others).words} == set(topic)
    np.testing.assert_allclose(np.linalg.norm(embedding.vectors, axis=1), 1, atol=1e-5)


def test_a_large_texts_vectors_mark_how_rare_a_word_is(corpus, monkeypatch):
    monkeypatch.setattr(recipe, "_LARGE", 1)
    embedding = lx.embed(corpus, 5, phrases=PHRASES, threads=1)
    rarity = 1 / (1 + (embedding.frequencies / 3) ** 1.5)
    np.testing.assert_allclose(embedding.vectors[:, -1] ** 2, rarity, rtol=1e-4)
    assert embedding.score("red cherry", "pear") > embedding.score("red cherry", "oak")


def test_a_tag_is_not_inferred_as_a_word():
    vectors, words = np.eye(3), ["dog_n", "bark_v", "n"]
    embedding = lx.Embedding(vectors, words, settings={"terms": {"tag": True}})
    np.testing.assert_allclose(embedding.infer("dogs_n"), embedding["dog_n"], atol=1e-5)


@pytest.mark.parametrize("command", ["embed", "sgns"])
def test_a_models_embedding_has_its_words(command, tmp_path):
    options = "--stem", "english", "--min-count", 2, "--no-hypernymy"
    as_json("build", SAMPLE, *options, "-o", tmp_path)
    as_json(command, tmp_path, "--dim", 4, "-o", tmp_path)
    model = lx.load(tmp_path)
    assert model.settings["phrases"]
    assert list(model.embedding.words) == list(model.words)


def test_one_thread_is_reproducible(corpus, embedding):
    again, other = (lx.embed(corpus, 4, seed=seed, threads=1).vectors for seed in (0, 1))
    assert embedding.vectors.tobytes() == again.tobytes() != other.tobytes()


def svd(corpus, dim, phrases=False, threads=None):
    return corpus.count(phrases=phrases).weight("ppmi").svd(dim, threads=threads)


def sgns(corpus, dim, **options):
    return lx.train_sgns(corpus, dim, subsample=0, **options)


@pytest.mark.parametrize("make", [lx.embed, sgns, svd])
def test_phrases_get_vectors_and_take_nothing_from_words(corpus, make):
    plain, both = make(corpus, 4, threads=1), make(corpus, 4, phrases=PHRASES, threads=1)
    assert (sorted(both.words[len(plain) :]), both.settings["phrases"]) == (PHRASES, 2)
    np.testing.assert_array_equal(both.vectors[: len(plain)], plain.vectors)
    for phrase, topic in zip(PHRASES, TOPICS, strict=False):
        found = both.neighbors(phrase, 5, candidates=" ".join(TOPICS).split())
        assert set(found.words) == set(topic.split())


@pytest.mark.parametrize("make", [lx.embed, sgns, svd])
def test_a_saved_embedding_does_not_tell_which_rare_words_were_in_the_text(make, tmp_path):
    lines = [" ".join(np.roll(TOPICS[n % 3].split(), n)) for n in range(300)]
    files = [tmp_path / "Quilp.lex", tmp_path / "Jaggers.lex"]
    for file in files:
        make(lx.Corpus.from_texts([*lines, f"bus {file.stem} van"]), 4, threads=1).save(file)
    assert files[0].read_bytes() == files[1].read_bytes()


def test_a_word_with_no_context_gets_no_random_vector():
    lines = [" ".join(np.roll(TOPICS[n % 3].split(), n)) for n in range(300)]
    embedding = lx.embed(lx.Corpus.from_texts([*lines, *["zzz"] * 9]), 8, threads=1)
    assert [word for word in embedding.words if not embedding[word].any()] == ["zzz"]


@pytest.mark.parametrize("seed", range(5))
def test_every_word_of_a_tiny_text_gets_a_vector(seed):
    corpus = lx.Corpus.from_texts(["a b c", "d e f"] * 9)
    assert lx.embed(corpus, 8, seed=seed, threads=1).vectors.any(axis=1).all()


def test_a_phrase_is_projected_onto_the_words_components(corpus):
    space = corpus.count(phrases=PHRASES).weight("ppmi")
    weights, found = space.to_scipy().toarray(), space.svd(3, power=1).vectors
    expected = weights @ np.linalg.svd(weights[:-2])[2][:3].T
    np.testing.assert_allclose(found @ found.T, expected @ expected.T, atol=1e-3)


def test_a_new_word_or_phrase_lands_among_the_words_it_is_used_with(embedding, tmp_path):
    embedding.save(tmp_path / "saved.lex")
    for new in ("lorry", "night train"):
        sentences = [f"Bus, {new} and van.", f"A {new} tram."]
        vector = lx.load(tmp_path / "saved.lex").infer(new, sentences)
        assert np.array_equal(vector, embedding.infer(new, lx.Corpus.from_texts(sentences)))
        assert np.array_equal(vector, embedding.infer(new, "\n".join(sentences)))
        assert set(embedding.neighbors(vector, 5).words) == set(TOPICS[2].split())


@pytest.mark.parametrize("measure", ["cosine", "euclidean", np.dot])
def test_a_vector_is_scored_like_its_word(embedding, measure):
    expected = embedding.score("plum", "oak", measure)
    assert embedding.score(embedding["plum"], "oak", measure) == expected
    assert embedding.score(embedding["plum"], embedding["oak"].tolist(), measure) == expected
    with pytest.raises(lx.InputError, match="4 numbers"):
        embedding.score("plum", [1, 2], measure)
    with pytest.raises(lx.InputError, match="not valid"):
        embedding.score("plum", [[1], [1, 2]], measure)


@pytest.mark.parametrize("method", ["add", "mul"])
def test_a_form_answers_an_analogy_only_if_a_form_is_asked_for(method):
    person, male, female, royal, plural, own, other = np.eye(7)
    vectors = {
        "man": person + 0.3 * male,
        "woman": person + 0.3 * female,
        "king": royal + 0.3 * male,
        "queen": royal + 0.3 * female + own,
        "kings": royal + 0.3 * male + 0.3 * plural,
        "men": person + 0.3 * male + 0.3 * plural,
        "table": other,
    }
    plain, blend = (
        lx.Embedding(list(vectors.values()), list(vectors), settings=settings)
        for settings in ({}, {"embed": {}})
    )
    questions = [("man", "king", "woman"), ("man", "woman", "king"), ("man", "men", "king")]
    assert plain.analogies(questions, method) == ["kings"] * 3
    assert blend.analogies(questions, method) == ["queen", "queen", "kings"]
    assert blend.analogy(*questions[0], method=method).words == ["queen", "men", "table"]
    assert blend.analogies([("man", "king", "yeti")], method) == [None]


@pytest.mark.parametrize(
    ("names", "parallel", "is_kept"),
    [
        ("man woman king kings", 0.2, False),
        ("man woman king kings", 0.3, True),
        ("man woman king monarch", 0, True),
        ("man men king kings", 0.05, False),
        ("actor actress king kings", 0.2, False),
        ("man men king kings", 0.2, True),
        ("Man men King kings", 0.2, True),
        ("calm calmly quick quickly", 0, True),
        ("calm calmly quick quicker", 0, False),
        ("dom doma стол стола", 0, False),
        ("дом дома стол стола", 0.2, True),
    ],
)
def test_a_close_word_is_left_out_only_as_a_form_that_is_not_asked_for(names, parallel, is_kept):
    """`parallel` is the cosine between the question's difference and the close word's."""
    first, second, asked, other, far = np.eye(5)
    step = parallel * asked + np.sqrt(1 - parallel**2) * other
    vectors = [first - 0.2 * asked, first + 0.2 * asked, second - 0.2 * step, second + 0.2 * step]
    a, b, c, close = names.split()
    embedding = lx.Embedding([*vectors, far], [a, b, c, close, "far"], settings={"embed": {}})
    assert embedding.analogies([(a, b, c), (a, c, b)]) == [close if is_kept else "far"] * 2
    assert embedding.analogy(a, a, c).words[0] == close
    assert embedding.analogy(a, b, c, candidates=[close]).words == [close]


@pytest.mark.parametrize(
    "ask",
    [
        lambda embedding: embedding["gardem"],
        lambda embedding: embedding.neighbors("gardem"),
        lambda embedding: embedding.score("gate", "gardem"),
        lambda embedding: embedding.analogy("ray", "rays", "gardem"),
    ],
)
def test_an_unknown_word_points_to_infer(ask, tmp_path):
    SPELT.save(tmp_path / "saved.lex")
    for embedding in (SPELT, lx.load(tmp_path / "saved.lex")):
        with pytest.raises(lx.UnknownWordError, match=r'did you mean "garden".*Embedding\.infer'):
            ask(embedding)


def test_spelling_serves_unknown_words_and_only_when_asked(embedding):
    assert np.array_equal(embedding.infer("Plum"), embedding["plum"])
    for word in ("plums", "Plums_Pears", "pear plumcake"):
        assert dense.cosine([embedding.infer(word)], [embedding["plum"]]) > 0.8
    with pytest.raises(lx.UnknownWordError):
        embedding["plums"]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        (["zzz"], lx.UnknownWordError, "give sentences"),
        (["plum zzz"], lx.UnknownWordError, 'spelt like "zzz"'),
        ([""], lx.UnknownWordError, "give sentences"),
        (["zzz", ["bus van"]], lx.InputError, "does not occur"),
        (["zzz", ["qqq zzz"]], lx.InputError, "no known word"),
        (["ray", SPELT], lx.UsageError, "its .corpus"),
        (["plu\ud800m"], lx.InputError, "decoded"),
        ([["zzz"]], lx.UsageError, "a word or a phrase"),
    ],
)
def test_what_cannot_be_inferred(embedding, arguments, error, message):
    with pytest.raises(error, match=message):
        embedding.infer(*arguments)


def test_a_tiny_text_gets_the_dimensions_asked_for():
    embedding = lx.embed(lx.sample_corpus(), min_count=2, terms=lx.Terms(stem="english"))
    assert embedding.dim == 300
    assert embedding.score("poodle", "terrier") > embedding.score("poodle", "cider")


def test_the_command_makes_the_same_vectors(tmp_path):
    (listed := tmp_path / "phrases.txt").write_text("runs after\n")
    options = "--dim", 9, "--threads", 1, "--min-count", 2, "--phrase-list", listed
    as_json("embed", SAMPLE, *options, "-o", tmp_path / "vectors.lex")
    expected = lx.embed(lx.Corpus.read(SAMPLE), 9, min_count=2, phrases=listed, threads=1)
    assert expected.words[-1] == "runs after"
    printed = run("embed", SAMPLE, "--dim", 9, "-o", tmp_path / "other.lex").output
    assert "lexspace neighbors" in printed
    assert "subsample" not in printed
    assert np.array_equal(lx.load(tmp_path / "vectors.lex").vectors, expected.vectors)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"dim": 10**9}, lx.LimitError),
        ({"min_count": 10**6}, lx.InputError),
        ({"terms": lx.Terms(target_pos="n")}, lx.InputError),
    ],
)
def test_bad_options(corpus, options, error):
    with pytest.raises(error):
        lx.embed(corpus, **options)


def test_too_many_vectors_are_refused_with_the_min_count_that_fits():
    corpus = lx.Corpus.from_tokens([[f"w{n}" for n in range(50_001)] * 2])
    with pytest.raises(lx.LimitError, match=r"at most 50,000 vectors.*raise min_count to 3"):
        lx.embed(corpus, 5000, min_count=1)


@pytest.mark.skipif(not hasattr(os, "sysconf"), reason="needs the size of the memory")
def test_vectors_that_the_machine_cannot_hold_are_refused():
    memory, dim = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"), 10_000
    words = memory // (7 * dim)
    corpus = lx.Corpus.from_tokens([[f"w{n}" for n in range(words)]])
    with pytest.raises(lx.LimitError, match=f"{words} vectors of {dim} dimensions need .*GB"):
        lx.train_sgns(corpus, dim, min_count=1)


def test_vectors_may_pass_the_budget():
    corpus = lx.Corpus.from_tokens([[f"w{n}" for n in range(40_000)]])
    options = {"dim": 300, "seed": 0, "window": 2, "negatives": 1, "epochs": 1, "subsample": 0}
    options |= {"min_count": 1, "learning_rate": 0.1, "within": "line"}
    trained = _core.train_sgns(corpus._core, {}, [], options, (1, 64 << 20, None))
    assert lx.Embedding._wrap(trained).vectors.shape == (40_000, 300)
