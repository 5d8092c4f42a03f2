"""Every public operation, in Python and as a command, on a short, a usual and a long text."""

import ast
import inspect
from functools import partial
from itertools import islice

import click

import lexspace as lx
from lexspace import cli

from .. import catalogue, inputs, steps, texts
from ..harness import in_process, print_table, wanted
from ..steps import LARGE, SMALL, USUAL, cell

SECTIONS = {title: steps.parse(script) for title, script in catalogue.ON_TEXT.items()}
FIXED = steps.parse(catalogue.WITHOUT_TEXT)
TIMED = [step for section in [*SECTIONS.values(), FIXED] for step in section]
SCRIPT = steps.parse(catalogue.PREPARATION) + TIMED


def run(args):
    tables = {title: chosen(args, title, section) for title, section in SECTIONS.items()}
    fixed = chosen(args, "Without a text", FIXED)
    times = in_process(measure, args, [row for it in tables.values() for row in it], steps.RUNS)
    times |= in_process(measure, args, fixed, [SMALL])
    for title, rows in tables.items():
        show(title, rows, times, list(steps.RUNS))
    show("Without a text", fixed, times, [SMALL])
    for message in steps.refusals(times):
        print(f"- Refused: {message}")
    if not args.only:
        missing = in_process(without_row, args)
        print(f"- Public names and commands without a row: {', '.join(missing) or 'none'}")


def chosen(args, title, section):
    """The `[Python step, command]` rows that `--only` leaves in. Either of the two may be None."""
    rows = []
    for step in section:
        if not step.is_command:
            rows.append([step, None])
        elif rows[-1][1] is None:
            rows[-1][1] = step
        else:
            rows.append([None, step])
    return [row for row in rows if wanted(args, " ".join([title, *(it.code for it in row if it)]))]


def forms(args, tokens):
    if not args.corpus:
        return inputs.Forms(tokens, args.work / f"forms-{tokens}", inputs.generated)
    text = texts.joined(args)

    def prefix(size):
        words = list(islice((word for line in text.lines() for word in line.split()), size))
        if len(words) < size:
            raise SystemExit(f"--corpus has {len(words):,} words, but this suite needs {size:,}")
        return words

    return inputs.Forms(tokens, text.folder / f"forms-{tokens}", prefix)


def measure(args, rows, sizes):
    todo = [step for row in rows for step in row if step]
    return steps.measure(todo, SCRIPT, partial(forms, args), sizes)


def show(title, rows, times, sizes):
    def cells(step):
        figures = times.get(step, {})
        found = [f"`{step.code}`" if step else "", *(cell(figures.get(it)) for it in sizes)]
        usual, large = figures.get(USUAL), figures.get(LARGE)
        growth = f"{large / usual:.1f}x" if steps.timed(usual) and steps.timed(large) else ""
        return [*found, growth] if LARGE in sizes else found

    columns = [*(f"{it:,}" for it in sizes), "growth"] if LARGE in sizes else ["ms"]
    if rows:
        header = ["Python", *columns, "`lexspace`", *columns]
        print_table(f"{title}, in milliseconds", header, [cells(a) + cells(b) for a, b in rows])


def without_row(args):
    """The public functions, classes, methods and commands that no timed step names."""
    named = set()
    with steps.Scope(SCRIPT, forms(args, SMALL)) as scope:
        for step in TIMED:
            if not step.is_command:
                named.update(map(definition, mentioned(step, scope)))
        missing = [name for name, it in public(scope) if definition(it) not in named]
    typed = [f"{step.code} " for step in TIMED if step.is_command]
    return missing + [
        f"lexspace {name}"
        for name in commands(cli.main)
        if not any(line.startswith(f"{name} ") for line in typed)
    ]


def mentioned(step, scope):
    """What each dotted name in a step stands for, and its class."""
    for node in ast.walk(ast.parse(step.code)):
        if isinstance(node, ast.Name | ast.Attribute):
            try:
                value = eval(ast.unparse(node), {}, scope)
            except (AttributeError, ImportError, steps.UntimedError, lx.LexspaceError):
                continue
            yield from (value, type(value))


def definition(value):
    return getattr(value, "__module__", None), getattr(value, "__qualname__", None)


def public(scope):
    """Named callables, without errors, warnings and the methods that other libraries define."""
    found = {name: getattr(lx, name) for name in [*lx.__all__, "DocumentVectorizer"]}
    for module in ("comparison", "evaluation", "plot"):
        for name, it in inspect.getmembers(scope[module], callable):
            if it.__module__.startswith(f"lexspace.{module}") and it not in found.values():
                found[f"{module}.{name}"] = it
    del found["PairScorer"], found["WordModel"]  # These only describe other classes.
    for name, value in found.items():
        if not (isinstance(value, type) and issubclass(value, Exception)):
            methods = inspect.getmembers(value, inspect.isroutine)
            for label, it in [(name, value), *((f"{name}.{key}", it) for key, it in methods)]:
                ours = (definition(it)[0] or "").startswith("lexspace")
                if ours and callable(it) and "._" not in label:
                    yield label, it


def commands(group):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        inner = commands(command) if isinstance(command, click.Group) else [""]
        yield from (f"{name} {it}".strip() for it in inner)
