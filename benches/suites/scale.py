"""Memory budgets, a model, a billion tokens, and Dask. Linux only; `--work` must be a real disk."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

import numpy as np

from .. import texts, zipf
from ..harness import Job, compare, in_process, print_table, target, wanted

MB, GB = 2**20, 2**30


def run(args):
    for title, part in [
        ("budget", budget),
        ("distinct", distinct),
        ("build", build),
        ("dask", dask),
        ("billion", billion),
    ]:
        if wanted(args, title):
            part(args)


def budget(args):
    text = texts.joined(args)
    runs = {}
    for memory in (None, 256 * MB):
        repeats = [in_process(to_space, text.raw(), "unicode", memory, args.work) for _ in range(3)]
        runs[memory] = sorted(repeats, key=lambda run: run["seconds"])[1]
        runs[memory]["anonymous"] = max(run["anonymous"] for run in repeats)
    report(
        f"Raw text to a saved PPMI space: {text.name}",
        {"no budget": runs[None], "256MB": runs[256 * MB]},
    )
    target("anonymous memory", runs[256 * MB]["anonymous"] / MB, at_most=256, unit="MB")
    target("of the unlimited time", runs[256 * MB]["seconds"] / runs[None]["seconds"], at_most=2.5)


def distinct(args):
    def write(path):
        lines = (
            " ".join(f"the w{n:x}" for n in range(at, at + 20)) for at in range(0, 20_000_000, 20)
        )
        texts.write_lines(path, lines)

    path = texts.cached(args.work / "distinct.txt", write)
    runs = {
        name: in_process(to_space, path, "unicode", memory, args.work)
        for name, memory in [("no budget", None), ("256MB", 256 * MB)]
    }
    report("Twenty million distinct tokens", runs)
    target("anonymous memory", runs["256MB"]["anonymous"] / MB, at_most=256, unit="MB")


def billion(args):
    runs = {}
    for tokens in (10**8, 10**9):
        path = texts.cached(
            args.work / f"large-{tokens}.txt", partial(zipf.write_large, tokens=tokens)
        )
        runs[f"{tokens:,} tokens"] = run = in_process(
            to_space, path, "whitespace", 4 * 10**9, args.work
        )
        run["disk"] += path.stat().st_size
    report("Generated text to a saved PPMI space, in 4 GB (the disk holds the text too)", runs)
    small, large = runs.values()
    target("cells", large["cells"] / 1e6, at_least=500, unit="M")
    target("anonymous memory", large["anonymous"] / 1e9, at_most=4, unit=" GB")
    target("disk", large["disk"] / 1e9, at_most=35, unit=" GB")
    target("of the smaller time per token", large["seconds"] / small["seconds"] / 10, at_most=2)


def build(args):
    text = texts.joined(args)
    seconds = []
    for _ in range(min(args.repeats, 3)):
        with tempfile.TemporaryDirectory(dir=args.work) as folder:
            command = [sys.executable, "-m", "lexspace", "build", *text.sources, "-o", folder]
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            seconds.append(time.perf_counter() - start)
            sizes = {file.name: file.stat().st_size for file in sorted(Path(folder).glob("*.lex"))}
    rows = [[name, f"{size / 1e6:,.0f} MB"] for name, size in sizes.items()]
    print_table(f"`lexspace build`: {text.name}", ["part", "size"], rows)
    target("time", statistics.median(seconds), at_most=15, unit=" s")
    target("of the text's size", sum(sizes.values()) / text.raw().stat().st_size, at_most=3.5)


def dask(args):
    text = texts.joined(args)
    contenders = {
        "two local threads": partial(local_counts, text.raw(), args.work),
        "two Dask workers": partial(dask_counts, text.raw(), args.work),
    }
    local, cluster = compare(
        args, f"Raw text to saved counts, with Dask: {text.name}", contenders
    ).values()
    target("of the local time", cluster.seconds / local.seconds, at_most=2)


def to_space(path, split, memory, work):
    import lexspace as lx

    with tempfile.TemporaryDirectory(dir=work) as folder, Peaks(folder) as peaks:
        use, start = {"memory": memory, "scratch": folder}, time.perf_counter()
        counts = lx.Corpus.read(path, split=split, **use).count(**use)
        space = counts.weight("ppmi", **use)
        before_saving = time.perf_counter() - start
        space.save(Path(folder, "space.lex"))
        seconds = time.perf_counter() - start
    size = {"words": len(counts), "cells": counts.nnz}
    return {"seconds": seconds, "saving": seconds - before_saving, **size, **peaks.found}


class Peaks:
    """Samples the most memory and disk that are in use beyond what was at the start."""

    def __init__(self, folder):
        self.folder, self.done = folder, threading.Event()
        self.thread = threading.Thread(target=self.watch)

    def sample(self):
        status = Path("/proc/self/status").read_text()
        memory = [
            1024 * int(re.search(rf"{it}:\s*(\d+)", status)[1]) for it in ("RssAnon", "VmRSS")
        ]
        return np.array([*memory, shutil.disk_usage(self.folder).used])

    def watch(self):
        while not self.done.wait(0.005):
            self.peak = np.maximum(self.peak, self.sample())

    def __enter__(self):
        self.idle = self.peak = self.sample()
        self.thread.start()
        return self

    def __exit__(self, *_):
        self.done.set()
        self.thread.join()
        self.found = dict(
            zip(("anonymous", "resident", "disk"), self.peak - self.idle, strict=True)
        )


def report(title, runs):
    header = [
        "",
        "time",
        "of it saving",
        "anonymous memory",
        "all resident",
        "disk",
        "words",
        "cells",
    ]
    rows = [
        [
            name,
            *(f"{run[key]:.2f} s" for key in ("seconds", "saving")),
            *(f"{run[key] / MB:,.0f}MB" for key in ("anonymous", "resident", "disk")),
            *(f"{run[key]:,}" for key in ("words", "cells")),
        ]
        for name, run in runs.items()
    ]
    print_table(title, header, rows)


def saved(count, work):
    def run():
        with tempfile.TemporaryDirectory(dir=work) as folder:
            counts = count(folder)
            counts.save(Path(folder, "counts.lex"))
        return counts

    return Job(run, lambda counts: (counts.shape, counts.nnz, counts.total))


def local_counts(path, work):
    import lexspace as lx

    return saved(lambda _: lx.Corpus.read(path, threads=2).count(threads=2), work)


def dask_counts(path, work):
    import distributed

    import lexspace as lx

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    client = distributed.Client(n_workers=2, threads_per_worker=1, silence_logs=50, **local)

    def count(folder):
        return lx.count_sharded(path, executor=client, folder=os.path.join(folder, "shards"))

    return saved(count, work)
