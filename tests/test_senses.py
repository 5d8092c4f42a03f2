import json
import pickle

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.cli import main
from reference import senses as reference

MONEY = ["loan", "cash", "credit", "debt", "coin", "teller", "vault", "fee"]
WATER = ["river", "mud", "reed", "boat", "shore", "fish", "stream", "willow"]
MUSIC = ["drum", "song", "tune", "band", "choir", "harp", "flute", "chord"]


def sentences():
    """`bank` among money 120 times and among water 60 times, and more lines on each topic."""
    random = np.random.default_rng(0)
    lines = []
    for topic, banks in [(MONEY, 120), (WATER, 60), (MUSIC, 0)]:
        for number in range(300):
            words = random.choice(topic, 8).tolist()
            middle = ["Bank" if number % 2 else "bank", ","] if number < banks else []
            lines.append(" ".join(["the", *words[:4], *middle, *words[4:]]))
    return random.permutation(lines).tolist()


@pytest.fixture(scope="module")
def corpus():
    lines = sentences()
    return lx.Corpus.from_texts(lines, metadata={"number": list(range(len(lines)))})


@pytest.fixture(scope="module")
def embedding(corpus):
    return corpus.count().weight("ppmi").svd(6)


@pytest.fixture(scope="module")
def senses(corpus, embedding):
    return lx.Senses.induce(corpus, embedding, ["Bank", "drum", "bank"])


@given(
    seed=st.integers(0, 10**6),
    dim=st.sampled_from([3, 16, 37]),
    lines=st.integers(10, 120),
    window=st.integers(1, 8),
    fixed=st.sampled_from([None, 1, 3]),
    merge_above=st.sampled_from([0.1, 0.35, 0.8]),
    most=st.sampled_from([6, 2, 11]),
    min_share=st.sampled_from([0.04, 0.25]),
)
@example(seed=0, dim=16, lines=200, window=2, fixed=None, merge_above=0.8, most=11, min_share=0.04)
@example(seed=0, dim=16, lines=200, window=2, fixed=None, merge_above=0.8, most=6, min_share=0.25)
def test_senses_agree_with_the_reference(
    seed, dim, lines, window, fixed, merge_above, most, min_share
):
    random = np.random.default_rng(seed)
    vectors = (random.normal(size=(300, dim)) * random.uniform(0.1, 5, dim)).astype(np.float32)
    words = [f"w{row}" for row in range(320)]
    text = [random.integers(320, size=random.integers(2, 12)).tolist() for _ in range(lines)]
    text = [random.permutation([0, *line]).tolist() for line in text] + [[0]]
    corpus = lx.Corpus.from_ids(text, words)
    options = {"senses": fixed, "merge_above": merge_above, "window": window}
    options |= {"max_senses": most, "min_share": min_share}
    found = lx.Senses.induce(corpus, lx.Embedding(vectors, words[:300]), ["w0"], **options)

    rows = [[row if row < 300 else None for row in line] for line in text]
    contexts = reference.context_vectors(rows, vectors, 0, window)
    centroids, shares = reference.senses(contexts, fixed, most, merge_above, min_share)
    assert found.table().column("share") == pytest.approx(shares)
    expected = reference.sense_vectors(vectors, 0, centroids)
    np.testing.assert_allclose(found.vectors.vectors, expected, atol=1e-4)
    chances = reference.probabilities(contexts, centroids, shares)
    labelled = found.concordance(corpus, limit=None)
    np.testing.assert_allclose(labelled.column("probability"), chances.max(axis=1), atol=1e-3)
    first = dict(found.probabilities("w0", corpus.text(0)))
    assert [first[name] for name in found.vectors] == pytest.approx(chances[0], abs=1e-3)


def test_the_number_of_senses_follows_the_data(senses):
    assert senses.words == ["bank", "drum"]
    assert [row[:2] for row in senses.table()] == [
        ("bank#1", pytest.approx(2 / 3)),
        ("bank#2", pytest.approx(1 / 3)),
        ("drum#1", 1),
    ]


def test_senses_are_described_by_contexts_neighbours_and_real_sentences(senses, corpus):
    for sense, topic in zip(senses["bank"], [MONEY, WATER], strict=True):
        assert set(sense.contexts.words) == set(topic)
        assert set(sense.neighbors.words[:3]) <= set(topic)
        assert len(sense.examples) == 3
        for left, word, right, source in sense.examples:
            assert f"{left} {word} {right}" == corpus.text(int(source.split()[1]))
    assert "bank#2  33%" in str(senses["bank"])


