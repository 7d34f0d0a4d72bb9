"""Reading one goal. Nothing here loads the ORM or changes the ledger."""

import json
from typing import Any

from central_brain.core.call import Call
from central_brain.core.findings import blocking
from central_brain.goals.queries import current as current_goal
from central_brain.goals.queries import goals, states
from central_brain.goals.rules import gates
from central_brain.goals.rules.state import Snapshot
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.rows import rows

_RECENT_EVENTS = 20


def show(call: Call, *, goal: int | None) -> dict[str, Any]:
    with reading(call) as reader:
        return goals.full(reader.db, reader.goal_id(goal), reader.viewpoint)


def current(call: Call) -> dict[str, Any]:
    with reading(call) as reader:
        found = current_goal.for_reading(reader.db, reader.place.worktree, reader.project_id)
        goal = (
            goals.full(reader.db, found, reader.viewpoint)
            if found
            else {"id": None, "next": "brain goal create --help"}
        )
        return goal | {"stale_goals": current_goal.stale(reader.db, reader.project_id)}


def converge(call: Call, *, goal: int | None) -> dict[str, Any]:
    with reading(call) as reader:
        goal_id = reader.goal_id(goal)
        snapshot = surveyed(reader, goal_id)
        return goals.summary(reader.db, goal_id, reader.viewpoint, snapshot) | verdict(snapshot)


def handover(call: Call, goal_id: int) -> dict[str, Any]:
    """All that an agent with no history needs to go on."""
    with reading(call) as reader:
        snapshot = surveyed(reader, goal_id)
        recent = rows(
            reader.db,
            "SELECT at, kind, subject, human, agent, data FROM events WHERE goal_id = ? "
            "ORDER BY seq DESC LIMIT ?",
            goal_id,
            _RECENT_EVENTS,
        )
        return {
            **goals.full(reader.db, goal_id, reader.viewpoint, snapshot),
            **verdict(snapshot),
            "gaps": [gap._asdict() for gap in gates.lock(snapshot)] if snapshot.status == "draft" else [],
            "recent": [event | {"data": json.loads(event["data"])} for event in recent],
        }


def judged(call: Call, goal: int | None) -> tuple[int, Snapshot]:
    with reading(call) as reader:
        goal_id = reader.goal_id(goal)
        return goal_id, surveyed(reader, goal_id)


def surveyed(reader: Reader, goal_id: int) -> Snapshot:
    """The goal against the files as they are now. A goal that has ended stays as it ended."""
    snapshot = states.load(reader.db, goal_id, reader.viewpoint)
    if snapshot.status not in ("locked", "active", "blocked"):
        return snapshot
    from central_brain.goals.evidence import file_changes

    return file_changes.take(reader.db, goal_id, reader.viewpoint).over(snapshot)


def verdict(snapshot: Snapshot) -> dict[str, Any]:
    findings = gates.complete(snapshot)
    return {"converged": not blocking(findings), "findings": [finding._asdict() for finding in findings]}
