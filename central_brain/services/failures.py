"""Failures and the solutions that were tried."""

from typing import Any

from sqlalchemy import select

from central_brain.context import current, goals
from central_brain.context.caller import Call
from central_brain.rules.errors import BrainError
from central_brain.rules.text import one_line
from central_brain.services.goals import states
from central_brain.services.transactions import Transaction, query, transaction
from central_brain.store.schema import Failure, Goal, Solution


def add(call: Call, *, message: str, goal: int | None, standalone: bool) -> dict[str, Any]:
    if standalone and goal:
        raise BrainError("invalid_input", "A standalone failure has no goal.")
    with transaction(call) as tx:
        record = None if standalone else _goal_at_hand(tx, goal)
        project_id = record.project_id if record else tx.project_for()
        failure = tx.add(
            Failure(goal_id=record.id if record else None, project_id=project_id, message=message)
        )
        tx.log("failure.added", f"F{failure.id}", goal=record, of=failure)
        return _result(tx, failure)


def add_solution(
    call: Call, *, failure: int, text: str, verdict: str, reproduction: str | None
) -> dict[str, Any]:
    if verdict == "verified" and not reproduction:
        verdict = "partial"
        call.notices.append(
            "Stored as partial: say in --reproduction how the original symptom was tried again."
        )
    with transaction(call) as tx:
        record = tx.get(Failure, failure)
        tx.add(Solution(failure_id=record.id, text=text, verdict=verdict, reproduction=reproduction))
        if reproduction:  # The latest try of the original symptom decides.
            record.resolved = verdict == "verified"
        goal = tx.get(Goal, record.goal_id) if record.goal_id else None
        tx.log("solution.added", f"F{record.id}", goal=goal, of=record, verdict=verdict)
        return _result(tx, record) | {"verdict": verdict}


def show(call: Call, *, id: int) -> dict[str, Any]:
    with query(call) as q:
        return goals.failure(q.db, q.get(Failure, id).id)


def list_failures(
    call: Call,
    *,
    goal: int | None,
    status: str | None,
    project: str | None,
    all_projects: bool,
    limit: int,
    offset: int,
) -> dict[str, Any]:
    with query(call) as q:
        where = (
            [Failure.goal_id == q.goal_id(goal)]
            if goal
            else q.in_scope(Failure.project_id, project, all_projects)
        )
        if status:
            where.append(Failure.resolved == (status == "resolved"))
        found, total = q.page(select(Failure).where(*where).order_by(Failure.id.desc()), limit, offset)
        items = [
            {
                "id": f"F{failure.id}",
                "message": one_line(failure.message, 200),
                "status": "resolved" if failure.resolved else "open",
                "resolved": failure.resolved,
                "goal": f"G{failure.goal_id}" if failure.goal_id else None,
            }
            for failure in found
        ]
        return {"items": items, "total": total}


def _goal_at_hand(tx: Transaction, named: int | None) -> Goal | None:
    """The goal that the failure belongs to. With none in sight it is kept as standalone, not refused."""
    if named is None and current.for_reading(tx.db, tx.place.worktree, tx.project_id) is None:
        return None
    goal = tx.goal(named)
    states.require(goal, "add a failure")
    return goal


def _result(tx: Transaction, failure: Failure) -> dict[str, Any]:
    solve = f"brain failure solution add F{failure.id} TEXT --verdict verified --reproduction NOTE"
    return goals.failure(tx.db, failure.id) | {"next": None if failure.resolved else solve}
