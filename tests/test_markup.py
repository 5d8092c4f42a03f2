"""TEI, other XML, HTML and Word."""

import re
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexspace as lx
from files import docx, fields, lines, read, tei, zipped


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("markup")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<head>One</head><p>dogs\n      bark</p><p>cats</p>", ["One", "dogs bark", "cats"]),
        ("<lg><l>roses</l><l>vio<hi>lets</hi></l></lg>", ["roses", "violets"]),
        ("<p>dogs<note><p>sic</p></note> bark<fw>12</fw></p>", ["dogs bark"]),
        ("<p>d<choice>\n<sic>a</sic>\n<corr>o</corr>\n</choice>g</p>", ["dog"]),
        ("<p><choice><expan>Doctor</expan><abbr>Dr</abbr></choice> No</p>", ["Doctor No"]),
        ("<p><choice><seg>one</seg><seg>two</seg></choice></p>", ["one"]),
        ("<p>a <choice><orig>vv</orig><reg><choice><sic>x</sic><corr>w</corr></choice></reg>"
         "</choice></p>", ["a w"]),
        ("<p><app><rdg>cat</rdg><lem>dog</lem><rdg>cow</rdg></app></p>", ["dog"]),
        ("<p>b<subst> <del>i</del> <add>a</add> </subst>rk</p>", ["bark"]),
        ("<p>dogs<lb/>bark</p>", ["dogs bark"]),
        ("<p>Ge<pb/>schichte und<pb/> mehr</p>", ["Geschichte und mehr"]),
        ('<p>Ge\n <lb break="no"/>\n schichte</p>', ["Geschichte"]),
        ("<p>Ge-<lb/>\n<fw>3</fw><pb/>schichte</p>", ["Geschichte"]),
        ("<p>self-<lb/>rule, Self-rule</p>", ["self-rule, Self-rule"]),
        ("<p>peut-être, peut-<pb/>être</p>", ["peut-être, peut-être"]),
        ("<p>well-<lb break='yes'/>known</p>", ["well-known"]),
        ("<p>Ein-<lb/>und Kin⸗<lb/>der</p>", ["Ein- und Kinder"]),
        ("<p>pre-<lb/>and postwar, two-<pb/>or three-year</p>",
         ["pre- and postwar, two- or three-year"]),
        ("<p>five-<lb/>to ten-year, pré-<lb/>et post</p>", ["five- to ten-year, pré- et post"]),
        ("<p>thous-<lb/>and men in-<lb/>to col-<lb/>or so--</p>", ["thousand men into color so--"]),
        ("<p>up-<lb/>to-date black-<lb/>and-white</p>", ["up-to-date black-and-white"]),
        ("<p>mid-<lb/><choice><sic>nite</sic><corr>night</corr></choice></p>", ["midnight"]),
        ("<p>at<lb/><choice><sic>nite</sic><corr>night</corr></choice></p>", ["at night"]),
        ("<p><choice><sic>mit</sic><corr>mid-<lb/></corr></choice>night</p>", ["midnight"]),
        ("<p>one<note>no</note>two<note>no</note>.</p>", ["one two."]),
        ("<p><quote>word</quote><bibl>Milton</bibl>'s</p>", ["word Milton's"]),
        ("<p>treaty<hi rend='sup'>1</hi> M<hi rend='sup'>me</hi></p>", ["treaty¹ Mme"]),
        ("<p><s><w>dogs</w><w>bark</w><pc>.</pc></s></p>", ["dogs bark."]),
        ("<sp><speaker>ANN</speaker><l>Go</l><stage>Exit</stage></sp>", ["Go", "Exit"]),
        ("<p>caf&#233; caf&eacute; <![CDATA[a < b]]><!-- no --></p>", ["café café a < b"]),
    ],
)  # fmt: skip
def test_tei_gives_the_reading_text(folder, body, expected):
    assert lines(read(folder, "a.xml", tei(body))) == [expected]


def test_tei_keeps_paragraphs_and_line_numbers(folder):
    content = tei("<lg><l>a</l><l>b</l></lg>\n\n<p>c</p>")
    assert lines(read(folder, "a.xml", content, document="block")) == [["a", "b"], ["c"]]
    assert "a.xml:7" in str(read(folder, "a.xml", content).concordance("c")).replace(", line ", ":")


