"""Entries of which a newer one says something else."""

import json
from collections.abc import Sequence

from central_brain.ledger.driver import Connection
from central_brain.memory.queries.liveness import LIVE

FLAG = "maybe_outdated"
PROPOSAL_KIND = "supersede"
# An owner who rejects the proposal to supersede one says that both hold.
_PAIRS = (
    "SELECT o.entry_id, o.newer_id FROM search_overtaken o CROSS JOIN entries e ON e.id = o.newer_id "
    f"WHERE {LIVE} AND {{}} AND NOT EXISTS (SELECT 1 FROM proposals WHERE status = 'rejected' "
    f"AND kind = '{PROPOSAL_KIND}' AND json_extract(change, '$.keep') = e.uuid "
    "AND json_extract(change, '$.replaces[0]') = (SELECT uuid FROM entries WHERE id = o.entry_id)) "
    "ORDER BY e.created_at, e.id"
)


def newer_than(db: Connection, ids: Sequence[int]) -> dict[int, int]:
    """For each of these that was overtaken, the newest entry that did it."""
    among = "o.entry_id IN (SELECT value FROM json_each(?))"
    return dict(db.execute(_PAIRS.format(among), (json.dumps(ids),)))


def by(db: Connection, newer_id: int) -> list[int]:
    return [older for older, _ in db.execute(_PAIRS.format("o.newer_id = ?"), (newer_id,))]


def newer_first(db: Connection, ids: Sequence[int]) -> list[int]:
    """The same order, but each overtaken entry follows the newer one, which is added if it is missing."""
    newer, ordered = newer_than(db, ids), []
    for number in ids:
        chain = [number]
        while (later := newer.get(chain[-1])) and later not in chain:
            chain.append(later)
            newer |= {} if later in ids else newer_than(db, [later])
        ordered += chain[::-1]
    return list(dict.fromkeys(ordered))
