"""The full-text index of the archive: a file of its own, which can always be made again.

A message is kept once, with a row in `copies` for each file that holds it. A file's position is committed
with its messages, so a pass that is killed goes on where it stopped. The journal is a rollback journal,
which is gone after each commit and so cannot keep redacted text.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, TypeVar

from central_brain.core import shell, side_files
from central_brain.core.call import Progress
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.history import archive, queries
from central_brain.ledger import driver

if TYPE_CHECKING:
    from central_brain.history.index.updating import Indexed

T = TypeVar("T")

# Raise this when the tables change, or when readers or masking would give other text.
_VERSION = 3
_SCHEMA = f"""
BEGIN;
CREATE TABLE facts (name TEXT PRIMARY KEY, value);
CREATE TABLE files (
    id INTEGER PRIMARY KEY, file BLOB UNIQUE, agent TEXT, session TEXT, cwd TEXT, repository TEXT, slug TEXT,
    redactions INTEGER, size INTEGER, sha256 TEXT, position TEXT
);
CREATE TABLE messages (
    id INTEGER PRIMARY KEY, identity TEXT UNIQUE, role TEXT, origin TEXT, subagent INTEGER, at TEXT
);
CREATE INDEX messages_by_time ON messages (at);
CREATE TABLE texts (id INTEGER PRIMARY KEY, text TEXT);
CREATE TABLE copies (
    message INTEGER, file INTEGER, line INTEGER, sha256 BLOB, PRIMARY KEY (message, file)
) WITHOUT ROWID;
CREATE VIRTUAL TABLE words USING fts5(
    body, content = '', tokenize = "porter unicode61 remove_diacritics 2 categories 'L* N* M*'"
);
PRAGMA user_version = {_VERSION};
COMMIT;
"""
_DAMAGE = ("corrupt", "no such table", "no such column", "vtable constructor", "file format", "decode")


class _OtherVersionError(Exception):
    """The file is empty, or another release made it."""


def path(home: Home) -> str:
    return home.path("history.db")


def update(home: Home, manifest: archive.Manifest, progress: Progress) -> "Indexed":
    """Index what is new, and count the new messages and the lines that could not be read."""
    with _explained(home), side_files.locked(home, "history"):
        return _update(home, manifest, progress)


def read(home: Home, job: Callable[[driver.Connection], T], progress: Progress, notices: list[str]) -> T:
    """Run queries on one state of the index, which is first repaired or brought up to date if need be."""
    if _manifest_stamp(home) is None:
        with closing(_empty()) as empty:
            return job(empty)
    with _explained(home):
        try:
            with closing(_open(home)) as db:
                current = queries.is_current(db, _manifest_stamp(home))
            if not current and not _try_to_catch_up(home, progress):
                notices.append("The history index is behind the archive, so some messages may be missing.")
            return _run(home, job)
        except (driver.Error, _OtherVersionError) as error:
            if not _is_unusable(error):
                raise
        with side_files.locked(home, "history"):
            try:
                _catch_up(home, progress)  # Another process may have repaired it meanwhile.
                return _run(home, job)
            except (driver.Error, _OtherVersionError) as error:
                if not _is_unusable(error):
                    raise
            _discard(home)
            _catch_up(home, progress)
            return _run(home, job)


@contextmanager
def as_it_is(home: Home) -> Iterator[driver.Connection]:
    """The index, neither repaired nor brought up to date. One that would be made again is empty."""
    with _explained(home):
        try:
            _run(home, queries.indexed_files)
            db = _open(home)
        except (driver.Error, _OtherVersionError) as error:
            if not _is_unusable(error):
                raise
            db = _empty()
        with closing(db):
            yield db


def _empty() -> driver.Connection:
    db: driver.Connection = driver.dbapi.connect(":memory:")
    db.executescript(_SCHEMA)
    return db


def _run(home: Home, job: Callable[[driver.Connection], T]) -> T:
    with closing(_open(home)) as db:
        db.execute("BEGIN")
        return job(db)


def _try_to_catch_up(home: Home, progress: Progress) -> bool:
    """A search does not wait for a running pass, and still works where it may not write."""
    try:
        with side_files.locked(home, "history", wait=False):
            _catch_up(home, progress)
    except OSError:
        return False
    return True


def _catch_up(home: Home, progress: Progress) -> None:
    stamp = _manifest_stamp(home)
    _update(home, archive.load(home), progress)
    with closing(_open(home)) as db:
        db.execute("REPLACE INTO facts VALUES ('manifest', ?)", (stamp,))


def _manifest_stamp(home: Home) -> str | None:
    try:
        found = os.stat(archive.path(home, archive.MANIFEST))
    except FileNotFoundError:
        return None
    return f"{found.st_size}:{found.st_mtime_ns}"


def _update(home: Home, manifest: archive.Manifest, progress: Progress) -> "Indexed":
    from central_brain.history.index import updating  # It loads the readers, which a search seldom needs.

    try:
        with closing(_open(home)) as db:
            return updating.update(home, db, manifest, progress)
    except (driver.Error, _OtherVersionError) as error:
        if not _is_unusable(error):
            raise
    _discard(home)
    with closing(driver.connect(path(home), create=True)) as db:
        db.executescript(_SCHEMA)
        return updating.update(home, db, manifest, progress)


def _open(home: Home) -> driver.Connection:
    if not os.path.exists(path(home)):
        raise _OtherVersionError
    db = driver.connect(path(home))
    try:
        if db.execute("PRAGMA user_version").fetchone()[0] != _VERSION:
            raise _OtherVersionError
    except BaseException:
        db.close()
        raise
    return db


def _is_unusable(error: Exception) -> bool:
    broken = isinstance(error, _OtherVersionError | driver.dbapi.IntegrityError) or driver.is_damage(error)
    return broken or any(sign in str(error) for sign in _DAMAGE)


def _discard(home: Home) -> None:
    for suffix in ("", "-journal"):
        with suppress(FileNotFoundError):
            os.unlink(path(home) + suffix)


@contextmanager
def _explained(home: Home) -> Iterator[None]:
    try:
        yield
    except (driver.Error, OSError) as error:
        if driver.is_damage(error):
            message = f"The index {path(home)} is damaged. It is rebuilt when it is deleted."
            raise BrainError("storage", message, shell.join("rm", path(home))) from error
        raise driver.explain(error, path(home)) from error
