"""Reads of the history index, and of the ledger's projects."""

import os
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, NotRequired, TypedDict

from central_brain.core import words
from central_brain.core.home import Home
from central_brain.history import archive
from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import Listing

Order = Literal["relevance", "newest", "oldest"]

_EXCERPT = 600
_ORDERS = {"relevance": "words.rank, m.at DESC", "newest": "m.at DESC, m.id DESC", "oldest": "m.at, m.id"}


class Filter(NamedTuple):
    files: Sequence[int] | None
    """None for every file."""
    role: str | None = None
    since: str | None = None
    until: str | None = None
    machine: bool = False
    subagents: bool = False


class Hit(TypedDict):
    """A message, with the citation by which `history get` reads it."""

    text: str
    role: str
    date: str | None
    conversation: str
    agent: str
    file: str
    lines: list[int]
    sha256: str
    machine: NotRequired[bool]
    subagent: NotRequired[bool]


class Coverage(TypedDict):
    agent: str
    messages: int
    first_at: str | None
    last_at: str | None


class Session(TypedDict):
    id: str
    agent: str
    folder: str | None
    first_at: str | None
    last_at: str | None
    messages: int
    title: str | None


class FilePlace(NamedTuple):
    """Where a transcript was written. Cursor's have only `slug`, its name for the folder."""

    id: int
    cwd: str | None
    repository: str | None
    slug: str | None


class IndexedFile(NamedTuple):
    id: int
    redactions: int
    size: int
    sha256: str | None
    """None until the file has been indexed to its end."""
    position: str
    """Where to go on reading from, as JSON."""


def muted_roots(ledger: Connection) -> list[str]:
    return [root for (root,) in ledger.execute("SELECT root FROM projects WHERE muted AND root IS NOT NULL")]


def project_root(ledger: Connection, name_or_root: str) -> str | None:
    """A project with no folder on this machine gives its name, which no transcript's folder matches."""
    query = "SELECT coalesce(root, name) FROM projects WHERE lower(name) = lower(?1) OR root = ?1"
    row = ledger.execute(query, (name_or_root,)).fetchone()
    return str(row[0]) if row else None


def is_empty(db: Connection) -> bool:
    return not db.execute("SELECT 1 FROM files").fetchone()


def is_current(db: Connection, manifest_stamp: str | None) -> bool:
    return bool(db.execute("SELECT 1 FROM facts WHERE value = ?", (manifest_stamp,)).fetchone())


def file_places(db: Connection) -> list[FilePlace]:
    return list(map(FilePlace._make, db.execute("SELECT id, cwd, repository, slug FROM files")))


def indexed_files(db: Connection) -> dict[str, IndexedFile]:
    """By their paths in the archive."""
    rows = db.execute("SELECT file, id, redactions, size, sha256, position FROM files")
    return {os.fsdecode(file): IndexedFile(*rest) for file, *rest in rows}


def message_id(db: Connection, identity: str) -> int | None:
    found = db.execute("SELECT id FROM messages WHERE identity = ?", (identity,)).fetchone()
    return int(found[0]) if found else None


def expression(query: str) -> str:
    """Every word must be there, and words in double quotes must be together."""
    phrases = [" ".join(words.split(phrase)) for phrase in re.findall(r'"([^"]+)"', query)]
    wanted = [*phrases, *(words.terms(query) or words.split(query))]
    return " ".join(f'"{phrase}"' for phrase in wanted if phrase)


def find(
    home: Home, db: Connection, query: str | None, only: Filter, order: Order, limit: int, offset: int
) -> Listing[Hit]:
    source, values = f"messages m WHERE {_conditions(only)}", only._asdict()
    if query is not None:
        source = f"words CROSS JOIN {source} AND m.id = words.rowid AND words MATCH :match"
        values["match"] = expression(query)
    total = db.execute(f"SELECT count(*) FROM {source}", values).fetchone()[0]
    page = (
        f"SELECT m.id FROM {source} ORDER BY {_ORDERS[order]} LIMIT {limit:d} OFFSET {min(offset, total):d}"
    )
    ids = db.execute(page, values).fetchall()
    return {"items": [_hit(home, db, id, only, words.terms(query or "")) for (id,) in ids], "total": total}


