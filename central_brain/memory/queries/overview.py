"""How many live entries a project sees, and the newest."""

from typing import NamedTuple

from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import select
from central_brain.memory.queries.liveness import LIVE

_IN_SCOPE = f"FROM entries e WHERE {LIVE} AND (e.project_id IS NULL OR e.project_id = ?)"


class Heading(NamedTuple):
    id: int
    category: str
    title: str


def count(reader: Reader, category: str | None = None) -> int:
    query = f"SELECT count(*) {_IN_SCOPE} AND category = coalesce(?, category)"
    return int(reader.db.execute(query, (reader.project_id, category)).fetchone()[0])


def newest(reader: Reader, limit: int) -> list[Heading]:
    query = f"SELECT id, category, title {_IN_SCOPE} ORDER BY id DESC LIMIT ?"
    return select(reader.db, Heading, query, reader.project_id, limit)
