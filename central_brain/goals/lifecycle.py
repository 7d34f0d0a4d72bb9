"""Moving a goal from draft to its end. Each gate is judged inside the transaction that acts on it."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select

from central_brain.core.call import Call
from central_brain.goals import records, refusals, showing
from central_brain.goals.approval import filing
from central_brain.goals.evidence import guarding, sweeping
from central_brain.goals.queries import current, goals, states
from central_brain.goals.rules import gates
from central_brain.goals.rules.state import UNFINISHED_WORK
from central_brain.ledger.schema import Goal, Work
from central_brain.ledger.transactions import Transaction, query, transaction


class Resumed(showing.Handover):
    was_blocked_by: str | None


def lock(call: Call, *, goal: int | None) -> goals.Summary:
    with _locking(call, goal) as (tx, record):
        return goals.summary(tx, record.id)


def lock_and_start(call: Call, goal: int) -> goals.Summary:
    with _locking(call, goal) as (tx, record):
        return _start(tx, record)


@contextmanager
def _locking(call: Call, goal: int | None) -> Iterator[tuple[Transaction, Goal]]:
    with query(call, for_writing=True) as q:
        goal_id = current.or_named(q, goal)
    files = guarding.read_at_lock(call, goal_id)
    with transaction(call) as tx:
        record = records.goal(tx, goal_id)
        refusals.require(record, "lock", ["draft"])
        guarding.save_at_lock(tx, record, files)
        record.rules_version, record.locked_at = gates.RULES_VERSION, tx.now
        record.status = "locked"
        refusals.enforce(f"G{record.id} cannot be locked", gates.lock(states.load(tx, record.id)))
        tx.log("goal.locked", f"G{record.id}", goal=record)
        yield tx, record
    sweeping.sweep(call)


def start(call: Call, *, goal: int | None) -> goals.Summary:
    with transaction(call) as tx:
        return _start(tx, records.goal(tx, goal))


def _start(tx: Transaction, goal: Goal) -> goals.Summary:
    refusals.require(goal, "start", ["locked"])
    refusals.enforce(f"G{goal.id} cannot start", gates.start(states.load(tx, goal.id)))
    goal.started_at = tx.now
    return _move(tx, goal, "active", "goal.started")


def block(call: Call, *, goal: int, reason: str) -> goals.Summary:
    with transaction(call) as tx:
        record = records.goal(tx, goal)
        refusals.require(record, "block")
        return _move(tx, record, "blocked", "goal.blocked", reason)


def resume(call: Call, *, goal: int | None) -> Resumed:
    with transaction(call) as tx:
        record = records.goal(tx, goal)
        refusals.require(record, "resume")
        was_blocked_by = record.reason
        away = current.elsewhere(tx, record.id)
        status = "active" if record.started_at else "draft" if record.rules_version is None else "locked"
        _move(tx, record, status, "goal.resumed")
        if away and away.folder and not current.elsewhere(tx, record.id):
            call.notices.append(
                f"{away.goal} was being worked on in {away.worktree}. It is now taken up here."
            )
    return {**showing.handover(call, record.id), "was_blocked_by": was_blocked_by}


def cancel(call: Call, *, goal: int, reason: str) -> goals.Summary:
    with transaction(call) as tx:
        record = records.goal(tx, goal)
        refusals.require(record, "cancel")
        summary = end(tx, record, "cancelled", reason)
    sweeping.sweep(call)
    return summary


def end(tx: Transaction, goal: Goal, status: str, reason: str | None) -> goals.Summary:
    """End the goal, and with it any work that would otherwise wait in lists for ever."""
    for unit in tx.session.scalars(
        select(Work).where(Work.goal_id == goal.id, Work.status.in_(UNFINISHED_WORK))
    ).all():
        unit.status, unit.reason = "cancelled", f"G{goal.id} was {status}."
    filing.close_for(tx, goal, status)
    goal.ended_at = tx.now
    return _move(tx, goal, status, f"goal.{status}", reason)


def _move(tx: Transaction, goal: Goal, status: str, event: str, reason: str | None = None) -> goals.Summary:
    goal.status, goal.reason = status, reason
    tx.log(event, f"G{goal.id}", goal=goal, reason=reason, completion=goal.completion)
    return goals.summary(tx, goal.id)
