"""Moving a ledger between schema revisions, in one transaction."""

import os
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256
from typing import NamedTuple

from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from central_brain.core import shipped
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.ledger import database, driver, sessions, snapshots
from central_brain.ledger.schema import Base


class Outcome(NamedTuple):
    start: str
    records: dict[str, int]
    """For each table that was there before, how many rows were compared and found unchanged."""
    snapshot: str | None = None


def scripts() -> ScriptDirectory:
    return ScriptDirectory(shipped.path("migrations"))


def is_ours(name: str | None, kind: str, parents: object) -> bool:
    """Alembic's `include_name`: full-text tables and their shadow tables are not in the ORM."""
    return not (kind == "table" and (name or "").startswith("search_"))


def run_scripts(connection: Connection, target: str, directory: ScriptDirectory | None = None) -> None:
    """Upgrade or downgrade to `target` inside the caller's transaction."""
    directory = directory or scripts()
    migration = MigrationContext.configure(connection, opts={"target_metadata": Base.metadata})
    history = [script.module for script in directory.walk_revisions()][::-1]
    position = {None: 0, "base": 0} | {module.revision: n for n, module in enumerate(history, 1)}
    start, end = position[migration.get_current_revision()], position[target]
    with Operations.context(migration):
        for module in history[start:end]:
            module.upgrade()
        for module in reversed(history[end:start]):
            module.downgrade()
    migration.stamp(directory, target)


def migrate(home: Home, path: str) -> Outcome:
    """Snapshot the ledger and bring it up to date. Writers wait, so the snapshot misses nothing."""
    return _upgrade(
        path, lambda: snapshots.take(path, snapshots.new_name(home.folder("backups"), "before-migrate")).path
    )


def rehearse(path: str) -> Outcome:
    """Migrate a copy, and leave the ledger alone."""
    with snapshots.scratch_copy(path, os.path.dirname(os.path.realpath(path))) as copy:
        return _upgrade(copy.path, lambda: None)


def _upgrade(path: str, take_snapshot: Callable[[], str | None]) -> Outcome:
    connection = database.connect(path)
    with closing(connection), sessions.session_on(connection) as session:
        # With foreign keys on, rebuilding a table would delete its children.
        connection.execute("PRAGMA foreign_keys = OFF")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("BEGIN IMMEDIATE")
        start = database.revision(connection, path) or ""
        if start not in database.REVISIONS:
            database.require_current(start, path)
        snapshot = take_snapshot() if start != database.REVISIONS[-1] else None
        columns = {table: _columns(connection, table) for table in snapshots.record_tables(connection)}
        before = {table: _digest(connection, table, names) for table, names in columns.items()}
        orphans = _orphans(connection)
        try:
            run_scripts(session.connection(), database.REVISIONS[-1])
            changed = [t for t, names in columns.items() if _digest(connection, t, names) != before[t]]
        except Exception as error:
            raise _failed(str(getattr(error, "orig", None) or error)) from error
        if changed:
            raise _failed(f"it would have changed records in {', '.join(changed)}")
        if _orphans(connection) > orphans:
            raise _failed("it would have left records that refer to missing ones")
        connection.execute("COMMIT")
    return Outcome(start, {table: count for table, (count, _) in before.items()}, snapshot)


def _columns(connection: driver.Connection, table: str) -> list[str]:
    return [name for (name,) in connection.execute("SELECT name FROM pragma_table_info(?)", (table,))]


def _digest(connection: driver.Connection, table: str, columns: list[str]) -> tuple[int, int]:
    """The row count, and a sum of row hashes that does not depend on their order."""
    count = total = 0
    for row in connection.execute(f"SELECT {', '.join(f'[{name}]' for name in columns)} FROM [{table}]"):
        count += 1
        total += int.from_bytes(sha256(repr(row).encode()).digest())
    return count, total


def _orphans(connection: driver.Connection) -> int:
    return len(connection.execute("PRAGMA foreign_key_check").fetchall())


def _failed(cause: str) -> BrainError:
    return BrainError("storage", f"The migration failed: {cause}. The ledger is as it was.", "brain doctor")
