"""One call of one operation: who makes it, and from where."""

import os
from collections.abc import Callable
from typing import NamedTuple

from central_brain.core.home import Env, Home, expand_user

Progress = Callable[[str], None]


def silent(message: str) -> None:
    """Progress goes nowhere unless a surface asks for it."""


class Call(NamedTuple):
    """One call of one operation. `server` identifies the MCP server process, if it came through one."""

    cwd: str
    human: str
    agent: str | None
    conversation: str | None
    home: Home
    env: Env
    notices: list[str]
    events_read: dict[int, str]
    """The newest event at each of this call's looks at the ledger: its sequence number and UUID."""
    server: str | None = None
    progress: Progress = silent
    may_run: bool = True
    checkpoint: Callable[[], None] = lambda: None
    """Raises if the caller has cancelled. Long work calls it where stopping loses nothing."""

    @property
    def actor(self) -> str:
        return self.agent or self.human

    @property
    def is_owner(self) -> bool:
        """A person in their own shell, and no agent."""
        return not self.agent

    def path(self, given: str) -> str:
        """A path as the caller meant it."""
        return os.path.join(self.cwd, expand_user(self.env, given))
