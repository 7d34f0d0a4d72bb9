"""A folder of Backlog.md. Beside its tasks it holds decisions and documents, which are read as anywhere."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from central_brain.exchange.importers import backlog_tasks, markdown, notes
from central_brain.exchange.importers.records import Item


def recognise(path: Path) -> bool:
    folders = (path / "tasks", path / "completed", path)
    files = (file for folder in folders for file in islice(notes.files(folder, deep=False), 20))
    return any(map(backlog_tasks.is_task, notes.readable(files)))


def read(path: Path) -> Iterator[Item]:
    return markdown.read(path)
