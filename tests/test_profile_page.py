"""A profile's page, as Chromium shows it. Without the browser these are skipped, except in CI."""

import html
import json
import os
import re
import shutil
import subprocess

import numpy as np
import pytest

import lexspace as lx
from lexspace.errors import LimitError
from test_profile import document

MARKUP = ["<script>document.title=1</script>", '"><img/src=x>', "</svg></table>", "&amp;", "<!--"]

# The page has no script, so this one looks at it from outside, in a frame of the given width.
HARNESS = """<iframe src="page.html" style="width: {width}px" onload="look(this.contentDocument)">
</iframe><pre></pre><script>
function look(page) {{
  const all = selector => [...page.querySelectorAll(selector)];
  const texts = selector => all(selector).map(element => element.textContent);
  const shown = () => all("mark").filter(mark => mark.checkVisibility()).length;
  const before = shown();
  all("summary").forEach(summary => summary.click());
  const boxes = all("figure text[text-anchor=middle]").map(text => text.getBoundingClientRect());
  document.querySelector("pre").textContent = JSON.stringify({{
    title: page.title,
    tags: [...new Set(all("*").map(element => element.localName))],
    headings: all("section h2").map(heading => heading.firstChild.textContent.trim()),
    rows: all("summary").map(row => [...row.children].map(cell => cell.textContent)),
    marks: texts("mark"),
    sources: texts("cite"),
    shown: [before, shown()],
    trends: all("polyline").map(line => line.points.length),
    collisions: boxes.slice(1).filter((box, before) => box.left < boxes[before].right).length,
    requests: page.defaultView.performance.getEntriesByType("resource").length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  }});
}}
</script>"""


@pytest.fixture
def look(tmp_path):
    browser = shutil.which("chromium")
    if browser is None and not os.environ.get("CI"):
        pytest.skip("needs chromium")

    def look(profile, width=1100):
        profile.to_html(tmp_path / "page.html")
        (tmp_path / "harness.html").write_text(HARNESS.format(width=width))
        command = [
            browser or "chromium",
            "--headless",
            "--no-sandbox",  # The sandbox refuses to start as root, as CI runs.
            "--disable-gpu",
            "--disable-background-networking",
            "--host-resolver-rules=MAP * ~NOTFOUND",
            "--allow-file-access-from-files",
            f"--user-data-dir={tmp_path / 'browser'}",
            "--dump-dom",
            (tmp_path / "harness.html").as_uri(),
        ]
        dumped = subprocess.run(command, capture_output=True, check=True, timeout=300).stdout
        return json.loads(html.unescape(re.search("<pre>(.*?)</pre>", dumped.decode(), re.S)[1]))

    return look


def test_periods_have_a_line_and_rows_that_open(look, tmp_path):
    random, folder = np.random.default_rng(0), tmp_path / "private"
    folder.mkdir()
    names = {f"{year}-{n}.txt": year for year in range(1946, 2025) for n in range(2)}
    for name in names:
        (folder / name).write_text(" ".join(document(random, 1)))
    corpus = lx.Corpus.read(folder, metadata={"file": list(names), "year": list(names.values())})
    profile = corpus.profile("x", "year", step=2, lines=2, k=0)
    seen = look(profile)
    assert seen["trends"] == [40]
    assert [row[:2] for row in seen["rows"][::39]] == [["1946–1947", "4"], ["2024", "2"]]
    assert seen["shown"] == [0, 80]
    assert (seen["requests"], seen["overflow"], seen["collisions"]) == (0, 0, 0)
    assert all(re.fullmatch(r"\d+-\d\.txt:1", source) for source in seen["sources"])


def test_users_text_stays_text_on_a_narrow_screen(look):
    documents = [["x", word, *MARKUP[:1], "y" * 500] for word in MARKUP for _ in range(9)]
    field = MARKUP[1]
    corpus = lx.Corpus.from_tokens(documents, metadata={field: [words[1] for words in documents]})
    seen = look(corpus.profile(["x", *MARKUP], field, deduplicate=False), width=380)
    assert seen["title"] == f"x, {', '.join(MARKUP)} by {field}"
    assert seen["headings"] == ["x", *MARKUP]
    company = {row[0]: row[-1] for row in seen["rows"][:5]}
    assert all(company[word].startswith(f"x {word} {MARKUP[0]}") for word in MARKUP[1:])
    assert set(seen["marks"]) == {"x", *MARKUP}
    assert not {"script", "img"} & set(seen["tags"])
    assert (seen["trends"], seen["requests"], seen["overflow"]) == ([], 0, 0)


@pytest.mark.parametrize(
    ("wanted", "written"),
    [
        ([1991, 1990], "1990,1991"),
        (range(1990, 1992), "1990..1991"),
        (slice(None, 1992), "..1992 (without 1992)"),
        (list(range(2000)), "2,000 values"),
        (lambda year: year < 1992, "chosen values"),
    ],
)
def test_a_page_names_its_corpus_and_selection(tmp_path, wanted, written):
    folder = tmp_path / "private" / "R&D"
    folder.mkdir(parents=True)
    for year in range(1990, 1994):
        (folder / f"{year}.txt").write_text("We want peace.")
    corpus = lx.Corpus.read(folder, names="{year}.txt")
    assert "<p>Corpus: <b>R&amp;D</b>. 4 documents" in corpus.profile("peace", "year").to_html()
    page = corpus.select(range(3)).select(year=wanted).profile("peace", "year").to_html()
    assert f"Selection: <b>chosen documents; year={written}</b>" in page
    assert "private" not in page


def test_a_page_of_texts_without_files_names_no_corpus():
    corpus = lx.Corpus.from_texts(["We want peace."], metadata={"g": ["<i>"]})
    assert (
        "<p>Selection: <b>g=&lt;i&gt;</b>."
        in corpus.group_by("g")["<i>"].profile("we", "g").to_html()
    )


def test_a_page_stays_under_two_megabytes():
    def profile(groups):
        documents = [[f"{n}" + "é" * 200, "x", "é" * 200] for n in range(groups * 5)]
        names = [f"g{n // 5}" for n in range(groups * 5)]
        return lx.Corpus.from_tokens(documents, metadata={"g": names}).profile("x", "g")

    page = profile(600).to_html()
    assert 1_000_000 < len(page.encode()) < 2_000_000
    assert "a row has at most 1 line" in page
    with pytest.raises(LimitError, match="2 MB"):
        profile(8000).to_html()
