"""What a reader yields: portable records, and notice of what it left out."""

import json
import unicodedata
import uuid
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from central_brain.core import limits
from central_brain.ledger.rows import Row

HERE = "."
"""As a record's project: the one being imported into."""

# Changing this would make every source import a second time.
_NAMESPACE = uuid.UUID("6f1d0c52-93b7-4e0a-8a41-c7d25b3e9f68")


class Problem(NamedTuple):
    file: str
    line: int
    message: str


class Skipped(NamedTuple):
    why: str
    file: str | None = None


Item = Row | Problem | Skipped


def identity(source: str, *ids: object) -> str:
    """The same UUID on every machine for the same ids of one source."""
    # macOS may store an accent in a file name as a separate character.
    parts = [unicodedata.normalize("NFC", str(id)) for id in ids]
    return str(uuid.uuid5(_NAMESPACE, json.dumps([source, *parts])))


def record(table: str, **columns: object) -> Row:
    """A record without its unset columns, which then get their defaults."""
    return {"table": table} | {name: value for name, value in columns.items() if value is not None}


def lines(path: str, file: TextIO) -> Iterator[tuple[int, str | Problem]]:
    """Each line with its number. One that is too long is passed over without being held."""
    for number, line in enumerate(iter(lambda: file.readline(limits.LINE_BYTES), ""), 1):
        if len(line) < limits.LINE_BYTES or line.endswith("\n"):
            yield number, line
            continue
        while (rest := file.readline(2**20)) and not rest.endswith("\n"):
            pass
        yield number, Problem(path, number, f"The line is longer than {limits.LINE_BYTES // 2**20} MiB.")
