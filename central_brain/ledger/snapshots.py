"""Taking verified snapshots of the ledger, and putting one back."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import NamedTuple

from central_brain.core import clock, disks
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.ledger import database, driver

SIDE_FILES = ("-wal", "-shm", "-journal")


class Snapshot(NamedTuple):
    path: str
    revision: str
    records: dict[str, int]


def record_tables(connection: driver.Connection) -> list[str]:
    """The tables that hold records, as opposed to bookkeeping and rebuildable indexes."""
    names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name")
    return [name for (name,) in names if not name.startswith(("sqlite_", "search_", "alembic_"))]


def require_intact(connection: driver.Connection) -> None:
    verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise driver.dbapi.DatabaseError(f"database disk image is malformed: {verdict}")


def new_name(folder: str, label: str) -> str:
    """A file name that sorts by time and that two processes will not both choose."""
    return os.path.join(folder, f"{label}-{clock.for_file_name()}-{os.urandom(3).hex()}.db")


def take(path: str, destination: str) -> Snapshot:
    """Copy the ledger to a new file, which appears only once it has been reopened and found sound."""
    with closing(database.connect(path)) as source:
        return _take(source, destination)


@contextmanager
def scratch_copy(path: str, folder: str) -> Iterator[Snapshot]:
    """A verified copy of a ledger in `folder`, removed afterwards."""
    with closing(database.connect(path)) as source, _copy(source, folder) as copy:
        source.close()
        yield copy


def restore(home: Home, backup: str, path: str) -> tuple[Snapshot, str | None]:
    """Make the ledger at `path` equal to `backup`. Returns the backup and where the old ledger was kept."""
    folder = os.path.dirname(os.path.realpath(path))
    _require_restorable(backup)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    with scratch_copy(backup, folder) as copy:
        try:
            kept = _overwrite(home, copy.path, path)
        except driver.Error as error:
            if not driver.is_damage(error):
                raise
            kept = _replace_damaged(home, copy.path, os.path.realpath(path))
        return copy._replace(path=backup), kept


def _require_restorable(backup: str) -> None:
    try:
        with closing(database.connect(backup)) as connection:
            found = database.revision(connection, backup)
            require_intact(connection)
    except (driver.Error, OSError) as error:
        raise driver.explain(error, backup) from error
    if found is None:
        raise BrainError("storage", f"{backup} is empty, not a backup.", "brain doctor")
    if found not in database.REVISIONS:
        database.require_current(found, backup)


def _take(source: driver.Connection, destination: str) -> Snapshot:
    folder = os.path.dirname(destination)
    with _copy(source, folder) as copy:
        _sync(copy.path)
        _publish(copy.path, destination)
    with suppress(OSError):  # Not every file system can sync a folder.
        _sync(folder)
    return copy._replace(path=destination)


@contextmanager
def _copy(source: driver.Connection, folder: str) -> Iterator[Snapshot]:
    with tempfile.TemporaryDirectory(prefix=".brain-", dir=folder) as scratch:
        path = os.path.join(scratch, "copy.db")
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
        source.execute("VACUUM INTO ?", (path,))
        yield _verify(path)


def _verify(path: str) -> Snapshot:
    with closing(driver.connect(path, read_only=True)) as connection:
        require_intact(connection)
        records = {
            table: connection.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0]
            for table in record_tables(connection)
        }
        return Snapshot(path, database.revision(connection, path) or "", records)


def _sync(path: str) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        disks.sync(descriptor)
    finally:
        os.close(descriptor)


def _publish(source: str, destination: str) -> None:
    """Give a file a second name, or a copy where links are impossible. Never overwrites."""
    try:
        os.link(source, destination)
    except FileExistsError:
        raise
    except OSError:
        descriptor = os.open(destination, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600)
        try:
            with open(descriptor, "wb") as target, open(source, "rb") as origin:
                shutil.copyfileobj(origin, target)
            _sync(destination)
        except BaseException:
            os.unlink(destination)
            raise


def _overwrite(home: Home, copy: str, path: str) -> str | None:
    """Write through SQLite, so that open connections see the change.

    The old ledger is kept under the same lock that replaces it, so no commit can fall between the two.
    """
    kept: str | None = None

    def keep(reader: driver.Connection) -> None:
        nonlocal kept
        if database.revision(reader, path) is not None:
            kept = _take(reader, new_name(home.folder("backups"), "before-restore")).path

    with closing(database.connect(path, create=True)) as live, closing(driver.connect(copy)) as source:
        database.revision(live, path)
        driver.prepare_for_writing(live)
        in_wal = live.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
        if not in_wal:
            # Copying shuts out readers here, so the lock is taken first and outlives its transaction.
            live.execute("BEGIN EXCLUSIVE")
            live.execute("PRAGMA locking_mode = EXCLUSIVE")
            live.execute("COMMIT")
            keep(live)

        def after_page(status: int, remaining: int, total: int) -> None:
            if status in (5, 6):  # SQLITE_BUSY and SQLITE_LOCKED, which `backup` would retry for ever.
                raise driver.dbapi.OperationalError("database is locked")
            if in_wal and remaining == total - 1:
                with closing(driver.connect(path)) as reader:
                    keep(reader)

        source.backup(live, pages=1, progress=after_page)
    return kept


def _replace_damaged(home: Home, copy: str, path: str) -> str:
    """Keep a damaged file byte for byte, with its side files, and put the copy in its place."""
    kept = new_name(home.folder("backups"), "damaged")
    _publish(path, kept)
    os.chmod(kept, 0o600)
    for suffix in SIDE_FILES:
        if os.path.exists(path + suffix):
            shutil.move(path + suffix, kept + suffix)
    _sync(copy)
    os.replace(copy, path)
    return kept
