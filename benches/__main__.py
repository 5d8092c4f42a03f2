"""Run lexspace and its peers side by side, and print the results as Markdown."""

import argparse
import importlib
import pkgutil
import tempfile
from pathlib import Path

from . import suites

SUITES = sorted(module.name for module in pkgutil.iter_modules(suites.__path__))


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m benches", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)} (default: main)")
    add(
        "--corpus",
        nargs="+",
        action="extend",
        type=Path,
        default=[],
        metavar="PATH",
        help="raw text with a paragraph a line, plain, .gz, .bz2 or .xz (default: generated text)",
    )
    add(
        "--data", type=Path, metavar="DIR", help="a folder with gold/, parsed/ and text/ subfolders"
    )
    add(
        "--work",
        type=Path,
        default=Path(tempfile.gettempdir(), "lexspace-benches"),
        metavar="DIR",
        help="where prepared inputs are kept between runs (default: %(default)s)",
    )
    add(
        "--skip",
        action="append",
        default=[],
        metavar="NAME",
        help="leave out the contenders whose names start with NAME; may be repeated",
    )
    add("--only", default="", metavar="TEXT", help="run only the jobs whose titles contain TEXT")
    add("--repeats", type=int, default=5, metavar="N", help="timed runs of a quick job")
    args = parser.parse_args()
    if unknown := [name for name in args.suites if name not in SUITES]:
        parser.error(f"no suite named {unknown[0]!r}; choose from {', '.join(SUITES)}")
    if missing := [path for path in [*args.corpus, args.data] if path and not path.exists()]:
        parser.error(f"{missing[0]} does not exist")
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")
    return args


if __name__ == "__main__":
    args = parse_arguments()
    args.work.mkdir(parents=True, exist_ok=True)
    for name in args.suites or ["main"]:
        importlib.import_module(f"{suites.__name__}.{name}").run(args)
