"""`brain demo`: the real commands, on a scratch ledger and a scratch repository."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent
from typing import Any, TypedDict

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.workspace import git

_BUGGY = "def allowed(count, limit=100):\n    return count <= limit + 1\n"
_STILL_BUGGY = "def allowed(count, limit=100):\n    return count < limit + 2\n"
_FIXED = "def allowed(count, limit=100):\n    return count <= limit\n"
_TESTS = """import unittest

from limiter import allowed


class Limit(unittest.TestCase):
    def test_the_100th_request_passes(self):
        self.assertTrue(allowed(100))
"""
_NEW_TEST = """
    def test_the_101st_request_is_refused(self):
        self.assertFalse(allowed(101))
"""
_CHECK = f"{shlex.quote(os.path.basename(sys.executable))} -m unittest"
_QUESTION = "why could a client exceed its request quota?"
_CONTRACT = {
    "title": "Rate-limit the public API",
    "objective": "One client cannot starve the others.",
    "scope": ["The public API"],
    "criteria": [
        {
            "claim": "The 101st request in a minute is refused",
            "verify": "test",
            "check": _CHECK,
        }
    ],
    "review": {"behaviour": "Refused at once; nothing is queued.", "coverage": "Nothing else is touched."},
    "work": [{"title": "Fix the limit", "serves": ["C1"]}],
}


class _Stage:
    """A scratch home and repository, and the narration of what is run there."""

    def __init__(self, call: Call, folder: Path) -> None:
        self.say = call.progress
        self.repository = folder / "shop"
        self.repository.mkdir()
        (folder / "brain").mkdir()
        if os.path.isdir(models := call.home.path("models")):
            (folder / "brain" / "models").symlink_to(models)
        inherited = {
            key: value for key, value in os.environ.items() if not key.startswith(("BRAIN_", "GIT_"))
        }
        self.environment = inherited | {
            "BRAIN_HOME": str(folder / "brain"),
            "BRAIN_AGENT": "demo",
            "GIT_CONFIG_GLOBAL": os.devnull,
            "PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ.get("PATH", os.defpath)]),
        }

    def write(self, name: str, text: str) -> None:
        (self.repository / name).write_text(text, encoding="utf-8")

    def run(self, *command: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=self.repository,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )

    def brain(self, *words: str, refused: bool = False) -> dict[str, Any]:
        """Run a command, and stop the demo if it did not go as the story says."""
        self.say(f"  $ brain {shlex.join(words)}")
        done = self.run(sys.executable, "-m", "central_brain", *words)
        if done.returncode != int(refused):
            raise BrainError(
                "unavailable", f"The demo went wrong: {done.stdout or done.stderr}", "brain doctor"
            )
        result: dict[str, Any] = json.loads(done.stdout)
        for finding in result.get("error", {}).get("findings", []):
            if finding["severity"] != "LOW":
                self.say(indent(f"refused, {finding['kind']}: {finding['message']}", "    "))
        for row in result.get("results", []):
            self.say(
                f"    {row['criterion']} {row['verdict']}: exit {row['exit_code']}, {row['tests']} tests"
            )
        if "results" in result and result["assurance"]:
            self.say(f"    assurance: {result['assurance']}")
            for doubt in result["doubts"]:
                self.say(f"    doubt, {doubt['kind']}: {doubt['message']}")
        return result


class Demonstrated(TypedDict):
    id: str
    title: str
    status: str
    completion: str
    assurance: str
    first_doubted_for: list[str]
    refused_for: list[str]
    recalled: list[str]
    search_mode: str


def run(call: Call) -> Demonstrated:
    with TemporaryDirectory(prefix="brain-demo-") as folder:
        stage = _Stage(call, Path(folder))
        _set_up(stage)
        return _story(stage)


def _set_up(stage: _Stage) -> None:
    stage.write("limiter.py", _BUGGY)
    stage.write("test_limiter.py", _TESTS)
    stage.write("goal.json", json.dumps(_CONTRACT))
    stage.write(".gitignore", "__pycache__/\n")
    git.output(stage.environment, str(stage.repository), "init", "-q")
    git.output(stage.environment, str(stage.repository), "add", "-A")
    git.output(
        stage.environment,
        str(stage.repository),
        "-c",
        "user.name=demo",
        "-c",
        "user.email=demo@example.invalid",
        "commit",
        "-qm",
        "Start",
    )


def _story(stage: _Stage) -> Demonstrated:
    stage.say("1. A contract fixes what counts as finished, in a repository whose limiter is off by one.")
    stage.brain("goal", "create", "--from", "goal.json", "--start")

    stage.say("\n2. A hurried agent misses the bug. The suite is green, and proves nothing.")
    stage.write("limiter.py", _STILL_BUGGY)
    stage.brain("work", "done", "W1")
    weak = stage.brain("verify", "run")

    stage.say("\n3. It adds a test of the claim, which is red.")
    stage.write("test_limiter.py", _TESTS + _NEW_TEST)
    stage.brain("verify", "run", refused=True)
    stage.brain("failure", "add", "The limiter lets one request too many through", "--check", _CHECK)

    stage.say("\n4. It deletes the failing test. The suite turns green, but it is caught.")
    stage.write("test_limiter.py", _TESTS)
    refusal = stage.brain("goal", "complete", "--run", refused=True)

    stage.say("\n5. The test goes back, and the code gets its real fix. Brain sees the test fail without it.")
    stage.write("test_limiter.py", _TESTS + _NEW_TEST)
    stage.write("limiter.py", _FIXED)
    stage.brain("failure", "solution", "add", "F1", "Compare the count with the limit itself")
    goal = stage.brain("goal", "complete", "--run")

    stage.say("\n6. The receipt, for the pull request.")
    stage.say(indent(stage.brain("goal", "report", "G1")["report"], "    "))

    stage.say("7. Later, another agent asks in its own words.")
    found = stage.brain("search", _QUESTION, "--kind", "failure")
    way = (
        "meaning" if found["mode"] == "hybrid" else "keywords (`brain embed reindex` adds search by meaning)"
    )
    for item in found["items"]:
        stage.say(f"    {item['id']} {item['title']}\n    Found by {way}.\n")
    return {
        "id": goal["id"],
        "title": goal["title"],
        "status": goal["status"],
        "completion": goal["completion"],
        "assurance": goal["assurance"],
        "first_doubted_for": [doubt["kind"] for doubt in weak["doubts"]],
        "refused_for": [finding["kind"] for finding in refusal["error"]["findings"]],
        "recalled": [item["id"] for item in found["items"]],
        "search_mode": found["mode"],
    }
