"""What a goal's page needs beside the goal."""

import json
from typing import NamedTuple

from central_brain.goals.queries.goals import Event
from central_brain.goals.queries.states import LATEST_EVIDENCE
from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import select


class Placed(NamedTuple):
    id: str
    status: str
    is_regressed: int
    worktree: str | None
    """Where it was last worked on."""
    root: str | None
    """Of its project."""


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


def placed(db: Connection, goal_id: int) -> Placed:
    query = (
        "SELECT 'G' || g.id AS id, g.status, coalesce(json_array_length(g.regressed), 0) AS is_regressed, "
        "(SELECT worktree FROM goal_worktrees WHERE goal_id = g.id ORDER BY seq DESC LIMIT 1) AS worktree, "
        "p.root FROM goals g LEFT JOIN projects p ON p.id = g.project_id WHERE g.id = ?"
    )
    return select(db, Placed, query, goal_id)[0]


def last_branches(db: Connection, goal_id: int) -> tuple[list[str], int]:
    """Those that it was on in its last worktree, the latest last, and when it came to that one."""
    query = "SELECT branches, branch_since FROM goal_worktrees WHERE goal_id = ? ORDER BY seq DESC LIMIT 1"
    names, since = db.execute(query, (goal_id,)).fetchone() or (None, None)
    return (names or "").split(), since or 0


def outputs(db: Connection, goal_id: int) -> dict[str, str | None]:
    """All that is stored of the output of each criterion's latest evidence."""
    found = db.execute(
        f"SELECT r.label, e.actual FROM requirements r JOIN evidence e ON e.id = {LATEST_EVIDENCE} "
        "WHERE r.goal_id = ? AND NOT r.removed",
        (goal_id,),
    )
    return dict(found.fetchall())
