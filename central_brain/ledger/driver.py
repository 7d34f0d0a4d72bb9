"""The one SQLite library that the process uses.

Opening a live database through a second library, or with `open()`, drops the process's POSIX locks and can
silently lose another process's commit. So everything, tests included, connects through this module.
"""

import os
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from central_brain.core import assignees, refs
from central_brain.core.errors import BrainError

if TYPE_CHECKING:
    import sqlite3 as dbapi
else:
    try:
        from pysqlite3 import dbapi2 as dbapi
    except ImportError:
        import sqlite3 as dbapi

__all__ = [
    "BUSY_SECONDS",
    "Connection",
    "Error",
    "Row",
    "add_functions",
    "connect",
    "dbapi",
    "disk_is_full",
    "explain",
    "is_damage",
    "is_keyword_index_damage",
    "prepare_for_writing",
    "wal_is_safe",
]

Connection = dbapi.Connection
Error = dbapi.Error
Row = dbapi.Row

BUSY_SECONDS = 30.0
# A full-text table whose settings cannot be read fails to open, and SQLite does not say why.
_DAMAGED = ("malformed", "vtable constructor failed")
_LEAST_FREE_BYTES = 1 << 20


def wal_is_safe(version: tuple[int, ...] = dbapi.sqlite_version_info) -> bool:
    """Whether this SQLite has the fix for a checkpoint that races a commit and corrupts the file."""
    return version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)


def connect(
    path: str, *, timeout: float | None = None, create: bool = False, read_only: bool = False
) -> Connection:
    """A connection in autocommit mode: the caller begins its own transactions."""
    path = os.path.abspath(path)
    if create and not os.path.exists(path):
        _create_owner_only(path)
    escaped = path.replace("%", "%25").replace("?", "%3f").replace("#", "%23")
    connection = dbapi.connect(
        f"file://{escaped}?mode={'ro' if read_only else 'rw'}",
        uri=True,
        timeout=BUSY_SECONDS if timeout is None else timeout,
        isolation_level=None,
        check_same_thread=False,
    )
    # Without the last two, a commit on macOS can be lost in the drive's cache. Other systems ignore them.
    for setting in ("foreign_keys", "fullfsync", "checkpoint_fullfsync"):
        connection.execute(f"PRAGMA {setting} = ON")
    add_functions(connection)
    return connection


def add_functions(connection: Connection) -> None:
    """Rules that queries share with Python. Nothing stored names them, so any SQLite can read the file."""
    connection.create_function("ref_of", 2, refs.of)
    connection.create_function("ref_digits", 1, refs.digits_of)
    connection.create_function("assignee_key", 1, assignees.key)


def prepare_for_writing(connection: Connection) -> None:
    """Make commits durable, and let readers work beside a writer where that is safe."""
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
    if not wal_is_safe() or not _is_local(connection):
        # A ledger from another installation may be in WAL mode. Leaving it needs every other user to be idle.
        with suppress(dbapi.OperationalError):
            connection.execute("PRAGMA journal_mode = DELETE")
        return
    # The switch to WAL does not wait on the busy timeout.
    deadline = time.monotonic() + connection.execute("PRAGMA busy_timeout").fetchone()[0] / 1000
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except dbapi.OperationalError as error:
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.005 + os.urandom(1)[0] / 5000)


def is_damage(error: BaseException) -> bool:
    return isinstance(error, Error) and any(sign in str(error) for sign in ("not a database", *_DAMAGED))


def is_keyword_index_damage(error: BaseException) -> bool:
    """Whether SQLite blames the full-text index, which can be rebuilt from the records."""
    return isinstance(error, Error) and "fts5" in str(error).lower() and "search_text" in str(error)


def disk_is_full(path: str) -> bool:
    """SQLite reports only an I/O error when there is no room for its working files."""
    with suppress(OSError):
        disk = os.statvfs(os.path.dirname(os.path.realpath(path)))
        return bool(disk.f_blocks) and disk.f_bavail * disk.f_frsize < _LEAST_FREE_BYTES
    return False


def explain(error: BaseException, path: str) -> BrainError:
    """A SQLite or file-system failure as the error that the user sees."""
    # An OSError's full text holds a path, which may contain any of the words looked for here.
    text = getattr(error, "strerror", None) or str(error)
    if "is locked" in text or "locking protocol" in text:
        return BrainError("busy", f"Another process held {path} for too long. Try again.", "brain doctor")
    if is_keyword_index_damage(error):
        message = f"The keyword index in {path} is damaged. It can be rebuilt from the records."
        return BrainError("storage", message, "brain embed reindex")
    if "not a database" in text:
        cause = "is not a SQLite database, or its header is damaged. It was left untouched"
    elif any(sign in text for sign in _DAMAGED):
        cause = "is damaged. It was left untouched; `brain restore` brings back a backup"
    elif os.path.isdir(path):
        cause = "is a folder, not a database file"
    elif "disk is full" in text or "No space" in text or ("disk I/O" in text and disk_is_full(path)):
        cause = "cannot be written: the disk is full"
    elif "readonly" in text or "Read-only" in text or "Permission" in text or "not permitted" in text:
        cause = (
            "cannot be written: it or its folder is read-only here, as it is inside some agents' sandboxes"
        )
    elif "unable to open" in text:
        cause = "cannot be opened: it is missing, or it or its folder is unreadable or read-only here"
    else:
        cause = f"cannot be used: {text}"
    return BrainError("storage", f"{path} {cause}.", "brain doctor")


def _is_local(connection: Connection) -> bool:
    """A write-ahead log needs memory that all users of the file share. Unknown is not local."""
    from central_brain.core import disks

    # As bytes, since the path need not be UTF-8.
    path = connection.execute("SELECT CAST(file AS BLOB) FROM pragma_database_list").fetchone()[0]
    try:
        return disks.network_file_system(os.fsdecode(path)) is None
    except OSError:
        return False


def _create_owner_only(path: str) -> None:
    """Link an empty file into place, so that no descriptor is ever closed on the live database."""
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    spare = f"{path}.{os.urandom(6).hex()}.new"
    os.close(os.open(spare, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    try:
        os.link(spare, os.path.realpath(path))
    except FileExistsError:
        pass
    except OSError:  # A file system without hard links.
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    finally:
        os.unlink(spare)
