"""Applying and rejecting proposals, waivers among them. A batch takes effect whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from central_brain.core import check_secrets, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.inputs import validate
from central_brain.goals import completion, records
from central_brain.goals.approval import currency
from central_brain.goals.approval.showing import NO_GOAL
from central_brain.goals.contract import creating, principles, requirements
from central_brain.goals.evidence import accepting, file_changes, sweeping
from central_brain.goals.operations.goals import Set
from central_brain.goals.operations.requirements import AddRequirement
from central_brain.goals.queries import states, waiver_proposals
from central_brain.goals.rules.state import OPEN_STATUSES, GoalState
from central_brain.goals.waivers import Write
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.rows import Listing
from central_brain.ledger.rules.proposal_change import WaiverFields
from central_brain.ledger.schema import Proposal
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.memory.proposals import deciding
from central_brain.memory.queries import proposals


class Approved(deciding.Applied):
    goal: str
    assurance: str | None
    """Of a goal that has completed."""


def apply(call: Call, *, ids: list[int]) -> Listing[deciding.Applied]:
    deciding.require_owner(call)
    numbers = list(dict.fromkeys(ids))
    approvals = {number: write for number in numbers if (write := _prepare(call, number))}
    with transaction(call) as tx:
        chosen = [deciding.with_status(tx, number, "pending") for number in numbers]
        items = [
            approvals[each.id](tx) if each.id in approvals else deciding.carry_out(tx, each)
            for each in chosen
        ]
    if approvals:
        sweeping.sweep(call)
    return {"items": items, "total": len(items)}


def reject(call: Call, *, ids: list[int]) -> Listing[proposals.ShortProposal]:
    """An agent may take back a waiver that it asked for, but not hide one that it made."""
    with transaction(call) as tx:
        items, made = [], []
        for number in dict.fromkeys(ids):
            proposal = deciding.with_status(tx, number, "pending")
            waiver = proposal.change.get("waiver")
            if waiver and currency.is_in_force(waiver):
                deciding.require_owner(call)
                made.append(f"P{number}")
            items.append(
                deciding.close(tx, proposal, "withdrawn" if waiver and not call.is_owner else "rejected")
            )
    if made:
        call.notices.append(
            f"What the agent did stays in force, with any doubt it raised: {', '.join(made)}."
        )
    return {"items": items, "total": len(items)}


def _prepare(call: Call, number: int) -> Write[deciding.Applied] | None:
    """Read the files that a pending waiver depends on. None for any other proposal."""
    with reading(call) as reader:
        reader.require("proposals", number)
        short, waiver = (
            proposals.short(reader.db, number),
            proposals.contents(reader.db, number).change.get("waiver"),
        )
    if waiver is None or short["status"] != "pending":
        return None
    there = currency.where_asked(call, waiver)
    with reading(there) as reader:
        goal_id = waiver_proposals.goal_id(reader.db, waiver)
        if goal_id is None:
            raise _out_of_date(number, NO_GOAL)
        state = states.load(reader, goal_id)
        is_compared = currency.needs_files(waiver) and state.status in OPEN_STATUSES
        files = file_changes.read(reader, goal_id) if is_compared else None
        _require_current(reader, number, waiver, files.applied_to(state) if files else state)
        label = waiver_proposals.line_label(reader.db, waiver)
    is_to_amend = waiver["kind"] == "amendment" and not currency.is_in_force(waiver)
    amend = _amendment(there, goal_id, label, waiver, short["reason"]) if is_to_amend else None

    def write(tx: Transaction) -> Approved:
        proposal, goal = tx.get(Proposal, number), records.goal(tx, goal_id)
        if proposal.status != "applied":  # An equal one, from another ledger, may have come first.
            state = states.load(tx, goal_id)
            state = files.applied_to(state) if files and state.status in OPEN_STATUSES else state
            _require_current(tx, number, waiver, state)
            with _from(tx, reader):
                if amend:
                    amend(tx)
                else:
                    _make(tx, goal_id, waiver, proposal.reason, state, files)
        # Recording a waiver closes the proposal that equals it, so anything else is another change.
        if proposal.status != "applied":
            raise _out_of_date(number, "it would now make another change than the one that it shows")
        shown = proposals.short(tx.db, number)
        return Approved(**shown, entry=None, goal=f"G{goal_id}", assurance=goal.assurance)

    return write


def _make(
    tx: Transaction,
    goal_id: int,
    waiver: WaiverFields,
    reason: str,
    state: GoalState,
    files: file_changes.FileChanges | None,
) -> None:
    goal = records.goal(tx, goal_id)
    if currency.is_in_force(waiver):
        known = {key: doubt["message"] for key, doubt in currency.clearable(state).items()}
        known |= {each["key"]: each["text"] for each in waiver["doubts"]}
        plain = f"An agent's {waiver['kind'].replace('_', ' ')}."
        found = {key: known.get(key, plain) for key in currency.approves(waiver)}
        accepting.approve(tx, goal, state, waiver["subject"], found, f"As proposed: {reason}")
    elif waiver["kind"] == "exception":
        principle = waiver_proposals.principle_id(tx.db, waiver) or 0
        principles.acknowledge(tx, goal, id=principle, mode="exception", reason=reason)
    elif waiver["kind"] == "forced_completion" and files:
        completion.conclude(tx, goal_id, files, force=True, reason=reason)
    else:
        keys = {edit["key"] for edit in waiver["edits"]}
        accepting.accept_edits(tx, goal, state, state.criteria, reason, only=keys)


def _amendment(call: Call, goal: int, label: str | None, waiver: WaiverFields, reason: str) -> Write[object]:
    """The wording may have come by import, so it is checked as a caller's arguments are."""
    before, after = waiver["before"], waiver["after"]
    if not waiver["of_a_line"]:
        asked = validate(
            Set, {key: bool(value) if key == "refactor" else value for key, value in after.items()}
        )
        return creating.set_fields.prepare(
            call,
            goal=goal,
            title=asked.title,
            objective=asked.objective,
            paths=asked.paths,
            since=asked.since,
            refactor=asked.refactor,
            changes_tests=asked.changes_tests,
            reason=reason,
        )
    if not after:
        return requirements.remove.prepare(call, goal=goal, id=label or "", reason=reason)
    changed = {key: value for key, value in after.items() if value != before.get(key) or key == "text"}
    line = validate(AddRequirement, changed)
    for key, text in (("check", line.check), ("expect", line.expect)):
        check_secrets.require_storable(key, text or "")
    if not before:
        add = partial(requirements.add.prepare, call, goal=goal, settings=line)
        return add(text=line.text, type=line.type, reason=reason)
    line.optional = "optional" in after if "optional" in before else line.optional
    clear = [key for key in before.keys() - after.keys() if key != "optional"]
    return requirements.edit.prepare(
        call, goal=goal, id=label or "", text=line.text, reason=reason, clear=clear, settings=line
    )


@contextmanager
def _from(tx: Transaction, reader: Reader) -> Iterator[None]:
    """Write from the worktree whose files were read, so that the goal stays that worktree's."""
    own = tx.place, tx.project
    tx.stand_at(reader.place, reader.project)
    try:
        yield
    finally:
        tx.stand_at(*own)


def _require_current(reader: Reader, number: int, waiver: WaiverFields, state: GoalState) -> None:
    if cause := currency.outdated(reader.db, waiver, state):
        raise _out_of_date(number, cause)


def _out_of_date(number: int, cause: str) -> BrainError:
    message = f"P{number} is out of date: {cause}. Nothing was applied."
    return BrainError("conflict", message, shell.brain("proposal reject", f"P{number}"))
