"""Rerunning the checks of completed goals. Their evidence and status stay as they were."""

import os
from functools import cache, partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from central_brain.core import refs, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.text import some
from central_brain.goals import records, refusals
from central_brain.goals.evidence import checks, presence
from central_brain.goals.evidence.results import CheckResult, of_run
from central_brain.goals.queries import current, goals, rehearsals, states
from central_brain.ledger.rows import Listing
from central_brain.ledger.transactions import Query, query, transaction
from central_brain.proof.rules.rehearsed import Work

if TYPE_CHECKING:
    from central_brain.proof.verdicts import CheckRun


class RecheckedGoal(TypedDict):
    id: str
    ref: str
    title: str
    status: str
    regressed: list[str]
    results: list[CheckResult]


class Rechecked(Listing[RecheckedGoal]):
    passed: bool


class _Standing(NamedTuple):
    counts: bool
    """The run may set or clear the mark."""
    caveat: str | None = None
    lacks_tests: bool = False


def recheck(call: Call, *, goal: int | None, all: bool, accept: str | None = None) -> Rechecked:
    if goal and all:
        raise BrainError("invalid_input", "Name a goal or give --all, not both.")
    if accept and not goal:
        raise BrainError("invalid_input", "--accept is for one goal. Name it.", "brain goal list")
    if accept and not call.is_owner:
        message = "Only the owner accepts a recheck that lacks the goal's tests, from their own shell."
        raise BrainError("refused", message, shell.brain("goal recheck", f"G{goal}"))
    call.require_leave_to_run(shell.brain("goal recheck", *([f"G{goal}"] if goal else []), all=all))
    with query(call) as q:
        due = {goal_id: _once_passed(q, goal_id) for goal_id in _chosen(q, goal, all)}
        criteria = {goal_id: {each["id"]: each for each in goals.criteria(q.db, goal_id)} for goal_id in due}
        works = {goal_id: rehearsals.work_by_criterion(q.db, goal_id) for goal_id in due}
        accepted = {goal_id for goal_id in due if accept or goals.is_recheck_accepted(q.db, goal_id)}
        marks = {goal_id: _marks(q, goal_id) for goal_id in accepted if not accept}
    execute = cache(partial(checks.execute, call))
    items = []
    for goal_id, chosen in due.items():
        if not all:
            checks.require_runnable(goal_id, chosen)
        obstacles = {check.label: obstacle for check in chosen if (obstacle := _obstacle(check))}
        call.notices.extend(f"{label} of G{goal_id} was not run: {why}." for label, why in obstacles.items())
        results, counted = [], {}
        for check in (each for each in chosen if each.label not in obstacles):
            run, criterion = execute(check.job), criteria[goal_id][check.label]
            results.append(result := of_run(check, run, criterion.get("already_failing", [])))
            passed, work = result["verdict"] == "verified", works[goal_id].get(check.label)
            fixed = [] if goal_id in accepted and passed else criterion["fixed_tests"]
            marking = marks.get(goal_id, {}).get(check.label, []) if passed else []
            counts, caveat, lacks_tests = _without_any(marking, run) or _standing(
                call, check, work, fixed, run, passed=passed
            )
            if caveat:
                outcome = "The result counts all the same" if counts else "Its mark stays as it was"
                call.notices.append(f"{check.label} of G{goal_id}: {caveat}. {outcome}.")
            if passed and lacks_tests and not counts:
                way = shell.brain("goal recheck", f"G{goal_id}", accept="REASON")
                call.notices.append(f"Restore them. If they were renamed or replaced, the owner runs: {way}")
            if counts:
                counted[check.label] = passed
        failed = [label for label, passed in counted.items() if not passed]
        with transaction(call) as tx:
            record = records.goal(tx, goal_id)
            # What could not be run on the goal's work has not been seen to recover.
            regressed = [label for label in record.regressed or () if label not in counted] + failed
            if counted:
                tests = goals.regressed_tests(tx.db, goal_id) if regressed != failed else []
                tests += [
                    name
                    for each in results
                    if each["criterion"] in failed
                    for name in each.get("failed_tests", ())
                ]
                said = {"failed_tests": list(dict.fromkeys(tests)), "reason": None if failed else accept}
                record.regressed, record.rechecked_at = regressed or None, tx.now
                details: dict[str, Any] = {key: value for key, value in said.items() if value}
                tx.log("goal.rechecked", f"G{goal_id}", goal=record, regressed=regressed, **details)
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
    has_failed = any(result["verdict"] != "verified" for item in items for result in item["results"])
    is_marked = any(item["regressed"] for item in items)
    return {"items": items, "total": len(items), "passed": not (has_failed or is_marked)}


def _marks(q: Query, goal_id: int) -> dict[str, list[str]]:
    """For each criterion that is marked as regressed, the tests that were seen to fail."""
    return dict.fromkeys(records.goal(q, goal_id).regressed or (), goals.regressed_tests(q.db, goal_id))


def _without_any(marking: list[str], run: "CheckRun") -> _Standing | None:
    """Once the goal's own tests are excused, those that set the mark stand in for them."""
    if not marking or run.cases is None:
        return None
    ran = [f"{case.name}::" for case in run.cases if case.status != "skipped"]
    # A file that could not be loaded fails under its own name.
    if any(each.startswith(f"{name}::") for name in marking for each in ran):
        return None
    return _Standing(False, f"the tests that set its mark did not run here: {some(marking)}", True)


def _standing(
    call: Call, check: checks.Check, work: Work | None, fixed: list[str], run: "CheckRun", *, passed: bool
) -> _Standing:
    found = presence.of(call.env, check.job.root, work)
    if found == "lacking":
        branch = f", which was done on {work['branch']}" if work and work["branch"] else ""
        return _Standing(False, f"this checkout lacks the goal's work{branch}")
    ran = {case.name for case in run.cases or () if case.status != "skipped"}
    missing = [name for name in fixed if name not in ran] if run.cases is not None else []
    # Where the work is, a failure may well be what kept its tests from running.
    if missing and (passed or found == "unsure"):
        return _Standing(
            missing != fixed, f"tests that the goal fixed did not run here: {some(missing)}", True
        )
    if found == "unsure":
        caveat = "this checkout lacks the commit that the goal completed on, as it would after a squash"
        return _Standing(True, caveat)
    return _Standing(True)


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
