"""Any folder of Markdown: one entry a file."""

import re
from collections.abc import Iterator
from pathlib import Path

from central_brain.exchange.frontmatter import Malformed
from central_brain.exchange.importers import notes, values
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import HERE, Item, Problem, Skipped, identity, record
from central_brain.ledger.portable import CATEGORIES

# A principle gates every lock, so a word in a stray note's header does not make one.
_CATEGORIES = {name: name for name in CATEGORIES if name != "principle"} | {
    "gotcha": "learning",
    "lesson": "learning",
    "feedback": "learning",
    "user": "preference",
}
_TIMES = ("created", "created_at", "date")
_MAPPED = {"title", "name", "tags", "tag", "aliases", "alias"}


def recognise(path: Path) -> bool:
    return any(notes.files(path))


def read(path: Path) -> Iterator[Item]:
    return notes.convert(notes.files(path), entry)


def entry(note: Note, category: str | None = None) -> Iterator[Item]:
    """A note that has no id. Its name and words identify it, since its name alone may be another folder's."""
    unmapped = {key: value for key, value in note.fields.items() if key not in _MAPPED}
    created = None
    for key in _TIMES:
        try:
            if not created and (created := note.time(key)):
                del unmapped[key]
        except Malformed as error:
            yield Problem(str(note.path), error.line, f"{error.message} The note is imported without it.")
    for key in ("category", "type"):
        if not category and (category := _CATEGORIES.get((note.get(key) or "").lower())):
            del unmapped[key]
    kept = values.sections(None, unmapped)
    text = "\n\n".join(filter(None, [note.body, kept])) or note.get("title", "name")
    if not text:
        yield Skipped("empty note")
        return
    aliases = values.items(note.fields.get("aliases") or note.fields.get("alias"))
    named = note.path.stem
    yield record(
        "entries",
        uuid=identity("markdown", named, note.title, re.sub(r"\s+", " ", text)),
        project=HERE,
        category=category or "fact",
        title=note.title,
        text=text,
        tags=values.tags(note.fields.get("tags") or note.fields.get("tag")),
        # Obsidian's links name the file.
        aliases=values.items([*aliases, *([named] if named != note.title else [])]) or None,
        source=note.path.as_uri(),
        created_at=created,
    )
