"""Copies and near copies, and which documents count as independent."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import lexspace as lx
from lexspace import _core
from lexspace.text.copies import originals
from lexspace.text.units import independent_units
from reference import copies as reference

POST = (
    "The council voted last night to close the old bridge until engineers have had time to "
    "inspect both of its cracked piers."
)


def words(rng, count, kinds=50_000):
    return [f"w{n}" for n in rng.integers(kinds, size=count)]


def are_copies(a, b):
    return len(lx.Corpus.from_texts([a, b]).deduplicate()) == 1


@given(st.lists(st.tuples(*(st.integers(0, most) for most in (5, 1, 3, 3))), min_size=1))
def test_originals_match_the_reference(plans):
    lengths = [0, 2, 20, 24, 60, 300]
    documents = [
        [f"b{n}x{at}" for at in range(before * (text > 1))]
        + [f"t{text}x{at}" for at in range(lengths[text])]
        + [f"a{n}x{at}" for at in range(after * (text > 1))]
        for n, (text, _, before, after) in enumerate(plans)
    ]
    groups = [plan[1] for plan in plans]
    # Each group ends with the bare texts, which the reference needs to join their quotations.
    documents += [[f"t{n}x{at}" for at in range(size)] for n, size in enumerate(lengths)] * 2
    groups += [0] * 6 + [1] * 6
    found = originals(lx.Corpus.from_tokens(documents), np.array(groups))
    assert found.tolist() == reference.originals(documents, groups)


@given(st.lists(st.lists(st.sampled_from("abcdefghijkl"), max_size=5), max_size=8))
def test_links_match_the_reference(documents):
    assume(any(documents))
    corpus = lx.Corpus.from_tokens(documents)
    found = _core.link_documents(corpus._core, np.ones(len(documents), bool))
    assert sorted(found.reshape(-1, 2).tolist()) == reference.links(documents)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (POST, POST),
        (POST, POST.upper().replace(".", "!!")),
        (POST, f"RT @ann: {POST} So sad"),
        (f"Ann says: {POST} Via Reuters", f"From Bob 12: {POST} Read more"),
        (POST, POST.replace("old", "ancient")),
        (POST, POST.replace(" last night", "")),
        ("we will meet at the harbour", "We will meet at the harbour."),
    ],
)
def test_reposts_and_light_edits_are_copies(a, b):
    assert are_copies(a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Thank you so much!", "Thank you so much!"),
        ("I loved this film from start to finish", "I hated this film from start to finish"),
        (POST, f"{POST} {' '.join(f'reply{n}' for n in range(30))}"),
        (POST, " ".join(reversed(POST.split()))),
        *(
            (form.format("Achery", 612), form.format("Bichancourt", 1045))
            for form in (
                "{} is a commune. It is found in the region Picardie in the Aisne department in "
                "the north of France.",
                "The patient was seen in the clinic today and has a steady count of {1} on the "
                "last test, so no change is planned.",
            )
        ),
    ],
)
def test_short_and_merely_similar_texts_are_not(a, b):
    assert not are_copies(a, b)


@pytest.mark.parametrize(
    ("text", "said", "denied"),
    [
        (POST, "voted", "never voted"),
        (POST, "to close", "not to close"),
        (POST, "have had", "haven’t had"),
        (POST, "The", "Not the"),
        ("Der Rat will die alte Brücke am Hafen bis zum Frühling schließen lassen", "die", "keine"),
        ("Wir alle hier im Dorf glauben dem Rat diese Geschichte.", ".", " nicht."),
    ],
)
def test_a_denial_is_no_copy_of_what_it_denies(text, said, denied):
    denial = text.replace(said, denied, 1)
    corpus = lx.Corpus.from_texts([text, denial, f"RT @ann: {text}", f"RT @bob: {denial}"])
    assert originals(corpus).tolist() == [0, 1, 0, 1]


def test_a_negation_in_a_comment_or_a_long_text_leaves_a_copy():
    assert are_copies(POST, f"No way! RT @ann: {POST} Not again")
    assert are_copies(POST.replace("have had", "haven't"), POST.replace("have had", "have not"))
    book = words(np.random.default_rng(0), 500)
    assert are_copies(" ".join(book), " ".join([*book[:200], "not", *book[200:]]))


@pytest.mark.parametrize("post", ["We will meet at the harbour", POST, f"{POST} {POST[::-1]}"])
def test_of_marked_reposts_the_original_is_kept_wherever_it_stands(post):
    repost = f"RT @ann: {post}"
    cut = repost if len(repost) <= 140 else repost[:139] + "…"
    texts = [cut, f"no way {repost}", repost, post, f"rt @bob {post}", post]
    assert lx.Corpus.from_texts(texts).deduplicate().numbers == [3]
    assert lx.Corpus.from_texts(texts[:3]).deduplicate().numbers == [0]


def test_a_comment_that_is_longer_than_the_repost_is_a_text_of_its_own():
    post = "We will meet at the harbour"
    assert not are_copies(post, f"I would rather stay at home and read today RT @ann: {post}")


def test_empty_documents_stay_and_metadata_follows():
    corpus = lx.Corpus.from_texts(["", POST, "", "...", POST, "..."], metadata={"n": range(6)})
    assert corpus.deduplicate().metadata["n"] == [0, 1, 2, 3, 5]


def test_a_shared_licence_makes_no_copies():
    rng = np.random.default_rng(0)
    licence = words(rng, 300)
    corpus = lx.Corpus.from_tokens(licence + words(rng, 100) for _ in range(50))
    assert len(corpus.deduplicate()) == 50


@pytest.mark.parametrize("length", [40, 200, 5000])
def test_random_texts_of_four_words_are_no_copies(length):
    rng = np.random.default_rng(length)
    corpus = lx.Corpus.from_tokens(words(rng, length, 4) for _ in range(100))
    assert len(corpus.deduplicate()) == 100


def test_a_long_text_survives_scattered_errors_on_any_number_of_threads():
    rng = np.random.default_rng(1)
    books = [words(rng, 20_000, 3000) for _ in range(10)]
    scans = [[word if rng.random() > 0.04 else "??" for word in book] for book in books]
    for threads in (1, 3):
        found = originals(lx.Corpus.from_tokens(books + scans), threads=threads)
        assert found.tolist() == [*range(10)] * 2


def paragraphs(rng, articles, each):
    """Each article's paragraphs draw on rare words of its own."""
    return [
        " ".join(words(rng, 15, 200) + [f"a{article}x{n}" for n in rng.integers(2 * each, size=4)])
        for article in range(articles)
        for _ in range(each)
    ]


