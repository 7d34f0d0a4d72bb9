"""Putting an archived conversation back: all of its files, or none."""

import os
from contextlib import ExitStack, suppress
from typing import TypedDict

from central_brain.core import clock, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.history import archive, archive_copies, conversations
from central_brain.history.archive import Held
from central_brain.history.conversations import Conversation
from central_brain.history.transcripts import sources
from central_brain.ledger.rows import Listing

LIST = "brain history restore --list"
RESUME = {"claude-code": ("claude", "--resume"), "codex": ("codex", "resume")}


class RestoredFile(TypedDict):
    path: str
    bytes: int
    sha256: str
    already_there: bool
    redacted: bool


class Restored(TypedDict):
    id: str
    agent: str
    dry_run: bool
    restored: int
    files: list[RestoredFile]
    next: str | None


class Restorable(TypedDict):
    id: str
    agent: str
    folder: str | None
    last_at: str
    files: int
    bytes: int
    deleted: bool


def restore(call: Call, *, session: str | None, to: str | None, dry_run: bool) -> Restored:
    if not session:
        raise BrainError("invalid_input", "Name the conversation to restore, by its id.", LIST)
    if to and "\0" in to:
        raise BrainError("invalid_input", "A folder's name cannot contain a NUL character.", LIST)
    with archive.locked(call.home):
        conversation = _find(call.home, session)
        folder = call.path(to) if to else sources.root(call.env, conversation.agent)
        folder = os.path.abspath(folder)
        try:
            targets = _plan(call.home, conversation, folder)
            missing = {path: held for path, held in targets.items() if not os.path.lexists(path)}
            if not dry_run:
                _create(call.home, missing)
        except OSError as error:
            message = f"Nothing was restored. {error.filename or folder}: {error.strerror}."
            raise BrainError("storage", message, _elsewhere(conversation)) from error
    if not dry_run:
        for path in targets.keys() - missing.keys():
            with suppress(OSError):  # A host deletes by age, so the files that were there are renewed too.
                os.utime(path)
    return {
        "id": conversation.id,
        "agent": conversation.agent,
        "dry_run": dry_run,
        "restored": 0 if dry_run else len(missing),
        "files": [
            {
                "path": path,
                "bytes": held.size,
                "sha256": held.sha256,
                "already_there": path not in missing,
                "redacted": held.redactions > 0,
            }
            for path, held in targets.items()
        ],
        "next": None if to or dry_run else _resume(conversation),
    }


def list_restorable(call: Call, prefix: str) -> Listing[Restorable]:
    """Those that the host has deleted come first."""
    found = _starting_with(call.home, prefix)
    present = {agent: conversations.on_host(call.env, agent) for agent in {one.agent for one in found}}
    items: list[Restorable] = [
        {
            "id": one.id,
            "agent": one.agent,
            "folder": _cwd(one),
            "last_at": clock.at(max(held.modified_ns for held in one.files) // 10**9),
            "files": len(one.files),
            "bytes": sum(held.size for held in one.files),
            "deleted": bool(conversations.deleted(one, present[one.agent])),
        }
        for one in found
    ]
    return {"items": sorted(items, key=lambda item: not item["deleted"]), "total": len(items)}


def _starting_with(home: Home, prefix: str) -> list[Conversation]:
    return [one for one in conversations.archived(archive.load(home)) if one.id.startswith(prefix)]


def _find(home: Home, prefix: str) -> Conversation:
    found = _starting_with(home, prefix)
    found = [one for one in found if one.id == prefix] or found
    if not found:
        raise BrainError("not_found", f"The archive has no conversation whose id starts with {prefix}.", LIST)
    if len(found) > 1:
        some = ", ".join(one.id for one in found[:5])
        message = f"{len(found)} conversations have an id that starts with {prefix}, such as {some}."
        raise BrainError("invalid_input", message, shell.brain("history restore", prefix, list=True))
    return found[0]


def _plan(home: Home, conversation: Conversation, folder: str) -> dict[str, Held]:
    """Where each file goes. Raises unless every one of them is sound and can go there."""
    targets = {}
    for held in conversation.files:
        if not archive_copies.is_intact(home, held):
            message = (
                f"Nothing was restored: {archive.path(home, held.file)} does not match its recorded hash."
            )
            raise BrainError("storage", message, "brain doctor")
        name = held.relative.removesuffix(".zst") if held.unpacked else held.relative
        path = archive_copies.inside(folder, name)
        if path is None:
            message = f"Nothing was restored: {name} leads outside {folder}."
            raise BrainError("refused", message, _elsewhere(conversation))
        if os.path.lexists(path) and not archive_copies.is_copy(path, held):
            why = " The archived copy has redacted lines." if held.redactions else ""
            message = f"Nothing was restored: a different file is at {path}.{why}"
            raise BrainError("conflict", message, _elsewhere(conversation))
        targets[path] = held
    return targets


def _create(home: Home, missing: dict[str, Held]) -> None:
    """Write every file under a temporary name before any gets its own. A failure takes it all back."""
    with ExitStack() as undo:
        staged = {}
        for path, held in missing.items():
            for folder in archive_copies.make_folders(os.path.dirname(path)):
                undo.callback(_remove, folder)
            staged[path] = os.path.join(os.path.dirname(path), f".brain-{os.urandom(6).hex()}")
            undo.callback(_remove, staged[path])
            content = archive_copies.chunks(archive.path(home, held.file), 0, held.size)
            archive_copies.write(staged[path], content, os.O_EXCL)
        # The transcript comes last, so that a host never sees a conversation whose other files are missing.
        for path in sorted(staged, key=len, reverse=True):
            _link_into_place(staged[path], path)
            undo.callback(_remove, path)
            _remove(staged[path])
        undo.pop_all()


def _link_into_place(staged: str, path: str) -> None:
    """Unlike a rename, a link never overwrites. Not every file system has links."""
    try:
        os.link(staged, path)
    except OSError:
        if os.path.lexists(path):
            raise
        os.rename(staged, path)


def _remove(path: str) -> None:
    with suppress(OSError):
        (os.rmdir if os.path.isdir(path) else os.unlink)(path)


def _cwd(conversation: Conversation) -> str | None:
    return next((held.cwd for held in conversation.files if held.cwd), None)


def _resume(conversation: Conversation) -> str | None:
    if conversation.agent not in RESUME:
        return None
    command, cwd = shell.join(*RESUME[conversation.agent], conversation.id), _cwd(conversation)
    return f"{shell.join('cd', cwd)} && {command}" if cwd else command


def _elsewhere(conversation: Conversation) -> str:
    return shell.brain("history restore", conversation.id, to=f"restored-{conversation.id[:8]}")
