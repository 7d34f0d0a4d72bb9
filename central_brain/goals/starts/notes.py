"""What a hook notes when a conversation begins in a worktree. It starts no git."""

import fcntl
import json
import os
import time
from contextlib import suppress
from typing import TypedDict
from zlib import crc32

from central_brain.core.call import Call
from central_brain.goals.standing import glance
from central_brain.workspace import heads

_RESUMED_AFTER_NS = 12 * 3600 * 10**9
_NEW = os.O_WRONLY | os.O_CREAT | os.O_EXCL


class Start(TypedDict):
    ns: int
    """A file that was written from then on is no part of it."""
    head: tuple[str | None, str | None] | None
    """The commit and the branch. None if they could not be read without git."""
    logged: int
    """How many bytes HEAD's reflog had."""
    standing: str | None
    """The bytes of `.brain.toml`, as Latin-1."""


def path(call: Call, root: str, kind: str) -> str:
    return call.home.of_conversation(call.conversation or "", f"{crc32(os.fsencode(root)):x}.{kind}")


def begin(call: Call) -> bool:
    """Whether the conversation is new. It may go on to worktrees in which no hook notes a start."""
    call.home.folder("conversations")
    try:
        os.close(os.open(call.home.of_conversation(call.conversation or "", "began"), _NEW, 0o600))
    except FileExistsError:
        return False
    return True


def began_ns(call: Call) -> int | None:
    """None outside a conversation, and where no hook saw it."""
    with suppress(FileNotFoundError):
        if call.conversation:
            return os.stat(call.home.of_conversation(call.conversation, "began")).st_mtime_ns
    return None


def read(call: Call, root: str) -> Start | None:
    """None outside a conversation, and where no hook saw it begin."""
    if not call.conversation:
        return None
    try:
        with open(path(call, root, "start"), "rb") as file:
            found: Start = json.load(file)
    except (FileNotFoundError, ValueError):
        return None
    return found


def write(call: Call, root: str, ns: int) -> int | None:
    """The note's descriptor, which is locked for the capture. None if the conversation had begun here."""
    call.home.folder("conversations")
    try:
        note = os.open(path(call, root, "start"), _NEW, 0o600)
    except FileExistsError:
        return None
    fcntl.flock(note, fcntl.LOCK_EX)
    data = glance.today(root)
    standing = None if data is None else data.decode("latin-1")
    start = Start(ns=ns, head=heads.read(root), logged=heads.log_size(root), standing=standing)
    os.write(note, json.dumps(start).encode())
    return note


def had_standing_checks(call: Call, root: str) -> bool:
    """The capture leaves a mark where the file was committed, but missing from the folder."""
    start = read(call, root)
    if start is None:
        return False
    return start["standing"] is not None or os.path.exists(path(call, root, "standing"))


def forget_if_overtaken(call: Call, root: str) -> None:
    """A conversation that is resumed on another day, after other commits, begins anew."""
    start = read(call, root)
    is_old = start and time.time_ns() - start["ns"] > _RESUMED_AFTER_NS
    if start and is_old and tuple(start["head"] or ()) != (heads.read(root) or ()):
        for kind in ("before", "proved", "standing", "start"):
            with suppress(FileNotFoundError):
                os.unlink(path(call, root, kind))
