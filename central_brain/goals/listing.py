"""Lists of goals."""

from typing import Any

from sqlalchemy import select

from central_brain.core.call import Call
from central_brain.goals.queries import current
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger.schema import Goal, GoalProject
from central_brain.ledger.transactions import query


def list_goals(
    call: Call, *, status: str | None, project: str | None, all_projects: bool, limit: int, offset: int
) -> dict[str, Any]:
    with query(call) as q:
        chosen = select(Goal).order_by(Goal.id.desc())
        if not all_projects:
            here = select(GoalProject.goal_id).filter_by(
                project_id=q.project_named(project) if project else q.project_id
            )
            chosen = chosen.where(Goal.project_id.is_(None) | Goal.id.in_(here))
        if status and status != "all":
            chosen = chosen.where(Goal.status.in_(OPEN_STATUSES if status == "open" else [status]))
        found, total = q.page(chosen, limit, offset)
        fresh_since = current.fresh_since(call.env)
        items = [
            {
                "id": f"G{goal.id}",
                "title": goal.title,
                "status": goal.status,
                "completion": goal.completion,
                "regressed": goal.regressed or [],
                "project": q.project_name(goal.project_id),
                "active_at": goal.active_at,
                "stale": goal.status in OPEN_STATUSES and goal.active_at <= fresh_since,
            }
            for goal in found
        ]
        return {"items": items, "total": total}
