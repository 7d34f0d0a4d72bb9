"""Entries with the trust that they have today."""

import os
from collections.abc import Sequence
from typing import TypedDict

from central_brain.core import refs
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import marks, select
from central_brain.memory.queries import overtaken
from central_brain.memory.queries.liveness import LIVE, UNEXPIRED
from central_brain.memory.rules import trust
from central_brain.workspace import places

_CITED_BYTES = 4 * 1024 * 1024
_AT_ONCE = 500
CREDIT_COLUMNS = (
    "(SELECT count(*) FROM credits WHERE entry_id = e.id) AS credits, coalesce(julianday('now') - julianday("
    "coalesce((SELECT max(created_at) FROM credits WHERE entry_id = e.id), e.created_at)), 0) AS idle_days"
)


class ShortEntry(TypedDict):
    id: str
    ref: str
    title: str
    category: str
    project: str | None
    confidence: float
    tier: str
    credits: int
    flags: list[str]
    human: str
    agent: str | None
    created_at: str


class _Row(TypedDict):
    id: int
    uuid: str
    title: str
    category: str
    human: str
    agent: str | None
    created_at: str
    source: str | None
    cited_path: str | None
    cited_digest: str | None
    project_id: int | None
    project: str | None
    root: str | None
    expired: int
    credits: int
    idle_days: float


def short(reader: Reader, ids: Sequence[int]) -> list[ShortEntry]:
    """One row for each id, in the order given."""
    found = {}
    for start in range(0, len(ids), _AT_ONCE):
        some = ids[start : start + _AT_ONCE]
        for row in select(
            reader.db,
            _Row,
            "SELECT e.id, e.uuid, e.title, e.category, e.human, e.agent, e.source, e.cited_path, "
            "e.cited_digest, e.created_at, "
            f"e.project_id, p.name AS project, p.root, NOT {UNEXPIRED} AS expired, "
            f"{CREDIT_COLUMNS} FROM entries e LEFT JOIN projects p ON p.id = e.project_id "
            f"WHERE e.id IN ({marks(len(some))})",
            *some,
        ):
            found[row["id"]] = _short(row, reader)
        for number in overtaken.newer_than(reader.db, some):
            found[number]["flags"].append(overtaken.FLAG)
    return [found[number] for number in ids]


def openings(db: Connection, ids: Sequence[int]) -> dict[int, str]:
    """The start of each live one's text."""
    query = f"SELECT id, substr(text, 1, 4000) FROM entries e WHERE id IN ({marks(len(ids))}) AND {LIVE}"
    return dict(db.execute(query, ids))


def is_expired(db: Connection, number: int) -> bool:
    return not db.execute(f"SELECT 1 FROM entries e WHERE e.id = ? AND {UNEXPIRED}", (number,)).fetchone()


def live_with_digest(db: Connection, digest: str) -> list[int]:
    """Oldest first."""
    query = f"SELECT e.id FROM entries e WHERE e.digest = ? AND {LIVE} ORDER BY e.id"
    return [number for (number,) in db.execute(query, (digest,))]


def file_digest(path: str) -> str | None:
    """Enough of a file to notice an edit, or None if it is no readable file."""
    from zlib import crc32

    try:
        if not os.path.isfile(path):
            return None
        with open(path, "rb") as file:
            return f"{os.path.getsize(path)}:{crc32(file.read(_CITED_BYTES)):08x}"
    except OSError:
        return None


def _short(row: _Row, reader: Reader) -> ShortEntry:
    confidence = trust.confidence(
        by_human=row["agent"] is None,
        cites_source=bool(row["source"]),
        credits=row["credits"],
        idle_days=row["idle_days"],
    )
    return {
        "id": f"K{row['id']}",
        "ref": refs.of("K", row["uuid"]),
        "title": row["title"],
        "category": row["category"],
        "project": row["project"],
        "confidence": confidence,
        "tier": trust.tier(confidence, row["credits"]),
        "credits": row["credits"],
        "flags": _flags(row, reader) + ["expired"] * row["expired"],
        "human": row["human"],
        "agent": row["agent"],
        "created_at": row["created_at"],
    }


def _flags(row: _Row, reader: Reader) -> list[str]:
    if not row["cited_path"]:
        return []
    root = reader.worktree_of(row["project_id"]) or (row["root"] and places.top_of(row["root"]))
    if root is None and not os.path.isabs(row["cited_path"]):
        return []
    digest = file_digest(os.path.join(root or "", row["cited_path"]))
    return [] if digest == row["cited_digest"] else ["source_changed" if digest else "source_missing"]
