"""What import-linter cannot see of the package's layout."""

import ast
from collections import Counter
from pathlib import Path

import lexspace

ROOT = Path(lexspace.__file__).parent
NODES = [
    (file.relative_to(ROOT), node)
    for file in ROOT.rglob("*.py")
    for node in ast.walk(ast.parse(file.read_text("utf-8")))
]


def test_no_two_classes_share_a_name():
    names = Counter(node.name for _, node in NODES if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_no_module_reaches_another_through_the_top_of_the_package():
    taken = {
        alias.name
        for file, node in NODES
        if isinstance(node, ast.ImportFrom) and not node.module and node.level == len(file.parts)
        for alias in node.names
    }
    assert taken - {path.stem for path in ROOT.iterdir()} == {"__version__"}