TITLES = (
    "<titleStmt><title>Far\n Fields</title><title>A Novel</title><author><forename>Ann</forename>"
    "<surname>Lee</surname><idno>7</idno></author><author>Bo</author></titleStmt>"
    '<publicationStmt><date when="2021-04-09"/></publicationStmt>'
)


@pytest.mark.parametrize(
    ("source", "year"),
    [
        (
            "<bibl><date>1900</date></bibl><bibl type='firstEdition'><date>1850/51</date></bibl>",
            1850,
        ),
        ("<biblStruct><monogr><imprint><date when='1900'/></imprint></monogr></biblStruct>", 1900),
        ("<bibl>An undated print</bibl>", None),
        ("<p>Born digital</p>", 2021),
    ],
)
def test_tei_has_the_date_of_the_work(folder, source, year):
    header = f"<fileDesc>{TITLES}<sourceDesc>{source}</sourceDesc></fileDesc>"
    found = fields(read(folder, "a.xml", tei("<p>a</p>", header)))
    assert (found["title"], found["author"]) == (["Far Fields"], ["Ann Lee; Bo"])
    assert found.get("year", [None]) == [year]


def test_a_tei_corpus_has_a_document_for_each_text(folder):
    header = "<teiHeader><fileDesc><titleStmt><title>{}</title></titleStmt></fileDesc></teiHeader>"
    texts = "".join(f"<TEI>{header.format(n)}<text><body>{n}</body></text></TEI>" for n in "ab")
    corpus = read(folder, "a.xml", f"<teiCorpus>{header.format('all')}{texts}</teiCorpus>")
    assert (lines(corpus), fields(corpus)) == ([["a"], ["b"]], {"title": ["a", "b"]})


def with_entities(declarations, text):
    return f"<!DOCTYPE TEI [{declarations}]><TEI><text><body><p>{text}</p></body></text></TEI>"


def test_entities_come_only_from_the_file_itself(folder):
    declared = '<!ENTITY s "&#115;"><!ENTITY pets "<hi>dog</hi>&s;">'
    assert lines(read(folder, "a.xml", with_entities(declared, "&pets;"))) == [["dogs"]]
    (folder / "other.txt").write_text("elsewhere")
    external = f'<!ENTITY more SYSTEM "{(folder / "other.txt").as_uri()}">'
    with pytest.raises(lx.InputError, match=r"a\.xml, line 1: .*&more;.*never fetched"):
        read(folder, "a.xml", with_entities(external, "a &more;"))
    included = tei('<p>a</p><xi:include href="other.txt" parse="text"/>')
    assert lines(read(folder, "a.xml", included)) == [["a"]]


def test_an_entity_is_not_declared_in_a_comment(folder):
    declared = """<!-- <!ENTITY a "old"> --><!ENTITY b "<!ENTITY a 'inner'>"><!ENTITY a "new">"""
    assert lines(read(folder, "a.xml", with_entities(declared, "&a;"))) == [["new"]]


@pytest.mark.parametrize(
    "content",
    [
        tei("<div>" * 300 + "a" + "</div>" * 300),
        with_entities('<!ENTITY a "&a;">', "&a;"),
        with_entities("".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 99}">' for n in range(6))
                      + '<!ENTITY e6 "">', "&e0;"),
    ],
    ids=["elements", "a loop", "growth"],
)  # fmt: skip
def test_nesting_has_limits(folder, content):
    with pytest.raises(lx.LimitError, match="limit"):
        read(folder, "a.xml", content)


@pytest.mark.parametrize(
    ("name", "content", "saved_as"),
    [
        ("a.xml", tei("<p>żółw</p>").replace("UTF-8", "ISO-8859-2"), "iso-8859-2"),
        ("a.xml", tei("<p>żółw</p>"), "utf-32"),
        ("a.txt", "\ufeffżółw", "utf-32-be"),
        ("a.xml", tei("<p>żółw</p>"), "utf-16"),
        ("a.txt", tei("<p>żółw</p>"), "utf-8"),
        ("a.html", "<meta charset=windows-1250><p>żółw", "cp1250"),
        ("a.htm", '<META content="text/html; charset=iso-8859-2"><p>żółw', "iso-8859-2"),
    ],
)
def test_a_declared_encoding_is_used(folder, name, content, saved_as):
    assert lines(read(folder, name, content.encode(saved_as))) == [["żółw"]]


