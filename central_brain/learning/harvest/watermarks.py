"""How far each conversation has been harvested by a model."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypedDict, cast

from central_brain.core import side_files
from central_brain.core.home import Home
from central_brain.learning.harvest.conversations import Conversation

_IDENTITY_LENGTH = 10


class _Stored(TypedDict, total=False):
    """harvested.json"""

    floor: str | None
    read: dict[str, list[str]]
    """For each conversation, the start of the identity of each message that was read."""


class Watermarks:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.path("harvested.json")
        saved = cast(_Stored, side_files.read_json(self._path))
        self._read = saved.get("read", {})
        self.floor = saved.get("floor")
        """Where the first window began. Later runs reach back to it, however long ago that is."""

    def unread(self, conversation: Conversation) -> Conversation:
        """Messages are marked by identity, so neither a wider window nor a rewritten file skips one."""
        read = set(self._read.get(conversation.key, ()))
        return conversation._replace(
            messages=[m for m in conversation.messages if m.identity[:_IDENTITY_LENGTH] not in read]
        )

    def advance(self, conversations: Iterable[Conversation], since: str | None) -> None:
        for each in conversations:
            marks = {message.identity[:_IDENTITY_LENGTH] for message in each.messages}
            self._read[each.key] = sorted(marks.union(self._read.get(each.key, ())))
        self._home.folder()
        side_files.write_json(self._path, _Stored(floor=self.floor or since, read=self._read))


@contextmanager
def locked(home: Home, wait: bool) -> Iterator[bool]:
    """One harvest at a time, so that nothing is paid for twice. False if another is running."""
    with ExitStack() as stack:
        try:
            stack.enter_context(side_files.locked(home, "harvest", wait=wait))
        except BlockingIOError:
            yield False
        else:
            yield True
