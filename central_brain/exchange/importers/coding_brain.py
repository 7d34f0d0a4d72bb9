"""coding-brain: a `.coding-brain` folder of plain Markdown."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from central_brain.exchange.importers import markdown, notes
from central_brain.exchange.importers.records import Item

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
    for part, category in _PARTS.items():
        yield from notes.convert(notes.files(_root(path) / part), partial(markdown.entry, category=category))


def _root(path: Path) -> Path:
    return path / ".coding-brain" if os.path.isdir(path / ".coding-brain") else path
