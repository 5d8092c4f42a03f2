"""What a word is: cutting, folding, leftover HTML, the options, queries and languages."""

import html
import unicodedata
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.cli import main
from lexspace.text.terms import function_words, language_of, query_words

AS_WRITTEN = lx.Terms(lowercase=False, normalize=False, punctuation=True)


def corpus_of(*texts):
    return lx.Corpus.from_texts(texts, wrapped=False)


def counted(text, **options):
    return dict(corpus_of(text).frequencies(lx.Terms(**options)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("COVID-19 and self-determination", "covid-19 and self-determination"),
        ("e‑mail e-mail e‐mail из-за", "e-mail e-mail e-mail из-за"),
        ("war—peace war–peace war--peace war - peace", "war peace " * 4),
        ("all nations-the rich too, state-of-the-art", "all nations the rich too state-of-the-art"),
        ("1914-1918, 2020-03-01, 3-fold", "1914 1918 2020-03-01 3-fold"),
        ("L'eau, qu’il boive l’eau aujourd'hui", "l' eau qu' il boive l' eau aujourd'hui"),
        ("_l'Europe_ l’« eau » quelqu'un j'sais", "l' europe l' eau quelqu'un j' sais"),
        ("c\u0327'a jour-la\u0300", "ç' a jour là"),
        ("dell'acqua un'altra porta'l", "dell' acqua un' altra porta 'l"),
        ("dit-il, a-t-on, donnez-le-moi", "dit il a t on donnez le moi"),
        ("Aix-les-Bains rendez-vous add-on Jong-il", "aix-les-bains rendez-vous add-on jong-il"),
        ("don't I'm all's d'you O'Brien D'Angelo", "don't i'm all's d'you o'brien d'angelo"),
        ("@delta delta #calm calm #1 #日本語 @a_", "@delta delta #calm calm 1 #日本語 @a_"),
        ("(https://example.org/a_(b)?id=7).", "https://example.org/a_(b)?id=7"),
        ("www.x.se, t.co/ab; Amazon.com a.b@x.org.", "www.x.se t.co/ab amazon.com a.b@x.org"),
        ("https://t.co/a你好", "https://t.co/a 你好"),
        ("late 😡😡, nice 👍🏽!", "late 😡 😡 nice 👍🏽"),
        ("👨‍👩‍👧🇩🇪🇫🇷1️⃣ ❤️❤ © →", "👨‍👩‍👧 🇩🇪 🇫🇷 1️⃣ ❤️ ❤️"),
        ("C++ C# C CD4+ a+b AT&T Node.js", "c++ c# c cd4+ a b at&t node.js"),
        ("lost.Please update:still lost.please", "lost please update still lost please"),
        ("a.한 한.글", "a 한 한 글"),
        ("U.S. U.S non-U.S. e.g.the Ph.D. т.е.", "u.s. u.s. non-u.s. e.g. the ph.d. т.е."),
        (
            "U.S.-led U.S-led U.S.-U.K.-run Ph.D.-level",
            "u.s.-led u.s-led u.s.-u.k.-run ph.d.-level",
        ),
        (
            "9 a.m.-5 p.m. all-i.e. U.S.--then anti-U.N.'s",
            "9 a.m. 5 p.m. all i.e. u.s. then anti-u.n.'s",
        ),
        ("Lehrer*innen Ärzt:innen Autor:in jede*r", "lehrer*innen ärzt:innen autor:in jede*r"),
        ("Note:in *so*nice pi*r a*in", "note in so nice pi r a in"),
        ("3.14 1,000.5 12:30 1/2 p<.05", "3.14 1,000.5 12:30 1/2 p .05"),
        ("amour\u202f! new\xa0york", "amour new york"),
        ("İyi iyi İYİ KIRILDIĞI kırıldığı", "iyi iyi iyi kırıldığı kırıldığı"),
        ("ﬁrst first ſhip ship ＡＢ ab 𝐚𝐛", "first first ship ship ab ab ab"),
        ("Straße STRASSE STRASSE Maße Masse", "straße straße straße maße masse"),
        ("ΛΌΓΟΣ λόγος كتـــاب كتاب ـــ", "λόγος λόγος كتاب كتاب"),
        ("كتاب.ـ كتاب-ـ www.ـ http://ـ", "كتاب كتاب www http"),
        ("m² 10² 102 H₂O treaty¹ ½", "m² 10² 102 h₂o treaty ½"),
        ("हिन्दी भाषा น้ำ ㅋㅋ می‌خواهم", "हिन्दी भाषा น้ำ ㅋㅋ می‌خواهم"),
        ("tea &amp; caf&eacute; don&#39;t it&#146;s &amp;gt;", "tea café don't it's"),
        ('AT&amp;T &lt;templatestyles src="a.css" /&gt;', "at&t"),
        ('a<br>b <a href="x y">c</a><!-- d -->', "a b c"),
        ("<b>W</b>ord inter<wbr>national l'<i>amour</i>", "word international l' amour"),
        ("<!DOCTYPE html><title>a</title><section>b<img><script><style>c", "a b c"),
        ("treaty<sup><a href=x>1</a></sup> m<sup>2</sup> 1<sup>st</sup>", "treaty m² 1st"),
        ("&#55357;&#56832; &amp;#xD83D;&amp;#xDE00; &#55357;", "😀 😀"),
        ("a &amp b&nbspc it&#39s cut&copy x.org/?a&lt=1", "a b c it's cut copy x.org/?a&lt=1"),
        (
            "abc.net.au cbc.ca www.elpais.es x.de/a x.co.in lost.it",
            "abc.net.au cbc.ca www.elpais.es x.de/a x.co.in lost it",
        ),
        ("M.de été.de est.la taz.de m.de/a", "m de été de est la taz.de m.de/a"),
        ("fin.au casa.es fin.De spiegel.de.", "fin au casa es fin de spiegel.de"),
        ("'reform of the UN' today, 'Model T'", "reform of the un today model t"),
        ("""L' eau Qu' il "he said 'vitamin C'" so""", "l' eau qu' il he said vitamin c so"),
        ("bent-on short-on start-on", "bent-on short-on start-on"),
        ("sent-on sort-on dort-on part-on", "sent on sort on dort on part on"),
        ("<a>Home</a><a>News</a> <a>W</a>ord <b>O</b><span>nce</span>", "home news word once"),
        ("one<Br>two caf<Em>é</Em> <LABEL>a</label> repent-on", "one two café a repent on"),
        ("#12&#13 and caf&#233 x&#65;", "12 13 and café xa"),
        ("Vec<Option> List<Button> to <address>", "vec option list button to address"),
        ("<address>a</address> b<BR>c", "a b c"),
        ("x <sup></sup>1990<b> y</b>", "x 1990 y"),
        ("www.x.com:8080/a/b, ab.it:80/c", "www.x.com:8080/a/b ab.it:80/c"),
        ("@a.bsky.social @bo@x.social @bo.Hi", "@a.bsky.social @bo@x.social @bo hi"),
        ("vent'anni mezz'ora bell'uomo l'FBI", "vent' anni mezz' ora bell' uomo l' fbi"),
        ("va-t'en donne-m'en est-ce-que", "va t' en donne m' en est ce que"),
        ("prend-on vient-on jours-ci head-on end-on", "prend on vient on jours ci head-on end-on"),
        ("l' amour, 'l' and 'that is all' M'CARTHY", "l' amour l and that is all m'carthy"),
        ("U.S.'s Jr.’s C++'s", "u.s.'s jr.'s c++'s"),
        ("11,18,20 1,5 1,00,000 1,2,3-triol", "11 18 20 1,5 1,00,000 1,2,3-triol"),
        ("x < y, vector<int>, List<B>, u <v and w> z", "x y vector int list b u v and w z"),
    ],
)
def test_the_words_of_a_text(text, words):
    assert counted(text) == Counter(words.split())


