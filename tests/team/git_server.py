"""The team's bare repository as a server that can be taken down, slowed, closed to a person and restored."""

import os
import subprocess
from contextlib import contextmanager

import pytest

from central_brain.core.home import Home
from central_brain.team.remotes.git import GitRemote
from central_brain.team.remotes.interface import SECONDS
from tests.support import git

REFUSING = """#!/bin/sh
if [ -e "read-only-$BRAIN_HUMAN" ]; then echo "$BRAIN_HUMAN may only read" >&2; exit 1; fi
"""


class GitServer:
    kind = "git"

    def __init__(self, origin, folder):
        self.origin, self._folder = origin, folder

    def via(self, person):
        return "git"

    def checkout(self, person):
        folder = self._folder / person / "shop"
        if not folder.exists():
            git(self._folder, "clone", "-q", "--template=", self.origin, folder)
        return folder

    def home(self, person):
        return Home.of({"BRAIN_HOME": str(self._folder / person / "brain")})

    def open(self, person, seconds=SECONDS, **options):
        env = {**os.environ, "BRAIN_HUMAN": person}
        return GitRemote(self.home(person), env, str(self.checkout(person)), seconds=seconds, **options)

    def hook(self, name, script):
        path = self.origin / "hooks" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(script)
        path.chmod(0o755)
        return path

    @contextmanager
    def down(self):
        away = self.origin.rename(self.origin.with_name("away"))
        try:
            yield
        finally:
            away.rename(self.origin)

    @contextmanager
    def slow(self):
        """Any git that opens the repository waits at a pipe that its configuration includes."""
        pipe = self.origin / "silence"
        git(self.origin, "config", "include.path", pipe.name)
        os.mkfifo(pipe)
        try:
            yield
        finally:
            releasing = os.open(pipe, os.O_RDWR)
            pipe.unlink()
            os.close(releasing)

    @contextmanager
    def read_only(self, person):
        """A folder has no accounts, so the hook knows a person by the BRAIN_HUMAN that the push inherits."""
        self.hook("pre-receive", REFUSING)
        mark = self.origin / f"read-only-{person}"
        mark.touch()
        try:
            yield
        finally:
            mark.unlink()

    def backup(self):
        listed = git(self.origin, "for-each-ref", "--format=%(refname) %(objectname)", "refs/brain")
        return dict(line.split() for line in listed.splitlines())

    def restore(self, token):
        for ref in self.backup().keys() - token.keys():
            git(self.origin, "update-ref", "-d", ref)
        for ref, commit in token.items():
            git(self.origin, "update-ref", ref, commit)

    def dump(self):
        objects = git(self.origin, "rev-list", "--objects", "--no-object-names", "--glob=refs/brain")
        printed = subprocess.check_output(
            ["git", "cat-file", "--batch"], cwd=self.origin, input=objects.encode()
        )
        return "\n".join([*self.backup(), printed.decode(errors="replace")])


@pytest.fixture
def git_server(origin, tmp_path):
    folder = tmp_path / "git-people"
    folder.mkdir()
    return GitServer(origin, folder)
