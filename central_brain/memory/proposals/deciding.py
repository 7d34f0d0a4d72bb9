"""Carrying out a change to memory, undoing one, and closing a proposal."""

import json
from contextlib import suppress
from uuid import NAMESPACE_URL, uuid5

from sqlalchemy import delete, select

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger.rows import Row
from central_brain.ledger.schema import Entry, Failure, Held, Proposal, Solution
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.memory.entries import credit, storing
from central_brain.memory.queries import entries, entry_records, overtaken, proposals
from central_brain.memory.queries.proposals import ShortProposal

_TIMES = ("created_at", "updated_at")


class Applied(ShortProposal):
    entry: str | None


class AppliedFailure(Applied):
    failure: str


def undo(call: Call, *, id: int) -> ShortProposal:
    require_owner(call)
    with transaction(call) as tx:
        proposal = with_status(tx, id, "applied")
        if "waiver" in proposal.change:
            message = f"P{id} is a waiver, which stays on its goal's record. Amend the goal instead."
            raise BrainError("refused", message, shell.brain("proposal show", f"P{id}"))
        created = tx.session.scalar(select(Entry).filter_by(uuid=proposal.created))
        if created and created.status != "forgotten":
            storing.require_active(tx, created).status = "undone"
        if failure := tx.session.scalar(select(Failure).filter_by(uuid=proposal.created)):
            _remove_failure(tx, failure)
        for uuid in proposal.change["replaces"]:
            entry = _by_uuid(tx, uuid)
            if entry.superseded_by_id and (successor := tx.get(Entry, entry.superseded_by_id)) is not created:
                storing.require_active(tx, successor)
            entry.status, entry.superseded_by_id, entry.reason = "active", None, None
        return close(tx, proposal, "undone")


def carry_out(tx: Transaction, proposal: Proposal) -> Applied:
    """Make the change, if the entries that it names are still as they were when it was filed."""
    change = proposal.change
    if "waiver" in change:
        raise BrainError("refused", f"P{proposal.id} is a waiver, which only the owner approves, by name.")
    old = [_still_active(tx, proposal, uuid) for uuid in change["replaces"]]
    new = None
    if "keep" in change:
        new = _still_active(tx, proposal, change["keep"])
        if entries.is_expired(tx.db, new.id):
            raise _out_of_date(proposal, new, "expired")
        storing.supersede(tx, old, new)
        for entry in old:
            storing.add_ties(new, entry)
        if proposal.kind != overtaken.PROPOSAL_KIND:
            credit.carry_over(tx, old, new)
    elif "failure" in change:
        failure = _add_failure(tx, proposal)
        return AppliedFailure(**close(tx, proposal, "applied"), entry=None, failure=f"F{failure.id}")
    elif held := tx.session.scalar(select(Held).filter_by(proposal_id=proposal.id).order_by(Held.id)):
        new = _admit(tx, proposal, json.loads(held.text))
    elif "entry" in change:
        draft = _draft(proposal, old)
        # Teammates who each apply it make one entry.
        uuid = str(uuid5(NAMESPACE_URL, f"proposal:{proposal.uuid}"))
        draft.uuid = "" if tx.session.scalar(select(Entry.id).filter_by(uuid=uuid)) else uuid
        new = storing.store(tx, draft, old)
        if new is draft:
            proposal.created = new.uuid
            credit.carry_over(
                tx, [e for e in old if proposal.origin == "lint" or e.digest == new.digest], new
            )
    else:
        for entry in old:
            storing.hide(tx, entry, proposal.reason)
    return {**close(tx, proposal, "applied"), "entry": f"K{new.id}" if new else None}


