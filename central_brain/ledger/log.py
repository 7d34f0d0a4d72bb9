"""Reading the event log."""

from typing import Any

from sqlalchemy import select

from central_brain.core.call import Call
from central_brain.ledger.schema import Event
from central_brain.ledger.transactions import query


def show(
    call: Call, *, goal: int | None, project: str | None, all_projects: bool, limit: int, offset: int
) -> dict[str, Any]:
    with query(call) as q:
        scope = (
            [Event.goal_id == q.existing_goal(goal)]
            if goal
            else q.in_scope(Event.project_id, project, all_projects)
        )
        found, total = q.page(select(Event).where(*scope).order_by(Event.seq.desc()), limit, offset)
        return {"items": [view(event) for event in found], "total": total}


def view(event: Event) -> dict[str, Any]:
    return {
        "seq": event.seq,
        "at": event.at,
        "kind": event.kind,
        "subject": event.subject,
        "goal": f"G{event.goal_id}" if event.goal_id else None,
        "human": event.human,
        "agent": event.agent,
        "data": event.data,
    }
