"""A scratch home with something to lose, and what must hold in it after any fault."""

import json
import os
import random
import shlex
from pathlib import Path
from typing import NamedTuple

from central_brain import api
from central_brain.surfaces.caller import current_home
from tests.goals import steps
from tests.support import Brain, kinds, sql

brain = Brain()


class Size(NamedTuple):
    writers: int
    seconds: float
    kills: int
    """For each kind of operation."""
    records: int
    rounds: int


class Unavailable(Exception):
    """This machine cannot make the fault."""


class World:
    """Acknowledged notes, and a goal G1 whose latest evidence failed."""

    def __init__(self, size, seed):
        self.size, self.random, self.notes = size, random.Random(seed), []
        self.folder = Path(current_home().path())

    def fill(self):
        steps.ready_to_complete(brain)
        steps.verify(brain, verdict="failed")
        for _ in range(self.size.records):
            assert self.note() is None

    def word(self):
        return "".join(self.random.choices("bcdfghjkmnpqrtvwxz", k=12))

    def text(self, words=4):
        return " ".join(self.word() for _ in range(words))

    def note(self, words=4):
        """Try to add a note. Returns the error, or remembers the note as acknowledged."""
        text = self.text(words)
        result = api.call("knowledge add", {"text": text})
        if "error" not in result:
            self.notes.append(text)
        return result.get("error")

    def converse(self, name, messages):
        path = Path.home() / ".claude/projects/shop" / f"{name}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        texts = [self.text(30) for _ in range(messages)]
        shared = {"type": "user", "timestamp": "2026-03-01T10:00:00.000Z", "cwd": os.getcwd()}
        with path.open("a") as file:
            for text in texts:
                print(json.dumps({**shared, "uuid": text[:25], "message": {"content": text}}), file=file)
        return texts

    def assert_whole(self):
        """Nothing acknowledged is lost, search finds it, the gate is shut and doctor is content."""
        stored = entries()
        assert set(self.notes) <= set(stored), "an acknowledged note is lost"
        assert len(stored) == len(set(stored)), "a note is stored twice"
        indexed = sql("SELECT ref_id FROM search_documents WHERE kind = 'entry' ORDER BY 1")
        assert indexed == sql("SELECT id FROM entries WHERE status = 'active' ORDER BY 1")
        word = self.notes[-1].split()[0]
        assert word in json.dumps(brain("search", query=word)["items"]), "search misses a note"
        error = brain.error("goal complete", goal="G1")
        assert error["code"] == "refused", error
        assert "contradicting_evidence" in kinds(error), error
        assert brain("doctor")["ok"], complaints()


def entries():
    return [text for (text,) in sql("SELECT text FROM entries")]


def recalled(text):
    items = brain("history search", query=text.split()[0], all_projects=True)["items"]
    return len(items) == 1 and text.startswith(items[0]["text"][:25])


def complaints():
    return [check for check in brain("doctor")["checks"] if check["status"] != "ok"]


def diagnosis(cause, cure):
    """The words of the command that doctor gives, having checked that it names this cause and cure."""
    found = complaints()
    named = [check for check in found if cause in check["message"] and check["fix"].startswith(cure)]
    assert named, f"doctor does not name {cause!r} with {cure!r}: {found}"
    return shlex.split(named[0]["fix"])
