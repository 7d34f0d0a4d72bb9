"""People with a machine each: a home, a ledger and a clone of the team's repository."""

import json
import os
import re
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from central_brain import api
from central_brain.team import wire
from central_brain.team.remotes.interface import Batch, Line
from tests.support import BRAIN, Brain, git, sql

brain = Brain()
_OWN = ("id", "label", "revision", "edits", "project", "digest", "worktree", "subject")


class Machine:
    def __init__(self, team, name, human=None, folder="shop"):
        self.team, self.human = team, human or name
        self.home = team.folder / name
        self.repo = self.home / "code" / folder
        self.repo.parent.mkdir(parents=True)
        (self.home / ".gitconfig").write_text(Path(os.environ["HOME"], ".gitconfig").read_text())
        git(self.home, "clone", "-q", "--template=", team.origin, self.repo)
        self.via = team.server.via(self.human)
        self.env = {"HOME": str(self.home), "BRAIN_HOME": str(self.home / "brain"), "BRAIN_HUMAN": self.human}

    @contextmanager
    def at_work(self, agent=None):
        with pytest.MonkeyPatch.context() as patch:
            for name, value in (self.env | ({"BRAIN_AGENT": agent} if agent else {})).items():
                patch.setenv(name, value)
            patch.chdir(self.repo)
            yield

    def __call__(self, operation, agent=None, /, **arguments):
        with self.at_work(agent):
            return brain(operation, **arguments)

    def error(self, operation, agent=None, /, **arguments):
        with self.at_work(agent):
            return brain.error(operation, **arguments)

    def attempt(self, operation, agent=None, /, **arguments):
        with self.at_work(agent):
            return api.call(operation, arguments)

    def start(self, *words, **variables):
        env = {**os.environ, **self.env, **variables}
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([BRAIN, *words], cwd=self.repo, env=env, text=True, **pipes)

    def run(self, *words, stdin="", **variables):
        printed, complaint = self.start(*words, **variables).communicate(stdin)
        assert not complaint
        return json.loads(printed or "null")

    def share(self, **options):
        return self("team share", via=self.via, **options)

    def sync(self):
        return self("team sync")

    def sql(self, query, *values):
        with self.at_work():
            return sql(query, *values)

    def notes(self):
        return sorted(text for (text,) in self.sql("SELECT text FROM entries WHERE status = 'active'"))

    def records(self):
        """What it would share, without what each ledger has for itself."""
        path = self.home / "project.jsonl"
        path.unlink(missing_ok=True)
        self("export", path=str(path), project=self("team status")["project"])
        text = re.sub(r"\[\[([KPGWF])\d+", r"[[\1", path.read_text())
        # After a restore, PostgreSQL can vouch only for whoever sent a record again.
        text = re.sub(r" \(via \w+\)", "", text)
        lines = [json.loads(line) for line in text.split("\n")[2:-2]]
        shared = ({key: value for key, value in line.items() if key not in _OWN} for line in lines)
        return sorted(re.sub(r'"[KPGWF]\d+"', '""', json.dumps(line, sort_keys=True)) for line in shared)


class Team:
    def __init__(self, server, origin, folder):
        self.server, self.origin, self.folder = server, origin, folder

    def machine(self, name, **options):
        return Machine(self, name, **options)

    def joined(self, *names):
        machines = [self.machine(name) for name in names]
        for each in machines:
            each.share()
        return machines

    def append(self, person, *lines):
        """As any program with that person's access could."""
        texts = [line if isinstance(line, str) else json.dumps(line) for line in lines]
        with closing(self.server.open(person)) as remote:
            about = json.dumps({"human": person, "at": "2026-01-01T09:00:00Z"})
            remote.append([Batch(about, [Line("entries/any", text) for text in texts])], None)

    def lines(self):
        """Every record in the remote's log."""
        found, after, has_more = [], None, True
        with closing(self.server.open("reader")) as remote:
            while has_more:
                batches, has_more = remote.read(after)
                found += [json.loads(line) for batch in batches for line in batch.lines]
                after = batches[-1].position if batches else after
        return found


def sync(*machines):
    for each in machines:
        each.sync()


def entry(uuid, text, **more):
    at = "2026-01-01T09:00:00Z"
    line = {"table": "entries", "release": wire.RELEASE, "uuid": uuid, "text": text, "created_at": at}
    return line | {"project": wire.PROJECT, "human": "third"} | more
