"""What a goal's page needs beside the goal."""

import json

from central_brain.goals.queries.goals import Event
from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import select


def timeline(db: Connection, goal_id: int, limit: int, offset: int) -> list[Event]:
    found = select(
        db,
        Event,
        "SELECT at, kind, subject, human, agent, data FROM events WHERE goal_id = ? "
        "ORDER BY at DESC, seq DESC LIMIT ? OFFSET ?",
        goal_id,
        limit,
        offset,
    )
    return [event | {"data": json.loads(str(event["data"]))} for event in found]


def last_worktree(db: Connection, goal_id: int) -> str | None:
    query = "SELECT worktree FROM goal_worktrees WHERE goal_id = ? ORDER BY seq DESC LIMIT 1"
    row = db.execute(query, (goal_id,)).fetchone()
    return str(row[0]) if row else None
