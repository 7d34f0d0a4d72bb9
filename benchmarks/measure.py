"""What the benchmarks share: a scratch home, timing side by side, and one line for each figure."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path

BRAIN = str(Path(sys.executable).with_name("brain"))
B = [sys.executable, "-c", "import sqlite3, json"]
_HOST_VARIABLES = ("BRAIN_", "CLAUDE", "CODEX", "CURSOR", "XDG_", "PI_", "PYTHONDONTWRITEBYTECODE")


@contextmanager
def scratch(kept=None):
    """A temporary folder that holds HOME and BRAIN_HOME, and is the working directory. `kept` stays."""
    saved, cwd = dict(os.environ), os.getcwd()
    with nullcontext(kept) if kept else tempfile.TemporaryDirectory(prefix="brain-bench-") as name:
        folder = Path(name).resolve()
        for variable in [key for key in os.environ if key.startswith(_HOST_VARIABLES)]:
            del os.environ[variable]
        (folder / "home").mkdir(parents=True, exist_ok=True)
        (folder / "home/.gitconfig").write_text("[user]\nname = bench\nemail = bench@example.invalid\n")
        os.environ.update(HOME=str(folder / "home"), BRAIN_HOME=str(folder / "brain"))
        os.chdir(folder)
        try:
            yield folder
        finally:
            os.chdir(cwd)
            os.environ.clear()
            os.environ.update(saved)


def command(words, stdin=b"", cwd=None):
    """A job that runs a program, which must succeed."""
    return lambda: subprocess.run(words, input=stdin, cwd=cwd, check=True, capture_output=True).stdout


def medians(*jobs, runs=11):
    """Each job's median wall time in seconds. They take turns, so a busy moment slows them alike."""
    times = [[] for _ in jobs]
    for _ in range(runs + 1):
        for job, taken in zip(jobs, times, strict=True):
            start = time.perf_counter()
            job()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def peak_megabytes(words, cwd=None):
    """A program's peak resident memory, measured from a small parent because a child inherits its peak."""
    parent = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, "
        "stdout=subprocess.DEVNULL);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = int(command([sys.executable, "-c", parent, *map(str, words)], cwd=cwd)())
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


MISSED = []


def report(name, value, unit, at_most=None):
    verdict = "" if at_most is None else f"  target {at_most}: {'met' if value <= at_most else 'MISSED'}"
    if "MISSED" in verdict:
        MISSED.append(name)
    print(f"{name:<58}{value:9.2f} {unit}{verdict}", flush=True)
