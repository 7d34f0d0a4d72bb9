"""Reading an export, line by line."""

import codecs
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from typing import TextIO

from central_brain.adapters.foreign.records import Problem
from central_brain.context.rows import Row
from central_brain.rules.errors import BrainError
from central_brain.store import portable

_LONGEST_LINE = 32 * 1024 * 1024
_LONGEST_HEADER = 10_000


def header(path: str) -> Row | None:
    """The first record, if the file is an export."""
    if os.path.isfile(path):
        with _as_text(path) as file, suppress(ValueError, RecursionError):
            found = json.loads(file.read(_LONGEST_HEADER).lstrip().partition("\n")[0])
            if isinstance(found, dict) and found.get("format") == portable.FORMAT:
                return found
    return None


def recognise(path: str) -> bool:
    found = header(path)
    if found and found.get("version") != portable.VERSION:
        raise BrainError("schema_newer", f"{path} was exported by a newer Central Brain. Upgrade this one.")
    return bool(found)


def read(path: str) -> Iterator[tuple[int, Row | Problem]]:
    """Each record after the header, with its line."""
    ended = False
    with _as_text(path) as file:
        for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE and not line.endswith("\n"):
                while (rest := file.readline(2**20)) and not rest.endswith("\n"):
                    pass
                yield number, Problem(path, number, f"The line is longer than {_LONGEST_LINE // 2**20} MiB.")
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


def _as_text(path: str) -> TextIO:
    with open(path, "rb") as file:
        is_utf16 = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    if is_utf16:
        return open(path, encoding="utf-16", errors="replace")
    return open(path, encoding="utf-8-sig", errors="surrogateescape")
