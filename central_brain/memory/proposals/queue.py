"""Filing and reading proposals.

A proposal's `change` names entries by UUID, so it means the same on every machine. `entry` or `keep` takes
the place of those in `replaces`; with neither, they are retired. `failure` adds a failure with its fix.
"""

import json
from collections.abc import Iterable, Sequence
from difflib import unified_diff
from hashlib import sha256
from uuid import uuid4

from sqlalchemy import select

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.text import title_of
from central_brain.ledger import portable
from central_brain.ledger.rows import Row
from central_brain.ledger.schema import Entry, Proposal
from central_brain.ledger.transactions import Query, Transaction, query

ENTRY_FIELDS = (
    "text",
    "title",
    "category",
    "tags",
    "source",
    "expires_at",
    "cited_path",
    "cited_digest",
    "aliases",
)
_DIFFED = ("title", "category", "tags", "source", "expires_at")


def file(
    tx: Transaction,
    kind: str,
    reason: str,
    *,
    origin: str,
    project_id: int | None,
    replaces: Sequence[Entry] = (),
    entry: Row | None = None,
    keep: Entry | None = None,
    failure: Row | None = None,
    key: str | None = None,
) -> Proposal | None:
    """Queue a change, unless the same one was ever filed. Fields that `entry` omits come from `replaces`."""
    change = _change(replaces, entry, keep) | ({"failure": failure} if failure else {})
    key = _key(key or [kind, tx.project_name(project_id), change])
    if tx.session.scalar(select(Proposal.id).filter_by(key=key)):
        return None
    if failure:
        title = title_of(failure["message"])
    else:
        title = change["entry"]["title"] if entry else (keep or replaces[0]).title
    proposal = Proposal(project_id=project_id, kind=kind, origin=origin, key=key, change=change)
    proposal.title, proposal.reason = title, reason
    proposal.agent = None if origin == "caller" else origin
    tx.add(proposal)
    tx.log("proposal.filed", f"P{proposal.id}", of=proposal, origin=origin)
    return proposal


def status_of(q: Query, key: str) -> str | None:
    """What became of the proposal that was filed under this key."""
    return q.session.scalar(select(Proposal.status).filter_by(key=_key(key)))


def waiting(q: Query) -> dict[str, int]:
    """For each entry's UUID, the pending proposal that names it. A second one would put it out of date."""
    pending = q.session.execute(select(Proposal.id, Proposal.change).filter_by(status="pending"))
    return {
        uuid: number
        for number, change in pending
        for uuid in (*change["replaces"], change.get("keep"))
        if uuid
    }


def ask(
    tx: Transaction,
    kind: str,
    reason: str,
    *,
    project_id: int | None,
    replaces: Sequence[Entry],
    entry: Row | None = None,
) -> Row:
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
    result = full(tx, proposal) | {"proposed": True}
    if not tx.call.is_owner:
        tx.call.notices.append(f"P{proposal.id} waits for the owner, who applies it with: {result['next']}")
        result["next"] = None
    return result


def show(call: Call, *, id: int) -> Row:
    with query(call) as q:
        return full(q, q.get(Proposal, id))


def list_proposals(
    call: Call, *, status: str, project: str | None, all_projects: bool, limit: int, offset: int
) -> Row:
    with query(call) as q:
        chosen = select(Proposal).where(*q.in_scope(Proposal.project_id, project, all_projects))
        if status != "all":
            chosen = chosen.where(Proposal.status == status)
        found, total = q.page(chosen.order_by(Proposal.id), limit, offset)
        return {"items": [short(proposal) for proposal in found], "total": total}


def short(proposal: Proposal) -> Row:
    keys = ("kind", "status", "title", "reason", "human", "agent", "created_at")
    return {"id": f"P{proposal.id}", **{key: getattr(proposal, key) for key in keys}}


def full(q: Query, proposal: Proposal) -> Row:
    old = [by_uuid(q, uuid) for uuid in proposal.change.get("replaces", [])]
    kept = proposal.change.get("keep")
    new = _fields(by_uuid(q, kept)) if kept else proposal.change.get("entry")
    labels = [f"K{entry.id}" for entry in old]
    before = [line for entry in old for line in _lines(_fields(entry), q.project_name(entry.project_id))]
    after = _lines(new, q.project_name(proposal.project_id))
    for key, text in proposal.change.get("failure", {}).items():
        after += f"{key}: {text}".splitlines()
    diff = unified_diff(before, after, ", ".join(labels) or "nothing", "proposed", n=1000, lineterm="")
    return short(proposal) | {
        "uuid": proposal.uuid,
        "project": q.project_name(proposal.project_id),
        "replaces": labels,
        "diff": "\n".join(diff),
        "next": shell.brain("proposal apply", f"P{proposal.id}") if proposal.status == "pending" else None,
    }


def is_well_formed(change: Row) -> bool:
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


def by_uuid(q: Query, uuid: str) -> Entry:
    if entry := q.session.scalar(select(Entry).filter_by(uuid=uuid)):
        return entry
    raise BrainError(
        "conflict", "The proposal names an entry that is not in this ledger.", "brain proposal list"
    )


def _change(replaces: Sequence[Entry], entry: Row | None, keep: Entry | None) -> Row:
    change: Row = {"replaces": [old.uuid for old in replaces]}
    if keep:
        change["keep"] = keep.uuid
    if entry:
        fields: Row = (_fields(replaces[0]) if replaces else {"category": "fact", "tags": []}) | entry
        change["entry"] = fields | {"title": fields.get("title") or title_of(fields["text"])}
    return change


def _fields(entry: Entry) -> Row:
    return {key: getattr(entry, key) for key in ENTRY_FIELDS}


def _lines(fields: Row | None, project: str | None) -> list[str]:
    if not fields:
        return []
    values = {
        key: ", ".join(fields[key]) if key == "tags" else fields[key] for key in _DIFFED if fields.get(key)
    }
    values["scope"] = project or "global"
    return [*(f"{key}: {value}" for key, value in values.items()), "", *fields["text"].splitlines()]


def _key(identity: object) -> str:
    return sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()
