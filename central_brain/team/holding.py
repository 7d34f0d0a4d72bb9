"""Records that arrived but are not merged. They are kept, and tried again when that may help."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import sha256

from sqlalchemy import select

from central_brain.core import limits
from central_brain.exchange import labels
from central_brain.exchange.validating import Incoming
from central_brain.ledger import edits
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import records
from central_brain.ledger.rules.proposal_change import EntryFields
from central_brain.ledger.schema import Entry, Held, Proposal
from central_brain.ledger.transactions import Transaction
from central_brain.memory.entries import purging
from central_brain.memory.proposals import deciding, queue
from central_brain.team import arrivals, queries, sending, wire
from central_brain.team.admission import Admission, label_here
from central_brain.team.arrivals import Arrival

ORIGIN = "team"
_LARGEST_BAD = 4 * limits.TEXT_BYTES


def hold(db: Connection, project_id: int, arrival: Arrival) -> None:
    text = _text(arrival)
    digest = sha256((text or arrival.message).encode()).hexdigest()
    (number,) = db.execute(
        "INSERT INTO team_held (project_id, digest, uuid, goal, reason, message, text, dismissed) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, 0) ON CONFLICT (project_id, digest) "
        "DO UPDATE SET reason = excluded.reason, message = excluded.message RETURNING id",
        (project_id, digest, arrival.uuid, arrival.goal, arrival.reason, arrival.message, text),
    ).fetchall()[0]
    if not arrival.is_retried:  # So the remote has it.
        db.execute("DELETE FROM team_unsent WHERE kind = ? AND row_id = ?", (sending.HELD, number))


def _text(arrival: Arrival) -> str:
    try:
        text = wire.as_it_is(edits.masked(arrival.record)[0]).text if arrival.record else ""
    except RecursionError:
        return ""
    return "" if arrival.reason == "bad" and len(text) > _LARGEST_BAD else text


def retried(db: Connection, project_id: int, reasons: Sequence[str]) -> Iterator[Arrival]:
    """The records that were held for these reasons. Each is held again unless it is merged now."""
    for each in queries.held(db, project_id, reasons):
        if each.text:
            db.execute("UPDATE team_held SET reason = 'retried' WHERE id = ?", (each.id,))
            yield arrivals.checked(json.loads(each.text))._replace(is_retried=True)


def forget_merged(tx: Transaction, project_id: int) -> None:
    """After a retry. A rule that needs no approval any more has its proposal withdrawn."""
    for each in queries.held(tx.db, project_id, ["retried"]):
        tx.db.execute("DELETE FROM team_held WHERE id = ?", (each.id,))
        _withdraw(tx, each.proposal_id)


def erase_if_purged(tx: Transaction, item: Incoming) -> bool:
    """Whether this is the tombstone of something that was held."""
    if item.row.get("status") != "purged":
        return False
    held = tx.session.scalars(select(Held).filter_by(uuid=item.row["uuid"])).all()
    for each in held:
        if proposal := each.proposal_id and tx.get(Proposal, each.proposal_id):
            purging.erase_proposal(tx, proposal)
    tx.db.execute("DELETE FROM team_held WHERE uuid = ?", (item.row["uuid"],))
    return bool(held)


def propose_rules(tx: Transaction, project_id: int) -> None:
    """One proposal for each held rule, unless a later version of it has retired it."""
    versions: defaultdict[str | None, list[queries.Held]] = defaultdict(list)
    for each in queries.held(tx.db, project_id, ["rule", "waiting"]):
        versions[each.uuid].append(each)
    for held in versions.values():
        if not (first := next((each for each in held if each.reason == "rule"), None)):
            continue
        if json.loads(held[-1].text).get("status", "active") != "active":
            _withdraw(tx, first.proposal_id)
        elif first.proposal_id is None:
            number = _propose(tx, project_id, arrivals.checked(json.loads(first.text)))
            tx.db.execute("UPDATE team_held SET proposal_id = ? WHERE id = ?", (number, first.id))


def _propose(tx: Transaction, project_id: int, arrival: Arrival) -> int | None:
    rename = partial(label_here, arrival.record, Admission(tx, project_id).id_of)
    row = labels.relabelled(arrival.items[0].row, rename)
    # An entry's text and author never change.
    known = records.by_uuid(tx.db, Entry.__tablename__, row["uuid"])
    row |= {key: known[key] for key in ("text", "human", "agent") if known}
    entry: EntryFields = {key: row[key] for key in queue.ENTRY_FIELDS if row[key] is not None}  # type: ignore[assignment]
    reason = (
        f"{row['human']}'s {row['agent']} wrote this {row['category']}. It would be in every briefing here."
    )
    key = f"{ORIGIN} {tx.now} {arrival.uuid}"
    if proposal := queue.file(tx, "add", reason, origin=ORIGIN, project_id=project_id, entry=entry, key=key):
        proposal.human, proposal.agent = row["human"], row["agent"]
    return proposal.id if proposal else None


def _withdraw(tx: Transaction, number: int | None) -> None:
    if number and (proposal := tx.get(Proposal, number)).status == "pending":
        deciding.close(tx, proposal, "withdrawn")
        tx.db.execute("UPDATE team_held SET proposal_id = NULL WHERE proposal_id = ?", (number,))


def forget_all(tx: Transaction, project_id: int) -> None:
    for each in queries.held(tx.db, project_id, ["rule"]):
        _withdraw(tx, each.proposal_id)
    for table in ("team_held", "team_unsent", "team_blobs", "team_conflicts"):
        tx.db.execute(f"DELETE FROM {table} WHERE project_id = ?", (project_id,))