def coverage(db: Connection, only: Filter) -> list[Coverage]:
    """For each agent, how many messages a search looks through and their first and last dates."""
    rows = db.execute(
        "SELECT f.agent, count(DISTINCT m.id), min(m.at), max(m.at) FROM copies c "
        "CROSS JOIN messages m ON m.id = c.message JOIN files f ON f.id = c.file "
        f"WHERE {_in_files(only)} AND {_conditions(only._replace(files=None))} GROUP BY f.agent",
        only._asdict(),
    )
    return [
        Coverage(agent=agent, messages=count, first_at=first, last_at=last)
        for agent, count, first, last in rows
    ]


def sessions(db: Connection, only: Filter, limit: int, offset: int) -> Listing[Session]:
    rows = db.execute(
        "SELECT f.session, f.agent, max(f.cwd), min(m.at), max(m.at), count(DISTINCT m.id), "
        "min(CASE WHEN m.origin = 'person' THEN m.id END) FROM copies c "
        "CROSS JOIN messages m ON m.id = c.message JOIN files f ON f.id = c.file "
        f"WHERE {_in_files(only)} AND {_conditions(only._replace(files=None))} "
        "GROUP BY f.agent, f.session ORDER BY max(m.at) DESC, f.session"
    ).fetchall()
    items = [
        Session(
            id=id,
            agent=agent,
            folder=cwd,
            first_at=first,
            last_at=last,
            messages=count,
            title=title(db, prompt),
        )
        for id, agent, cwd, first, last, count, prompt in rows[offset : offset + limit]
    ]
    return {"items": items, "total": len(rows)}


def title(db: Connection, first_prompt: int | None) -> str | None:
    row = db.execute("SELECT substr(text, 1, 120) FROM texts WHERE id = ?", (first_prompt,)).fetchone()
    return " ".join(row[0].split()) if row else None


def _in_files(only: Filter) -> str:
    # The plus keeps SQLite from probing once for each file of the list.
    return "1" if only.files is None else f"+c.file IN ({','.join(map(str, only.files))})"


def _conditions(only: Filter) -> str:
    conditions = {
        "m.role = :role": only.role,
        "m.at >= :since": only.since,
        "m.at <= :until": only.until,
        "m.origin != 'machine'": not (only.machine or only.role == "tool"),
        "NOT m.subagent": not only.subagents,
        f"EXISTS (SELECT 1 FROM copies c WHERE c.message = m.id AND {_in_files(only)})": only.files
        is not None,
    }
    return " AND ".join(condition for condition, applies in conditions.items() if applies) or "1"


def _hit(home: Home, db: Connection, id: int, only: Filter, terms: list[str]) -> Hit:
    text, role, origin, subagent, at, session, agent, file, line, sha256 = db.execute(
        "SELECT t.text, m.role, m.origin, m.subagent, m.at, f.session, f.agent, f.file, c.line, c.sha256 "
        "FROM messages m JOIN texts t ON t.id = m.id JOIN copies c ON c.message = m.id "
        f"JOIN files f ON f.id = c.file WHERE m.id = ? AND {_in_files(only)} ORDER BY c.file LIMIT 1",
        (id,),
    ).fetchone()
    hit: Hit = {
        "text": _excerpt(text, terms),
        "role": role,
        "date": at,
        "conversation": session,
        "agent": agent,
        "file": archive.path(home, os.fsdecode(file)),
        "lines": [line, line],
        "sha256": sha256.hex(),
    }
    if origin == "machine":
        hit["machine"] = True
    if subagent:
        hit["subagent"] = True
    return hit


def _excerpt(text: str, terms: list[str]) -> str:
    """The stretch that holds the most of the query's words."""
    if len(text) <= _EXCERPT:
        return text
    lowered = text.lower()
    stems = [term[: max(4, len(term) - 3)] for term in terms]
    starts = [max(0, at - _EXCERPT // 4) for word in (*terms, *stems) if (at := lowered.find(word)) >= 0]
    start = max(starts or [0], key=lambda at: sum(stem in lowered[at : at + _EXCERPT] for stem in stems))
    end = start + _EXCERPT
    return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")
