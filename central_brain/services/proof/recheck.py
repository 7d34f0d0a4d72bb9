"""Rerunning the checks of completed goals. Their evidence and status stay as they were."""

import os
from functools import cache, partial
from typing import Any

from sqlalchemy import select

from central_brain.context import current, snapshots
from central_brain.context.caller import Call
from central_brain.rules.errors import BrainError
from central_brain.services.goals import states
from central_brain.services.proof import checks
from central_brain.services.transactions import Query, query, transaction
from central_brain.store.schema import Goal, GoalProject


def recheck(call: Call, *, goal: int | None, all: bool) -> dict[str, Any]:
    if goal and all:
        raise BrainError("invalid_input", "Name a goal or give --all, not both.")
    checks.require_permission(call, "brain goal recheck" + (" --all" if all else f" G{goal}" if goal else ""))
    with query(call) as q:
        due = {goal_id: _once_passed(q, goal_id) for goal_id in _chosen(q, goal, all)}
    execute = cache(partial(checks.execute, call))
    items = []
    for goal_id, chosen in due.items():
        if not all:
            checks.require_runnable(goal_id, chosen)
        elif any(check.imported for check in chosen):
            call.notices.append(
                f"G{goal_id} has imported checks, which run only once the owner accepts them."
            )
        if any(check.was_masked for check in chosen):
            call.notices.append(f"G{goal_id} has checks that were masked, which are never run.")
        runnable = [check for check in chosen if not (check.imported or check.was_masked)]
        results = [checks.outcome(check, execute(check.job)) for check in runnable]
        regressed = [result["criterion"] for result in results if result["verdict"] != "verified"]
        with transaction(call) as tx:
            record = tx.goal(goal_id)
            if results:
                record.regressed, record.rechecked_at = regressed or None, tx.now
                tx.log("goal.rechecked", f"G{goal_id}", goal=record, regressed=regressed)
            heading = {"id": f"G{goal_id}", "title": record.title, "status": record.status}
        if not results:
            call.notices.append(f"G{goal_id} has no check that can be rerun here.")
        items.append(heading | {"regressed": regressed, "results": results})
    return {"items": items, "total": len(items), "passed": not any(item["regressed"] for item in items)}


def _chosen(q: Query, goal: int | None, every: bool) -> list[int]:
    if goal:
        states.require(q.goal(goal), "recheck a goal that is not completed", ["completed"])
        return [goal]
    if not every and (latest := current.last_completed(q.db, q.place.worktree)):
        return [latest]
    here = select(GoalProject.goal_id).filter_by(project_id=q.project_id)
    completed = select(Goal.id).where(Goal.status == "completed", Goal.id.in_(here))
    found = list(q.session.scalars(completed.order_by(Goal.ended_at, Goal.id)))
    if not found and not every:
        raise BrainError("not_found", "This project has no completed goal.", "brain goal list --all-projects")
    return found if every else found[-1:]


def _once_passed(q: Query, goal_id: int) -> list[checks.Check]:
    criteria = snapshots.load(q.db, goal_id).criteria
    passed = {
        each.id
        for each in criteria
        if each.check and each.evidence and each.evidence[-1].verdict == "verified"
    }
    return [
        check
        for check in checks.of_goal(q, goal_id)
        if check.label in passed and os.path.isdir(check.job.root)
    ]
