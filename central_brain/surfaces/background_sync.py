"""Starting `brain team sync` for a caller. Only a container, which BRAIN_TEAM marks, ever waits for it."""

import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import closing, suppress
from hashlib import sha256

from central_brain.conversation import injections
from central_brain.core import side_files
from central_brain.core.call import Call
from central_brain.core.errors import EXIT_STATUS, BrainError
from central_brain.core.home import Home
from central_brain.ledger import database, driver
from central_brain.surfaces import detached
from central_brain.team import queries
from central_brain.workspace import places

FIRST_SECONDS = 5
LAST_SECONDS = 10
NOT_JOINED = (
    "BRAIN_TEAM is set, but the team's records have not all arrived. "
    "`brain team sync` waits for them, or says why."
)
NOT_SENT = "Some changes have not reached the team yet. `brain team sync` sends them, or says why it cannot."
_RETRY_SECONDS = 300
_LOCK_SECONDS = 0.3


def start(home: Home, projects: Sequence[str], seconds: float = 0) -> bool:
    """Whether each has ended well within `seconds`. One that has not goes on."""
    running = [detached.start(home, ["team", "sync", f"--project={name}"], "team.log") for name in projects]
    return _have_ended_well(running, seconds)


def join(call: Call, seconds: float = FIRST_SECONDS, *, after_a_write: bool = False) -> bool:
    """A container's first sync. False if it was started now, and has not ended well in time.

    A failure must not delay every command. But what was written is lost unless it is tried again.
    """
    place = places.locate(call.cwd)
    if not place.inode or _has_synced_or_is_muted(call):
        return True
    path = call.home.path("team", f"joining-{sha256(place.root.encode()).hexdigest()[:16]}.json")
    last = side_files.read_json(path)
    is_recent = 0 <= time.time() - last.get("at", 0) < _RETRY_SECONDS
    if is_recent and (last.get("is_absent") or not after_a_write):
        return True
    call.home.folder("team")
    running = detached.start(call.home, ["team", "sync"], "team.log", call.cwd)
    has_joined = _have_ended_well([running], seconds)
    side_files.write_json(path, {"at": time.time(), "is_absent": running.poll() == EXIT_STATUS["not_found"]})
    return has_joined


def with_unsent(home: Home) -> list[str]:
    """The names of the shared projects that have changes to send."""
    if (db := database.begin_reading(home.ledger, _LOCK_SECONDS)) is None:
        return []
    with closing(db):
        return [each.project for each in queries.shares(db) if queries.has_unsent(db, each.project_id)]


def send_before_the_end(call: Call, seconds: float = LAST_SECONDS) -> bool:
    """For a container. Whether the remote now has everything."""
    return join(call, seconds, after_a_write=True) and start(call.home, with_unsent(call.home), seconds)


class AfterWrites:
    """For a server: one sync at a time, and one more if it wrote meanwhile."""

    def __init__(self, home: Home) -> None:
        self._home, self._has_written = home, threading.Event()
        threading.Thread(target=self._sync_for_ever, daemon=True).start()

    def note(self) -> None:
        self._has_written.set()

    def _sync_for_ever(self) -> None:
        while self._has_written.wait():
            self._has_written.clear()
            with suppress(BrainError, driver.Error, OSError):  # The next write or hook tries again.
                start(self._home, with_unsent(self._home), _RETRY_SECONDS)


def _has_synced_or_is_muted(call: Call) -> bool:
    with injections.looking_from(call, _LOCK_SECONDS) as reader:
        if reader is None:
            return database.revision_at(call.home.ledger, _LOCK_SECONDS) is not None
        return any(each.tried_at for each in queries.shares_in(reader.db, reader.scopes))


def _have_ended_well(running: Sequence["subprocess.Popen[bytes]"], seconds: float) -> bool:
    until = time.monotonic() + seconds
    try:
        statuses = [each.wait(max(0, until - time.monotonic())) for each in running]
    except subprocess.TimeoutExpired:
        return False
    return not any(statuses)
