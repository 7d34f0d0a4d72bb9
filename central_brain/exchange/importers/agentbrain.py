"""agentbrain: lessons from cases, and the owner's profile."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from central_brain.exchange.importers import markdown, notes, values
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import HERE, Item, Skipped, identity, record

_LESSONS = "Case-Learnings/Learnings"
_PROFILE = {
    "Agent-Profile/Immutable": "principle",
    "Agent-Profile/Mutable-Hints": "preference",
    "Mutable-Hints": "preference",
}


def recognise(path: Path) -> bool:
    return any(os.path.isdir(path / folder) for folder in (_LESSONS, *_PROFILE))


def read(path: Path) -> Iterator[Item]:
    lessons = list(notes.files(path / _LESSONS))
    known: dict[str | None, str] = {}
    for note in notes.readable(lessons):
        known.setdefault(note.get("case_id"), _uuid(note))
        known[note.path.stem] = _uuid(note)
    yield from notes.convert(lessons, partial(_lesson, known))
    for folder, category in _PROFILE.items():
        yield from notes.convert(notes.files(path / folder), partial(markdown.entry, category=category))


def _uuid(note: Note) -> str:
    return identity("agentbrain", note.path.stem, *map(note.get, ("case_id", "created_at", "source_summary")))


def _lesson(known: dict[str | None, str], note: Note) -> Iterator[Item]:
    text = note.body or note.get("source_summary")
    if not text:
        yield Skipped("empty note")
        return
    successor = None
    if name := note.get("superseded_by"):
        successor = known.get(name.strip("[]").rpartition("/")[2].removesuffix(".md"))
        if not successor:
            yield Skipped("link to an absent record")
    yield record(
        "entries",
        uuid=_uuid(note),
        project=HERE,
        category="learning",
        title=note.title,
        text=text,
        tags=values.tags(note.fields.get("tags")),
        aliases=values.items([note.path.stem, note.get("case_id")]),
        source=note.get("source_summary"),
        status="superseded" if name else "active",
        superseded_by=successor,
        created_at=note.time("created_at"),
        updated_at=note.time("last_verified_at"),
        expires_at=note.time("valid_until"),
    )
