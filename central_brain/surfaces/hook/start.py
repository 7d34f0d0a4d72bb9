"""Noting the files as a conversation finds them. What takes git is left to a detached process."""

import os
import time

from central_brain.core.call import Call
from central_brain.goals.starts import notes
from central_brain.surfaces.hook import faults
from central_brain.surfaces.hook.payloads import Event
from central_brain.workspace import places

_CAPTURE_SECONDS = 120
_HEAD_START_SECONDS = 0.01
"""On one core, the hook ends first."""


def note(event: Event) -> None:
    call = event.call()
    if not call.conversation or event.text("agent_id"):
        return
    # A later prompt must not make a start of files that the conversation may have edited.
    is_first = notes.begin(call) or event.text("source") in ("startup", "resume", "clear")
    root = places.checkout_of(call.cwd)
    if not is_first or root is None or places.is_too_wide(call.env, root):
        return
    if event.text("source") == "resume":
        notes.forget_if_overtaken(call, root)
    # The child inherits the note's lock, which tells a reader that the capture is under way.
    if notes.write(call, root, event.began_ns) is not None and os.fork() == 0:
        _capture(call, root)


def _capture(call: Call, root: str) -> None:
    """A fork costs the hook far less than starting a program. The host waits until its pipes are closed."""
    try:
        os.setsid()
        nothing = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nothing, stream)
        os.chdir("/")
        os.nice(5)
        time.sleep(_HEAD_START_SECONDS)
        with faults.deadline(_CAPTURE_SECONDS):
            from central_brain.goals.evidence import sweeping
            from central_brain.goals.starts import states

            states.capture(call, root)
            sweeping.sweep(call)
    except BaseException as error:
        faults.log(call.home, "error", "SessionStart", f"The files were not captured: {faults.cause(error)}")
    finally:
        os._exit(0)
