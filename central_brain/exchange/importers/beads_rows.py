"""The lines of a beads export, checked and sorted into issues, memories and what is passed over."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from central_brain.core import decoding
from central_brain.exchange.importers import values
from central_brain.exchange.importers.records import Problem, Skipped, lines

Issue = dict[str, Any]
"""Its keys differ between the tracker's releases. Each of `TIMES` is there in the ledger's form, or None."""
TIMES = ("created_at", "updated_at", "closed_at")


class Memory(NamedTuple):
    key: str
    value: str


def read(path: Path) -> Iterator[Issue | Memory | Skipped | Problem]:
    try:
        with decoding.open_text(str(path), "surrogateescape") as file:
            for number, line in lines(str(path), file):
                try:
                    if isinstance(line, Problem):
                        yield line
                    elif line.strip():
                        yield _row(line)
                except (ValueError, RecursionError) as error:
                    yield Problem(str(path), number, f"{error}.")
    except (OSError, UnicodeError) as error:
        yield Problem(str(path), 1, f"this cannot be read to its end: {error}.")


def _row(line: str) -> Issue | Memory | Skipped:
    try:
        line.encode()
        row = json.loads(line)
    except UnicodeError:
        raise ValueError("this is not UTF-8 text") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON at column {error.colno}: {error.msg}") from None
    if not isinstance(row, dict):
        raise ValueError("a row must be an object")
    kind = (values.text(row.get("_type")) or "").lower()
    if kind == "memory":
        return _memory(row)
    if "_schema" in row and "id" not in row:
        return Skipped("header")
    if kind not in ("", "issue"):
        return Skipped(f"row of type {kind if kind.replace('-', '_').isidentifier() else 'unknown':.30}")
    return _issue(row)


def _memory(row: dict[str, Any]) -> Memory:
    key, value = values.text(row.get("key")), row.get("value")
    if not (key and isinstance(value, str) and value.strip()):
        raise ValueError("a memory needs a `key`, and a text as its `value`")
    return Memory(" ".join(key.split()), value.strip())


def _issue(issue: dict[str, Any]) -> Issue:
    if not all(values.text(issue.get(key)) for key in ("id", "title")):
        raise ValueError("an issue needs an `id` and a `title`")
    for key in TIMES:
        try:
            issue[key] = values.time(issue.get(key))
        except ValueError as error:
            raise ValueError(f"`{key}` {error}") from None
    for key in ("dependencies", "comments"):
        issue[key] = issue.get(key) or []
        if not isinstance(issue[key], list) or not all(isinstance(item, dict) for item in issue[key]):
            raise ValueError(f"`{key}` must be a list of objects")
    return issue | {"id": str(issue["id"]), "status": str(issue.get("status") or "open").lower()}