def read_blocks(folder, *files):
    for number, blocks in enumerate(files):
        (folder / f"{number}.txt").write_text("\n\n".join(blocks))
    return lx.Corpus.read(folder, document="block")


def test_the_paragraphs_of_an_article_are_joined(tmp_path):
    units = independent_units(read_blocks(tmp_path, paragraphs(np.random.default_rng(2), 200, 10)))
    assert 16 <= units.size <= 100
    assert (np.diff(units.of_document) >= 0).all()
    assert f"2,000 related parts of files into {units.size}" in units.note


def test_unrelated_records_of_one_file_stay_apart(tmp_path):
    rng = np.random.default_rng(3)
    units = independent_units(read_blocks(tmp_path, rng.permutation(paragraphs(rng, 200, 10))))
    assert (units.of_document.tolist(), units.note) == (list(range(2000)), "")


def test_books_are_the_units_when_there_are_enough(tmp_path):
    blocks = paragraphs(np.random.default_rng(4), 5, 100)
    corpus = read_blocks(tmp_path, *(blocks[start : start + 100] for start in range(0, 500, 100)))
    assert independent_units(corpus).of_document.tolist() == [n // 100 for n in range(500)]


def test_a_field_joins_documents_within_each_group():
    authors = ["ann", "bo", None, "ann", None, "ann", "bo"]
    corpus = lx.Corpus.from_texts([POST, *"abcde", POST], metadata={"author": authors})
    units = independent_units(corpus, np.array([0, 0, 0, 0, 0, 1, 0]), field="author")
    assert units.of_document.tolist() == [0, 1, 2, 0, 3, 4, -1]
    assert units.note == ". Left out 1 copy. Joined 6 texts by author into 5 documents"


def test_a_text_counts_once_in_each_group():
    corpus = lx.Corpus.from_texts([POST, POST, "other", POST, POST])
    units = independent_units(corpus, np.array([1, 0, 1, 1, 0]))
    assert units.of_document.tolist() == [1, 0, 2, -1, -1]
    assert (units.size, units.copies, units.note) == (3, 2, ". Left out 2 copies")


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl"])
@pytest.mark.parametrize(("rows", "kinds"), [(25, 3000), (40, 3000), (60, 3000), (500, 300)])
def test_records_stay_apart_without_evidence(tmp_path, suffix, rows, kinds):
    rng = np.random.default_rng(rows)
    for number in range(4):
        texts = [" ".join(words(rng, 8, kinds)) for _ in range(rows)]
        lines = (
            [f'{{"text": "{text}"}}' for text in texts] if suffix == "jsonl" else ["text", *texts]
        )
        (tmp_path / f"{number}.{suffix}").write_text("\n".join(lines))
    assert independent_units(lx.Corpus.read(tmp_path)).size == 4 * rows


def test_records_that_are_parts_of_articles_are_joined(tmp_path):
    rows = paragraphs(np.random.default_rng(2), 200, 10)
    (tmp_path / "parts.csv").write_text("\n".join(["text", *rows]))
    assert independent_units(lx.Corpus.read(tmp_path)).size <= 100


@pytest.mark.parametrize("link", ["", " https://t.co/x{}"])
def test_a_short_repost_is_evidence_once_but_is_not_removed(link):
    posts = [f"RT @y: vaccine saves lives{link.format(n)}" for n in range(30)] + ["Yes!"] * 5
    corpus = lx.Corpus.from_texts(posts)
    assert (independent_units(corpus).size, len(corpus.deduplicate())) == (6, 35)


@pytest.mark.parametrize("seed", range(5))
def test_a_shorter_variant_does_not_scatter_reposts(seed):
    post = [f"w{chr(97 + seed)}{chr(97 + n)}" for n in range(20)]
    reposts = [["rt", f"@user{n}x", *post] for n in range(200)]
    texts = map(" ".join, [post, *reposts, [*post[:15], "three", "other", "words"]])
    assert len(lx.Corpus.from_texts(list(texts)).deduplicate()) <= 2


@pytest.mark.parametrize("text", ["A new post is up on the blog", POST, f"{POST} Read more:"])
@pytest.mark.parametrize(("host", "copies"), [("x.org", False), ("t.co", True)])
def test_only_shortened_links_are_ignored(text, host, copies):
    assert are_copies(f"{text} https://{host}/a", f"{text} https://{host}/b") == copies


def test_small_changes_do_not_add_up_to_a_copy():
    text = [f"w{n}" for n in range(2400)]
    corpus = lx.Corpus.from_tokens(text[start : start + 100] for start in range(0, 2300, 10))
    steps_away = np.arange(len(corpus)) - originals(corpus)
    assert 0 < steps_away.max() <= 2


def test_replies_with_one_opening_are_no_copies():
    opening = "Thank you for contacting our customer support team about your order"
    endings = ["we refunded it in full", "it was lost at sea", "nothing can be done"]
    assert len(lx.Corpus.from_texts(f"{opening}, {end}" for end in endings).deduplicate()) == 3


@pytest.mark.parametrize(("query", "left"), [("utm_source=u", 1), ("page=", 5)])
def test_links_that_differ_only_in_tracking_are_one_link(query, left):
    text = "The council has announced a new plan to cut taxes for small firms next year"
    posts = [f"{text} https://example.com/story?{query}{n}" for n in range(5)]
    assert len(lx.Corpus.from_texts(posts).deduplicate()) == left
