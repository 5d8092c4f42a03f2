"""Times contenders in turn, each in a fresh process, and checks that their results agree.

A contender is a module-level function that does the untimed preparation, imports included, and
returns the job to time:

    def sorted_by_numpy(n):
        values = np.random.default_rng(0).random(n)
        return Job(lambda: np.sort(values), summary=lambda result: result[:10])

    times = compare(args, "Sorting", {"ours": ..., "NumPy": partial(sorted_by_numpy, 10**7)})
    target("against NumPy", times["NumPy"].seconds / times["ours"].seconds, at_least=3)
"""

import gc
import math
import multiprocessing
import os
import re
import resource
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

# After its warm-up, a job is repeated for about this long, and at least once.
SECONDS_PER_JOB = 15
# A warm-up that takes longer than this stands as the only run.
LONGEST_WARM_UP = 60
# These stop OpenBLAS from choosing the best kernels for the CPU, which would slow the peers.
BLAS_PINS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


@dataclass(frozen=True)
class Job:
    """`run` is timed, and the rest is not.

    `summary` turns the result into something small to compare. `fresh` makes a tuple of new
    arguments for each run, for jobs that would otherwise profit from what the last run cached.
    An `external` job runs another program, whose memory is not measured.
    """

    run: Callable[..., Any]
    summary: Callable[[Any], Any] = lambda result: None
    fresh: Callable[[], tuple] = tuple
    external: bool = False


@dataclass(frozen=True)
class Measurement:
    """One contender's figures, which are NaN if it was left out.

    Times are medians. The peak is the process's resident memory during the first run, so it
    includes the interpreter and whatever input the job holds, but not the job's child processes.
    """

    seconds: float = math.nan
    cpu_seconds: float = math.nan
    peak_bytes: float = math.nan
    runs: int = 0
    summary: Any = None


def close(first, other):
    """The default test of agreement: floats to float32's precision, and all else exactly."""
    if isinstance(first, np.ndarray | float):
        return np.shape(first) == np.shape(other) and np.allclose(
            first, other, rtol=1e-4, atol=1e-6, equal_nan=True
        )
    return first == other


def compare(args, title, contenders, agree=close):
    """Measure `{name: function}`, print a table, and return `{name: Measurement}`.

    Ratios are against the first contender. Summaries other than None must pass `agree` with the
    first of them, or the benchmark stops after the table.
    """
    chosen = [name for name in contenders if wanted(args, title, name)]
    results = {name: in_process(_measure, contenders[name], args.repeats) for name in chosen}
    if results:
        summaries = {name: m.summary for name, m in results.items() if m.summary is not None}
        first, *others = list(summaries) or [None]
        checks = {name: agree(summaries[first], summaries[name]) for name in others}
        _print_results(title, results, checks)
        if wrong := [name for name in checks if not checks[name]]:
            shown = "\n".join(f"{name}: {summaries[name]}" for name in [first, *wrong])
            sys.exit(f"The results disagree.\n{shown}")
    return defaultdict(Measurement, results)


def wanted(args, title, name=""):
    """Whether `--only` and `--skip` leave this job and contender in."""
    skipped = name.lower().startswith(tuple(prefix.lower() for prefix in args.skip))
    return args.only.lower() in title.lower() and not skipped


def least(figures):
    """The smallest figure among the contenders that ran."""
    return min((figure for figure in figures if not math.isnan(figure)), default=math.nan)


def target(label, figure, *, at_least=None, at_most=None, unit="x"):
    """Print a figure beside its target, unless a contender behind it was left out."""
    if math.isnan(figure):
        return
    met = figure >= at_least if at_most is None else figure <= at_most
    bound = f"at least {at_least}" if at_most is None else f"at most {at_most}"
    verdict = "met" if met else "**missed**"
    print(f"- {label}: {figure:.3g}{unit} (target: {bound}{unit}, {verdict})", flush=True)


def print_table(title, header, rows):
    """Print a Markdown table under a heading."""
    lines = ["| " + " | ".join(map(str, row)) + " |" for row in [header, *rows]]
    lines.insert(1, "|---" * len(header) + "|")
    print(f"\n### {title}\n", *lines, "", sep="\n", flush=True)


def in_process(function, *arguments):
    """Call a module-level function in a fresh interpreter and return its result."""
    for name in BLAS_PINS:
        os.environ.pop(name, None)
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _measure(prepare, repeats):
    job = prepare()
    result, warm_up = _timed(job)
    peak = math.nan if job.external else _peak_bytes()
    summary = job.summary(result)
    del result
    repeats = min(repeats, math.ceil(SECONDS_PER_JOB / warm_up[0]))
    slow = warm_up[0] > LONGEST_WARM_UP
    times = [warm_up] if slow else [_timed(job)[1] for _ in range(repeats)]
    seconds, cpu_seconds = map(statistics.median, zip(*times, strict=True))
    return Measurement(seconds, cpu_seconds, peak, len(times), summary)


def _timed(job):
    arguments = job.fresh()
    gc.collect()
    _forget_peak()
    wall, cpu = time.perf_counter(), _cpu_seconds()
    result = job.run(*arguments)
    return result, (time.perf_counter() - wall, _cpu_seconds() - cpu)


def _cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _forget_peak():
    if sys.platform == "linux":
        Path("/proc/self/clear_refs").write_text("5")


def _peak_bytes():
    # Linux's ru_maxrss starts from the parent's size, so it cannot serve there.
    if sys.platform == "linux":
        return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def _print_results(title, results, checks):
    base = next(iter(results.values()))
    header = ["", "time", "ratio", "CPU time", "peak memory", "ratio", "runs", "same result"]
    rows = [
        [
            name,
            _duration(m.seconds),
            f"{m.seconds / base.seconds:.2f}x",
            _duration(m.cpu_seconds),
            _figure("{:,.0f} MB", m.peak_bytes / 1e6),
            _figure("{:.2f}x", m.peak_bytes / base.peak_bytes),
            m.runs,
            {True: "yes", False: "**no**", None: ""}[checks.get(name)],
        ]
        for name, m in results.items()
    ]
    print_table(title, header, rows)


def _figure(layout, value):
    return "" if math.isnan(value) else layout.format(value)


def _duration(seconds):
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:,.2f} s"
