"""The programs under examples/ run, and print what they promise."""

import csv
import itertools
import random
import re
import runpy
import string
import subprocess
import sys
from pathlib import Path

import lexspace as lx
from files import tei

EXAMPLES = Path(__file__).parent.parent / "examples"


def run(name, *args):
    command = [sys.executable, EXAMPLES / name, *map(str, args)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def sample_file(folder):
    corpus, path = lx.sample_corpus(), folder / "text.txt"
    path.write_text("\n".join(map(corpus.text, range(len(corpus)))), encoding="utf-8")
    return path


def test_the_researcher_gets_each_measure_for_each_context_and_gold_set(tmp_path):
    corpus, text = lx.sample_corpus(), sample_file(tmp_path)
    true_pairs = {
        "animals": [("poodle", "dog"), ("terrier", "dog"), ("horse", "animal")],
        "food": [("cider", "drink"), ("beer", "drink"), ("apple", "fruit")],
    }
    for name, pairs in true_pairs.items():
        folds = zip(pairs, ("val", "test", "test"), strict=True)
        rows = "".join(f"{u}\t{v}\tTrue\t{it}\n{v}\t{u}\tFalse\t{it}\n" for (u, v), it in folds)
        (tmp_path / f"{name}.tsv").write_text(rows)

    golds, table = [tmp_path / f"{name}.tsv" for name in true_pairs], tmp_path / "table.csv"
    printed = run("researcher.py", text, *golds, "--min-count", 2, "--csv", table)

    contexts = {"2": lx.Window(2), "5": lx.Window(5), "2 mark=side": lx.Window(2, mark="side")}
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert len({(row["context"], row["measure"], row["gold"]) for row in rows}) == 3 * 5 * 2
    for row in rows:
        context = contexts[row["context"].removeprefix("window ")]
        space = corpus.count(context, terms=lx.Terms(stem="plural"), min_count=2).weight(
            row["weight"]
        )
        report = lx.evaluate(space, tmp_path / row["gold"], row["measure"], fold="test")
        assert float(row["value"]) == report.metrics["average_precision"]
        assert "{context}, {weight} {measure} ".format(**row) in printed


def test_the_tool_author_gets_exact_counts_from_worker_processes():
    summary, _, _, *contexts = run("tool_author.py", 300).splitlines()

    script = runpy.run_path(EXAMPLES / "tool_author.py")
    visits = (it for clinic in range(script["CLINICS"]) for it in script["visits"](clinic, 300))
    pairs = [pair for visit in visits for pair in itertools.permutations(set(visit), 2)]
    assert summary == f"csr_array of shape (9, 9), with a sum of {len(pairs)}"
    assert {code: int(count) for code, _, count in map(str.split, contexts)} == {
        code: pairs.count(("DX:diabetes", code)) for code in ("RX:metformin", "LAB:HbA1c")
    }


def test_speeches_get_profiles_a_changed_phrase_and_a_page(tmp_path):
    chance, folder = random.Random(0), tmp_path / "speeches"
    folder.mkdir()
    others = [f"word{letter}" for letter in string.ascii_lowercase]
    company = {
        1951: ["coal", "steel", "mine", "smoke", "oil", "soot"],
        1991: ["wind", "solar", "wave", "tide", "green", "clean"],
    }
    for year, country in itertools.product(company, [f"C{letter}" for letter in "ABCDEFGHIJKL"]):
        lines = (
            f"We are {' and '.join(chance.sample(others, 6))} for peace.\n"
            f"It is the power plant, with {chance.choice(company[year])} in it.\n"
            for _ in range(6)
        )
        (folder / f"{country}_1_{year}.txt").write_text("".join(lines))
    page = tmp_path / "terms.html"
    options = "--terms", "coal", "wind", "--word", "peace", "--countries", "CA", "CB"

    printed = run("speeches.py", folder, *options, "--page", page)

    assert re.search(r"^coal +1990\.\.1991 +0 ", printed, re.MULTILINE)
    assert re.findall(r"^peace +(C.) +12 ", printed, re.MULTILINE) == ["CA", "CB"]
    assert "Lines with power plant" in printed
    assert "wind" in page.read_text("utf-8")


def test_papers_get_key_terms_and_a_taxonomy_with_its_sentences(tmp_path):
    printed = run("papers.py", sample_file(tmp_path))
    assert printed.startswith("key terms")
    assert re.search(r"^poodles? => dogs?  \(.*text\.txt:\d+\)\n.*[Pp]oodle", printed, re.MULTILINE)


def test_novels_get_an_entry_for_each_word(tmp_path):
    corpus = lx.sample_corpus()
    paragraphs = "".join(f"<p>{corpus.text(place)}</p>" for place in range(len(corpus)))
    (tmp_path / "novel.xml").write_text(tei(paragraphs), encoding="utf-8")
    printed = run("novels.py", tmp_path, "cider", "dog")
    for word in ("cider", "dog"):
        assert re.search(rf"(?s)neighbors of {word}.*{word} \(\d+ hits\).*{word}#1", printed)
    assert re.search(r"^(beer|wine) +0\.\d+", printed, re.MULTILINE)


def test_posts_give_each_groups_words_and_count_a_repost_once(saved):
    viral = "Their acting is a perfect match for this wonderfully silly plot"
    rows = [f"fans,Superb acting says critic{n}" for n in range(4)] + [f"fans,{viral}"]
    rows += [f"fans,RT @ann: {viral}"] * 9 + [
        f"haters,Wooden acting says user{n}" for n in range(4)
    ]
    printed = run("posts.py", saved("\n".join(["group,text", *rows]), "posts.csv"), "acting")
    assert "9 copies counted once" in printed
    assert re.search(r"(?s)fans: acting \(5 hits\).*superb.*haters: acting.*wooden", printed)
