"""Which entries the hooks showed: how often, and in which recent conversations.

It is a file of its own, so a hook never waits on the ledger. It holds no text, and is not exported.
"""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from central_brain.core import clock
from central_brain.core.home import Home
from central_brain.ledger import driver
from central_brain.ledger.driver import Connection

_NAME = "shown.db"
_PATIENCE_SECONDS = 0.1
_KEPT_DAYS = 30
_DEFINITIONS = """
CREATE TABLE IF NOT EXISTS counts (entry TEXT PRIMARY KEY, times INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS recent (conversation TEXT, entry TEXT, at TEXT, is_asked INTEGER,
    PRIMARY KEY (conversation, entry)) WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS counting AFTER INSERT ON recent BEGIN
    INSERT INTO counts VALUES (new.entry, 1) ON CONFLICT (entry) DO UPDATE SET times = times + 1;
END;
"""
_AMONG = "IN (SELECT value FROM json_each(?))"


def note(home: Home, ledger: Connection, conversation: str, ids: Sequence[int], *, is_asked: bool) -> None:
    """A conversation counts once. `is_asked` if a prompt or a step called for them."""
    uuids = ledger.execute(f"SELECT uuid FROM entries WHERE id {_AMONG}", (json.dumps(ids),))
    rows = [(conversation, uuid, clock.now(), is_asked) for (uuid,) in uuids]
    with _writing(home) as db:
        db.executemany(
            "INSERT INTO recent VALUES (?1, ?2, ?3, ?4) ON CONFLICT (conversation, entry) "
            "DO UPDATE SET is_asked = max(is_asked, ?4)",
            rows,
        )


def forget_old(home: Home) -> None:
    if os.path.exists(home.path(_NAME)):
        with _writing(home) as db:
            db.execute("DELETE FROM recent WHERE at < ?", (clock.now(_KEPT_DAYS),))


def counts(home: Home, uuids: Sequence[str]) -> dict[str, int] | None:
    """In how many conversations each was shown, if in any. None if the file cannot be read."""
    found = _read(home, f"SELECT entry, times FROM counts WHERE entry {_AMONG}", uuids)
    return None if found is None else dict(found)


def in_conversations(home: Home, conversations: Sequence[str]) -> list[str] | None:
    """UUIDs, first of those that a prompt or a step called for. None if the file cannot be read."""
    query = f"SELECT entry, max(is_asked) FROM recent WHERE conversation {_AMONG} GROUP BY 1 ORDER BY 2 DESC"
    found = _read(home, query, conversations)
    return None if found is None else [uuid for uuid, _ in found]


@contextmanager
def _writing(home: Home) -> Iterator[Connection]:
    """A damaged file is removed, and the next hook begins a new one."""
    try:
        with closing(driver.connect(home.path(_NAME), create=True, timeout=_PATIENCE_SECONDS)) as db, db:
            db.executescript(f"PRAGMA synchronous = OFF; BEGIN IMMEDIATE; {_DEFINITIONS}")
            yield db
    except driver.Error as error:
        if driver.is_damage(error):
            os.unlink(home.path(_NAME))
        raise


def _read(home: Home, query: str, among: Sequence[str]) -> list[tuple[str, int]] | None:
    if not os.path.exists(path := home.path(_NAME)) or not os.path.getsize(path):
        return []
    try:
        with closing(driver.connect(path, timeout=10 * _PATIENCE_SECONDS)) as db:
            return db.execute(query, (json.dumps(among),)).fetchall()
    except driver.Error:
        return None
