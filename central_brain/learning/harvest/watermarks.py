"""How far each conversation has been harvested by a model."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from central_brain.core import side_files
from central_brain.core.home import Home
from central_brain.learning.harvest.conversations import Conversation

_MARK = 10


class Watermarks:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._path = home.path("harvested.json")
        saved = side_files.read_json(self._path)
        self._read: dict[str, list[str]] = saved.get("read", {})
        self.floor: str | None = saved.get("floor")
        """Where the first window began. Later runs reach back to it, however long ago that is."""

    def unread(self, conversation: Conversation) -> Conversation:
        """Messages are marked by identity, so neither a wider window nor a rewritten file skips one."""
        read = set(self._read.get(conversation.key, ()))
        return conversation._replace(
            messages=[m for m in conversation.messages if m.identity[:_MARK] not in read]
        )

    def advance(self, conversations: Iterable[Conversation], since: str | None) -> None:
        for each in conversations:
            marks = {message.identity[:_MARK] for message in each.messages}
            self._read[each.key] = sorted(marks.union(self._read.get(each.key, ())))
        self._home.folder()
        side_files.write_json(self._path, {"floor": self.floor or since, "read": self._read})


@contextmanager
def turn(home: Home, wait: bool) -> Iterator[bool]:
    """One harvest at a time, so that nothing is paid for twice. False if another is running."""
    with ExitStack() as stack:
        try:
            stack.enter_context(side_files.locked(home, "harvest", wait=wait))
        except BlockingIOError:
            yield False
        else:
            yield True
