"""Moving a goal from draft to its end. Each gate is judged inside the transaction that acts on it."""

from typing import Any

from sqlalchemy import select

from central_brain.context import goals, snapshots, survey
from central_brain.context.caller import Call
from central_brain.rules import gates
from central_brain.rules.errors import BrainError
from central_brain.rules.findings import blocking
from central_brain.rules.snapshot import OPEN_STATUSES, UNFINISHED_WORK
from central_brain.services.goals import reads, states, waivers
from central_brain.services.knowledge import credit
from central_brain.services.proof import checks, guarding, observed
from central_brain.services.transactions import Transaction, query, transaction
from central_brain.store.schema import Goal, Work


def lock(call: Call, *, goal: int | None) -> dict[str, Any]:
    with query(call, for_writing=True) as q:
        goal_id = q.goal_id(goal)
    files = guarding.read_at_lock(call, goal_id)
    with transaction(call) as tx:
        record = tx.goal(goal_id)
        states.require(record, "lock", ["draft"])
        states.enforce(f"G{record.id} cannot be locked", gates.lock(snapshots.load(tx.db, record.id)))
        guarding.save_at_lock(tx, record, files)
        record.rules_version, record.locked_at = gates.RULES_VERSION, tx.now
        return _move(tx, record, "locked", "goal.locked")


def start(call: Call, *, goal: int | None) -> dict[str, Any]:
    with transaction(call) as tx:
        record = tx.goal(goal)
        states.require(record, "start", ["locked"])
        states.enforce(f"G{record.id} cannot start", gates.start(snapshots.load(tx.db, record.id)))
        record.started_at = tx.now
        return _move(tx, record, "active", "goal.started")


def complete(
    call: Call, *, goal: int | None, run: bool, force: bool, reason: str | None, used: list[int]
) -> dict[str, Any]:
    if reason and not force:
        raise BrainError("invalid_input", "--reason belongs to --force.")
    with query(call, for_writing=True) as q:
        draft = q.goal(goal)
        credit.named(q, used)
    if run:
        checks.require_permission(call, f"brain goal complete G{draft.id} --run")
    results = observed.refresh(call, draft.id) if run and draft.status in ("locked", "active") else []
    with query(call) as q:
        files = survey.take(q.db, draft.id, q.viewpoint)
    with transaction(call) as tx:
        record = tx.goal(draft.id)
        states.require(record, "complete", OPEN_STATUSES if force else ["draft", "locked", "active"])
        snapshot = files.over(snapshots.load(tx.db, record.id))
        findings = gates.complete(snapshot)
        if force:
            unmet = [{"kind": finding.kind, "subject": finding.subject} for finding in blocking(findings)]
            waivers.record(
                tx, record, "forced_completion", f"G{record.id}", reason, before={"findings": unmet}
            )
        else:
            states.enforce(f"G{record.id} is not done", findings, _failed_output(results))
            states.require(record, "complete", ["active"])
        record.completion = "forced" if force else gates.completion(snapshot)
        record.out_of_scope = list(snapshot.out_of_scope)
        credit.note_use(tx, record, used)
        credited = [] if force else credit.settle(tx, record)
        result = _end(tx, record, "completed", reason) | {"credited": credited}
        return result | {"findings": [finding._asdict() for finding in findings], "results": results}


def _failed_output(results: list[dict[str, Any]]) -> str:
    failed = {row["command"]: row for row in results if row["verdict"] == "failed"}
    return "".join(
        f"\n{row['criterion']}: {row['problem']}\n{row['tail']}".rstrip() for row in failed.values()
    )


def block(call: Call, *, goal: int, reason: str) -> dict[str, Any]:
    with transaction(call) as tx:
        record = tx.goal(goal)
        states.require(record, "block")
        return _move(tx, record, "blocked", "goal.blocked", reason)


def resume(call: Call, *, goal: int | None) -> dict[str, Any]:
    with transaction(call) as tx:
        record = tx.goal(goal)
        states.require(record, "resume")
        was_blocked_by = record.reason
        status = "active" if record.started_at else "draft" if record.rules_version is None else "locked"
        _move(tx, record, status, "goal.resumed")
    return reads.handover(call, record.id) | {"was_blocked_by": was_blocked_by}


def cancel(call: Call, *, goal: int, reason: str) -> dict[str, Any]:
    with transaction(call) as tx:
        record = tx.goal(goal)
        states.require(record, "cancel")
        return _end(tx, record, "cancelled", reason)


def _end(tx: Transaction, goal: Goal, status: str, reason: str | None) -> dict[str, Any]:
    """End the goal, and with it any work that would otherwise wait in lists for ever."""
    for unit in tx.session.scalars(
        select(Work).where(Work.goal_id == goal.id, Work.status.in_(UNFINISHED_WORK))
    ).all():
        unit.status, unit.reason = "cancelled", f"G{goal.id} was {status}."
    goal.ended_at = tx.now
    return _move(tx, goal, status, f"goal.{status}", reason)


def _move(tx: Transaction, goal: Goal, status: str, event: str, reason: str | None = None) -> dict[str, Any]:
    goal.status, goal.reason = status, reason
    tx.log(event, f"G{goal.id}", goal=goal, reason=reason, completion=goal.completion)
    return goals.summary(tx.db, goal.id)