@pytest.mark.parametrize(
    ("head", "saved_as"),
    [
        ('<!-- <meta charset="koi8-r"> --><meta charset="cp1250">', "cp1250"),
        ('<!-- old --><!-- <meta charset="koi8-r"> -->', "utf-8"),
        ('<meta name="description" content="The charset latin1"><meta charset=utf-8>', "utf-8"),
        ('<meta name="topic"><title>charset=latin1</title><meta name="a">charset=latin1', "utf-8"),
        ('<meta\n  charset =\n  "cp1250"\n>', "cp1250"),
        ('<?xml\tversion="1.0" encoding="cp1250"?>', "cp1250"),
    ],
)
def test_a_declaration_may_be_spaced_in_any_way_but_a_mention_is_none(folder, head, saved_as):
    page = f"{head}<p>żółw".encode(saved_as)
    assert lines(read(folder, "a.html", page))[0][-1] == "żółw"


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.txt", '<meta charset="iso-8859-1">\ncafé', {}),
        ("a.txt", '<doc id="1">\ncafé\nPages say <meta charset="latin1">\n</doc>', {}),
        ("a.vrt", '<?xml version="1.0" encoding="ISO-8859-1"?>\n<text>\ncafé\tN\n</text>', {}),
        ("a.html", '<meta charset="iso-8859-1">\ncafé', {"format": "text"}),
    ],
)
def test_only_xml_and_html_declare_their_encoding(folder, name, content, options):
    assert "café" in read(folder, name, content.encode(), **options).vocabulary()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_a_named_encoding_overrides_a_declaration(folder, encoding):
    content = tei("<p>żółwś</p>").replace("UTF-8", "ISO-8859-2").encode(encoding)
    assert lines(read(folder, "a.xml", content, encoding=encoding)) == [["żółwś"]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("<subject>Hello</subject>world", "Hello world"),
        ("one<lb/>two<name>Ann</name>'s", "one two Ann's"),
        ("<b>W</b>ord mid<lb break='no'/>night m<sup>2</sup>", "Word midnight m²"),
    ],
)
def test_elements_part_words_unless_they_style_them(folder, content, expected):
    corpus = read(folder, "a.xml", f"<a><by>by<n>Ann</n>Lee</by><t>{content}</t></a>", text="t")
    assert (lines(corpus), fields(corpus)["by"]) == ([[expected]], ["by Ann Lee"])


POSTS = """<forum name="pets">
  <post id="1"><by><name>Ann</name></by><body>Dogs
      bark<br/>at <b>night</b></body><year>2020</year></post>
  <post id="2"><by><name>Nobody</name></by><year>1999</year></post>
  <post id="3"><body>Cats purr</body><year>2021</year></post>
</forum>"""


def test_other_xml_has_a_record_for_each_named_element(folder):
    corpus = read(folder, "a.xml", POSTS, text="body")
    assert lines(corpus) == [["Dogs bark", "at night"], ["Cats purr"]]
    assert fields(corpus) == {
        "id": [1, 3], "by.name": ["Ann", None], "name": ["pets"] * 2, "year": [2020, 2021]
    }  # fmt: skip


@pytest.mark.parametrize("layout", ["<n>{0}</n><t>a</t>", "<t>a</t><n>{0}</n>"])
def test_fields_may_come_before_or_after_each_text(folder, layout):
    content = f"<blog>{''.join(map(layout.format, range(3)))}</blog>"
    assert fields(read(folder, "a.xml", content, text="t")) == {"n": [0, 1, 2]}


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (POSTS, {}, r'not TEI: .*text=.*\["body"'),
        (POSTS, {"text": "message"}, r'no <message>.*\["body"'),
        (POSTS, {"format": "tei"}, "no <TEI>"),
        (tei("<p>a</hi>"), {}, "line 5: .*not well-formed.*</p>.*</hi>"),
        (tei("<p>a</p>").removesuffix("</TEI>\n"), {}, "cut short"),
    ],
)
def test_bad_xml_names_the_cause(folder, content, options, message):
    with pytest.raises(lx.InputError, match=message):
        read(folder, "a.xml", content, **options)


