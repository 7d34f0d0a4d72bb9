"""Where the event log ends, which tells whether anything was written."""

from central_brain.ledger.driver import Connection


def last_seq(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(max(seq), 0) FROM events").fetchone()[0])
