"""Corpora from data frames, spaCy documents and arrays of ids."""

from datetime import date
from types import SimpleNamespace

import numpy as np
import pytest

import lexspace as lx
from lexspace.errors import InputError, UsageError
from tables import cells


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_data_frame_keeps_its_rows_and_columns(library):
    days = [date(2020, 1, 1), None, date(2021, 1, 1)]
    frame = pytest.importorskip(library).DataFrame({"Text": ["a b", None, "c"], "day": days})
    corpus = lx.Corpus.from_texts(frame)
    assert corpus.metadata == {"day": days}
    assert corpus.select(day=2021).text(0) == "c"
    assert len(lx.Corpus.from_texts(frame["Text"])) == 3


def test_pandas_rows_must_line_up():
    frame = pytest.importorskip("pandas").DataFrame({"text": ["b", "a"], "y": [1, 2]})
    texts = frame.sort_values("text").text
    for metadata in (frame[["y"]], {"y": frame.y}):
        with pytest.raises(InputError, match="indexes"):
            lx.Corpus.from_texts(texts, metadata=metadata)
    assert lx.Corpus.from_texts(texts, metadata=frame.loc[texts.index]).metadata["y"] == [2, 1]


@pytest.mark.parametrize(
    ("documents", "lengths"),
    [([[0, 1], [], [2, 0]], None), (np.array([[0, 1], [2, 0]]), None), ([0, 1, 2, 0], [2, 2])],
)
def test_ids_count_as_their_tokens(documents, lengths):
    corpus = lx.Corpus.from_ids(documents, {"c": 2, "a": 0, "b": 1}, lengths=lengths)
    expected = lx.Corpus.from_tokens([["a", "b"], ["c", "a"]])
    assert cells(corpus.count(min_count=1)) == cells(expected.count(min_count=1))


@pytest.mark.parametrize("ids", [[0, 2], [-1], [0.5], [2**32], []])
def test_bad_ids_are_refused(ids):
    with pytest.raises(InputError):
        lx.Corpus.from_ids([ids], ["a", "b"])


class Token(SimpleNamespace):
    def __len__(self):
        return len(self.text)


def stand_in_doc(*words):
    """As much of a parsed spaCy Doc of one sentence as is read."""
    tokens, offset = [], 0
    for i, (text, pos, relation, _) in enumerate(words):
        layers = {"lemma_": text.rstrip("s"), "pos_": pos, "dep_": relation}
        tokens.append(Token(i=i, idx=offset, text=text, is_space=text.isspace(), **layers))
        offset += len(text)
    for token, (*_, head) in zip(tokens, words, strict=True):
        token.head = tokens[head]
        token.ancestors = [token.head, tokens[words[head][3]]]
    return SimpleNamespace(sents=[tokens], has_annotation=lambda layer: True)


def test_a_word_that_hangs_on_white_space_gets_its_head():
    doc = stand_in_doc(
        ("Dogs", "NOUN", "nsubj", 1), ("\n", "SPACE", "dep", 2), ("bark", "VERB", "ROOT", 2)
    )
    corpus = lx.Corpus.from_spacy([doc])
    assert corpus.text(0) == "Dogs bark"
    counts = corpus.count(lx.Dependencies(), terms=lx.Terms(lemma=True), min_count=1)
    assert cells(counts) == {("dog", "bark_v"): 1, ("bark", "dog_n"): 1}
    with pytest.raises(UsageError, match=r"nlp\.pipe"):
        lx.Corpus.from_spacy(["Dogs bark"])


def test_codes_come_as_sets_of_ids_and_other_numbers_are_explained():
    corpus = lx.Corpus.from_ids([{1, 0}, {1}], ["1001", "1002"])
    assert [corpus.text(0), corpus.text(1)] == ["1001 1002", "1002"]
    with pytest.raises(lx.UsageError, match=r"map\(str, codes\)"):
        lx.Corpus.from_ids([[0, 1]], [1001, 1002])


def test_a_vocabulary_that_does_not_occur_is_pointed_out():
    with pytest.warns(UserWarning, match="none of the vocabulary's words"):
        assert lx.Corpus.from_tokens([["x", "y"]]).count(vocabulary=["a", "b"]).total == 0


def test_a_model_is_not_taken_for_texts():
    counts = lx.sample_corpus().count()
    for words in (counts, counts.vocabulary):
        with pytest.raises(UsageError, match="words are no texts"):
            lx.Corpus.from_texts(words)
