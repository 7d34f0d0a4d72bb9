"""Erasing an entry's bytes. A tombstone stays, so that neither its id nor its text comes back."""

import json
import os
from typing import TypedDict

from sqlalchemy import delete, select

from central_brain.core import refs, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger import scrubbing, text_index
from central_brain.ledger.reading import reading
from central_brain.ledger.schema import Entry, Held, Link, Proposal, Share, Waiver
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.memory.entries import storing
from central_brain.memory.proposals import run_reports
from central_brain.memory.rules.digests import digest_of
from central_brain.search import meaning


class Purged(TypedDict):
    id: str
    ref: str
    status: str
    purged: list[str]


def purge(call: Call, *, id: int) -> Purged:
    if not call.is_owner:
        message = "Only the owner purges, from their own shell."
        raise BrainError("refused", message, shell.brain("knowledge forget", f"K{id}", reason="REASON"))
    with transaction(call) as tx:
        entry = tx.get(Entry, id)
        # Its own earlier or later versions under another title hold the same words.
        twins = tx.session.scalars(select(Entry).filter_by(digest=entry.digest)).all()
        copies = [each for each in twins if storing.latest(tx, each) is storing.latest(tx, entry)]
        if others := [f"K{each.id}" for each in twins if each not in copies and each.status != "purged"]:
            call.notices.append(f"The same text is also in {', '.join(others)}.")
        call.notices.extend(_at_the_remote(tx, entry))
        titles = {copy.title for copy in copies}
        for copy in copies:
            erase(tx, copy)
        erased = tx.session.scalars(select(Proposal.id).filter_by(status="purged"))
        run_reports.erase(call.home, {f"P{number}" for number in erased}, titles)
    remove_traces(call)
    return {
        "id": f"K{id}",
        "ref": refs.of("K", entry.uuid),
        "status": "purged",
        "purged": [f"K{copy.id}" for copy in copies],
    }


def _at_the_remote(tx: Transaction, entry: Entry) -> list[str]:
    if not (share := entry.project_id and tx.session.get(Share, entry.project_id)):
        return []
    said = "After `brain team sync`, teammates' ledgers erase it at their next sync"
    if share.via == "git":
        return [f"{said}. If it was ever sent, it stays in git's history at the remote and in their copies."]
    return [f"{said}, and so does the database. The database's backups still hold it."]


def erase(tx: Transaction, entry: Entry) -> None:
    for proposal in tx.session.scalars(select(Proposal)).all():
        proposed = proposal.change.get("entry", {}).get("text", "")
        mentions = entry.uuid in (proposal.created or "") + json.dumps(proposal.change)
        if mentions or digest_of(proposed) == entry.digest:
            erase_proposal(tx, proposal)
    tx.session.execute(delete(Held).filter_by(uuid=entry.uuid))
    if waiver := tx.session.scalar(select(Waiver).filter_by(decision_id=entry.id)):
        tx.call.notices.append(f"K{entry.id} recorded a waiver, whose reason stays on G{waiver.goal_id}.")
    tx.session.execute(delete(Link).where(Link.entry_id == entry.id))
    if entry.status != "purged":
        tx.log("knowledge.purged", f"K{entry.id}", of=entry)
    entry.status, entry.title, entry.text, entry.tags = "purged", "", "", []
    entry.aliases = entry.when_paths = entry.when_commands = None
    entry.title_key = entry.source = entry.reason = entry.cited_path = entry.cited_digest = None


def erase_proposal(tx: Transaction, proposal: Proposal) -> None:
    proposal.status, proposal.title, proposal.reason, proposal.change = "purged", "", "", {}
    tx.session.execute(delete(Held).where((Held.uuid == proposal.uuid) | (Held.proposal_id == proposal.id)))


def remove_traces(call: Call) -> None:
    with transaction(call) as tx:
        text_index.erase_traces(tx.db)
    with reading(call) as reader:
        meaning.erase_traces(reader.db)
    scrubbing.scrub(call.home.ledger)
    if os.path.isdir(backups := call.home.path("backups")) and os.listdir(backups):
        call.notices.append(f"Backups made earlier still hold it: {backups}")
