"""What hooks remember about one conversation.

It has a file of its own, so a hook never waits on the ledger.
"""

import fcntl
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from central_brain.core.home import Home

_KEPT_DAYS = 30
_TWIN_SECONDS = 3
_REMEMBERED = 500


class Conversation:
    def __init__(self, saved: dict[str, Any]) -> None:
        self.shown: list[str] = saved.get("shown", [])
        self.briefed: list[str] = saved.get("briefed", [])
        """Apart from `shown`, since the step that needs one of these is given it again."""
        self.assigned: list[str] = saved.get("assigned", [])
        """The units of work that it was told are its own."""
        self.goal_line: str | None = saved.get("goal_line")
        self.goals: list[int] = saved.get("goals", [])
        """Those worked on by MCP. Work by the command line is in the event log."""
        self.blocked_for: list[str] = saved.get("blocked_for", [])
        self.told_weak: list[str] = saved.get("told_weak", [])
        """The keys of the doubts and the like, which the person is told once."""
        self.last_message: str = saved.get("last_message", "")
        """Its kind, from a host that sends the message ahead of its stop."""
        self.recent: dict[str, float] = saved.get("recent", {})

    def is_twin(self, key: str) -> bool:
        """Whether this very event was just handled, as it is when a hook is wired twice."""
        now = time.time()
        self.recent = {seen: at for seen, at in self.recent.items() if abs(now - at) < _TWIN_SECONDS}
        if key in self.recent:
            return True
        self.recent[key] = now
        return False

    def note_shown(self, ids: tuple[str, ...]) -> None:
        self.shown = [*self.shown, *ids][-_REMEMBERED:]


@contextmanager
def opened(home: Home, name: str | None) -> Iterator[Conversation]:
    """The conversation's state, locked until the block ends. With no name, nothing is remembered."""
    if not name:
        yield Conversation({})
        return
    home.folder("conversations")
    path = home.of_conversation(name, "json")
    with open(os.open(path, os.O_RDWR | os.O_CREAT, 0o600), "r+b", buffering=0) as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        saved = {}
        with suppress(ValueError):
            saved = json.loads(file.read())
        conversation = Conversation(saved if isinstance(saved, dict) else {})
        yield conversation
        file.seek(0)
        file.write(json.dumps(vars(conversation)).encode())
        file.truncate()


def forget_old(home: Home) -> None:
    with suppress(FileNotFoundError), os.scandir(home.path("conversations")) as files:
        for file in files:
            if file.stat().st_mtime < time.time() - _KEPT_DAYS * 86400:
                os.unlink(file.path)
