"""Readers of other tools' memory. Each yields portable records, and never writes to its source."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from central_brain.exchange.importers import (
    agentbrain,
    beads,
    coding_brain,
    cookbook,
    markdown,
    spec_kit,
    typescript,
)
from central_brain.exchange.importers.records import Item

# The first to recognise a path reads it.
_FORMATS: dict[str, tuple[Callable[[Path], bool], Callable[[Path], Iterator[Item]]]] = {
    "typescript-ledger": (typescript.recognise, typescript.read),
    "beads": (beads.recognise, beads.read),
    "coding-brain": (coding_brain.recognise, coding_brain.read),
    "agentbrain": (agentbrain.recognise, agentbrain.read),
    "spec-kit": (spec_kit.recognise, spec_kit.read),
    "cookbook-brain": (cookbook.recognise, cookbook.read),
    "markdown": (markdown.recognise, markdown.read),
}


def recognise(path: str | os.PathLike[str]) -> str | None:
    return next((name for name, (matches, _) in _FORMATS.items() if matches(Path(path).resolve())), None)


def read(format: str, path: str | os.PathLike[str]) -> Iterator[Item]:
    return _FORMATS[format][1](Path(path).resolve())
