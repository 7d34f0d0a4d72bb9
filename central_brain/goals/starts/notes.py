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


class Start(TypedDict):
    ns: int
    """A file that was written from then on is no part of it."""
    head: tuple[str | None, str | None] | None
    """The commit and the branch. None if they could not be read without git."""
    standing: str | None
    """The bytes of `.brain.toml`, as Latin-1."""


def path(call: Call, root: str, kind: str) -> str:
    return call.home.of_conversation(call.conversation or "", f"{crc32(os.fsencode(root)):x}.{kind}")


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
        note = os.open(path(call, root, "start"), os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return None
    fcntl.flock(note, fcntl.LOCK_EX)
    data = glance.today(root)
    start = Start(ns=ns, head=heads.read(root), standing=None if data is None else data.decode("latin-1"))
    os.write(note, json.dumps(start).encode())
    return note


def forget_if_overtaken(call: Call, root: str) -> None:
    """A conversation that is resumed on another day, after other commits, begins anew."""
    start = read(call, root)
    is_old = start and time.time_ns() - start["ns"] > _RESUMED_AFTER_NS
    if start and is_old and tuple(start["head"] or ()) != (heads.read(root) or ()):
        for kind in ("before", "proved", "start"):
            with suppress(FileNotFoundError):
                os.unlink(path(call, root, kind))
