"""Rerunning the checks of completed goals. Their evidence and status stay as they were."""

import os
from functools import cache, partial
from typing import TypedDict

from central_brain.core import refs, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, refusals
from central_brain.goals.evidence import checks
from central_brain.goals.evidence.results import CheckResult, of_run
from central_brain.goals.queries import current, goals, states
from central_brain.ledger.rows import Listing
from central_brain.ledger.transactions import Query, query, transaction


class RecheckedGoal(TypedDict):
    id: str
    ref: str
    title: str
    status: str
    regressed: list[str]
    results: list[CheckResult]


class Rechecked(Listing[RecheckedGoal]):
    passed: bool


def recheck(call: Call, *, goal: int | None, all: bool) -> Rechecked:
    if goal and all:
        raise BrainError("invalid_input", "Name a goal or give --all, not both.")
    call.require_leave_to_run(shell.brain("goal recheck", *([f"G{goal}"] if goal else []), all=all))
    with query(call) as q:
        due = {goal_id: _once_passed(q, goal_id) for goal_id in _chosen(q, goal, all)}
        excused = {
            goal_id: {each["id"]: each.get("already_failing", []) for each in goals.criteria(q.db, goal_id)}
            for goal_id in due
        }
    execute = cache(partial(checks.execute, call))
    items = []
    for goal_id, chosen in due.items():
        if not all:
            checks.require_runnable(goal_id, chosen)
        obstacles = {check.label: obstacle for check in chosen if (obstacle := _obstacle(check))}
        call.notices.extend(f"{label} of G{goal_id} was not run: {why}." for label, why in obstacles.items())
        results = [
            of_run(each, execute(each.job), excused[goal_id][each.label])
            for each in chosen
            if each.label not in obstacles
        ]
        failed = [result["criterion"] for result in results if result["verdict"] != "verified"]
        with transaction(call) as tx:
            record = records.goal(tx, goal_id)
            # What could not be run has not been seen to recover.
            regressed = [label for label in record.regressed or () if label in obstacles] + failed
            if results:
                record.regressed, record.rechecked_at = regressed or None, tx.now
                tx.log("goal.rechecked", f"G{goal_id}", goal=record, regressed=regressed)
            items.append(
                RecheckedGoal(
                    id=f"G{goal_id}",
                    ref=refs.of("G", record.uuid),
                    title=record.title,
                    status=record.status,
                    regressed=regressed,
                    results=results,
                )
            )
        if not results:
            call.notices.append(f"G{goal_id} has no check that can be rerun here.")
    return {"items": items, "total": len(items), "passed": not any(item["regressed"] for item in items)}


def _chosen(q: Query, goal: int | None, every: bool) -> list[int]:
    if goal:
        refusals.require(records.goal(q, goal), "recheck a goal that is not completed", ["completed"])
        return [goal]
    if not every and (latest := current.last_completed(q.db, q.place.worktree)):
        return [latest]
    found = current.completed_in_project(q)
    if not found and not every:
        raise BrainError("not_found", "This project has no completed goal.", "brain goal list --all-projects")
    return found if every else found[-1:]


def _once_passed(q: Query, goal_id: int) -> list[checks.Check]:
    criteria = states.load(q, goal_id).criteria
    passed = {
        each.id
        for each in criteria
        if each.check and each.evidence and each.evidence[-1].verdict == "verified"
    }
    return [check for check in checks.of_goal(q, goal_id) if check.label in passed]


def _obstacle(check: checks.Check) -> str | None:
    if check.was_masked:
        return "its check was masked"
    if check.imported:
        return "imported checks run only once the owner accepts them"
    return None if os.path.isdir(check.job.root) else f"its folder, {check.job.root}, is gone"