PAGE = """<!DOCTYPE html><html><head><title>Pets &amp; us</title><meta name=author content=Ann>
<style>p { color: red }</style><script>if (a < b) write("<p>no</p>")</script></head>
<body><nav><ul><li>Home</ul></nav><h1>Dogs</h1><P>They <b>b</b>ark
at night<br>and&nbsp;day<!-- no --><ul><li>one<li>two</ul><pre>x
y</pre><svg><title>icon</title></svg><script src="a.js"/><table><td>left<td>right</table>"""


def test_html_gives_what_a_reader_sees(folder):
    corpus = read(folder, "a.html", PAGE)
    shown = [" ".join(line.split()) for line in lines(corpus)[0]]
    assert "|".join(shown) == "Dogs|They bark at night|and day|one|two|x|y|left|right"
    assert fields(corpus) == {"title": ["Pets & us"], "author": ["Ann"]}


def test_html_loses_no_text_to_a_missing_end_tag(folder):
    assert lines(read(folder, "a.html", "<nav>Home<p>dogs<script>cut")) == [["Home", "dogs"]]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p><ruby>A<rt>a<rt>b</ruby> kept</p><p><ruby>B</ruby></p>", ["A kept", "B"]),
        ("<p><ruby>A<rp>(<rt>a<rp>)<rb>B<rt>b<p>kept<p><ruby>C</ruby>", ["AB", "kept", "C"]),
        ("treaty<sup><a>1</a></sup> m<sup>2</sup> 1<sup>st</sup>", ["treaty¹ m² 1st"]),
        ("<div>a<div hidden><div>no</div>no</div>b</div><input hidden>c", ["a", "b", "c"]),
        ('<div hidden="until-found">answer</div><div hidden="hidden">no</div>', ["answer"]),
    ],
)
def test_html_glosses_footnotes_and_hidden_text(folder, page, expected):
    assert lines(read(folder, "a.html", page)) == [expected]


SITE = "<header>site</header><div>cookies</div>{}<aside>ads</aside><footer>imprint</footer>"
STORY = "<header>title</header><div>text</div><aside>note</aside>"


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        (f"<main>{STORY}</main>", "title text note"),
        (f"<div role=main>{STORY}</div>", "title text note"),
        (f"<main hidden>old</main><MAIN>{STORY}</MAIN>", "title text note"),
        (f"<article>{STORY}</article>", "cookies title text note"),
        ("<main> </main><p>text</p>", "site cookies text ads imprint"),
        ("<template><main>no</main></template>text", "site cookies text ads imprint"),
        ("<main>text", "text ads imprint"),
    ],
)
def test_html_leaves_out_the_site_around_a_page_that_marks_its_text(folder, own, expected):
    assert read(folder, "a.html", SITE.format(own)).text(0).split() == expected.split()


@pytest.mark.parametrize(
    "page", ["<main>wait</main><p>{}</p>", "<header><p>{}</p><article>wait</article>"]
)
def test_html_marks_that_miss_the_text_lose_none_of_it(folder, page):
    corpus = read(folder, "a.html", page.format("dogs " * 10))
    assert dict(corpus.frequencies()) == {"dogs": 10, "wait": 1}


def test_a_long_page_is_read_whole_without_its_site(folder):
    corpus = read(folder, "a.html", SITE.format(f"<main>{'<p>dogs' * 50_000}</main>"))
    assert dict(corpus.frequencies()) == {"dogs": 50_000}


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def test_word_documents_have_their_changes_accepted(folder):
    body = (
        f"<w:p>{run('Do')}{run('gs')}<w:r><w:tab/></w:r><w:moveFrom>{run('never')}</w:moveFrom>"
        f"<w:del><w:r><w:delText>not</w:delText></w:r></w:del><w:ins>{run('bark')}</w:ins>"
        f"<w:r><w:instrText>PAGE</w:instrText><w:br/></w:r>{run('on')}</w:p>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('cats')}</w:p></w:tc></w:tr></w:tbl>"
    )
    properties = {"docProps/core.xml": "<core><dc:creator>Ann</dc:creator><dc:title/></core>"}
    corpus = read(folder, "a.docx", docx(body, **properties))
    assert (lines(corpus), fields(corpus)) == ([["Dogs bark", "on", "cats"]], {"author": ["Ann"]})


def test_only_the_main_part_of_a_word_document_is_its_text(folder):
    parts = {"word/documenttasks/documenttasks1.xml": "task", "word/document2.xml": "dogs"}
    packed = zipped({name: f"<w:p>{run(text)}</w:p>" for name, text in parts.items()})
    assert lines(read(folder, "a.docx", packed)) == [["dogs"]]


