"""Readers of other tools' memory. Each yields portable records, and never writes to its source.

To add one, write a module here with the two functions of `Importer`, and give it a line in `FORMATS`.
"""

import os
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Protocol

from central_brain.exchange.importers.records import Item

FORMATS = {
    "typescript-ledger": "typescript",
    "beads": "beads",
    "coding-brain": "coding_brain",
    "agentbrain": "agentbrain",
    "backlog": "backlog",
    "spec-kit": "spec_kit",
    "cookbook-brain": "cookbook",
    "markdown": "markdown",
}
"""Each format's module. The first to recognise a path reads it."""


class Importer(Protocol):
    def recognise(self, path: Path) -> bool: ...

    def read(self, path: Path) -> Iterator[Item]: ...


def recognise(path: str | os.PathLike[str]) -> str | None:
    return next((format for format in FORMATS if _importer(format).recognise(Path(path).resolve())), None)


def read(format: str, path: str | os.PathLike[str]) -> Iterator[Item]:
    return _importer(format).read(Path(path).resolve())


def _importer(format: str) -> Importer:
    return import_module(f"{__name__}.{FORMATS[format]}")
