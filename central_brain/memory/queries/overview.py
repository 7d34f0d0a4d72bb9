"""How many live entries a project sees, and the newest."""

from typing import NamedTuple

from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import select, within
from central_brain.memory.queries.liveness import LIVE

_LIVE = f"FROM entries e WHERE {LIVE} AND"


class Heading(NamedTuple):
    id: int
    category: str
    title: str
    human: str
    agent: str | None


def count(reader: Reader, category: str | None = None) -> int:
    query = (
        f"SELECT count(*) {_LIVE} {within('project_id', reader.scopes)} AND category = coalesce(?, category)"
    )
    return int(reader.db.execute(query, (category,)).fetchone()[0])


def newest(reader: Reader, limit: int) -> list[Heading]:
    query = (
        f"SELECT id, category, title, human, agent {_LIVE} "
        f"{within('project_id', reader.scopes)} ORDER BY id DESC LIMIT ?"
    )
    return select(reader.db, Heading, query, limit)
