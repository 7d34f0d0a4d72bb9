"""Reading an export, line by line."""

import json
import os
import re
from collections.abc import Iterator
from typing import TextIO

from central_brain.core import decoding
from central_brain.core.errors import BrainError
from central_brain.exchange.importers.records import Problem, lines
from central_brain.ledger import portable
from central_brain.ledger.rows import Row

_LONGEST_HEADER = 10_000
_MARK = re.compile(rf'"format":\s*"{portable.FORMAT}"')


def header(path: str) -> Row | None:
    """The first record, if the file is an export."""
    found = _record(_start(path).lstrip().partition("\n")[0])
    return found if isinstance(found, dict) and found.get("format") == portable.FORMAT else None


def recognise(path: str) -> bool:
    if not (found := header(path)):
        if path.lower().endswith((".json", ".jsonl")) and _MARK.search(_start(path)):
            message = (
                f"{path} holds an export, but its header must be the first line, with one record a line."
            )
            raise BrainError("invalid_input", message)
        return False
    version = found.get("version")
    if isinstance(version, int | float) and version > portable.VERSION:
        raise BrainError("schema_newer", f"{path} was exported by a newer Central Brain. Upgrade this one.")
    if version != portable.VERSION:
        raise BrainError("invalid_input", f"{path}, line 1: `version` must be the number {portable.VERSION}.")
    return True


def read(path: str) -> Iterator[tuple[int, Row | Problem]]:
    """Each record after the header, with its line."""
    ended = False
    with _as_text(path) as file:
        for number, line in lines(path, file):
            if isinstance(line, Problem):
                yield number, line
            elif isinstance(record := _record(line), str):
                yield number, Problem(path, number, record)
            elif record.get("end"):
                ended = True
            elif record and record.get("format") != portable.FORMAT:
                yield number, record
    if not ended:
        yield number, Problem(path, number, "The file is cut short: its closing line is missing.")


def _record(line: str) -> Row | str:
    """The line's object, or what is wrong with it."""
    try:
        line.encode()
        record = json.loads(line) if line.strip() else {}
    except UnicodeError:
        return "The line is not UTF-8 text. Save the file as UTF-8."
    except (ValueError, RecursionError):
        record = None
    return record if isinstance(record, dict) else "The line is not a JSON object."


def _start(path: str) -> str:
    if not os.path.isfile(path):
        return ""
    with _as_text(path) as file:
        return file.read(_LONGEST_HEADER)


def _as_text(path: str) -> TextIO:
    """Damage spoils only its own line. In UTF-8 the bad bytes are kept, so that the line can be reported."""
    with decoding.open_text(path) as file:
        is_utf8 = file.encoding.startswith("utf-8")
    return decoding.open_text(path, "surrogateescape" if is_utf8 else "replace")