def test_a_sense_is_described_by_its_typical_contexts_and_central_lines():
    random, words = np.random.default_rng(0), [f"w{row}" for row in range(25)]
    text = [random.permutation([0, *random.integers(1, 25, 9)]).tolist() for _ in range(40)]
    vectors = random.normal(size=(25, 5))
    corpus, embedding = lx.Corpus.from_ids(text, words), lx.Embedding(vectors, words)
    (sense,) = lx.Senses.induce(corpus, embedding, ["w0"], senses=1).describe("w0", 20, 5)
    expected = reference.typical_contexts([[words[row] for row in line] for line in text], "w0")
    assert dict(sense.contexts) == pytest.approx(expected, rel=1e-4)
    contexts = reference.context_vectors(text, vectors, 0, 15)
    central = np.argsort(-contexts @ contexts.sum(axis=0))[:5]
    assert sense.examples.column("source") == [f"document {number}" for number in central]


def test_examples_repeat_neither_a_line_nor_a_text(embedding):
    corpus = lx.Corpus.from_texts(["fee bank loan"] * 3 + ["cash bank coin bank"])
    (sense,) = lx.Senses.induce(corpus, embedding, ["bank"]).describe("bank", examples=5)
    assert sorted(sense.examples.column("source")) == ["document 0", "document 3"]


def test_only_a_sample_is_clustered(corpus, embedding):
    def shares(**options):
        return lx.Senses.induce(corpus, embedding, ["bank"], **options).table().column("share")

    assert shares(sample=5) == [1]
    assert shares(sample=90, seed=1) != shares(sample=90) == pytest.approx([2 / 3, 1 / 3], abs=0.1)


def test_a_word_s_senses_do_not_depend_on_its_place_among_the_words(senses, corpus, embedding):
    later = lx.Senses.induce(corpus, embedding, ["drum", "fee", "bank"])
    assert later.probabilities("bank", "fee bank mud") == senses.probabilities(
        "bank", "fee bank mud"
    )


def test_a_concordance_stops_at_its_limit_and_not_before(senses):
    corpus = lx.Corpus.from_texts(["fee bank", "loan " * 600_000, "bank mud", "river bank"])
    assert len(senses.concordance(corpus, limit=2)) == 2


def test_picking_a_sense(senses):
    assert senses.pick("bank", "A loan from the BANK.") == "bank#1"
    assert senses.pick("bank", "Mud on the bank of a river") == "bank#2"
    both = "cash bank loan" + " unheard" * 20 + " reed <b>banks</b> mud"
    assert senses.pick("bank", both) == "bank#2"
    assert senses.probabilities("bank", "<b></b>").scores == pytest.approx([2 / 3, 1 / 3])
    with pytest.raises(lx.InputError, match="not in the sentence"):
        senses.pick("bank", "a loan")
    with pytest.raises(lx.UnknownWordError, match="no senses were induced"):
        senses.pick("loan", "a loan")


def test_the_four_measures(senses, embedding):
    pairs, contexts = [("bank", "river"), ("bank", "nothing")], [("fee <b>bank</b> mud", "")] * 2
    cosines = senses.vectors.vectors[:2] @ reference.unit(embedding["river"])
    chances = dict(senses.probabilities("bank", contexts[0][0]))
    chances = np.array([chances["bank#1"], chances["bank#2"]])
    expected = {
        "avg_sim": cosines.mean(),
        "max_sim": cosines[1],
        "avg_sim_c": chances @ cosines,
        "max_sim_c": cosines[chances.argmax()],
    }
    for measure, value in expected.items():
        scores = senses.score_in_context(pairs, contexts, measure)
        np.testing.assert_allclose(scores, [value, np.nan], atol=1e-6)
    assert senses.score("bank", "river", "max_sim_c") == pytest.approx(cosines[0], abs=1e-6)
    assert senses.score("mud", "fee") == pytest.approx(embedding.score("mud", "fee"))
    with pytest.raises(lx.InputError, match="two sentences"):
        senses.score_in_context(pairs, contexts[:1])