INLINE = st.recursive(
    st.text("abé猫 \n<&", max_size=6).map(escape),
    lambda inner: st.tuples(st.sampled_from(["hi", "name", "note"]), st.lists(inner)).map(
        lambda pair: f"<{pair[0]}>{''.join(pair[1])}</{pair[0]}>"
    ),
    max_leaves=6,
)


def without_notes(element):
    """The text, with `|` for each note."""
    parts = [element.text or ""]
    for child in element:
        parts += ["|" if child.tag == "note" else without_notes(child), child.tail or ""]
    return "".join(parts)


@given(st.lists(st.lists(INLINE).map(lambda parts: f"<p>x {''.join(parts)}</p>"), min_size=1))
def test_tei_agrees_with_elementtree(folder, paragraphs):
    marked = (without_notes(ElementTree.fromstring(paragraph)) for paragraph in paragraphs)
    parted = (re.sub(r"(?<=\w)\|+(?=\w)", " ", text).replace("|", "") for text in marked)
    texts = [" ".join(text.split()) for text in parted]
    expected = lx.Corpus.from_texts(["\n".join(texts)], wrapped=False)
    assert lines(read(folder, "a.xml", tei("".join(paragraphs)))) == lines(expected)


def test_markup_may_span_batches(folder):
    corpus = read(folder, "a.xml", tei("<p>süß\r\n <hi rend='x'>é&amp;</hi> ab</p>" * 40_000))
    assert dict(corpus.frequencies()) == {"süß": 40_000, "é": 40_000, "ab": 40_000}


ELEMENTS = "p l choice sic corr app lem note subst w body TEI teiHeader date title nav pre t rt"
SCRAPS = ["a", "é-", " ", "\n", "猫", "<lb/>", "<pb break='no'/>", "&amp;", "&#0;", "&e;", "&"]
TREES = st.recursive(
    st.sampled_from(SCRAPS),
    lambda inner: st.tuples(st.sampled_from(ELEMENTS.split()), st.lists(inner, max_size=5)).map(
        lambda pair: f"<{pair[0]} n='1'>{''.join(pair[1])}</{pair[0]}>"
    ),
    max_leaves=25,
)


@given(st.lists(TREES, min_size=1, max_size=3))
def test_no_element_takes_the_text_after_it(folder, trees):
    body = "".join(f"<p>{tree}</p><p>kept</p>" for tree in trees).replace("&e;", "e")
    ways = [
        ("a.xml", tei(body), None),
        ("a.xml", f"<all>{body}</all>", "all"),
        ("a.html", body.replace("title", "h1"), None),
        ("a.docx", docx(body.replace("kept", "<t>kept</t>")), None),
    ]
    for name, written, text in ways:
        assert dict(read(folder, name, written, text=text).frequencies())["kept"] == len(trees)


@given(st.lists(st.sampled_from(["<rt>no", "<rp>no", "<rt>no</rt>", "<rb>"]), max_size=4))
def test_ruby_takes_only_its_glosses(folder, glosses):
    page = f"<p><ruby>base{''.join(glosses)}</ruby> kept</p>" * 3
    assert lines(read(folder, "a.html", page)) == [["base kept"] * 3]


@settings(max_examples=max(150, settings.default.max_examples))
@given(
    TREES, st.text("é&;<>#1 e", max_size=8), st.integers(0, 600), st.sampled_from(["", *"<>'\0"])
)
def test_any_markup_is_read_or_refused(folder, tree, entity, at, damage):
    body = f"<p>first</p>{tree}<p>last</p>"
    whole = f'<!DOCTYPE TEI [<!ENTITY e "{entity}">]><TEI><text><body>{body}</body></text></TEI>'
    content = whole[:at] + damage + whole[at:]
    ways = [("a.xml", content, None), ("a.xml", content, "p"), ("a.html", content, None)]
    for name, written, text in [*ways, ("a.docx", docx(tree), None)]:
        try:
            corpus = read(folder, name, written, text=text)
        except (lx.InputError, lx.LimitError):
            continue
        assert {len(values) for values in corpus.metadata.values()} == {len(lines(corpus))}
        if name == "a.xml" and "<body><p>first</p>" in content and "<p>last</p>" in content:
            assert {"first", "last"} <= set(corpus.vocabulary())
