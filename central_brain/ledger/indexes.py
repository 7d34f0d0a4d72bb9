"""The ledger's indexes, which change together."""

from collections.abc import Collection

from central_brain.ledger import alias_index, entry_index, text_index
from central_brain.ledger.driver import Connection


def create(db: Connection) -> None:
    text_index.create(db)
    entry_index.create(db)
    alias_index.create(db)


def update(db: Connection, records: Collection[tuple[str, int]]) -> None:
    """Records are named by kind and id."""
    text_index.update(db, records)
    entry_index.update(db, [number for kind, number in records if kind == "entry"])
    alias_index.update(db, records)


def rebuild(db: Connection) -> None:
    text_index.rebuild(db)
    entry_index.rebuild(db)
    alias_index.rebuild(db)
