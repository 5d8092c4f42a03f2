"""The docs' examples run, their links lead somewhere, and every public name is documented."""

import ast
import functools
import importlib
import inspect
import pkgutil
import re
import shlex
import sys
import types
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from click.testing import CliRunner

import lexspace as lx
from lexspace.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^(?P<indent> *)```(?P<language>\w*)\n(?P<code>.*?)^ *```$", re.M | re.S)
# A block of text that directly follows a Python block.
OUTPUT = re.compile(r"^```python\n(?:(?!```).)*```\n\n```text\n(.*?)^```$", re.M | re.S)
LINK = re.compile(
    r"\]\(<?([^)\s>]+)|^\[[^\]]+\]: +(\S+)|<(?:img|a) [^>]*(?:src|href)=\"([^\"]+)", re.M
)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    """The code of each block, after as many empty lines as make its line numbers the page's."""
    text = page.read_text(encoding="utf-8")
    for block in FENCED.finditer(text):
        if block["language"] == language:
            code = re.sub(f"(?m)^{block['indent']}", "", block["code"])
            yield "\n" * text.count("\n", 0, block.start("code")) + code


def run_python(page, monkeypatch):
    # A real module, so that what the page defines can be pickled.
    module = types.ModuleType("page")
    monkeypatch.setitem(sys.modules, "page", module)
    for code in blocks(page, "python"):
        exec(compile(code, page, "exec"), vars(module))


@pytest.fixture
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@each_page
@pytest.mark.usefixtures("empty_folder")
def test_python_blocks_run_and_print_what_is_shown(page, monkeypatch, capsys):
    run_python(page, monkeypatch)
    printed = capsys.readouterr().out
    for output in OUTPUT.findall(page.read_text(encoding="utf-8")):
        assert output in printed


@each_page
def test_blocks_that_need_outside_data_are_at_least_python(page):
    for code in blocks(page, "py"):
        ast.parse(code, page)


@pytest.mark.usefixtures("empty_folder")
def test_the_tutorial_s_commands_run(monkeypatch):
    page = ROOT / "docs" / "tutorial.md"
    run_python(page, monkeypatch)
    for line in "".join(blocks(page, "sh")).splitlines():
        if line.startswith("lexspace "):
            done = CliRunner().invoke(main, shlex.split(line, comments=True)[1:])
            assert done.exit_code == 0, f"{line}\n{done.output}"


def prose(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    """The ids that GitHub gives to the headings."""
    headings = re.findall(r"(?m)^#+ +(.*)$", prose(page))
    return {re.sub(r"[^\w\- ]", "", text.strip().lower()).replace(" ", "-") for text in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_relative_links_resolve(page):
    broken = []
    for groups in LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page))):
        link = urlsplit("".join(groups))
        if not (link.scheme or link.netloc):
            target = page.parent / unquote(link.path) if link.path else page
            has_anchors = link.fragment and target.suffix == ".md"
            if not target.exists() or (has_anchors and link.fragment not in anchors(target)):
                broken.append(link.geturl())
    assert broken == []


def public_names():
    """What `lexspace` offers, what its modules list in `__all__`, and those classes' members."""
    names = {f"lx.{name}": getattr(lx, name) for name in [*vars(lx), *lx._LAZY] if name[0] != "_"}
    for found in pkgutil.iter_modules(lx.__path__):
        if found.name[0] != "_":
            module = importlib.import_module(f"lexspace.{found.name}")
            listed = getattr(module, "__all__", ())
            names |= {f"lx.{found.name}.{name}": getattr(module, name) for name in listed}
    for name, value in names.items():
        if is_ours(value):
            yield name, value
            for base in filter(is_ours, getattr(value, "__mro__", ())):
                for member in vars(base):
                    if member[0] != "_" and is_code(inspect.getattr_static(value, member)):
                        yield f"{name}.{member}", getattr(value, member)


def is_ours(value):
    home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", "")
    return (callable(value) or inspect.ismodule(value)) and home.startswith("lexspace")


def is_code(member):
    kinds = types.FunctionType, classmethod, staticmethod, property, functools.cached_property
    return isinstance(member, kinds)


def is_documented(value):
    # A method may inherit its docstring. A class may not, and a dataclass makes one up.
    if inspect.isclass(value):
        return value.__doc__ and not value.__doc__.startswith(f"{value.__name__}(")
    return inspect.getdoc(value)


def test_every_public_name_has_a_docstring():
    names = dict(public_names())
    assert {"lx.load", "lx.Space.score", "lx.Counts.words", "lx.plot.neighbors"} <= names.keys()
    assert [name for name, value in names.items() if not is_documented(value)] == []
