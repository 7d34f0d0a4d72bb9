"""Which ids have a page."""

from collections.abc import Iterable

from central_brain.ledger.driver import Connection

_SOURCES = {
    "G": "goals WHERE",
    "K": "entries WHERE status != 'purged' AND",
    "F": "failures WHERE",
    "P": "proposals WHERE",
    "W": "work WHERE",
}


def existing(db: Connection, ids: Iterable[str]) -> set[str]:
    return {
        each
        for each in ids
        if db.execute(f"SELECT 1 FROM {_SOURCES[each[0]]} id = ?", (int(each[1:]),)).fetchone()
    }