def test_an_address_takes_one_slot():
    counts = corpus_of("storm https://example.org/red/cat?id=7 tonight").count(
        lx.Window(2), min_count=1
    )
    assert counts["storm", "tonight"] == 1


@pytest.mark.parametrize("tag", ['<a href="x" title="y z">', "&lt;a href=&quot;x&quot; b=c&gt;"])
def test_tags_are_dropped_wherever_a_long_line_is_cut(tag):
    assert counted(f"word {tag}" * 50_000) == {"word": 50_000}


def test_a_word_with_tags_is_whole_wherever_a_long_line_is_cut():
    assert counted('w<a href="x" title="y z">o<b class="c d">rd ' * 50_000) == {"word": 50_000}


def test_a_long_run_of_near_addresses():
    assert counted("ab.cde/" * 100_000) == {"ab": 100_000, "cde": 100_000}


def test_given_tokens_stay_as_they_are():
    tokens = ["l'eau", "&amp;", "<b>", "ﬁrst", "lost.Please"]
    split = lx.Corpus.from_texts([" ".join(tokens)], split="whitespace")
    for corpus in (split, lx.Corpus.from_tokens([tokens])):
        assert sorted(corpus.vocabulary()) == sorted(tokens)


def test_a_french_stop_list_drops_elided_words():
    assert counted("L'eau, qu’il boive l’eau", stop_words="french") == {"eau": 2, "boive": 1}


