"""Backing the ledger up and restoring it."""

import os
import shlex
from typing import Any

from central_brain.context.caller import Call
from central_brain.rules.errors import BrainError
from central_brain.store import driver, home, ledger, snapshots


def backup(call: Call, *, dest: str | None = None) -> dict[str, Any]:
    path = home.ledger_path()
    if ledger.revision_at(path) is None:
        raise BrainError("not_found", f"There is no ledger at {path} to back up.", "brain init")
    target = _located(call, dest) if dest else home.path("backups")
    try:
        if not dest:
            home.folder("backups")
        if os.path.isdir(target) or (dest or "").endswith(os.sep):
            target = snapshots.new_name(target, "brain")
        _require_free(target, path)
        os.makedirs(os.path.dirname(target), mode=0o700, exist_ok=True)
        snapshot = snapshots.take(path, target)
    except OSError as error:
        raise BrainError(
            "storage", f"{target} cannot be written: {error.strerror}.", "brain backup --help"
        ) from error
    except driver.Error as error:
        raise driver.explain(error, target if "disk is full" in str(error) else path) from error
    return {**snapshot._asdict(), "bytes": os.path.getsize(target), "verified": True}


def restore(call: Call, *, backup: str) -> dict[str, Any]:
    if call.agent:
        raise BrainError(
            "refused",
            "Only the owner restores a backup. Ask them to run this in their own terminal.",
            f"brain restore {shlex.quote(backup)}",
        )
    path, source = home.ledger_path(), _located(call, backup)
    if not os.path.isfile(source):
        raise BrainError(
            "not_found", f"There is no backup file at {source}.", f"ls {shlex.quote(home.path('backups'))}"
        )
    if os.path.exists(path) and os.path.samefile(source, path):
        raise BrainError(
            "invalid_input", f"{source} is the ledger itself, not a backup.", "brain restore --help"
        )
    snapshot, kept = snapshots.restore(source, path)
    return {
        "path": path,
        "restored": source,
        "kept": kept,
        "revision": snapshot.revision,
        "records": snapshot.records,
        "next": None if snapshot.revision == ledger.REVISIONS[-1] else "brain migrate",
    }


def _located(call: Call, name: str) -> str:
    if "\0" in name:
        raise BrainError(
            "invalid_input", "A file name cannot contain a NUL character.", "brain backup --help"
        )
    return os.path.abspath(os.path.join(call.cwd, os.path.expanduser(name)))


def _require_free(target: str, path: str) -> None:
    if os.path.lexists(target):
        raise BrainError(
            "conflict", f"{target} exists, and a backup never overwrites a file.", "brain backup"
        )
    if os.path.realpath(target) in (os.path.realpath(path) + suffix for suffix in snapshots.SIDE_FILES):
        raise BrainError("conflict", f"SQLite uses the name {target} for the ledger itself.", "brain backup")