def _admit(tx: Transaction, proposal: Proposal, record: Row) -> Entry:
    """A teammate's rule keeps its identity, so that the next sync merges the rest of what was held."""
    draft = _draft(proposal, [])
    if known := tx.session.scalar(select(Entry).filter_by(uuid=record["uuid"])):
        known.status, known.category, known.superseded_by_id = "active", draft.category, None
        return known
    draft.uuid, draft.created_at, draft.updated_at = (record[key] for key in ("uuid", *_TIMES))
    draft.edits = record["edits"] and {"base": record["edits"]["base"], "fields": {}}
    proposal.created = draft.uuid
    return storing.insert(tx, draft)


def _add_failure(tx: Transaction, proposal: Proposal) -> Failure:
    seen, author = proposal.change["failure"], {"human": proposal.human, "agent": proposal.agent}
    failure = tx.add(
        Failure(project_id=proposal.project_id, message=seen["message"], resolved=True, **author)
    )
    note = f"The same command then passed: {seen['source']}."
    tx.add(
        Solution(
            failure_id=failure.id, verdict="verified", text=seen["solution"], reproduction=note, **author
        )
    )
    tx.log("failure.added", f"F{failure.id}", of=failure)
    proposal.created = failure.uuid
    return failure


def _remove_failure(tx: Transaction, failure: Failure) -> None:
    """Nothing is lost: the proposal still holds the message and the solution."""
    solutions = tx.session.scalars(select(Solution).filter_by(failure_id=failure.id)).all()
    if len(solutions) > 1:
        message = f"F{failure.id} has gained a solution since, which an undo would lose."
        raise BrainError("conflict", message, shell.brain("failure show", f"F{failure.id}"))
    tx.session.execute(delete(Solution).filter_by(failure_id=failure.id))
    tx.session.delete(failure)
    tx.to_index.add(("failure", failure.id))


def remove_undone_failures(tx: Transaction) -> None:
    """After another ledger's undo. A failure that has gained a solution here stays."""
    undone = select(Proposal.created).filter_by(status="undone")
    for failure in tx.session.scalars(select(Failure).where(Failure.uuid.in_(undone))).all():
        with suppress(BrainError):
            _remove_failure(tx, failure)
    tx.session.flush()


def require_owner(call: Call) -> None:
    if not call.is_owner:
        raise BrainError("refused", "Only the owner does this, from their own shell.", "brain proposal list")


def _draft(proposal: Proposal, old: list[Entry]) -> Entry:
    draft = Entry(project_id=proposal.project_id, **proposal.change["entry"])
    draft.human, draft.agent = proposal.human, proposal.agent
    if old and proposal.origin == "lint":
        # Lint only rearranges what someone else wrote, so the words keep their author and their age.
        draft.human, draft.agent, draft.created_at = old[0].human, old[0].agent, old[0].created_at
        draft.tags = list(dict.fromkeys([*draft.tags, *(tag for entry in old for tag in entry.tags)]))
    for entry in old[1:]:
        storing.add_ties(draft, entry)
    return draft


def _by_uuid(tx: Transaction, uuid: str) -> Entry:
    return tx.get(Entry, entry_records.named_by_proposal(tx.db, uuid).id)


def _still_active(tx: Transaction, proposal: Proposal, uuid: str) -> Entry:
    entry = _by_uuid(tx, uuid)
    if entry.status != "active":
        raise _out_of_date(proposal, entry, entry.status)
    return entry


def _out_of_date(proposal: Proposal, entry: Entry, state: str) -> BrainError:
    message = f"P{proposal.id} is out of date: K{entry.id} is now {state}. Nothing was applied."
    return BrainError("conflict", message, shell.brain("proposal reject", f"P{proposal.id}"))


def with_status(tx: Transaction, number: int, status: str) -> Proposal:
    proposal = tx.get(Proposal, number)
    if proposal.status != status:
        raise BrainError("conflict", f"P{number} is {proposal.status}, not {status}.", "brain proposal list")
    return proposal


def close(tx: Transaction, proposal: Proposal, status: str) -> ShortProposal:
    proposal.status = status
    tx.log(f"proposal.{status}", f"P{proposal.id}", of=proposal)
    return proposals.short(tx.db, proposal.id)
