"""Word lists as people type and save them."""

import pytest

import lexspace as lx
from lexspace.lexicon import read_labels
from lexspace.text.word_lists import read_lemmas, read_phrases, read_single_words, read_words

pytestmark = pytest.mark.filterwarnings("error")
TERMS = ["animal", "sea lion", "dog"]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="list.txt", encoding="utf-8"):
        (tmp_path / name).write_text(content, encoding=encoding)
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize(
    ("top", "row"),
    [
        ("ID,Concept,Count\n", "{n},{term},7"),
        ("ID;Animal;Share\n", "{n};{term};0,5 %"),
        ("No,Item\n", "{n},{term}"),
        ("No,Item\n", "{n}.,{term}"),
        ("ID,Concept\n", "C{n},{term}"),
        ("Keyword,Definition,Added\n", "{term},a beast,2024-01-0{n}"),
        ("Group,Term,Count\n", "beasts,{term},{n}"),
        ("", "{n},{term}"),
        ("", "{n}\t{term}\t12"),
        ("", "- {term}"),
        ("", "  * {term}"),
        ("", "•\t{term}"),
        ("", "•{term}"),
        ("", "{n}. {term}"),
        ("", "{n}.\t{term}"),
        ("", "({n}) {term}"),
        ("My animals:\n\n", "- {term}"),
        ("My animals:\n", "{term}"),
        ("Keyword\n", "{term}"),
        ("Name\n", "{term}"),
        ("Term\n", "{n}) {term}"),
    ],
)
def test_a_list_reads_as_a_clean_one(saved, name, top, row):
    rows = (row.format(n=n, term=term) for n, term in enumerate(TERMS, 1))
    assert read_words(saved(top + "\n".join(rows), name)) == TERMS


@pytest.mark.parametrize(
    "text",
    [
        "Sea:\n- animal\n  - sea lion\nLand:\n- dog\n",
        "```text\nanimal\nsea lion\ndog\n```\n",
        "sep=;\nanimal\nsea lion\ndog\n",
        "sep=;\nterm;count\nanimal;3\nsea lion;5\ndog;1\n",
        "sep=,\nanimal,sea lion,dog\n",
        "1 animal\n2 sea lion\n3 dog\n",
        "word count\nanimal 3\nsea lion 5\ndog 1\n",
        "ID,Item,Count\n1,animal,3\n2,sea lion,\n3,dog,1\n,Total,4\n",
    ],
)
def test_other_layouts(saved, text):
    assert read_words(saved(text)) == TERMS


@pytest.mark.parametrize(
    "entries",
    [
        ["concept", "idea", "thing"],
        ["name", "title"],
        ["word sense", "sea lion", "term limit"],
        ["1. FC Köln", "Real Madrid", "Ajax"],
        ["-", "*", "+"],
        ["-ing", "-ed"],
        ["3.5 inch disk", "2.0 release"],
        ["re:", "fw:", "dog"],
        ["D:", "RT:", "sad"],
    ],
)
def test_entries_that_look_like_layout_are_kept(saved, entries):
    assert read_words(saved("\n".join(entries))) == entries


@pytest.mark.parametrize(
    "text",
    [
        "-\n1.\nname\na:\n*",
        "Q:\nA:\num",
        "Speaker:\num\ner",
        "phrase\nthe\nof",
        "- the of and",
        "*,-,the,a,b",
        "1. 2. 3. the",
        "- -- ---\n* ** ***\nthe of",
        "a,phrase,the,of\nb,c,d,e",
        "```\nthe\nof",
    ],
)
def test_a_stop_list_loses_nothing(saved, text):
    assert read_single_words(saved(text)) == text.replace(",", " ").split()


@pytest.mark.parametrize("separator", [" ", "\t", ","])
@pytest.mark.parametrize(
    "words", [["name", "the"], ["phrase", "the"], ["-", "*", "the"], ["1.", "2."], ["the", "1990"]]
)
def test_a_frequency_list_loses_nothing(saved, words, separator):
    text = "\n".join(f"{word}{separator}{9 - place}" for place, word in enumerate(words))
    assert read_single_words(saved(text)) == words


def test_a_frequency_list_with_tags(saved):
    with pytest.warns(UserWarning, match="several columns hold text, and the first was read"):
        assert read_words(saved("cat,N,9\ndog,N,5\nrun,V,3\n")) == ["cat", "dog", "run"]


def test_a_column_called_word_goes_first(saved):
    path = saved("phrase,word,label\na dog,dog,pet\na fox,fox,wild\n")
    assert read_words(path) == ["dog", "fox"]
    assert read_labels(path) == [("dog", "pet"), ("fox", "wild")]


def test_a_running_list_keeps_every_cell(saved):
    assert read_words(saved("name,a,b,c\nd,e,f,1\n")) == ["name", *"abcdef1"]


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("Category,Item,Count\npet,dog,3\npet,cat,4\n", "'Category', 'Item', 'Count'"),
        ("About,,,Use\nID,Item,Note,Count\n1,a,b,3\n2,c,d,4\n", "'About', 'Use'"),
        ("Label,Definition\ndog,a pet\ncat,another\n", "'Label', 'Definition'"),
        ("ID,Name,Concept,Note\n1,a,b,c\n2,d,e,f\n", "'ID', 'Name', 'Concept', 'Note'"),
    ],
)
def test_several_columns_of_text_are_named(saved, text, columns):
    with pytest.raises(lx.InputError, match=f"line 1: .* or phrase .*{columns}.* rename"):
        read_words(saved(text, "list.csv"))


def test_names_that_end_in_numbers(saved):
    names = ["Apollo 11", "Voyager 1", "Windows 10"]
    with pytest.warns(UserWarning, match="'Apollo 11' is read as 'Apollo'.* says term"):
        read_words(saved("\n".join(names)))
    assert read_words(saved("\n".join(["term", *names]))) == names


def test_a_doubtful_header_is_kept_with_a_warning(saved):
    with pytest.warns(UserWarning, match="line 1: 'Name' was read as an entry"):
        assert read_words(saved("Name\nTitle\nRank\n")) == ["Name", "Title", "Rank"]
    with pytest.warns(UserWarning, match="line 1: 'Name' was read as an entry"):
        assert read_single_words(saved("Name\nthe\nof\n")) == ["Name", "the", "of"]


def test_underscores_join_the_words_of_a_phrase(saved):
    path = saved("sea_lion\nred_ADJ fox_NOUN\n")
    assert read_phrases(path) == ["sea lion", "red_ADJ fox_NOUN"]
    assert read_words(path)[0] == "sea_lion"


def test_a_title_above_one_column(saved):
    with pytest.warns(UserWarning, match="line 3: this was taken for the header"):
        assert read_words(saved("Pets\n\nTerm\ndog\n", "list.csv")) == ["dog"]


def test_advice_on_encodings_needs_no_option_that_is_lacking(saved):
    path = saved("word,lemma\ncafés,café\n", encoding="cp1252")
    for read in (
        read_single_words,
        read_lemmas,
        lambda path: lx.sample_corpus().count(phrases=path),
    ):
        with pytest.raises(lx.InputError, match=r"line 2: .*save this file as UTF-8$"):
            read(path)
