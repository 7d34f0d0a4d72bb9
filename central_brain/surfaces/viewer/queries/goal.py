"""What a goal's page needs beside the goal."""

import json

from central_brain.goals.queries.goals import Event
from central_brain.goals.queries.states import LATEST_EVIDENCE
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


def last_branches(db: Connection, goal_id: int) -> tuple[list[str], int]:
    """Those that it was on in its last worktree, the latest last, and when it came to that one."""
    query = "SELECT branches, branch_since FROM goal_worktrees WHERE goal_id = ? ORDER BY seq DESC LIMIT 1"
    names, since = db.execute(query, (goal_id,)).fetchone() or (None, None)
    return (names or "").split(), since or 0


def project_root(db: Connection, goal_id: int) -> str | None:
    query = "SELECT p.root FROM goals g LEFT JOIN projects p ON p.id = g.project_id WHERE g.id = ?"
    (root,) = db.execute(query, (goal_id,)).fetchone()
    return str(root) if root else None


def outputs(db: Connection, goal_id: int) -> dict[str, str | None]:
    """All that is stored of the output of each criterion's latest evidence."""
    found = db.execute(
        f"SELECT r.label, e.actual FROM requirements r JOIN evidence e ON e.id = {LATEST_EVIDENCE} "
        "WHERE r.goal_id = ? AND NOT r.removed",
        (goal_id,),
    )
    return dict(found.fetchall())
