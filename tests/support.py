"""Helpers that the tests share."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from central_brain import api
from central_brain.ledger import driver
from central_brain.ledger.queries.locating import KnownProject
from central_brain.surfaces.caller import current_home

BRAIN = str(Path(sys.executable).with_name("brain"))


class Brain:
    """`api.call` in this process, asserting success or failure."""

    def __call__(self, operation, /, **arguments):
        result = api.call(operation, arguments)
        assert "error" not in result, result
        return result

    def error(self, operation, /, **arguments):
        result = api.call(operation, arguments)
        assert "error" in result, result
        return result["error"]


def cli(*words, stdin=None, cwd=None, env=None):
    """Run the real command. Returns its exit status and its JSON."""
    done = subprocess.run(
        [BRAIN, *map(str, words)],
        input=stdin or "",
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done.returncode, json.loads(done.stdout)


def contract(**changes):
    """A contract that locks and starts: one required criterion, served by one work unit."""
    return {
        "title": "Rate-limit the public API",
        "objective": "One client cannot starve the others.",
        "scope": ["The public API"],
        "criteria": [{"claim": "The 101st request in a minute gets 429", "verify": "test"}],
        "review": {"behaviour": "429 with Retry-After.", "coverage": "Nothing else is touched."},
        "work": [{"title": "Token bucket", "serves": ["C1"]}],
        **changes,
    }


def kinds(result):
    """The finding kinds of a converge result or an error."""
    return [finding["kind"] for finding in result["findings"]]


def sql(statement, *parameters):
    """Run one statement on the scratch ledger."""
    with closing(driver.connect(current_home().ledger)) as connection:
        return connection.execute(statement, parameters).fetchall()


def stand_in(reader, project_id):
    """Read as if from that project's folder."""
    row = reader.db.execute(
        "SELECT id, name, root, muted FROM projects WHERE id = ?", (project_id,)
    ).fetchone()
    reader.stand_at(reader.place, row and KnownProject(*row))


def configure(text):
    Path(current_home().folder(), "config.toml").write_text(text, encoding="utf-8")


def git(folder, *words):
    done = subprocess.run(["git", *map(str, words)], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def write(folder, files):
    for name, text in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


def commit(folder, message="Change"):
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "-m", message)


def make_repository(folder, files):
    write(folder, files)
    git(folder, "init", "-q")
    commit(folder, "Start")
    return folder


needs_lfs = pytest.mark.skipif(
    not (shutil.which("git-lfs") or os.environ.get("REQUIRE_RUNNERS")), reason="git-lfs is not installed"
)


def use_lfs(root, pattern):
    """As `git lfs install --local` and `git lfs track` would, but with no hooks."""
    git(root, "config", "filter.lfs.process", "git-lfs filter-process")
    git(root, "config", "filter.lfs.required", "true")
    write(root, {".gitattributes": f"{pattern} filter=lfs -text\n"})
