"""The file of vectors beside the ledger. All of it can be rebuilt, so a damaged one is simply replaced."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from importlib.util import find_spec
from typing import TypeVar

from central_brain.ledger import driver
from central_brain.ledger.driver import Connection
from central_brain.search import queries

_Result = TypeVar("_Result")

_VERSION = 1
_PATIENCE_SECONDS = 5.0
# `vectors` is the costly part. `documents` mirrors the ledger as of `stamps`; `blocks` packs it to scan.
_TABLES = (
    "vectors (id INTEGER PRIMARY KEY, model, digest, chunk, data, UNIQUE (model, digest, chunk))",
    "documents (model, id, project, kind, expires, digest, seq, ready, PRIMARY KEY (model, id))"
    " WITHOUT ROWID",
    "blocks (model, project, number, facts, signs, PRIMARY KEY (model, project, number))",
    "stamps (model PRIMARY KEY, stamp)",
)
_INDEXES = (
    "by_project ON documents (model, project, id)",
    "by_digest ON documents (model, digest)",
    "waiting ON documents (model, project, seq) WHERE NOT ready",
)


class Damaged(Exception):
    """The file is sound to SQLite, but does not hold what was written."""


class File:
    def __init__(self, connection: Connection, path: str) -> None:
        self.sql = connection
        self.identity = _identity(path)
        self.has_extension = load_extension(connection)
        # The rollback journal stays: unlike a write-ahead log, it lets a read-only folder be read.
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute("PRAGMA cache_size = -32000")
        version = connection.execute("PRAGMA user_version").fetchone()[0]
        if version not in (0, _VERSION):
            raise Damaged
        if not version:
            with self.writing():
                for table in _TABLES:
                    connection.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                for index in _INDEXES:
                    connection.execute(f"CREATE INDEX IF NOT EXISTS {index}")
                connection.execute(f"PRAGMA user_version = {_VERSION}")

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.sql.execute("BEGIN IMMEDIATE")
        with self.sql:
            yield

    def prune(self, db: Connection) -> None:
        """Drop every model's vectors of texts that the ledger no longer has, and all that refers to them."""
        live = queries.digests(db)
        with self.writing():
            stored = self.sql.execute("SELECT id, digest FROM vectors").fetchall()
            gone = [(number,) for number, digest in stored if digest not in live]
            self.sql.executemany("DELETE FROM vectors WHERE id = ?", gone)
            for table in ("documents", "blocks", "stamps"):
                self.sql.execute(f"DELETE FROM {table}")


_lock = threading.RLock()
_kept: File | None = None


def beside(db: Connection) -> str:
    """The path for this ledger, or nothing if the ledger is not a file."""
    ledger = db.execute("PRAGMA database_list").fetchone()[2]
    return f"{ledger}.vectors" if ledger else ""


def use(db: Connection, work: Callable[[File], _Result], *, must_save: bool = False) -> _Result:
    """Run `work` on the file. Where that cannot be written, it runs on a copy in memory."""
    global _kept
    path = beside(db)
    with _lock:
        try:
            if _kept is None or _kept.identity != _identity(path) or must_save:
                close()
                _kept = _open(path)
            return work(_kept)
        except (driver.Error, OSError, Damaged) as error:
            close()
            if _is_broken(error):
                with suppress(OSError):
                    _remove(path)
                with suppress(driver.Error, OSError, Damaged):
                    _kept = _open(path)
            elif must_save or "locked" in str(error):
                raise
            _kept = _kept or (_open(path) if must_save else _in_memory(path))
            return work(_kept)


def close() -> None:
    global _kept
    with _lock:
        if _kept:
            _kept.sql.close()
        _kept = None


def load_extension(connection: Connection) -> bool:
    """Load sqlite-vec, if it is installed and this SQLite allows it."""
    spec = find_spec("sqlite_vec")
    if not (spec and spec.origin):
        return False
    try:
        connection.enable_load_extension(True)
        try:
            connection.load_extension(os.path.join(os.path.dirname(spec.origin), "vec0"))
        finally:
            connection.enable_load_extension(False)
    except (AttributeError, driver.Error):
        return False
    return True


def _open(path: str) -> File:
    if not path:
        return _in_memory(path)
    connection = driver.connect(path, create=True, timeout=_PATIENCE_SECONDS)
    try:
        return File(connection, path)
    except BaseException:
        connection.close()
        raise


def _in_memory(path: str) -> File:
    def blank() -> Connection:
        return driver.dbapi.connect(":memory:", isolation_level=None, check_same_thread=False)

    with suppress(driver.Error, Damaged), closing(driver.connect(path, read_only=True)) as source:
        source.backup(copy := blank())
        return File(copy, path)
    return File(blank(), path)


def _identity(path: str) -> tuple[str, int | None]:
    try:
        return path, os.stat(path).st_ino
    except OSError:
        return path, None


def _is_broken(error: Exception) -> bool:
    return isinstance(error, Damaged) or driver.is_damage(error) or "no such" in str(error)


def _remove(path: str) -> None:
    for name in (f"{path}-journal", path):
        with suppress(FileNotFoundError):
            os.unlink(name)