def test_the_harness_scores_in_context(senses):
    rows = [
        ("bank", "river", "mud <b>bank</b> reed", "a <b>river</b>", 9.0),
        ("bank", "river", "cash <b>bank</b> loan", "a <b>river</b>", 2.0),
    ]
    words, contexts = (np.array([row[at : at + 2] for row in rows], object) for at in (0, 2))
    gold = lx.evaluation.Gold("two", "similarity", words, np.array([9.0, 2.0]), contexts=contexts)
    assert lx.evaluate(senses, gold, resamples=0).metrics["spearman"] == pytest.approx(1)


def test_a_relabelled_corpus_counts_senses_apart(senses, corpus):
    relabelled = senses.relabel(corpus)
    for document in range(len(corpus)):
        text = corpus.text(document)
        sense = "bank#1" if set(text.split()) & set(MONEY) else "bank#2"
        expected = text.replace("Bank", "bank").replace("bank", sense).replace("drum", "drum#1")
        assert relabelled.text(document) == expected
    assert relabelled.metadata == corpus.metadata
    space = relabelled.count().weight("ppmi")
    assert "bank" not in space
    assert space.score("bank#2", "river", "weeds_prec") > space.score(
        "bank#1", "river", "weeds_prec"
    )
    assert len(senses.concordance(corpus, "bank", 2, limit=None)) == 60


def test_english_plurals_are_labelled_too(senses):
    english = lx.Corpus.from_texts(["the river Banks mud", "the cash banks and drums, the fees"])
    labelled = senses.relabel(english)
    assert labelled.text(0) == "the river bank#2 mud"
    assert labelled.text(1) == "the cash bank#1 and drum#1, the fees"
    assert senses.relabel(english, plurals=False).text(0) == english.text(0)
    other = lx.Corpus.from_texts(["river banks mud"])
    assert senses.relabel(other).text(0) == "river banks mud"
    assert senses.relabel(other, plurals=True).text(0) == "river bank#2 mud"


def test_entailment_over_senses_has_no_senseless_plural():
    corpus = lx.sample_corpus()
    embedding = corpus.count(min_count=2).weight("ppmi").svd(10)
    model = lx.Hypernymy.fit(lx.Senses.induce(corpus, embedding, ["dog"]).relabel(corpus))
    assert model.broader("poodle").words[0].startswith("dog#")
    assert "dogs" not in model
    both = lx.Senses.induce(corpus, embedding, ["dog", "dogs"], senses=1).relabel(corpus)
    assert dict(both.frequencies())["dogs#1"] == dict(corpus.frequencies())["dogs"]


def test_senses_follow_the_embedding_s_terms(tmp_path):
    def row(number, word):
        form = "banks" if word == "Bank" else word
        return f"{number + 1}\t{form}\t{word.lower()}\tNOUN\t_\t_\t0\troot\t_\t_\n"

    path = tmp_path / "text.conllu"
    path.write_text("\n".join("".join(map(row, range(99), it.split())) for it in sentences()))
    corpus, terms = lx.Corpus.read(path), lx.Terms(lemma=True, tag=True)
    senses = lx.Senses.induce(corpus, corpus.count(terms=terms).weight("ppmi").svd(6), ["bank"])
    assert senses.pick("bank", "muddy river banks") == "bank#2_n"
    counted = dict(senses.relabel(corpus).frequencies(terms))
    assert (counted["bank#1_n"], counted["bank#2_n"]) == (120, 60)


def test_a_word_without_contexts_keeps_its_vector(embedding):
    senses = lx.Senses.induce(lx.Corpus.from_texts(["bank", "fee loan"]), embedding, ["bank"])
    assert senses.table() == [("bank#1", 1, "")]
    assert senses.score("bank", "fee") == pytest.approx(embedding.score("bank", "fee"), abs=1e-6)


def test_threads_and_other_words_change_nothing(corpus, embedding):
    large = lx.Corpus.concat([corpus] * 40)
    one, three = (lx.Senses.induce(large, embedding, embedding, threads=n) for n in (1, 3))
    assert pickle.dumps(one) == pickle.dumps(three)
    assert lx.Senses.induce(large, embedding, ["bank"]).table() == one.table(["bank"])
    assert pickle.dumps(one.relabel(large, threads=1)) == pickle.dumps(
        one.relabel(large, threads=3)
    )


