"""The entries that are tied to a file or a command."""

from collections.abc import Sequence
from typing import NamedTuple

from central_brain.ledger.driver import Connection

_TIES_READ = 100


class Held(NamedTuple):
    """A tie in the index."""

    entry_id: int
    strength: int
    pattern: str


def with_key(db: Connection, scopes: Sequence[int], key: str) -> list[Held]:
    """The strongest and newest of these projects' ties with this key, and of the global ones."""
    query = (
        "SELECT entry_id, strength, pattern FROM search_ties WHERE key = ? AND scope = ? "
        "ORDER BY strength, entry_id DESC LIMIT ?"
    )
    return [Held._make(row) for scope in (*scopes, 0) for row in db.execute(query, (key, scope, _TIES_READ))]
