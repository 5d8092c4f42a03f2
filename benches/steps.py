"""Times a script in which a line of Python may be followed by the command that does the same:

    space = counts.weight('ppmi')
    space.neighbors(word)
        $ neighbors {space} {word}

A name is an input, or else the result of the step that assigns it, which runs when first needed.
`out` is a path that does not exist yet. In a command, a list stands for several arguments and a
model for the file it is saved in. Only the step itself is timed.
"""

import ast
import gc
import importlib
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import lexspace as lx

# The runs at each number of tokens. The best counts, so the first may pay for imports.
RUNS = {1000: 2, 1_000_000: 2, 10_000_000: 1}
SMALL, USUAL, LARGE = RUNS
# A step that takes more seconds than this on the usual text is not run again, nor on more text.
PATIENCE = 3
MODULES = {
    path.split(".")[-1]: path
    for path in ["concurrent.futures", "numpy", "pickle"]
    + [f"lexspace.{it}" for it in ("comparison", "evaluation", "plot")]
}


@dataclass(frozen=True)
class Step:
    code: str
    is_command: bool = False

    @property
    def name(self):
        """The name that it assigns, if any."""
        return match[1] if (match := re.match(r"(\w+) = ", self.code)) else None

    @property
    def expression(self):
        return self.code.removeprefix(f"{self.name} = ")


class UntimedError(Exception):
    """Why a step has no time: a word for its cell, and then any message."""


def parse(script):
    lines = filter(None, map(str.strip, script.splitlines()))
    return [Step(line.removeprefix("$ "), line.startswith("$ ")) for line in lines]


def measure(steps, script, inputs, sizes=tuple(RUNS)):
    """`{step: {tokens: seconds or an UntimedError}}` for some of a script's steps.

    `inputs(tokens)` gives an object whose attributes the script may name.
    """
    times, slow = defaultdict(dict), set()
    for tokens in sizes:
        given = inputs(tokens)
        for _ in range(RUNS[tokens]):
            with Scope(script, given, slow) as scope:
                for step in steps:
                    try:
                        seconds = scope.time(step)
                    except UntimedError as error:
                        times[step].setdefault(tokens, error.with_traceback(None))
                    else:
                        times[step][tokens] = min(seconds, times[step].get(tokens, seconds))
            if tokens > SMALL:
                slow |= {it for it in steps if timed(last := times[it][tokens]) and last > PATIENCE}
    return times


def timed(figure):
    return isinstance(figure, float)


def cell(figure):
    """Milliseconds, or why there are none."""
    if not timed(figure):
        return figure.args[0] if figure else ""
    return f"{1000 * figure:,.{1 if figure < 0.1 else 0}f}"


def refusals(times):
    """The messages with which lexspace refused steps, each once."""
    errors = (it for row in times.values() for it in row.values() if not timed(it))
    return list(dict.fromkeys(message for error in errors for message in error.args[1:]))


class Scope:
    """One run of a script. Its objects are new, so they have cached nothing."""

    def __init__(self, script, inputs, skipped=()):
        self.sources = {step.name: step for step in script if step.name}
        self.inputs, self.skipped = inputs, skipped
        self.values, self.failures = {"lx": lx}, {}

    def __enter__(self):
        self.saved = tempfile.TemporaryDirectory(dir=self.inputs.folder)
        return self

    def __exit__(self, *error):
        self.saved.cleanup()
        self.values.clear()

    def __getitem__(self, name):
        if name in self.sources and name not in self.values:
            self.time(self.sources[name])
        if name in self.values:
            return self.values[name]
        if name in MODULES:
            return importlib.import_module(MODULES[name])
        return getattr(self.inputs, name)

    def time(self, step):
        """Run a step, and return its seconds."""
        if step in self.skipped:
            raise UntimedError("skipped")
        if step in self.failures:
            raise UntimedError(*self.failures[step])
        with tempfile.TemporaryDirectory(dir=self.saved.name) as scratch:
            prepare = self._command if step.is_command else self._python
            try:
                seconds, result = self.clock(prepare(step, Path(scratch, "out")))
            except ModuleNotFoundError as error:
                raise UntimedError(f"needs {error.name}") from None
            except lx.LexspaceError as error:
                self.failures[step] = "refused", f"`{step.code}`: {error}"
                raise UntimedError(*self.failures[step]) from None
        if step.name:
            self.values[step.name] = result
        return seconds

    def clock(self, run):
        gc.freeze()  # Or a collection would charge this step for walking all the inputs.
        try:
            start = time.perf_counter()
            result = run()
            return time.perf_counter() - start, result
        finally:
            gc.unfreeze()

    def written(self, write):
        """The path of a new file that `write(path)` makes. It lasts as long as the scope."""
        path = Path(tempfile.mkdtemp(dir=self.saved.name), "file")
        write(path)
        return path

    def _python(self, step, out):
        code = compile(step.expression, step.code, "eval")
        names = {"out": out, "written": self.written}
        known = {*self.values, *self.sources, *MODULES, *dir(self.inputs)}
        for node in ast.walk(ast.parse(step.expression)):
            if isinstance(node, ast.Name) and node.id in known:
                names[node.id] = self[node.id]
        return lambda: eval(code, names)

    def _command(self, step, out):
        arguments = []
        for word in step.code.split():
            name = word.strip("{}")
            value = word if name == word else out if name == "out" else self[name]
            if hasattr(value, "save"):
                path = Path(self.saved.name, f"{name}.lex")
                if not path.exists():
                    value.save(path)
                value = path
            arguments += value if isinstance(value, list) else [value]
        return lambda: _lexspace(arguments)


def _lexspace(arguments):
    command = [sys.executable, "-m", "lexspace", *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if done.returncode == 1 and "Traceback" not in done.stderr:
        raise lx.LexspaceError(done.stderr.strip().removeprefix("Error: "))
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stderr}")
