"""The words that go with a query."""

import math
from collections import Counter
from itertools import chain

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import InputError
from lexspace.text.concordance.collocates import association_measures
from reference import concordance as reference
from strategies import WORDS, corpora
from test_cli import SAMPLE, as_json
from test_concordance import queries, typed

PARSED = """\
1\tWe\twe\tPRON\t_\t_\t2\tnsubj\t_\t_
2\tdefend\tdefend\tVERB\t_\t_\t0\troot\t_\t_
3\tbasic\tbasic\tADJ\t_\t_\t5\tamod\t_\t_
4\thuman\thuman\tADJ\t_\t_\t5\tamod\t_\t_
5\trights\tright\tNOUN\t_\t_\t2\tobj\t_\t_
6\tof\tof\tADP\t_\t_\t7\tcase\t_\t_
7\twomen\twoman\tNOUN\t_\t_\t5\tnmod\t_\t_
8\t.\t.\tPUNCT\t_\t_\t5\tpunct\t_\t_

"""


@given(corpora(max_length=40), queries, st.integers(0, 4), st.integers(0, 4))
def test_counts_and_log_dice_match_the_reference(lines, query, left, right):
    lines = [*lines, WORDS]
    hits = reference.hits(lines, query)
    seen, frequencies = reference.neighbours(lines, hits, left, right), Counter(chain(*lines))
    counts, documents = Counter(word for _, word in seen.elements()), Counter(w for _, w in seen)
    found = lx.Corpus.from_tokens(lines).collocates(
        typed(query),
        None,
        left=left,
        right=right,
        min_count=1,
        function_words=True,
        deduplicate=False,
    )
    assert {word: tuple(figures) for word, _, *figures in found} == {
        word: (count, documents[word], frequencies[word]) for word, count in counts.items()
    }
    scores = [14 + math.log2(2 * n / (len(hits) + whole)) for _, _, n, _, whole in found]
    assert found.column("log_dice") == pytest.approx(scores, abs=1e-5)
    assert found.column("log_dice") == sorted(found.column("log_dice"), reverse=True)


@pytest.mark.parametrize("measure", sorted(set(association_measures()) - {"log_dice"}))
def test_a_measure_is_the_weight_of_the_table_of_all_words(measure):
    corpus = lx.Corpus.from_tokens([list("baxbc"), list("ccbbdx"), list("dddccab")])
    # In the windows of x and outside them: a, b, c, d and x itself.
    table = np.array([[1, 3, 1, 1, 0], [1, 2, 4, 3, 2]])
    space = lx.Counts.from_matrix(table, ["near", "far"], list("abcdx")).weight(measure)
    expected = dict(zip("abcd", space.to_scipy().toarray()[0], strict=False))
    found = corpus.collocates("x", window=2, measure=measure, min_count=1, function_words=True)
    assert {word: score for word, score, *_ in found} == pytest.approx(expected, abs=1e-6)


def test_the_default_leaves_out_function_words_and_rare_pairs():
    corpus = lx.sample_corpus()
    found = corpus.collocates("dog", None)
    assert found.columns == ("collocate", "log_dice", "count", "documents", "frequency")
    assert min(found.column("count")) == 3
    assert not {"the", "a", "and", "will"} & set(found.column("collocate"))
    assert "the" in corpus.collocates("dog", function_words=True).column("collocate")
    best = found[0][0]
    stopped = corpus.collocates("dog", None, terms=lx.Terms(stop_words=[best.upper()]))
    assert stopped == found[1:]
    assert f"the top 2 of {len(found)} collocates" in corpus.collocates("dog", 2).title


def test_a_reposted_text_counts_once(tmp_path):
    viral = "Their acting is a perfect match for this wonderfully silly plot"
    own = [f"Superb acting, says critic{n}" for n in range(4)] + [viral]
    reposts = [f"RT @user{n}: {viral}" for n in range(30)]
    corpus = lx.Corpus.from_texts(own + reposts)
    found = corpus.collocates("acting", min_count=1, function_words=True)
    assert found == lx.Corpus.from_texts(own).collocates("acting", min_count=1, function_words=True)
    assert "(5 hits)" in found.title
    assert found.title.endswith("Left out 30 copies")
    assert corpus.collocates("acting", deduplicate=False)[0][2] == 31
    corpus.save(tmp_path / "posts.lex")
    assert (
        as_json("collocates", tmp_path / "posts.lex", "acting", "--keep-copies")[0]["count"] == 31
    )


def test_a_comment_on_a_repost_counts_once_and_without_the_text_that_it_quotes():
    post = "The council voted last night to close the old bridge until spring."
    comments = ["Stupid council", "Shame on this council", "Our council never listens"]
    reposts = [f"{comments[0]} RT @ann: {post}"] * 9 + [f"RT @ann: {post}", f"{post} via @ann"]
    reposts += [f"{comments[1]}: {post}", f"{post} {comments[2]}"]
    found = lx.Corpus.from_texts([post, *reposts]).collocates("council", None, min_count=1)
    assert found == lx.Corpus.from_texts([post, *comments]).collocates("council", None, min_count=1)
    assert found.title.endswith("Left out 13 copies, but kept the words that 3 of them added")


