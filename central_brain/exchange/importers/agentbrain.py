"""agentbrain: lessons from cases, and the owner's profile."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from central_brain.exchange.importers import notes, plain_notes, scaffolding, values
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import HERE, Item, Skipped, identity, record

_LESSONS = "Case-Learnings/Learnings"
_PROFILE = {
    "Agent-Profile/Immutable": "principle",
    "Agent-Profile/Mutable-Hints": "preference",
    "Mutable-Hints": "preference",
}
_PRESET = re.compile(r"Reply language: 中文|Style: concise, direct, no filler")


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
        yield from notes.convert(notes.files(path / folder), partial(_profile, category))
    for file in notes.files(path):
        if not any(file.is_relative_to(path / folder) for folder in (_LESSONS, *_PROFILE)):
            is_waiting = file.parent.name.startswith("_") and file.name != "README.md"
            why = "proposal that was not applied" if is_waiting else "file that is no lesson and no profile"
            yield Skipped(why, str(file))


def _profile(category: str, note: Note) -> Iterator[Item]:
    if note.path.name.lower() == "readme.md" or _is_unfilled(note):
        return plain_notes.left_out(note, scaffolding.WHY, category)
    return plain_notes.read(note, category)


def _is_unfilled(note: Note) -> bool:
    """The first profile is a form: one paragraph, and items that are blank or have their preset."""
    items = [block.text for block in note.outline.blocks if block.kind == "item"]
    filled = [text for text in items if text and not text.endswith(":") and not _PRESET.fullmatch(text)]
    return "" in items and not filled and sum(each.kind == "paragraph" for each in note.outline.blocks) < 2


def _uuid(note: Note) -> str:
    return identity("agentbrain", note.path.stem, *map(note.get, ("case_id", "created_at", "source_summary")))


def _lesson(known: dict[str | None, str], note: Note) -> Iterator[Item]:
    text = note.body or note.get("source_summary")
    is_demo = note.get("case_id") == "case-demo" and "delete-me" in values.tags(note.fields.get("tags"))
    if is_demo or note.path.name.lower() == "readme.md":
        yield Skipped(scaffolding.WHY, str(note.path))
        yield plain_notes.withdrawal(_uuid(note), scaffolding.WHY, note)
        return
    if not text:
        yield Skipped("empty note", str(note.path))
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