def test_a_lemma_function_sees_words_as_they_are_spelled():
    assert counted("Straße", lemma={"straße": "weg"}.__getitem__) == {"weg": 1}


POST = "well-known 1990 www.x.org 😡"


@pytest.mark.parametrize(
    ("option", "word"), [("numbers", "1990"), ("addresses", "www.x.org"), ("emoji", "😡")]
)
def test_a_kind_can_be_left_out_and_the_error_says_so(option, word, tmp_path):
    terms = lx.Terms(**{option: False})
    words = corpus_of(POST).vocabulary(terms)
    assert set(POST.split()) - set(words) == {word}
    with pytest.raises(lx.UnknownWordError, match=f"{option}=False"):
        words.id(word)
    (tmp_path / "post.txt").write_text(POST, encoding="utf-8")
    shown = CliRunner().invoke(main, ["frequencies", str(tmp_path / "post.txt"), f"--no-{option}"])
    assert "well-known" in shown.output
    assert word not in shown.output


@pytest.mark.parametrize(
    ("query", "cause"),
    [("the", "stop list"), (",", "punctuation"), ("l'eau", 'separate words "l\'", "eau"')],
)
def test_a_failed_look_up_names_its_cause(query, cause):
    with pytest.raises(lx.UnknownWordError, match=cause):
        corpus_of("the, l'eau").vocabulary(lx.Terms(stop_words=["the"])).id(query)


def test_splitting_at_hyphens_counts_as_spaces_would():
    text = "a well-known fact\nof 2020-03-01 at www.a-b.org is well"
    split = corpus_of(text).count(terms=lx.Terms(split_hyphens=True), min_count=1)
    spaced = corpus_of(text.replace("well-", "well ")).count(min_count=1)
    assert split.words == spaced.words
    assert (split.to_scipy() != spaced.to_scipy()).nnz == 0


def test_variants_are_one_word_in_look_ups_and_sums():
    first, second = (corpus_of(text).count(min_count=1) for text in ("Straße U.S.", "STRASSE U.S"))
    assert first["STRASSE", "u.s"] == 1
    assert (first + second)["Straße", "U.S."] == 2
    assert len(first + second) == 2


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("New York", ["new", "york"]),
        ("U.S", ["u.s."]),
        ("l’eau", ["l'", "eau"]),
        ("d'angelo", ["d'angelo"]),
        ("d'amour", ["d'", "amour"]),
        ("caf&eacute;!", ["café"]),
    ],
)
def test_a_query_is_cut_as_the_text_was(query, words):
    corpus = corpus_of("New York, U.S.: l'eau, D'Angelo, Angelo, D'Amour d'amour café")
    assert query_words(corpus._core, query) == words


@pytest.mark.parametrize("query", ["l'fbi", "L’FBI", "dell'fbi"])
def test_an_elided_word_before_capitals_is_found_in_any_case(query):
    assert corpus_of("la polizia e l'FBI, gli agenti dell'FBI").concordance(query).total == 1