def test_a_comment_counts_once_where_the_post_itself_is_missing():
    repost = "Blatant lie RT @ann: The council voted last night to close the old bridge."
    found = lx.Corpus.from_texts([repost] * 3).collocates("lie", None, min_count=1)
    assert found == lx.Corpus.from_texts([repost]).collocates("lie", None, min_count=1)


def test_a_lone_comment_is_parted_from_a_post_that_has_no_hit():
    post = "The council voted last night to close the old bridge until spring."
    corpus = lx.Corpus.from_texts([post, f"Blatant lie RT @ann: {post}"])
    assert corpus.collocates("lie").column("collocate") == ["blatant"]


def test_a_repost_without_a_hit_does_not_sink_a_collocate():
    own = [f"Superb acting, says critic{n}" for n in range(4)]
    viral = ["Their acting is a perfect match for this plot", "What a superb day this has been"]
    once = lx.Corpus.from_texts(own + viral).collocates("acting")
    assert lx.Corpus.from_texts(own + viral * 100).collocates("acting") == once
    assert dict(zip(once.column("collocate"), once.column("frequency"), strict=True))["superb"] == 5


def test_spread_can_be_required():
    corpus = lx.Corpus.from_tokens([["x", "p"] * 9, ["x", "q"], ["q", "x"]])
    assert corpus.collocates("x").column("collocate") == ["p"]
    assert corpus.collocates("x", min_documents=2).column("collocate") == ["q"]


def test_relations_are_named_as_in_counting(tmp_path):
    (tmp_path / "a.conllu").write_text(PARSED * 3)
    corpus = lx.Corpus.read(tmp_path)
    found = corpus.collocates("rights", relation=True)
    counted = corpus.count(lx.Dependencies("arcs"), min_count=1).weight("frequency")
    assert {f"{relation}:{word}": count for word, relation, _, count, *_ in found} == {
        context: count for context, _, count in counted.top_contexts("rights")
    }
    assert corpus.collocates("human rights", relation="amod") == [("basic", "amod", 14, 3, 1, 3)]
    assert corpus.collocates("rights", terms=lx.Terms(context_pos="v")).column("collocate") == [
        "defend"
    ]
    with pytest.raises(InputError, match=r"commonest are amod, obj\^-1, prep_of"):
        corpus.collocates("rights", relation="object")
    with pytest.raises(InputError, match="no dependency layer"):
        lx.sample_corpus().collocates("dog", relation=True)


@pytest.mark.parametrize("context", [lx.Window(3), lx.Window(3, mark="side")])
def test_a_model_s_contexts_are_ranked_by_log_dice(context):
    model = lx.build(lx.sample_corpus(), context)
    found, frequencies = model.contexts("dog", 99), dict(model.corpus.frequencies())
    assert "by log_dice" in found.title
    assert found.column("weight") == sorted(found.column("weight"), reverse=True) != []
    assert not {"a", "the", "my"} & {name.rpartition(":")[2] for name, *_ in found}
    for name, weight, count in found if context.mark is None else ():
        assert 2 ** (weight - 14) == pytest.approx(
            2 * count / (frequencies["dog"] + frequencies[name])
        )
    assert model.collocates("dog") == model.corpus.collocates("dog", terms=model.terms)


def test_the_command():
    expected = lx.Corpus.read(SAMPLE).collocates("dog*", None, left=0, measure="t_score")
    found = as_json("collocates", SAMPLE, "dog*", "-k", 0, "--left", 0, "-m", "t_score")
    assert found == expected.to_records() != []


@pytest.mark.parametrize(
    ("option", "token", "query"),
    [
        ("numbers", "1990", "1990"),
        ("numbers", "1990", "runs 19*"),
        ("addresses", "https://example.org/a", "https://example.org/a"),
        ("emoji", "🙂", "🙂"),
    ],
)
def test_a_dropped_token_is_no_collocate_and_its_option_is_named(option, token, query):
    corpus = lx.Corpus.from_texts([f"the dog runs {token}"] * 6, metadata={"g": [1, 2] * 3})
    terms = lx.Terms(**{option: False})
    assert corpus.collocates("dog", terms=terms).column("collocate") == ["runs"]
    assert corpus.profile("dog", "g", terms=terms).column("frequency") == [3, 3]
    for ask in (corpus.concordance, corpus.collocates):
        with pytest.raises(lx.UnknownWordError, match=option):
            ask(query, terms=terms)


def test_the_title_says_whose_function_words_are_left_out():
    corpus = lx.sample_corpus()
    assert "without English function words" in corpus.collocates("dog").title
    assert "function words" not in corpus.collocates("dog", function_words=True).title


def test_one_common_word_does_not_make_a_language():
    corpus = lx.Corpus.from_texts(["dog cat cat cat cat cat dog dog", "fish swims deep water"] * 5)
    assert corpus.collocates("dog").column("collocate") == ["cat"]
