"""coding-brain: a `.coding-brain` folder of plain Markdown."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from central_brain.exchange.importers import notes, plain_notes, scaffolding
from central_brain.exchange.importers.notes import Note
from central_brain.exchange.importers.records import Item, Skipped

_PARTS = {"STATE.md": "topic", "RULES.md": "convention", "topics": "topic", "sessions": "digest"}


def recognise(path: Path) -> bool:
    root = _root(path)
    found = [part for part in _PARTS if os.path.exists(root / part)]
    return (
        bool(found)
        if root.name == ".coding-brain"
        else found[:2] == ["STATE.md", "RULES.md"] and len(found) > 2
    )


def read(path: Path) -> Iterator[Item]:
    root = _root(path)
    parts = _PARTS | {"NOTES.md": "thread"}
    for part, category in parts.items():
        yield from notes.convert(notes.files(root / part), partial(_note, category))
    for file in notes.files(root):
        if file.relative_to(root).parts[0] not in parts:
            yield Skipped("file that is not memory", str(file))


def _note(category: str, note: Note) -> Iterator[Item]:
    """The notes that wait for a harvest are the items of a list, below the tool's own words."""
    has_no_notes = category == "thread" and not any(each.kind == "item" for each in note.outline.blocks)
    if has_no_notes or (category == "convention" and note.is_blank):
        return plain_notes.left_out(note, scaffolding.WHY, category)
    return plain_notes.read(note, category)


def _root(path: Path) -> Path:
    return path / ".coding-brain" if os.path.isdir(path / ".coding-brain") else path
