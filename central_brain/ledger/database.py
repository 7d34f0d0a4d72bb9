"""Recognising a ledger file and its schema revision, without the ORM."""

import os
from contextlib import ExitStack, closing, suppress

from central_brain.core import shell
from central_brain.core.errors import BrainError
from central_brain.ledger import driver

APPLICATION_ID = 0x4342524E  # "CBRN"
REVISIONS = tuple(f"{number:04}" for number in range(1, 14))


def connect(path: str, *, timeout: float | None = None, create: bool = False) -> driver.Connection:
    """A connection to what should be a ledger. Call `revision` before writing through it."""
    if os.path.exists(f"{path}-wal"):
        # Closing a writable connection would fold another program's write-ahead log into its file.
        with suppress(driver.Error), closing(driver.connect(path, timeout=0, read_only=True)) as probe:
            if _application_id(probe) != APPLICATION_ID:
                revision(probe, path)
    return driver.connect(path, timeout=timeout, create=create)


def revision(connection: driver.Connection, path: str) -> str | None:
    """The ledger's schema revision, or None for an empty file. A file that is not ours is an error."""
    tables = {row[0] for row in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    owner = _application_id(connection)
    if not tables and owner in (0, APPLICATION_ID):
        if os.path.getsize(path) == 1:  # SQLite takes any one-byte file for an empty database.
            raise driver.dbapi.DatabaseError("file is not a database")
        return None
    if "alembic_version" in tables and owner == APPLICATION_ID:
        row = connection.execute("SELECT version_num FROM alembic_version").fetchone()
        if row:
            return str(row[0])
    if {"goals", "__drizzle_migrations"} <= tables:
        raise _typescript_ledger(path)
    kind = f"another program's SQLite database (tables: {', '.join(sorted(tables)[:5]) or 'none'})"
    raise BrainError(
        "storage",
        f"{path} is {kind}. It was left untouched. Move it, or set BRAIN_DB to another file.",
        "brain doctor",
    )


def _typescript_ledger(path: str) -> BrainError:
    stem = os.path.join(os.path.dirname(os.path.abspath(path)), "typescript")
    moved, number = f"{stem}.db", 1
    while any(os.path.lexists(moved + suffix) for suffix in ("", "-wal", "-shm")):
        number += 1
        moved = f"{stem}-{number}.db"
    # SQLite makes and removes the side files as programs come and go, so the shell looks for them.
    old, new = shell.quote(os.path.abspath(path)), shell.quote(moved)
    steps = (
        f'for s in "" -wal -shm -journal; do if [ -e {old}"$s" ]; then mv {old}"$s" {new}"$s"; fi; done'
        f" && {shell.brain('import', moved)}"
    )
    message = (
        f"{path} is the TypeScript Central Brain's ledger. It was left untouched. To bring it over, close "
        f"the programs that use it, move it aside with its -wal and -shm files, and import it: {steps}"
    )
    return BrainError("storage", message, steps)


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
    return _begin(path, timeout, is_writing=False)


def begin_writing(path: str) -> driver.Connection | None:
    """A connection that holds the write lock of a current ledger, or None if there is no ledger yet."""
    return _begin(path, None, is_writing=True)


def _begin(path: str, timeout: float | None, *, is_writing: bool) -> driver.Connection | None:
    if not os.path.exists(path):
        return None
    with ExitStack() as unless_begun:
        connection = unless_begun.enter_context(closing(connect(path, timeout=timeout)))
        if not is_writing:
            connection.execute("BEGIN")
        # Checked before the journal mode is set, so that a file that is not ours stays untouched.
        if (found := revision(connection, path)) is None:
            return None
        require_current(found, path)
        if is_writing:
            driver.prepare_for_writing(connection)
            connection.execute("BEGIN IMMEDIATE")
            require_current(revision(connection, path) or "", path)
        unless_begun.pop_all()
        return connection


def revision_at(path: str, timeout: float | None = None) -> str | None:
    """The schema revision of the ledger at `path`, or None if there is no ledger yet."""
    if not os.path.exists(path):
        return None
    with closing(connect(path, timeout=timeout)) as connection:
        return revision(connection, path)


def _application_id(connection: driver.Connection) -> int:
    return int(connection.execute("PRAGMA application_id").fetchone()[0])
