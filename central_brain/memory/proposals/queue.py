"""Filing proposals."""

import json
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from uuid import uuid4

from sqlalchemy import select

from central_brain.core.text import title_of
from central_brain.ledger import portable
from central_brain.ledger.reading import Reader
from central_brain.ledger.rules.proposal_change import EntryFields, FailureFields, ProposalChange
from central_brain.ledger.schema import Entry, Proposal
from central_brain.ledger.transactions import Transaction
from central_brain.memory.proposals import showing
from central_brain.memory.queries import proposals

ENTRY_FIELDS = tuple(EntryFields.__annotations__)


class Asked(showing.FullProposal):
    proposed: bool


def file(
    tx: Transaction,
    kind: str,
    reason: str,
    *,
    origin: str,
    project_id: int | None,
    replaces: Sequence[Entry] = (),
    entry: EntryFields | None = None,
    keep: Entry | None = None,
    failure: FailureFields | None = None,
    key: str | None = None,
) -> Proposal | None:
    """Queue a change, unless the same one was ever filed. Fields that `entry` omits come from `replaces`."""
    change = _change(replaces, entry, keep)
    if failure:
        change["failure"] = failure
    key = _key(key or [kind, tx.project_name(project_id), change])
    if proposals.status_by_key(tx.db, key):
        return None
    if failure:
        title = title_of(failure["message"])
    else:
        title = change["entry"]["title"] if entry else (keep or replaces[0]).title
    proposal = Proposal(project_id=project_id, kind=kind, origin=origin, key=key, change=change)
    proposal.title, proposal.reason = title, reason
    proposal.agent = None if origin == "caller" else origin
    return add(tx, proposal)


def add(tx: Transaction, proposal: Proposal) -> Proposal:
    tx.add(proposal)
    tx.log("proposal.filed", f"P{proposal.id}", of=proposal, origin=proposal.origin)
    return proposal


def status_of(reader: Reader, key: str) -> str | None:
    """What became of the proposal that was filed under this key."""
    return proposals.status_by_key(reader.db, _key(key))


def ask(
    tx: Transaction,
    kind: str,
    reason: str,
    *,
    project_id: int | None,
    replaces: Sequence[Entry],
    entry: EntryFields | None = None,
) -> Asked:
    """The caller's own request. Asked twice it waits once; once decided it may be asked again."""
    change = _change(replaces, entry, None)
    pending = tx.session.scalars(
        select(Proposal).filter_by(status="pending", origin="caller", project_id=project_id)
    )
    proposal = next((each for each in pending if each.change == change), None) or file(
        tx,
        kind,
        reason,
        origin="caller",
        project_id=project_id,
        replaces=replaces,
        entry=entry,
        key=str(uuid4()),
    )
    assert proposal
    result: Asked = {**showing.full(tx, proposal.id), "proposed": True}
    if not tx.call.is_owner:
        tx.call.notices.append(f"P{proposal.id} waits for the owner, who applies it with: {result['next']}")
        result["next"] = None
    return result


def is_well_formed(change: Mapping[str, object]) -> bool:
    """Whether a change from elsewhere has the shape that `file` gives one."""
    replaces, entry, failure = (change.get(key) for key in ("replaces", "entry", "failure"))
    if not isinstance(replaces, list) or not _are_texts([*replaces, change.get("keep", "")]):
        return False
    if "failure" in change and not (
        isinstance(failure, dict) and _are_texts(map(failure.get, ("message", "solution", "source")))
    ):
        return False
    fields = [field for field in portable.FIELDS["entries"] if field.key in ENTRY_FIELDS]
    return "entry" not in change or (
        isinstance(entry, dict)
        and entry.keys() <= set(ENTRY_FIELDS)
        and not any(field.problem(entry.get(field.key)) for field in fields)
    )


def _are_texts(values: Iterable[object]) -> bool:
    return all(isinstance(value, str) for value in values)


def _change(replaces: Sequence[Entry], entry: EntryFields | None, keep: Entry | None) -> ProposalChange:
    change: ProposalChange = {"replaces": [old.uuid for old in replaces]}
    if keep:
        change["keep"] = keep.uuid
    if entry:
        fields = (
            showing.fields_of(replaces[0]) if replaces else EntryFields(category="fact", tags=[])
        ) | entry
        change["entry"] = fields | {"title": fields.get("title") or title_of(fields["text"])}
    return change


def _key(identity: object) -> str:
    return sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()
