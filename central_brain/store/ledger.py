"""Recognising a ledger file and its schema revision, without the ORM."""

import os

from central_brain.rules.errors import BrainError
from central_brain.store import driver

APPLICATION_ID = 0x4342524E  # "CBRN"
REVISIONS = ("0001", "0002")


def revision(connection: driver.Connection, path: str) -> str | None:
    """The ledger's schema revision, or None for an empty file. A file that is not ours is an error."""
    tables = {row[0] for row in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if not tables:
        return None
    if "alembic_version" in tables and connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID:
        row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        if row:
            return str(row[0])
    if {"goals", "__drizzle_migrations"} <= tables:
        kind = "the TypeScript Central Brain's ledger"
    else:
        kind = f"another program's SQLite database (tables: {', '.join(sorted(tables)[:5])})"
    raise BrainError(
        "storage",
        f"{path} is {kind}. It was left untouched. Move it, or set BRAIN_DB to another file.",
        "brain doctor",
    )


def require_current(found: str, path: str) -> None:
    if found == REVISIONS[-1]:
        return
    if found in REVISIONS:
        raise BrainError("schema_pending", f"A schema update is pending for {path}.", "brain migrate")
    raise BrainError(
        "schema_newer",
        f"{path} has schema {found}, written by a newer Central Brain. Upgrade this one.",
        "brain doctor",
    )


def begin_reading(path: str, timeout: float | None = None) -> driver.Connection | None:
    """A connection inside a read transaction on a current ledger, or None if there is no ledger yet."""
    if not os.path.exists(path):
        return None
    connection = driver.connect(path, timeout=timeout)
    try:
        connection.execute("BEGIN")
        found = revision(connection, path)
        if found is not None:
            require_current(found, path)
            return connection
    except BaseException:
        connection.close()
        raise
    connection.close()
    return None
