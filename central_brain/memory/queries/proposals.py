"""Proposals, and the changes that they hold."""

import json
from typing import NamedTuple, TypedDict

from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Listing, page, select
from central_brain.ledger.rules.proposal_change import ProposalChange

_SHORT = (
    "SELECT 'P' || id AS id, ref_of('P', uuid) AS ref, kind, status, title, reason, human, agent, created_at "
    "FROM proposals p"
)


class ShortProposal(TypedDict):
    id: str
    ref: str
    kind: str
    status: str
    title: str
    reason: str
    human: str
    agent: str | None
    created_at: str


class Contents(NamedTuple):
    uuid: str
    project_id: int | None
    change: ProposalChange


def short(db: Connection, number: int) -> ShortProposal:
    return select(db, ShortProposal, f"{_SHORT} WHERE p.id = ?", number)[0]


def oldest(db: Connection, scope: str, status: str | None, limit: int, offset: int) -> Listing[ShortProposal]:
    query = f"{_SHORT} WHERE {scope} {'AND status = ?' if status else ''} ORDER BY p.id"
    return page(db, ShortProposal, query, *([status] if status else []), limit=limit, offset=offset)


def waivers_first(db: Connection, scope: str, limit: int) -> tuple[list[ShortProposal], int]:
    """The first pending ones, and the number of all."""
    query = f"{_SHORT} WHERE {scope} AND status = 'pending' ORDER BY kind != 'waiver', p.id"
    found = page(db, ShortProposal, query, limit=limit, offset=0)
    return found["items"], found["total"]


def contents(db: Connection, number: int) -> Contents:
    query = "SELECT uuid, project_id, change FROM proposals WHERE id = ?"
    uuid, project_id, change = db.execute(query, (number,)).fetchone()
    return Contents(uuid, project_id, json.loads(change))


def status_by_key(db: Connection, key: str) -> str | None:
    row = db.execute("SELECT status FROM proposals WHERE key = ?", (key,)).fetchone()
    return row[0] if row else None


def waiting(reader: Reader) -> dict[str, int]:
    """For each entry's UUID, the pending proposal that names it. A second one would put it out of date."""
    pending = reader.db.execute("SELECT id, change FROM proposals WHERE status = 'pending' ORDER BY id")
    changes: dict[int, ProposalChange] = {number: json.loads(change) for number, change in pending}
    return {
        uuid: number
        for number, change in changes.items()
        for uuid in (*change["replaces"], change.get("keep"))
        if uuid
    }


def waiting_by_id(reader: Reader) -> dict[int, int]:
    """The same as `waiting`, by the entry's id."""
    by_uuid = waiting(reader)
    entries = reader.db.execute("SELECT id, uuid FROM entries") if by_uuid else ()
    return {number: by_uuid[uuid] for number, uuid in entries if uuid in by_uuid}
