"""Backing up the ledger and the archive, and restoring the ledger."""

import os
from typing import TypedDict

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.history import archive, archive_copies
from central_brain.ledger import database, driver, snapshots

ARCHIVE_COPY = "brain-archive"


class _Snapshot(TypedDict):
    """It has no path or revision when there is only an archive to back up."""

    path: str | None
    revision: str | None
    records: dict[str, int]
    bytes: int


class _ArchiveCopy(archive_copies.Mirrored):
    path: str


class BackedUp(_Snapshot):
    archive: _ArchiveCopy | None
    verified: bool


class Restored(TypedDict):
    path: str
    backup: str
    snapshot: str | None
    """Where the ledger that was replaced is kept."""
    revision: str
    records: dict[str, int]
    next: str | None


_NO_SNAPSHOT = _Snapshot(path=None, revision=None, records={}, bytes=0)


def backup(call: Call, *, dest: str | None = None) -> BackedUp:
    path = call.home.ledger
    has_ledger = database.revision_at(path) is not None
    with_archive = bool(dest) and os.path.exists(archive.path(call.home, archive.MANIFEST))
    if not has_ledger and not with_archive:
        raise BrainError("not_found", f"There is no ledger at {path} to back up.", "brain init")
    target = _located(call, dest) if dest else call.home.path("backups")
    try:
        if not dest:
            call.home.folder("backups")
        if os.path.isdir(target) or (dest or "").endswith(os.sep):
            target = snapshots.new_name(target, "brain")
        _require_free(target, path)
        os.makedirs(os.path.dirname(target), mode=0o700, exist_ok=True)
        result = _snapshot(path, target) if has_ledger else _NO_SNAPSHOT
    except OSError as error:
        raise BrainError(
            "storage", f"{target} cannot be written: {error.strerror}.", "brain backup --help"
        ) from error
    except driver.Error as error:
        raise driver.explain(error, target if "disk is full" in str(error) else path) from error
    copy = _copy_archive(call, os.path.dirname(target), result["path"]) if with_archive else None
    return {**result, "archive": copy, "verified": True}


def _snapshot(path: str, target: str) -> _Snapshot:
    taken = snapshots.take(path, target)
    return _Snapshot(
        path=taken.path, revision=taken.revision, records=taken.records, bytes=os.path.getsize(target)
    )


def _copy_archive(call: Call, parent: str, snapshot: str | None) -> _ArchiveCopy:
    folder = os.path.join(parent, ARCHIVE_COPY)
    saved = f" The ledger was saved as {snapshot}." if snapshot else ""
    try:
        return {"path": folder, **archive_copies.mirror(call.home, folder, call.progress)}
    except OSError as error:
        message = f"The archive cannot be copied to {folder}: {error.strerror}.{saved}"
        raise BrainError("storage", message, shell.join("df", "-h", parent)) from error
    except BrainError as error:
        raise BrainError(error.code, error.message + saved, error.fix) from error


def restore(call: Call, *, backup: str) -> Restored:
    if not call.is_owner:
        raise BrainError(
            "refused",
            "Only the owner restores a backup. Ask them to run this in their own terminal.",
            shell.brain("restore", backup),
        )
    path, source = call.home.ledger, _located(call, backup)
    if not os.path.isfile(source):
        raise BrainError(
            "not_found", f"There is no backup file at {source}.", shell.join("ls", call.home.path("backups"))
        )
    if os.path.exists(path) and os.path.samefile(source, path):
        raise BrainError(
            "invalid_input", f"{source} is the ledger itself, not a backup.", "brain restore --help"
        )
    if source.lower().endswith(".jsonl"):
        message = f"{source} is an export, not a backup. An export is merged by `brain import`."
        raise BrainError("invalid_input", message, shell.brain("import", backup))
    snapshot, kept = snapshots.restore(call.home, source, path)
    return {
        "path": path,
        "backup": source,
        "snapshot": kept,
        "revision": snapshot.revision,
        "records": snapshot.records,
        "next": None if snapshot.revision == database.REVISIONS[-1] else "brain migrate",
    }


def _located(call: Call, name: str) -> str:
    if "\0" in name:
        raise BrainError(
            "invalid_input", "A file name cannot contain a NUL character.", "brain backup --help"
        )
    return os.path.abspath(call.path(name))


def _require_free(target: str, path: str) -> None:
    if os.path.lexists(target):
        raise BrainError(
            "conflict", f"{target} exists, and a backup never overwrites a file.", "brain backup"
        )
    if os.path.realpath(target) in (os.path.realpath(path) + suffix for suffix in snapshots.SIDE_FILES):
        raise BrainError("conflict", f"SQLite uses the name {target} for the ledger itself.", "brain backup")
