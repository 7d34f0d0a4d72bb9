"""Recording failures, and the solutions that were tried."""

import os

from central_brain.core import check_secrets, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.goals import records, refusals, related_memory
from central_brain.goals.evidence import checks
from central_brain.goals.queries import current, folders, goals
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger import registering
from central_brain.ledger.schema import Failure, Goal, Project, Solution
from central_brain.ledger.transactions import Query, Transaction, query, transaction
from central_brain.workspace import places


class FailureResult(goals.Failure):
    next: str | None


class AddedFailure(FailureResult):
    related_failures: list[related_memory.RelatedFailure]


class AddedSolution(FailureResult):
    verdict: str
    reproduction: str | None
    tail: str | None


def add(call: Call, *, message: str, goal: int | None, check: str | None, standalone: bool) -> AddedFailure:
    if standalone and goal:
        raise BrainError("invalid_input", "A standalone failure has no goal.")
    failure = Failure(message=message, command=check)
    if check:
        named = f"G{goal}" if goal else None
        in_shell = shell.brain("failure add", message, check=check, standalone=standalone, goal=named)
        call.require_leave_to_run(in_shell)
        failure.output = _see_it_fail(call, check)
    with transaction(call) as tx:
        record = None if standalone else _goal_at_hand(tx, goal)
        failure.goal_id = record.id if record else None
        failure.project_id = (
            record.project_id if record else registering.for_write(tx, plain_folder=bool(check))
        )
        top = tx.worktree_of(failure.project_id) or tx.place.worktree
        failure.cwd = os.path.relpath(places.storable(call.cwd), top) if check else None
        tx.add(failure)
        tx.log("failure.added", f"F{failure.id}", goal=record, of=failure)
        result = _result(tx, failure)
    return {**result, "related_failures": related_memory.for_failure(call, message, besides=failure.id)}


def add_solution(
    call: Call, *, failure: int, text: str, verdict: str, reproduction: str | None
) -> AddedSolution:
    with query(call) as q:
        job = _job(q, q.get(Failure, failure))
    tail = None
    if job and verdict == "verified":
        call.require_leave_to_run(
            shell.brain("failure solution add", f"F{failure}", text, reproduction=reproduction)
        )
        run = checks.execute(call, job)
        verdict, tail = ("verified", None) if run.passed(True) else ("failed", run.tail)
        seen = f"Brain ran `{mask(job.command or '')[0]}` again: {run.problem(True) or 'it passed.'}"
        reproduction = f"{seen} {reproduction or ''}".strip()
    elif verdict == "verified" and not reproduction:
        verdict = "partial"
        call.notices.append(
            "Stored as partial: say in --reproduction how the original symptom was tried again."
        )
    with transaction(call) as tx:
        record = tx.get(Failure, failure)
        goal = tx.get(Goal, record.goal_id) if record.goal_id else None
        if goal and goal.status in OPEN_STATUSES:
            refusals.require_meant(tx, goal, f"F{record.id}", "failure list")
        tx.add(Solution(failure_id=record.id, text=text, verdict=verdict, reproduction=reproduction))
        if reproduction:  # The latest try of the original symptom decides.
            record.resolved = verdict == "verified"
        tx.log("solution.added", f"F{record.id}", goal=goal, of=record, verdict=verdict)
        return {**_result(tx, record), "verdict": verdict, "reproduction": reproduction, "tail": tail}


def _see_it_fail(call: Call, command: str) -> str:
    run = checks.execute(call, checks.Job(call.cwd, command))
    if run.passed(False):
        raise BrainError("refused", f"`{command}` passed, so it does not show the failure.")
    return run.tail


def _job(q: Query, failure: Failure) -> checks.Job | None:
    if not failure.command or failure.imported:
        return None
    if check_secrets.was_masked(failure.command):
        q.call.notices.append(f"The check of F{failure.id} was masked, so Brain did not run it.")
        return None
    project = q.session.get(Project, failure.project_id) if failure.project_id else None
    root = q.worktree_of(failure.project_id) or (
        folders.checkout_at(project.root) if project and project.root else q.place.worktree
    )
    return checks.Job(places.on_disk(root), failure.command, failure.cwd)


def _goal_at_hand(tx: Transaction, named: int | None) -> Goal | None:
    """The goal that the failure belongs to. With none in sight it is kept as standalone, not refused."""
    if named is None and current.for_reading(tx) is None:
        return None
    goal = records.goal(tx, named)
    refusals.require(goal, "add a failure")
    return goal


def _result(tx: Transaction, failure: Failure) -> FailureResult:
    solve = shell.brain(
        "failure solution add", f"F{failure.id}", "TEXT", verdict="verified", reproduction="NOTE"
    )
    return {**goals.failure(tx.db, failure.id), "next": None if failure.resolved else solve}
