"""Reading one goal. Nothing here loads the ORM or changes the ledger."""

import json
from typing import Any

from central_brain.core.call import Call
from central_brain.core.findings import blocking
from central_brain.goals.queries import current, goals, states
from central_brain.goals.rules import gates
from central_brain.goals.rules.state import GoalState
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.rows import rows

_RECENT_EVENTS = 20


def show(call: Call, *, goal: int | None) -> dict[str, Any]:
    with reading(call) as reader:
        return goals.full(reader, current.or_named(reader, goal))


def show_current(call: Call) -> dict[str, Any]:
    with reading(call) as reader:
        found = current.for_reading(reader)
        goal = goals.full(reader, found) if found else {"id": None, "next": "brain goal create --help"}
        return goal | {"stale_goals": current.stale(reader)}


def converge(call: Call, *, goal: int | None) -> dict[str, Any]:
    with reading(call) as reader:
        goal_id = current.or_named(reader, goal)
        state = against_files(reader, goal_id)
        return goals.summary(reader, goal_id, state) | verdict(state)


def handover(call: Call, goal_id: int) -> dict[str, Any]:
    """All that an agent with no history needs to go on."""
    with reading(call) as reader:
        state = against_files(reader, goal_id)
        recent = rows(
            reader.db,
            "SELECT at, kind, subject, human, agent, data FROM events WHERE goal_id = ? "
            "ORDER BY seq DESC LIMIT ?",
            goal_id,
            _RECENT_EVENTS,
        )
        return {
            **goals.full(reader, goal_id, state),
            **verdict(state),
            "gaps": [gap._asdict() for gap in gates.lock(state)] if state.status == "draft" else [],
            "recent": [event | {"data": json.loads(event["data"])} for event in recent],
        }


def judged(call: Call, goal: int | None) -> tuple[int, GoalState]:
    with reading(call) as reader:
        goal_id = current.or_named(reader, goal)
        return goal_id, against_files(reader, goal_id)


def against_files(reader: Reader, goal_id: int) -> GoalState:
    """The goal against the files as they are now. A goal that has ended stays as it ended."""
    state = states.load(reader, goal_id)
    if state.status not in ("locked", "active", "blocked"):
        return state
    from central_brain.goals.evidence import file_changes

    return file_changes.read(reader, goal_id).over(state)


def verdict(state: GoalState) -> dict[str, Any]:
    findings = gates.complete(state)
    return {"converged": not blocking(findings), "findings": [finding._asdict() for finding in findings]}
