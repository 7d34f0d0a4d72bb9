"""The bytes that an agent reads: for a bug fix, a refactor and 200 criteria, and in each listing of tools.

The project is the standard library's `textwrap`, with tests made here that pytest runs.
"""

import json
import os
import shlex
import subprocess
import sys
import textwrap
from contextlib import chdir
from pathlib import Path

from benchmarks import server
from benchmarks.measure import BRAIN, report, scratch

CHECK = f"{shlex.quote(sys.executable)} -B -m pytest -q -p no:cacheprovider"
CODE, TESTS = Path("wrapping.py"), Path("test_wrapping.py")
RIGHT, WRONG = "if cur_len + l <= width:", "if cur_len + l < width:"
TEXT = "The quick brown fox jumps over the lazy dog, and then it runs back home again."


class Agent:
    """Runs commands, and notes the size of each answer under the status that it must end with."""

    def __init__(self, flags):
        self.flags, self.read = flags, []

    def __call__(self, line, status=0, **arguments):
        words = [BRAIN, *shlex.split(line), *self.flags, "--from", "-"]
        environment = os.environ | {"BRAIN_AGENT": "codex"}
        done = subprocess.run(
            words, input=json.dumps(arguments).encode(), env=environment, capture_output=True
        )
        assert done.returncode == status, done
        self.read.append((status, len(done.stdout)))


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def project(line):
    CODE.write_text(Path(textwrap.__file__).read_text().replace(RIGHT, line))
    tests = [
        f"def test_width_{n}():\n    assert wrapping.wrap(TEXT, {n}) == {textwrap.wrap(TEXT, n)}\n"
        for n in range(20, 40, 2)
    ]
    tests.append("def test_chunks():\n    assert wrapping.TextWrapper()._split('a b') == ['a', ' ', 'b']\n")
    TESTS.write_text("\n\n".join([f"import wrapping\n\nTEXT = {TEXT!r}\n", *tests]))
    subprocess.run("git init -q && git add . && git commit -qm Start", shell=True, check=True)


def contract(title, criteria):
    return {
        "title": title,
        "objective": "Callers see the same lines as before.",
        "scope": [CODE.name],
        "criteria": criteria,
        "review": {"behaviour": "None.", "coverage": "The tests cover it."},
        "work": [{"title": title, "serves": [f"C{n + 1}" for n in range(len(criteria))]}],
    }


def bug_fix(agent):
    project(WRONG)
    agent("search 'a line that fits is wrapped'")
    agent("goal create 'Keep a word that just fits' --start", check=CHECK)
    agent("verify run", 1)
    edit(CODE, WRONG, RIGHT)
    agent("goal complete --run")


def refactor(agent):
    project(RIGHT)
    criteria = [
        {"claim": "Lines are wrapped as before", "verify": "test", "check": CHECK},
        {"claim": "The old name is gone", "verify": "command", "check": f"! grep -w _split {CODE}"},
    ]
    agent("goal create --start", **contract("Rename _split to _chunks", criteria), refactor=True)
    edit(CODE, "_split(", "_chunks(")
    agent("work done W1")
    agent("verify run", 1)
    edit(TESTS, "_split(", "_chunks(")
    agent("goal complete --run", 1)
    agent("verify accept C1 --reason 'The test calls the method by its old name'")
    agent("goal converge")
    agent("goal complete --run")


def many_criteria(agent):
    project(RIGHT)
    criteria = [{"claim": f"Rule {n} holds", "verify": "command", "check": "true"} for n in range(200)]
    agent("goal create --start", **contract("Keep the rules", criteria))
    agent("work done W1")
    agent("verify run")
    agent("goal complete")


def measured(work, flags):
    with scratch() as folder:
        (folder / "project").mkdir()
        with chdir(folder / "project"):
            subprocess.run([BRAIN, "init"], check=True, capture_output=True)
            work(agent := Agent(flags))
    return agent.read


def main():
    briefs = []
    for work in (bug_fix, refactor, many_criteria):
        full, brief = measured(work, []), measured(work, ["--brief"])
        for length, read in (("full", full), ("brief", brief)):
            name = f"{work.__name__.replace('_', ' ')}, {len(read)} commands, {length}"
            report(name, sum(size for _, size in read), "bytes")
        briefs += brief
    report("the largest brief success", max(size for status, size in briefs if not status), "bytes", 599)
    report(
        "the largest brief refusal or red run", max(size for status, size in briefs if status), "bytes", 2499
    )
    for tools, at_most in (("all", None), ("core", None), ("minimal", 8000)):
        with scratch(), server.connected("--tools", tools) as client:
            listed = client.ask("tools/list")["tools"]
        size = len(json.dumps(listed, separators=(",", ":")))
        report(f"--tools {tools}, {len(listed)} tools", size, "bytes", at_most)


if __name__ == "__main__":
    main()
