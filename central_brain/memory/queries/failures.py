"""Failures as search shows them."""

from central_brain.ledger.driver import Connection


def text(db: Connection, failure_id: int) -> str:
    """Each solution comes with its verdict, so that a failed attempt is not taken for the fix."""
    (message,) = db.execute("SELECT message FROM failures WHERE id = ?", (failure_id,)).fetchone()
    tried = db.execute("SELECT verdict, text FROM solutions WHERE failure_id = ? ORDER BY id", (failure_id,))
    return "\n".join([message, *(f"{verdict}: {text}" for verdict, text in tried)])