def test_saving(senses, corpus, tmp_path):
    senses.save(tmp_path / "senses.lex")
    loaded = lx.load(tmp_path / "senses.lex")
    assert loaded.probabilities("bank", "fee bank") == senses.probabilities("bank", "fee bank")
    assert (loaded["bank"], loaded.info()) == (senses["bank"], senses.info())
    assert loaded.concordance(corpus) == senses.concordance(corpus)


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        ("bank", {}, "bare str"),
        ([], {}, "at least one word"),
        (["bnak"], {}, "did you mean"),
        (["bank"], {"senses": 51}, "1 to 50"),
        (["bank"], {"min_share": 0.9}, "min_share"),
        (["bank"], {"merge_above": "high"}, "merge_above"),
        (["bank"], {"window": 10**6}, "window"),
    ],
)
def test_bad_arguments(corpus, embedding, words, options, message):
    with pytest.raises(lx.LexspaceError, match=message):
        lx.Senses.induce(corpus, embedding, words, **options)


def test_models_that_do_not_fit(corpus, embedding):
    with pytest.raises(lx.UsageError, match=r"space\.svd"):
        lx.Senses.induce(corpus, corpus.count().weight("ppmi"), ["bank"])
    with pytest.raises(lx.UnknownWordError, match="does not occur"):
        lx.Senses.induce(lx.Corpus.from_texts(["fee loan"]), embedding, ["bank"])


def test_a_model_finds_senses_without_an_embedding(corpus, tmp_path):
    model = lx.build(corpus, hypernymy=False)
    found = model.senses("bank", senses=2)
    assert found.pick("bank", "river bank mud") != found.pick("bank", "loan bank fee")
    model.save(tmp_path)
    for command in ("show", "induce"):
        printed = CliRunner().invoke(main, ["senses", command, str(tmp_path), "bank"]).output
        assert printed.strip() == str(model.senses("bank")["bank"])


def test_a_sense_reads_as_its_text_does_and_has_content_words_for_neighbours():
    lines = ["Il est dans l'air, et le vent de la mer est là.", "Elle a un air de joie."] * 9
    corpus = lx.Corpus.from_texts(lines)
    (sense,) = lx.build(corpus, hypernymy=False, phrases=False).senses("air", senses=1)["air"]
    assert "dans l'[air], et" in str(sense)
    assert {"vent", "mer", "joie"} <= set(sense.neighbors.words) <= {"vent", "mer", "joie", "là"}


def test_the_commonest_words_are_those_that_have_vectors(corpus, embedding, tmp_path):
    counts = corpus.count()
    commonest, following = counts.words[:2]
    others = [word for word in embedding.words if word != commonest]
    corpus.save(tmp_path / "corpus.lex")
    counts.weight("ppmi").save(tmp_path / "space.lex")
    vectors = embedding.vectors[embedding.vocabulary.ids(others)]
    lx.Embedding(vectors, others).save(tmp_path / "embedding.lex")
    found = CliRunner().invoke(main, ["senses", "induce", str(tmp_path), "--top", "1", "--json"])
    assert list(json.loads(found.stdout)) == [following]


def test_the_commands(corpus, embedding, tmp_path, monkeypatch):
    def run(*arguments):
        return CliRunner().invoke(main, ["senses", *arguments], catch_exceptions=False).output

    monkeypatch.chdir(tmp_path)
    corpus.save("corpus.lex")
    embedding.save("embedding.lex")
    assert "lexspace senses induce . WORD -o senses.lex" in run("show", ".")
    run("induce", ".", "drum", "-o", "senses.lex")
    assert "1 other word(s) (drum)" in run("induce", ".", "bank", "-o", "senses.lex")
    assert lx.load("senses.lex").words == ["drum"]
    assert "drum#1" in run("induce", ".", "Drum", "fee", "-o", "senses.lex")
    assert "bank#2  33%" in run("induce", ".", "bank", "-o", "senses.lex", "--force")
    assert json.loads(run("show", ".", "--json"))["bank"][1]["sense"] == "bank#2"
    assert json.loads(run("pick", ".", "bank", "river bank", "--json"))[0]["word"] == "bank#2"
    assert run("concordance", ".", ".", "--word", "bank", "--sense", "2").count("bank#2") == 20
    assert "one of the inputs" in run("relabel", ".", ".", "-o", "corpus.lex")
    run("relabel", "senses.lex", "corpus.lex", "-o", "new.lex")
    assert dict(lx.load("new.lex").frequencies())["bank#1"] == 120


def test_a_description_says_when_there_are_few_uses():
    model = lx.build(lx.sample_corpus(), hypernymy=False)
    assert "uses: too few to be sure" in repr(model.senses("cider")["cider"])
