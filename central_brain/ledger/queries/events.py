"""The event log."""

import json
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import Listing, marks, page


class _Row(NamedTuple):
    seq: int
    at: str
    kind: str
    subject: str
    goal_id: int | None
    human: str
    agent: str | None
    data: str


class LoggedEvent(TypedDict):
    seq: int
    at: str
    kind: str
    subject: str
    goal: str | None
    human: str
    agent: str | None
    data: dict[str, object]
    """Its keys depend on `kind`."""


def newest(db: Connection, condition: str, limit: int, offset: int) -> Listing[LoggedEvent]:
    query = f"SELECT {', '.join(_Row._fields)} FROM events WHERE {condition} ORDER BY seq DESC"
    found = page(db, _Row, query, limit=limit, offset=offset)
    return {"items": [_event(row) for row in found["items"]], "total": found["total"]}


def _event(row: _Row) -> LoggedEvent:
    return {
        "seq": row.seq,
        "at": row.at,
        "kind": row.kind,
        "subject": row.subject,
        "goal": f"G{row.goal_id}" if row.goal_id else None,
        "human": row.human,
        "agent": row.agent,
        "data": json.loads(row.data),
    }


def absorbed_into(db: Connection, projects: Sequence[int]) -> list[int]:
    """The ids that earlier events still name, of projects that became part of these."""
    found = db.execute(
        "SELECT json_extract(data, '$.former_id') AS former FROM events "
        f"WHERE project_id IN ({marks(len(projects))}) AND kind = 'project.absorbed' "
        "AND typeof(former) = 'integer' AND former NOT IN (SELECT id FROM projects)",
        projects,
    )
    return [number for (number,) in found]
