"""A forge on this machine: a repository with a pull request, and what a runner does with a job."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import yaml

from tests.proof import shop
from tests.support import commit, git, write
from tests.test_docs import ROOT, blocks

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
WORKFLOW, PIPELINE = map(yaml.safe_load, blocks("docs/ci.md", "yaml"))
LABEL = "accept-test-changes"
STANDING = {".brain.toml": f'[[checks]]\nname = "tests"\nrun = {json.dumps(shop.PYTEST)}\n'}


class Command(NamedTuple):
    name: str
    properties: dict
    message: str


class Run(NamedTuple):
    status: int
    log: str
    summary: str

    @property
    def commands(self):
        """Those that GitHub's runner would obey: at the start of a line or, in the older form, anywhere."""
        found, awaited = [], None
        for line in re.split(r"\r\n|\r|\n", self.log):
            match = re.match(r"\s*::([\w-]+)(?: (.*?))?::(.*)", line) or re.search(
                r"##\[([\w-]+)()\](.*)", line
            )
            if match and awaited:
                awaited = None if match[1] == awaited else awaited
            elif match and match[1] == "stop-commands":
                awaited = match[3]
            elif match:
                pairs = (pair.split("=", 1) for pair in (match[2] or "").split(",") if pair)
                found.append(
                    Command(match[1], {key: unquote(value) for key, value in pairs}, unquote(match[3]))
                )
        assert awaited is None, "Later steps would have their commands ignored."
        return found

    def places(self, level):
        named = (each.properties for each in self.commands if each.name == level)
        return [(each["title"], each.get("file"), each.get("line")) for each in named]


class Forge:
    """`repo` is the remote. Its working folder is on the pull request's branch."""

    def __init__(self, repo, files=None):
        self.repo = repo
        shop.stock(repo, STANDING | (files or {}))
        self.base = git(repo, "rev-parse", "HEAD")
        git(repo, "checkout", "-qb", "topic")

    def push(self):
        commit(self.repo)
        self.head = git(self.repo, "rev-parse", "HEAD")
        self._merge()

    def advance(self, files):
        """Someone else's work lands. The event goes on naming the old base, as GitHub's does."""
        git(self.repo, "checkout", "-q", "main")
        write(self.repo, files)
        commit(self.repo, "Other work")
        self._merge()

    def _merge(self):
        git(self.repo, "checkout", "-q", "--detach", "main")
        git(self.repo, "merge", "-q", "--no-ff", "--no-edit", "topic")
        git(self.repo, "update-ref", "refs/pull/1/merge", "HEAD")
        git(self.repo, "checkout", "-q", "topic")

    def checkout(self, ref="refs/pull/1/merge", depth=1):
        folder = Path(tempfile.mkdtemp(dir=self.repo.parent), "shop")
        git(folder.parent, "init", "-q", folder)
        git(folder, "remote", "add", "origin", self.repo.as_uri())
        wanted = [f"--depth={depth}"] if depth else ["+refs/heads/*:refs/remotes/origin/*"]
        git(folder, "fetch", "-q", "--no-tags", "origin", *wanted, f"+{ref}:refs/remotes/pull/1")
        git(folder, "checkout", "-q", "--detach", "refs/remotes/pull/1")
        return folder

    def event(self, action="synchronize", labels=(), sender="reviewer", kind="User"):
        """On `labeled`, the last label is the one that was added."""
        pull = {
            "head": {"sha": self.head, "ref": "$(touch${IFS}ran)"},
            "base": {"sha": self.base, "ref": "main"},
            "user": {"login": "author"},
            "labels": [{"name": name} for name in labels],
        }
        added = {"label": {"name": labels[-1]}} if action == "labeled" else {}
        return {"action": action, "sender": {"login": sender, "type": kind}, "pull_request": pull, **added}

    def run(self, event=None, folder=None, **inputs):
        """The action's last step, with the tests' own Brain where the first would have installed it."""
        folder = folder or self.checkout()
        temp = Path(tempfile.mkdtemp(dir=folder.parent))
        (temp / "central-brain").symlink_to(sys.prefix)
        return run_step(ACTION["runs"]["steps"][-1], folder, temp, event or self.event(), inputs)


def run_step(step, workspace, temp, event, inputs, env=os.environ, action=ROOT):
    given = {name: each.get("default", "") for name, each in ACTION["inputs"].items()}
    given |= {name.replace("_", "-"): value for name, value in inputs.items()}

    def filled(text):
        return re.sub(r"\$\{\{ inputs\.([\w-]+) \}\}", lambda found: given[found[1]], text)

    write(temp, {"event.json": json.dumps(event), "summary": "", "step.sh": filled(step["run"])})
    variables = {
        "RUNNER_TEMP": str(temp),
        "GITHUB_ACTION_PATH": str(action),
        "GITHUB_EVENT_PATH": str(temp / "event.json"),
        "GITHUB_STEP_SUMMARY": str(temp / "summary"),
        **{name: filled(value) for name, value in step.get("env", {}).items()},
    }
    done = subprocess.run(
        ["/bin/bash", "--noprofile", "--norc", "-eo", "pipefail", temp / "step.sh"],
        cwd=workspace / filled(step.get("working-directory", ".")),
        env={**env, **variables},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return Run(done.returncode, done.stdout.decode(), (temp / "summary").read_text())


def run_script(lines, folder, env):
    """As GitLab's runner does: one shell, which stops at the first line that fails."""
    words = ["bash", "-eo", "pipefail", "-c", "\n".join(lines)]
    return subprocess.run(
        words, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def bend_a_test():
    """The test is made to expect what the bug gives."""
    shop.edit(shop.TESTS, "== 12", "== 18")
