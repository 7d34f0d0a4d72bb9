"""Converge and Stop with a goal under way, beside `git status`.

python -m benchmarks.guards [GIT_DIRECTORY CHECK] [--edited N]

It works in a clone, and never runs the check. With no arguments it generates 50,000 files.
"""

import argparse
import itertools
import os
import resource
import shutil
import statistics
import time
from pathlib import Path

from benchmarks import hooks, measure
from central_brain.proof.rules.guards import paths

PACKAGES, SOURCES_EACH, TESTS_EACH = 1000, 40, 10
SETTLED_SECONDS = 2.1
"""Neither git nor the guards trust the times of a newer file."""
DONE = {"session_id": "working", "last_assistant_message": "Done. All tests pass."}
UNFINISHED = b"was not checked"


def git(*words):
    return measure.command(["git", "-c", "gc.auto=0", *words])()


def generate(root, packages):
    for number in range(packages):
        source, tests = (root / top / f"part{number // 25}/unit{number}" for top in ("src", "tests"))
        for folder in (source, tests):
            folder.mkdir(parents=True)
        for file in range(SOURCES_EACH):
            (source / f"file{file}.py").write_text(f"value = {file}\n" * 20)
        for file in range(TESTS_EACH):
            cases = (f"def test_{n}():\n    assert value({number}, {file}) == {n}\n" for n in range(30))
            (tests / f"test_{file}.py").write_text("\n\n".join(cases))
    for words in (["init"], ["add", "."], ["commit", "-qm", "Start"]):
        git("-C", root, *words)


def cost(job):
    """Wall and processor seconds, with those of the programs that it starts."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    job()
    wall, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def medians(*jobs, runs=5):
    rounds = [[cost(job) for job in jobs] for _ in range(runs + 1)][1:]
    return [
        [statistics.median(each) for each in zip(*costs, strict=True)] for costs in zip(*rounds, strict=True)
    ]


class Work:
    """A goal in a repository, and a conversation that has put a comment in its tests."""

    def __init__(self, root, check, edited):
        self.root, self.said = root, []
        os.chdir(root)
        listed = os.fsdecode(git("ls-files", "-z")).split("\0")[:-1]
        code = [path for path in listed if paths.language(path) and not os.path.islink(path)]
        named = tuple(word for word in check.split() if os.path.exists(word)) or ""
        tests = [path for path in code if paths.is_test(path) and path.startswith(named)][:edited]
        self.product = next(
            path for path in code if not (paths.is_named_for_tests(path) or paths.is_foreign(path))
        )
        self.size = f"{len(listed):,} files, a comment in {len(tests)} test files"
        self.converge = measure.command([measure.BRAIN, "goal", "converge"], cwd=root)
        time.sleep(SETTLED_SECONDS)
        git("status")
        self.send("SessionStart")
        hooks.await_captures()
        measure.command([measure.BRAIN, "goal", "create", "Tidy", "--check", check, "--start"])()
        # Evidence of any kind has each call fingerprint the files too.
        second = ["It starts", "--verify", "command", "--check", "true", "--reason", "To have evidence"]
        measure.command([measure.BRAIN, "goal", "requirement", "add", *second])()
        for path in tests:
            self.comment(path)
        self.edit()
        measure.command([measure.BRAIN, "verify", "run", "C2"])()
        time.sleep(SETTLED_SECONDS)

    def send(self, event, **fields):
        hooks.hook(event, iter([DONE | {"cwd": str(self.root)} | fields]), self.said)()

    def stop(self):
        self.send("Stop")

    def comment(self, path):
        with (self.root / path).open("a") as file:
            file.write(f"\n{paths.language(path).comment} A comment\n")

    def edit(self):
        self.comment(self.product)
        self.send("PostToolUse", tool_name="Edit", tool_input={"file_path": self.product})


def forget():
    shutil.rmtree(Path(os.environ["BRAIN_HOME"], "guards"), ignore_errors=True)


def report(name, taken, start, status, target=None):
    for unit, at in (("wall", 0), ("CPU", 1)):
        label = f"{name}, {unit}: {taken[at]:.2f} s, start-up {start[at]:.2f} s"
        measure.report(label, (taken[at] - start[at]) / status[at], "x git status", target)


def compare(work, tiny):
    """A command's start-up is what it takes in a repository of 50 files."""
    status = measure.command(["git", "status"], cwd=work.root)
    forget()
    measure.report("first converge, CPU", cost(work.converge)[1], "s")
    forget()
    for stops in itertools.count(1):
        work.stop()
        if UNFINISHED not in work.said[-1] or stops == 5:
            break
    measure.report("Stops until the goal is judged", stops, "", 2)
    for name, job, start in (("converge", work.converge, tiny.converge), ("Stop", work.stop, tiny.stop)):
        base, taken, floor = medians(status, job, start)
        print(f"git status: {base[0] * 1000:.0f} ms, CPU {base[1] * 1000:.0f} ms")
        report(name, taken, floor, base, 3)
    for name, edit in (
        ("after a product edit", lambda: work.comment(work.product)),
        ("after a new file", lambda: (work.root / f"new{time.time_ns()}.txt").touch()),
    ):
        base, _, taken, floor = medians(status, edit, work.converge, tiny.converge, runs=3)
        report(name, taken, floor, base)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", nargs="?", type=os.path.abspath)
    parser.add_argument("check", nargs="?", default="pytest tests")
    parser.add_argument("--edited", type=int, default=194, help="how many test files get a comment")
    options = parser.parse_args()
    with measure.scratch() as folder:
        generate(folder / "tiny", 1)
        if options.repository:
            git("clone", "-q", "--shared", options.repository, folder / "repository")
        else:
            generate(folder / "repository", PACKAGES)
        tiny = Work(folder / "tiny", "pytest tests", 1)
        work = Work(folder / "repository", options.check, options.edited)
        print(work.size)
        compare(work, tiny)


if __name__ == "__main__":
    main()
