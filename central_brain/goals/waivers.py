"""Putting an exception on record: who made it, why, and what it changed."""

from central_brain.core import config, shell
from central_brain.core.errors import BrainError
from central_brain.core.text import one_line
from central_brain.goals import refusals
from central_brain.goals.queries import states
from central_brain.goals.rules import gates
from central_brain.ledger.schema import Entry, Goal, Requirement, Waiver
from central_brain.ledger.transactions import Transaction
from central_brain.memory.entries import storing

_HEADINGS = {
    "amendment": "Amended {subject} of {goal}",
    "exception": "Exception to principle {subject} for {goal}",
    "accepted_change": "Accepted a change to the check of {subject} of {goal}",
    "approval": "Approved what was doubted about {subject} of {goal}",
    "forced_completion": "Forced the completion of {goal}",
}


def record(
    tx: Transaction,
    goal: Goal,
    kind: str,
    subject: str,
    reason: str | None,
    before: dict[str, object] | None = None,
    after: dict[str, object] | None = None,
) -> int:
    """Store a waiver and its decision, and return the sequence number of the event."""
    what = kind.replace("_", " ")
    if not tx.call.is_owner and config.load(tx.call.home).waivers == "owner":
        message = (
            f'With waivers = "owner", this {what} is for the owner to make, from their own shell. Ask them.'
        )
        raise BrainError("refused", message, shell.brain("goal block", f"G{goal.id}", "REASON"))
    if not reason:
        raise BrainError("refused", f"This {what} goes on G{goal.id}'s record, so it needs --reason.")
    name = f"G{goal.id}"
    heading = _HEADINGS[kind].format(subject="the contract" if subject == name else subject, goal=name)
    text = f"{heading} ({one_line(goal.title)}): {reason}"
    decision = storing.store(
        tx, Entry(project_id=goal.project_id, category="decision", text=text, source=name)
    )
    waiver = Waiver(goal_id=goal.id, kind=kind, subject=subject, reason=reason, decision_id=decision.id)
    waiver.before, waiver.after = before or {}, after or {}
    tx.add(waiver)
    return tx.log(f"goal.{kind}", subject, goal=goal, reason=reason)


def change_contract(
    tx: Transaction,
    goal: Goal,
    changed: Goal | Requirement,
    reason: str | None,
    before: dict[str, object],
    after: dict[str, object],
) -> int:
    """Account for a change already made to the contract. After lock it is an amendment."""
    refusals.require(goal, "change the contract")
    subject = changed.label if isinstance(changed, Requirement) else f"G{goal.id}"
    if goal.rules_version is None:
        return tx.log("goal.edited", subject, goal=goal)
    if isinstance(changed, Requirement):
        changed.amendments = (changed.amendments or 0) + 1
    else:
        changed.amended = sorted([*(changed.amended or ()), *after])
    seq = record(tx, goal, "amendment", subject, reason, before, after)
    refusals.enforce(f"G{goal.id} was not amended", gates.lock(states.load(tx, goal.id)))
    return seq
