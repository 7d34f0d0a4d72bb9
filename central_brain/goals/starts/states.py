"""The state from before work that has no lock: the conversation's start, or else a commit."""

import fcntl
import time
from contextlib import suppress
from typing import cast

from central_brain.core import side_files
from central_brain.core.call import Call
from central_brain.goals.starts import notes
from central_brain.proof import before
from central_brain.proof.before import Before
from central_brain.workspace import git, heads

_WAIT_SECONDS = 20
_INCOMPLETE = "The files that were uncommitted when this conversation began were not all captured."


def capture(call: Call, root: str) -> None:
    """The rest of a start, which takes git. The caller holds the note's lock."""
    if start := notes.read(call, root):
        state = before.capture_as_of(call, root, start["ns"], _head(start))
        side_files.write_json(notes.path(call, root, "before"), state)


def at_start(call: Call, root: str) -> Before | None:
    """None outside a conversation, and once it has gone over to a branch that lacks its first commit."""
    start = notes.read(call, root)
    if start is None:
        return None
    _await_capture(call, root)
    state = _stored(call, root, "before") or before.lost(_head(start), _INCOMPLETE)
    return None if _has_left(call, root, state) else state


def of_work(call: Call, root: str) -> Before | None:
    """As `at_start`. But work that a goal has since demonstrated does not vouch for what came after it."""
    state = at_start(call, root)
    if state and (proved := _stored(call, root, "proved")) and not _has_left(call, root, proved):
        with suppress(before.Unavailable):
            return proved if before.old_files(call, root, proved).changed else state
    return state


def note_proved(call: Call, root: str) -> None:
    with suppress(OSError):
        if notes.read(call, root):
            state = before.capture_as_of(call, root, time.time_ns(), None)
            side_files.write_json(notes.path(call, root, "proved"), state)


def _head(start: notes.Start) -> heads.Head | None:
    return heads.Head(*start["head"]) if start["head"] else None


def _stored(call: Call, root: str, kind: str) -> Before | None:
    return cast(Before, side_files.read_json(notes.path(call, root, kind))) or None


def _await_capture(call: Call, root: str) -> None:
    ends = time.monotonic() + _WAIT_SECONDS
    with open(notes.path(call, root, "start"), "rb") as note:
        while time.monotonic() < ends:
            with suppress(BlockingIOError):
                fcntl.flock(note, fcntl.LOCK_SH | fcntl.LOCK_NB)
                return
            time.sleep(0.02)


def _has_left(call: Call, root: str, state: Before) -> bool:
    commit, branch = state["commit"], git.answer(call.env, root, "branch", "--show-current") or None
    if (
        commit is None
        or (branch and branch == state["branch"])
        or not before.has_commit(call.env, root, commit)
    ):
        return False
    return git.answer(call.env, root, "merge-base", "--is-ancestor", commit, "HEAD") is None
