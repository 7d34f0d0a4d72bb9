"""Removing what deleted rows leave behind in a database file and its write-ahead log."""

from contextlib import closing

from central_brain.core.errors import BrainError
from central_brain.ledger import driver


def scrub(path: str) -> None:
    with closing(driver.connect(path)) as connection:
        connection.execute("VACUUM")
        blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if blocked:
        message = f"The text is deleted, but a reader keeps old pages of {path} alive. Run the command again."
        raise BrainError("busy", message)
