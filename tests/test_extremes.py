"""Requests at the edge of what is allowed: stopped, refused at once, or still right."""

import gzip
import json
import sys

import pytest

import lexspace as lx
from test_processes import INTERRUPT, posix_only, python

LONG_LINE = "corpus = lx.Corpus.from_texts(['a ' * 500_000, 'b'])"


@posix_only
@pytest.mark.parametrize(
    ("prepare", "job"),
    [
        (LONG_LINE, "corpus.concordance('a', near='b', window=10**6)"),
        (
            "corpus = lx.Corpus.from_tokens([[str(it % 50) for it in range(8000)]])",
            "lx.train_sgns(corpus, dim=10_000, window=10_000, negatives=10_000, subsample=0)",
        ),
    ],
    ids=["concordance", "training"],
)
def test_ctrl_c_stops_the_widest_windows(prepare, job):
    assert python(INTERRUPT.format(prepare=prepare, job=job)) == "stopped 2"


def test_a_word_with_hundreds_of_forms_is_found_everywhere():
    forms = [f"form{it}" for it in range(300)]
    corpus = lx.Corpus.from_tokens([form, "other"] for form in forms)
    terms = lx.Terms(lemma=dict.fromkeys(forms, "one"))
    assert list(corpus.concordance("one", terms=terms, limit=None).column("word")) == forms


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_neighbours_that_no_memory_holds_are_refused():
    code = """
import resource, numpy as np, lexspace as lx
resource.setrlimit(resource.RLIMIT_AS, (1 << 36, 1 << 36))
embedding = lx.Embedding.from_matrix(np.ones((100_000, 1)), map(str, range(100_000)))
try:
    embedding.nearest(k=100_000)
except lx.LimitError as error:
    print(error)
"""
    assert "do not fit in memory" in python(code)


def test_a_hypernymy_search_that_passes_over_most_words_loses_none():
    model = lx.Hypernymy.fit(lx.sample_corpus(), min_count=1)
    assert len(model) > 500
    for word in model.words[::40]:
        others = [it for it in model.words if it != word]
        for search, step in [(model.broader, 1), (model.narrower, -1)]:
            scores = model.score_pairs((word, it)[::step] for it in others)
            best = sorted(scores[scores > 0], reverse=True)[:2]
            assert search(word, 2, candidates=others).scores == pytest.approx(best, rel=1e-12)
            # Without candidates, phrases are answers too, and words that name no kind are not.
            every = search(word, 10_000, min_score=0)
            assert every.scores == list(model.score_pairs((word, it)[::step] for it in every.words))
            assert search(word, 2, min_score=0) == every[:2]


def test_a_code_that_is_no_string_gets_a_remedy():
    with pytest.raises(lx.UsageError, match=r"1001: .*map\(str, codes\)"):
        lx.Corpus.from_tokens([[1001]])


def test_a_crowded_folder_is_tidied_within_a_few_saves(tmp_path):
    for name in range(500):
        (tmp_path / str(name)).touch()
    model, abandoned = lx.Counts.from_matrix([[1]], ["a"]), tmp_path / ".lexspace-killed.part"
    model.save(tmp_path / "model.lex")
    abandoned.write_text("half a file")
    remains = []
    for _ in range(6):
        model.save(tmp_path / "model.lex")
        remains.append(abandoned.exists())
    assert remains[0], "every save reads the whole folder"
    assert not remains[-1]


def test_a_compressed_csv_file_is_for_spreadsheets_too(tmp_path):
    counts = lx.Counts.from_matrix([[2]], ["=SUM(A1)"], ["b"])
    counts.to_triples(tmp_path / "counts.CSV.gz")
    text = gzip.decompress((tmp_path / "counts.CSV.gz").read_bytes()).decode()
    assert text == "word,context,value\n'=SUM(A1),b,2\n"


def test_metadata_that_is_nearly_all_missing_is_refused(tmp_path):
    path = tmp_path / "posts.jsonl"
    last = {"text": "a b", **{f"key{number}": 1 for number in range(1900)}}
    path.write_text('{"text": "a b"}\n' * 30_000 + json.dumps(last))
    with pytest.raises(lx.LimitError, match=r"line 30001: .*fields"):
        lx.Corpus.read(path)
    assert lx.Corpus.read(path, fields=["key7"]).metadata["key7"][-2:] == [None, 1]


def test_a_cell_can_pass_32_bits():
    length, size = 220_000, 10_000
    counts = lx.Corpus.from_tokens([["a"] * length]).count(lx.Window(size))
    assert counts["a", "a"] == 2 * length * size - size * (size + 1) > 2**32
