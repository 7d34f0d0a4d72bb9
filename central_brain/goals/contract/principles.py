"""Acknowledging a principle for one goal."""

from collections.abc import Sequence

from sqlalchemy import select

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, refusals, waivers
from central_brain.goals.operations.contracts import Principle
from central_brain.goals.queries import goals, states
from central_brain.ledger.schema import Acknowledgement, Entry, Goal
from central_brain.ledger.transactions import Transaction


class Acknowledged(goals.Summary):
    principles: list[states.Principle]


def ack(call: Call, *, goal: int | None, id: int, mode: str, reason: str | None) -> Acknowledged:
    with waivers.transaction(call) as tx:
        record = records.goal(tx, goal)
        refusals.require(record, "acknowledge a principle")
        acknowledge(tx, record, id=id, mode=mode, reason=reason)
        return {**goals.summary(tx, record.id), "principles": states.principles(tx.db, record.id)}


def acknowledge_all(tx: Transaction, goal: Goal, principles: Sequence[Principle]) -> BrainError | None:
    """For a new goal. An exception that is the owner's to make is filed, and its refusal is returned."""
    refused = []
    for each in principles:
        try:
            acknowledge(tx, goal, id=each.id, mode=each.mode, reason=each.reason)
        except waivers.OwnersToMake as refusal:
            refused.append(refusal.filed(tx))
    message = " ".join([f"G{goal.id} is kept as a draft.", *(each.message for each in refused)])
    return BrainError("refused", message, refused[0].fix) if refused else None


def acknowledge(tx: Transaction, goal: Goal, *, id: int, mode: str, reason: str | None) -> None:
    label = f"K{tx.get(Entry, id).id}"
    if label not in {principle["id"] for principle in states.principles(tx.db, goal.id)}:
        message = f"{label} is not a principle that applies to this goal."
        raise BrainError("invalid_input", message, "brain knowledge list --category principle")
    existing = tx.session.scalar(select(Acknowledgement).filter_by(goal_id=goal.id, entry_id=id))
    if existing and (existing.mode, existing.reason) == (mode, reason):
        return
    if mode == "exception":
        waivers.record(tx, goal, "exception", label, reason)
    else:
        tx.log("principle.honoured", label, goal=goal)
    if existing:
        existing.mode, existing.reason = mode, reason
    else:
        tx.add(Acknowledgement(goal_id=goal.id, entry_id=id, mode=mode, reason=reason))
