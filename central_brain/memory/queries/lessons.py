"""A project's best entries, which the briefing gives unasked."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import marks, select
from central_brain.memory.queries.entries import CREDIT_COLUMNS
from central_brain.memory.queries.liveness import LIVE
from central_brain.memory.rules import trust

_CREDITS_READ = 2000


class Standing(NamedTuple):
    """What an entry's trust is reckoned from."""

    id: int
    by_human: bool
    cites_source: bool
    credits: int
    idle_days: float

    @property
    def confidence(self) -> float:
        return trust.confidence(
            by_human=self.by_human,
            cites_source=self.cites_source,
            credits=self.credits,
            idle_days=self.idle_days,
        )


def newest(db: Connection, project_id: int | None, shelf: int, limit: int) -> list[int]:
    found = db.execute(
        "SELECT e.id FROM search_shelves s CROSS JOIN entries e ON e.id = s.entry_id "
        f"WHERE s.scope = ? AND s.shelf = ? AND {LIVE} ORDER BY s.created_at DESC, s.entry_id DESC LIMIT ?",
        (project_id or 0, shelf, limit),
    )
    return [number for (number,) in found]


def lately_credited(db: Connection, project_id: int | None, shelves: Sequence[int], limit: int) -> list[int]:
    found = db.execute(
        "SELECT DISTINCT s.entry_id FROM (SELECT entry_id FROM credits ORDER BY id DESC LIMIT ?) c "
        "CROSS JOIN search_shelves s ON s.entry_id = c.entry_id "
        f"WHERE s.scope = ? AND s.shelf IN ({marks(len(shelves))}) LIMIT ?",
        (_CREDITS_READ, project_id or 0, *shelves, limit),
    )
    return [number for (number,) in found]


def count(db: Connection, scopes: Sequence[int], shelves: Sequence[int]) -> int:
    """These projects' live entries on these shelves, and the global ones."""
    among = f"s.scope IN ({marks(len(scopes) + 1)}) AND s.shelf IN ({marks(len(shelves))})"
    query = (
        f"SELECT (SELECT count(*) FROM search_shelves s WHERE {among}) - (SELECT count(*) "
        "FROM search_documents d INDEXED BY search_documents_expiry CROSS JOIN search_shelves s "
        "ON s.entry_id = d.ref_id WHERE d.expires_at <= strftime('%Y-%m-%dT%H:%M:%SZ', 'now') "
        f"AND d.kind = 'entry' AND {among})"
    )
    return int(db.execute(query, (0, *scopes, *shelves) * 2).fetchone()[0])


def standings(db: Connection, ids: Sequence[int]) -> list[Standing]:
    """Of those that are live."""
    return select(
        db,
        Standing,
        "SELECT id, agent IS NULL AS by_human, coalesce(source, '') != '' AS cites_source, "
        f"{CREDIT_COLUMNS} FROM entries e WHERE id IN (SELECT value FROM json_each(?)) AND {LIVE}",
        json.dumps(ids),
    )


def with_ties(db: Connection, ids: Sequence[int]) -> set[int]:
    """Those that are tied to a file or a command."""
    query = (
        "SELECT value FROM json_each(?) WHERE EXISTS "
        "(SELECT 1 FROM search_ties WHERE entry_id = value AND pattern != '')"
    )
    return {number for (number,) in db.execute(query, (json.dumps(ids),))}
