"""Putting an exception on record: who made it, why, and what it changed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Concatenate, Generic, ParamSpec, TypeVar

from central_brain.core import config, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.text import one_line
from central_brain.goals import refusals
from central_brain.goals.approval import filing
from central_brain.goals.queries import states
from central_brain.goals.rules import gates
from central_brain.goals.rules.state import GoalState
from central_brain.ledger import transactions
from central_brain.ledger.rules.proposal_change import Keyed, WaiverFields, WaiverKind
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

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
Write = Callable[[Transaction], _Result]


class OwnersToMake(BrainError):
    """An agent may not make this waiver. `transaction` undoes what led to it, and then files it."""

    def __init__(
        self, message: str, goal: int, asked: WaiverFields, reason: str, state: GoalState | None
    ) -> None:
        super().__init__("refused", message, shell.brain("goal block", f"G{goal}", "REASON"))
        self.goal, self.asked, self.reason, self.state = goal, asked, reason, state

    def filed(self, tx: Transaction) -> BrainError:
        """Queue it, and give the refusal to raise once that is committed."""
        proposal = filing.request(tx, tx.get(Goal, self.goal), self.asked, self.reason, self.state)
        name = f"P{proposal.id}"
        if proposal.status == "rejected":
            return BrainError("refused", f"{self.message} They rejected it as {name}.", self.fix)
        return BrainError("refused", f"{self.message} {_waits(name)}", shell.brain("proposal show", name))


@contextmanager
def transaction(call: Call) -> Iterator[Transaction]:
    """A write that may make a waiver."""
    try:
        with transactions.transaction(call) as tx:
            yield tx
    except OwnersToMake as refusal:
        with transactions.transaction(call) as tx:
            error = refusal.filed(tx)
        raise error from None


class TwoSteps(Generic[_Arguments, _Result]):
    """Decorates a use case that reads files and returns its write. Calling it takes both steps.

    `proposal apply` takes them apart, to make several writes in one transaction.
    """

    def __init__(self, prepare: Callable[Concatenate[Call, _Arguments], Write[_Result]]) -> None:
        self.prepare = prepare

    def __call__(self, call: Call, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        write = self.prepare(call, *args, **kwargs)
        with transaction(call) as tx:
            return write(tx)


def are_the_owners(call: Call) -> bool:
    """Whether this caller has to ask."""
    return not call.is_owner and config.load(call.home).waivers == "owner"


def record(
    tx: Transaction,
    goal: Goal,
    kind: WaiverKind,
    subject: str,
    reason: str | None,
    before: dict[str, object] | None = None,
    after: dict[str, object] | None = None,
    *,
    edits: Sequence[Keyed] = (),
    state: GoalState | None = None,
    is_standing: bool = False,
) -> int:
    """Store a waiver and its decision, and return the sequence number of the event.

    An accepted change comes with its `edits`, and the `state` in which they were seen.
    """
    reason, name = _required(reason, goal, kind), f"G{goal.id}"
    fields = filing.describe(tx, goal, kind, subject, before or {}, after or {}, edits)
    if are_the_owners(tx.call):
        message = 'With waivers = "owner", this waiver is for the owner to make.'
        raise OwnersToMake(message, goal.id, fields, reason, state)
    if is_standing and not tx.call.is_owner:
        message = f"{subject} is a standing check from .brain.toml, which is for the owner to amend."
        raise OwnersToMake(message, goal.id, fields, reason, state)
    heading = _HEADINGS[kind].format(subject="the contract" if subject == name else subject, goal=name)
    text = f"{heading} ({one_line(goal.title)}): {reason}"
    decision = storing.store(
        tx, Entry(project_id=goal.project_id, category="decision", text=text, source=name)
    )
    waiver = Waiver(goal_id=goal.id, kind=kind, subject=subject, reason=reason, decision_id=decision.id)
    waiver.before, waiver.after = before or {}, after or {}
    tx.add(waiver)
    seq = tx.log(f"goal.{kind}", subject, goal=goal, reason=reason)
    if tx.call.is_owner:
        filing.settle(tx, goal, fields, states.load(tx, goal.id).approved)
    elif not waiver.after.get("was_cleared"):
        filing.settle(tx, goal, fields, ())
        proposal = filing.review(tx, goal, fields | {"made": [waiver.uuid]}, reason, state)
        tx.call.notices.append(f"This waiver is in force. {_waits(f'P{proposal.id}')}")
    return seq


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
    _required(reason, goal, "amendment")
    refusals.enforce(f"G{goal.id} was not amended", gates.lock(states.load(tx, goal.id)))
    is_standing = isinstance(changed, Requirement) and bool(changed.standing)
    return record(tx, goal, "amendment", subject, reason, before, after, is_standing=is_standing)


def _required(reason: str | None, goal: Goal, kind: WaiverKind) -> str:
    if not reason:
        what = kind.replace("_", " ")
        raise BrainError("refused", f"This {what} goes on G{goal.id}'s record, so it needs --reason.")
    return reason


def _waits(proposal: str) -> str:
    return (
        f"It waits for the owner as {proposal}. They approve it with "
        f"`{shell.brain('proposal apply', proposal)}` in their own shell, or are asked by the tool "
        "brain_proposal_apply, if you have it."
    )
