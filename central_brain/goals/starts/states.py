"""The state from before work that has no lock: what the conversation found."""

import fcntl
import time
from contextlib import suppress
from typing import cast

from central_brain.core import side_files
from central_brain.core.call import Call
from central_brain.goals.standing import glance
from central_brain.goals.starts import arrivals, notes
from central_brain.proof import before
from central_brain.proof.before import Before
from central_brain.workspace import git, heads, places

_WAIT_SECONDS = 20
_INCOMPLETE = "The files that were uncommitted when this conversation began were not all captured."


def capture(call: Call, root: str) -> None:
    """The rest of a start, which takes git. The caller holds the note's lock."""
    if start := notes.read(call, root):
        state = before.capture_as_of(call, root, start["ns"], _head(start))
        side_files.write_json(notes.path(call, root, "before"), state)
        name = f"{state['commit']}:{glance.NAME}"
        if (
            start["standing"] is None
            and state["commit"]
            and git.answer(call.env, root, "rev-parse", "--verify", "--quiet", name)
        ):
            side_files.write_json(notes.path(call, root, "standing"), {})


def at_start(call: Call, root: str) -> Before | None:
    """None outside a conversation. In a branch or worktree that it went to, the commit found there."""
    if start := notes.read(call, root):
        _await_capture(call, root)
        state = cast(Before, side_files.read_json(notes.path(call, root, "before"))) or before.lost(
            _head(start), _INCOMPLETE
        )
        found = arrivals.last_found(state["commit"], heads.moves(root, start["ns"], start["logged"]))
        return state if found == state["commit"] else _at(call, root, found)
    if (began := notes.began_ns(call)) is None or places.checkout_of(root) != root:
        return None
    moves = heads.moves(root, began)
    return _at(call, root, arrivals.last_found(moves[0].old or moves[0].new, moves) if moves else "HEAD")


def of_work(call: Call, root: str) -> Before | None:
    """As `at_start`. But work that a goal has since demonstrated does not vouch for what came after it."""
    state, proved = at_start(call, root), side_files.read_json(notes.path(call, root, "proved"))
    return cast(Before, proved["state"]) if state and proved and proved["after"] == state["commit"] else state


def holds_all_work(call: Call, root: str, judged: Before) -> bool:
    """Whether a comparison with that state takes in all that this conversation has changed."""
    work = of_work(call, root)
    if work is None or work == judged:
        return True
    if not judged["kept"]:
        commits = judged["commit"] or "", work["commit"] or ""
        return (
            all(commits) and git.answer(call.env, root, "merge-base", "--is-ancestor", *commits) is not None
        )
    with suppress(before.Unavailable):
        return before.old_files(call, root, judged).versions == before.old_files(call, root, work).versions
    return False


def note_proved(call: Call, root: str) -> None:
    with suppress(OSError):
        if start := at_start(call, root):
            state = before.capture_as_of(call, root, time.time_ns(), None)
            side_files.write_json(
                notes.path(call, root, "proved"), {"after": start["commit"], "state": state}
            )


def _at(call: Call, root: str, ref: str | None) -> Before | None:
    return before.at_commit(call, root, ref) if ref and before.has_commit(call.env, root, ref) else None


def _head(start: notes.Start) -> heads.Head | None:
    return heads.Head(*start["head"]) if start["head"] else None


def _await_capture(call: Call, root: str) -> None:
    ends = time.monotonic() + _WAIT_SECONDS
    with open(notes.path(call, root, "start"), "rb") as note:
        while time.monotonic() < ends:
            with suppress(BlockingIOError):
                fcntl.flock(note, fcntl.LOCK_SH | fcntl.LOCK_NB)
                return
            time.sleep(0.02)
