"""Entries, with no words to find."""

from central_brain.ledger.reading import Reader
from central_brain.memory.queries import entries
from central_brain.memory.queries.liveness import LIVE


def newest_entries(reader: Reader, limit: int, offset: int) -> list[entries.ShortEntry]:
    query = f"SELECT id FROM entries e WHERE {LIVE} ORDER BY id DESC LIMIT ? OFFSET ?"
    return entries.short(reader, [number for (number,) in reader.db.execute(query, (limit, offset))])
