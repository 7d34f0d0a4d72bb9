"""How far each conversation has been harvested by a model."""

import fcntl
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from central_brain.services.harvest.conversations import Conversation
from central_brain.store import home, reports


class Watermarks:
    def __init__(self) -> None:
        self._path = Path(home.path("harvested.json"))
        saved = reports.read_json(self._path)
        self._last: dict[str, str] = saved.get("last_message", {})
        self.floor: str | None = saved.get("floor")
        """Where the first window began. Later runs reach back to it, however long ago that is."""

    def unread(self, conversation: Conversation) -> Conversation:
        """Messages are marked by identity, so a rewritten file is read again rather than skipped."""
        identities = [message.identity for message in conversation.messages]
        last = self._last.get(conversation.key, "")
        return conversation._replace(
            messages=conversation.messages[identities.index(last) + 1 if last in identities else 0 :]
        )

    def advance(self, conversations: Iterable[Conversation], since: str | None) -> None:
        self._last |= {each.key: each.messages[-1].identity for each in conversations}
        home.folder()
        reports.write_json(self._path, {"floor": self.floor or since, "last_message": self._last})


@contextmanager
def turn(wait: bool) -> Iterator[bool]:
    """One harvest at a time, so that nothing is paid for twice. False if another is running."""
    with open(os.open(os.path.join(home.folder(), "harvest.lock"), os.O_RDWR | os.O_CREAT, 0o600)) as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            yield False
        else:
            yield True
