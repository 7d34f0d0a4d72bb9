"""Entries with the trust that they have today."""

import os
from collections.abc import Sequence

from central_brain.core import clock
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Row, marks, rows
from central_brain.memory.rules import trust

LIVE = (
    "e.status = 'active' AND (e.expires_at IS NULL OR e.expires_at > strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))"
)
_CITED_BYTES = 4 * 1024 * 1024
_AT_ONCE = 500


def short(reader: Reader, ids: Sequence[int]) -> list[Row]:
    """One row for each id, in the order given."""
    found = {}
    for start in range(0, len(ids), _AT_ONCE):
        some = ids[start : start + _AT_ONCE]
        for row in rows(
            reader.db,
            "SELECT e.id, e.expires_at, e.title, e.category, e.agent, e.source, e.cited_path, "
            "e.cited_digest, e.project_id, "
            "p.name AS project, p.root, (SELECT count(*) FROM credits WHERE entry_id = e.id) AS credits, "
            "julianday('now') - julianday(coalesce((SELECT max(created_at) FROM "
            "credits WHERE entry_id = e.id), "
            "e.created_at)) AS idle_days FROM entries e LEFT JOIN projects p ON p.id = e.project_id "
            f"WHERE e.id IN ({marks(len(some))})",
            *some,
        ):
            found[row["id"]] = _short(row, reader)
    return [found[number] for number in ids]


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


def _short(row: Row, reader: Reader) -> Row:
    confidence = trust.confidence(
        by_human=row["agent"] is None,
        cites_source=bool(row["source"]),
        credits=row["credits"],
        idle_days=row["idle_days"] or 0,
    )
    return {
        "id": f"K{row['id']}",
        "title": row["title"],
        "category": row["category"],
        "project": row["project"],
        "confidence": confidence,
        "tier": trust.tier(confidence, row["credits"]),
        "credits": row["credits"],
        "flags": _flags(row, reader)
        + ["expired"] * bool(row["expires_at"] and row["expires_at"] <= clock.now()),
    }


def _flags(row: Row, reader: Reader) -> list[str]:
    if not row["cited_path"]:
        return []
    root = reader.place.worktree if row["project_id"] == reader.project_id else row["root"]
    if root is None and not os.path.isabs(row["cited_path"]):
        return []
    digest = file_digest(os.path.join(root or "", row["cited_path"]))
    return [] if digest == row["cited_digest"] else ["source_changed" if digest else "source_missing"]
