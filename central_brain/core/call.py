"""One call of one operation: who makes it, and from where."""

import os
from collections.abc import Callable
from typing import NamedTuple

from central_brain.core.errors import BrainError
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
    may_ask: bool = False
    """A person is at the terminal, so git may ask for a password."""
    checkpoint: Callable[[], None] = lambda: None
    """Raises if the caller has cancelled. Long work calls it where stopping loses nothing."""

    @property
    def actor(self) -> str:
        return self.agent or self.human

    @property
    def is_owner(self) -> bool:
        """A person in their own shell, and no agent."""
        return not self.agent

    def require_leave_to_run(self, in_a_shell: str) -> None:
        if not self.may_run:
            message = (
                "This server may not run commands, as it is outside your sandbox. Run the fix in your shell, "
                "or have the owner start the server with --allow-run."
            )
            raise BrainError("run_not_allowed", message, in_a_shell)

    def path(self, given: str) -> str:
        """A path as the caller meant it."""
        return os.path.join(self.cwd, expand_user(self.env, given))
