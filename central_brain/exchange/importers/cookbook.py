"""cookbook-brain: notes and tasks with ids, authors, chains and credits."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path

from central_brain.exchange.importers import notes, values
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import HERE, Item, Skipped, identity, record
from central_brain.ledger.rows import Row

_CATEGORIES = {
    "decision": "decision",
    "convention": "convention",
    "gotcha": "learning",
    "note": "fact",
    "open_thread": "thread",
}
_STATUSES = {"done": "done", "claimed": "claimed", "cancelled": "cancelled"}
_MOST_CREDITS = 10_000


def recognise(path: Path) -> bool:
    return any(
        {"id", "type", "title"} <= note.fields.keys() and isinstance(note.fields.get("author"), dict)
        for note in notes.readable(islice(_files(path), 50))
    )


def read(path: Path) -> Iterator[Item]:
    known: dict[str, str] = {}
    successors: dict[str, str] = {}
    for note in notes.readable(_files(path)):
        if name := note.get("id"):
            known[name] = _uuid(note)
            successors |= dict.fromkeys(_replaced(note), name)
    files = list(_files(path))
    yield from notes.convert(files, partial(_note, known, successors))
    for other in sorted({*notes.files(path)} - {*files}):
        yield Skipped("file that is not a note", str(other))


def _files(path: Path) -> Iterator[Path]:
    return (file for file in notes.files(path, deep=False) if file.name not in ("SCHEMA.md", "INDEX.md"))


def _uuid(note: Note) -> str:
    return identity("cookbook-brain", note.get("id"), note.title)


def _replaced(note: Note) -> list[str]:
    return values.items(note.fields.get("supersedes")) + values.items(note.fields.get("consolidates"))


def _note(known: dict[str, str], successors: dict[str, str], note: Note) -> Iterator[Item]:
    name, kind = note.get("id"), (note.get("type") or "").lower()
    if not name:
        raise note.fault("id", "is missing")
    if kind != "task" and kind not in _CATEGORIES:
        raise note.fault("type", f"must be one of {', '.join(_CATEGORIES)} or task")
    author = note.fields.get("author")
    author = author if isinstance(author, dict) else {"human": author}
    origin = {
        "human": values.text(author.get("human")),
        "agent": values.text(author.get("agent")),
        "created_at": note.time("created"),
    }
    successor = note.get("superseded_by") or successors.get(name)
    for link in filter(None, [successor, *_replaced(note)]):
        if link not in known:
            yield Skipped("link to an absent record")
    if kind == "task":
        yield _task(note, origin, replaced=successor in known)
        return
    replacement = known.get(successor) if successor and successor != name else None
    cited = re.search(r"(?im)^source:[ \t]*(\S.*)", note.body)
    yield record(
        "entries",
        uuid=_uuid(note),
        project=HERE,
        category=_CATEGORIES[kind],
        title=note.title,
        text=note.body or note.title,
        tags=values.tags(note.fields.get("tags")),
        aliases=values.items(note.fields.get("aliases")) or None,
        source=note.get("source") or (cited and cited[1]),
        status="superseded" if replacement else "active",
        superseded_by=replacement,
        **origin,
    )
    yield from _credits(note, origin)


def _task(note: Note, origin: dict[str, str | None], replaced: bool) -> Row:
    status = _STATUSES.get((note.get("status") or "").lower(), "open")
    if status == "claimed" and not note.get("claimed_by"):
        status = "open"
    return record(
        "work",
        uuid=_uuid(note),
        project=HERE,
        title=note.title,
        details=note.body or None,
        status="cancelled" if replaced and status != "done" else status,
        assignee=note.get("assigned_to"),
        claimed_by=None if status == "open" else note.get("claimed_by"),
        claimed_at=origin["created_at"] if status == "claimed" else None,
        result=note.get("result"),
        reason=note.get("abandon_reason"),
        # A task has no time of change, so a later stage counts as a later revision.
        revision={"open": 1, "claimed": 2}.get(status, 3),
        **origin,
    )


def _credits(note: Note, origin: dict[str, str | None]) -> Iterator[Row]:
    count = note.get("credits") or "0"
    if not re.fullmatch(r"\d{1,5}", count) or int(count) > _MOST_CREDITS:
        raise note.fault("credits", f"must be a whole number from 0 to {_MOST_CREDITS}")
    last = note.time("last_credited") or origin["created_at"]
    for number in range(1, int(count) + 1):
        yield record(
            "credits",
            uuid=identity("cookbook-brain", _uuid(note), number),
            entry=_uuid(note),
            occasion=f"cookbook-brain:{number}",
            human=origin["human"],
            created_at=last,
        )
