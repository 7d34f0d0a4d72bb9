"""What a rehearsal pays for its copy, beside `git worktree add`, and what lock pays to keep the files."""

import os
import statistics
import sys
import time
from contextlib import ExitStack

from benchmarks.fingerprint import build
from benchmarks.measure import command, medians, report, scratch
from central_brain.proof import before
from central_brain.surfaces.caller import from_shell

RUNS = 5


def timed(job):
    os.sync()  # Or each job would pay for the writes of the one before it.
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def copy_and_remove(root):
    with before.scratch(from_shell(), str(root)):
        pass


def large(folder, copies):
    root = folder / "large"
    build(root)
    command(["git", "gc", "-q"], cwd=root)()
    theirs, ours = [], []
    for number in range(RUNS):
        worktree = folder / f"worktree{number}"
        theirs.append(timed(command(["git", "worktree", "add", "--detach", worktree], cwd=root)))
        # Each is removed at the end, so that no removal runs while another is timed.
        ours.append(timed(lambda: copies.enter_context(before.scratch(from_shell(), str(root)))))
    report("git worktree add, 50,000 files", statistics.median(theirs) * 1000, "ms")
    ratio = statistics.median(ours) / statistics.median(theirs)
    report("copy of 50,000 files", ratio, "x git worktree add", at_most=1)
    (keeping,) = medians(lambda: before.capture(from_shell(), str(root)), runs=RUNS)
    report("keeping 50,000 files at lock", keeping * 1000, "ms")


def fill(folder, packages):
    for package in range(packages):
        (folder / f"package{package}").mkdir(parents=True)
        for file in range(20):
            (folder / f"package{package}/file{file}").write_text("value = 1\n" * 400)


def small(folder):
    root = folder / "small"
    fill(root / "src", 10)
    (root / ".gitignore").write_text(".venv\nnode_modules\n")
    for words in (["init"], ["add", "."], ["commit", "-qm", "Start"]):
        command(["git", *words], cwd=root)()
    command([sys.executable, "-m", "venv", "--without-pip", root / ".venv"])()
    fill(next(root.glob(".venv/lib/*/site-packages")), 1000)
    copying, keeping = medians(lambda: copy_and_remove(root), lambda: before.capture(from_shell(), str(root)))
    report("copy of 200 files, with 20,000 in .venv", copying * 1000, "ms", at_most=500)
    report("keeping 200 files at lock", keeping * 1000, "ms")
    fill(root / "node_modules", 1000)
    report("the same, and 20,000 in node_modules", timed(lambda: copy_and_remove(root)) * 1000, "ms")


def main():
    with scratch() as folder, ExitStack() as copies:
        small(folder)
        large(folder, copies)


if __name__ == "__main__":
    main()
