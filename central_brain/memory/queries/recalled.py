"""The entries and fixes behind the documents that a prompt or a failed command matched."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.rules.shelves import Shelf
from central_brain.memory.queries.liveness import LIVE


class Shelved(NamedTuple):
    document: int
    entry: int
    title: str
    is_record: bool
    """A digest, or a tracker's item."""


def shelved(db: Connection, document_ids: Sequence[int]) -> list[Shelved]:
    """The live entries behind these documents, in order. A waiver's decision is on no shelf."""
    found = db.execute(
        f"SELECT d.id, e.id, e.title, s.shelf IN {Shelf.RECORDS} FROM json_each(?) asked "
        "CROSS JOIN search_documents d ON d.id = asked.value "
        "CROSS JOIN search_shelves s ON s.entry_id = d.ref_id CROSS JOIN entries e ON e.id = d.ref_id "
        f"WHERE +d.kind = 'entry' AND {LIVE} ORDER BY asked.key",
        (json.dumps(document_ids),),
    )
    return list(map(Shelved._make, found))


class Fix(NamedTuple):
    message: str
    failure_human: str
    failure_agent: str | None
    text: str
    human: str
    agent: str | None
    created_at: str


def verified_fix(db: Connection, failure_id: int) -> Fix | None:
    """A resolved failure with its latest verified solution."""
    row = db.execute(
        "SELECT f.message, f.human, f.agent, s.text, s.human, s.agent, s.created_at "
        "FROM failures f JOIN solutions s ON s.failure_id = f.id "
        "WHERE f.id = ? AND f.resolved AND s.verdict = 'verified' ORDER BY s.id DESC LIMIT 1",
        (failure_id,),
    ).fetchone()
    return Fix._make(row) if row else None