def test_a_query_finds_the_words_that_annotators_made(tmp_path):
    rows = ["1-2 zum", "1 zu", "2 dem", "3 do", "4 n't", "5 well", "6 -", "7 known"]
    path = tmp_path / "a.conllu"
    path.write_text("".join(row.replace(" ", "\t") + "\t_" * 8 + "\n" for row in rows))
    words = query_words(lx.Corpus.read(path)._core, "zum don't well-known")
    assert words == ["zu", "dem", "do", "n't", "well", "known"]


def test_a_corpus_of_version_1_keeps_its_rule(tmp_path):
    old = lx.load(Path(__file__).parent / "saved" / "v1" / "corpus.lex")
    old.save(tmp_path / "again.lex")
    for corpus in (old, lx.load(tmp_path / "again.lex")):
        assert query_words(corpus._core, "ﬁrst-rate l'eau 😡") == ["ﬁrst", "rate", "l'eau"]
    with pytest.raises(lx.InputError, match="cannot join"):
        lx.Corpus.concat([old, corpus_of("new text")])


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The dog would not come when it was called, so we left without it.", "english"),
        ("Le chien n'est pas venu quand on l'a appelé, et nous sommes partis.", "french"),
        ("Der Hund kam nicht, als wir ihn riefen, und so gingen wir ohne ihn.", "german"),
        ("De hond is niet gekomen, dus we zijn zonder hem naar het bos gegaan.", "dutch"),
        ("El perro no vino cuando lo llamamos, y nos fuimos sin él al bosque.", "spanish"),
        ("Il cane non è venuto quando l'abbiamo chiamato, e siamo partiti.", "italian"),
        ("Собака не пришла, когда мы её позвали, и мы ушли без неё.", "russian"),
        ("Pies nie przyszedł, kiedy go wołaliśmy, więc poszliśmy bez niego.", None),
        ("a b c 1 2 3", None),
    ],
)
def test_the_language_of_a_text(text, language):
    assert language_of(corpus_of(text)._core) == language


def test_function_words_complete_the_stop_lists():
    assert {"would", "upon", "can't", "the"} <= set(function_words("english"))
    assert {"l'", "qu'", "cette"} <= set(function_words("french"))
    assert "estado" not in function_words("spanish")


PIECES = [
    *"aelDZ19_.,:;'\"-@#+/()[?= é’ßİя²ـ日カ😡🏽🇩\u0301\u200d\ufe0f\xa0\u202f",
    *["www.", ".com", "http://", "-il", "U.S", "qu'", "10.1371/"],
]
MARKUP = [
    "<",
    ">",
    "&",
    "&amp;",
    "&lt;",
    "&gt;",
    "&#39;",
    "&#x",
    "<a ",
    "</b>",
    "<!--",
    "-->",
    "\n",
]


def texts(pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=30).map(
        "".join
    )


def visible(text):
    return "".join(character for character in text if character > " " and not character.isspace())


@given(texts(PIECES).filter(lambda text: not {"<", "&"} & set(text)))
def test_tokens_lose_nothing_of_the_text(text):
    corpus = corpus_of(f"x {text}")
    assert visible("".join(query_words(corpus._core, text, AS_WRITTEN))) == visible(text)


@given(texts(PIECES + MARKUP))
def test_a_text_as_a_query_has_the_words_that_were_counted(text):
    corpus = corpus_of(f"x {text}")
    assert Counter(query_words(corpus._core, f"x {text}")) == dict(corpus.frequencies())


@given(texts(PIECES + MARKUP))
def test_every_listed_word_can_be_asked_for(text):
    corpus = corpus_of(f"x {text}")
    for word, frequency in corpus.frequencies():
        assert corpus.concordance(word).total == frequency


@given(st.lists(st.sampled_from([*PIECES, "<", ">", "&", "<b>"]), max_size=30).map("".join))
def test_escaping_a_text_changes_no_word(text):
    assert counted(f"x {html.escape(text)}") == counted(f"x {text}")


@given(st.text("aeéñüçЙйάᾳ한 -.'", max_size=20))
@example("a.Й-a")
def test_decomposing_a_text_changes_no_word(text):
    assert counted(f"x {unicodedata.normalize('NFD', text)}") == counted(f"x {text}")
