"""A remote keeps one log of batches for a project. It appends and reads, and knows nothing of merging."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from central_brain.core.errors import BrainError

PAGE_BYTES = 4 * 1024 * 1024
"""A read returns about so much, and at least one batch."""
BATCH_BYTES = 64 * 1024 * 1024
"""No larger batch is written or read."""
SECONDS = 20.0
"""How long a remote may stay silent."""


class Line(NamedTuple):
    key: str
    """The record's table and UUID, as in `entries/0b6f...`."""
    text: str
    """The record as one line of JSON."""


class Batch(NamedTuple):
    """Records that arrive together or not at all."""

    about: str
    """One line of JSON that says who sent it."""
    lines: Sequence[Line]


class Stored(NamedTuple):
    """A batch as it is read. Anyone who may write can have put any text in it."""

    position: str
    """It names this batch after this history, so a rewritten log never has the same one for another."""
    writer: str | None
    """Who appended it, where the remote enforces that."""
    about: str
    lines: Sequence[str]
    problem: str | None = None
    """Why it could not be read. It then has no lines."""


class Page(NamedTuple):
    batches: Sequence[Stored]
    has_more: bool


class Appended(NamedTuple):
    follows: str | None
    """The position just before the first new batch."""
    positions: Sequence[str]


class Unavailable(BrainError):
    """The remote is down or slow, or does not let this person in."""

    def __init__(self, message: str, fix: str = "brain team status") -> None:
        super().__init__("unavailable", message, fix)


class ReadOnly(Unavailable):
    """It can be read, but refuses this person's writes."""


class Rewritten(Exception):
    """The log no longer has the given position: it was restored from a backup, force-pushed or emptied."""


class Overtaken(Exception):
    """Another batch came first."""


class Remote(Protocol):
    """Every method may raise `Unavailable`. None waits for ever, and none leaves half a batch."""

    def writer(self) -> str | None:
        """What `Stored.writer` is for this person's own batches."""

    def read(self, after: str | None) -> Page:
        """The batches after a position, in the one order that every reader sees. Raises `Rewritten`."""

    def append(self, batches: Sequence[Batch], after: str | None, *, directly: bool = False) -> Appended:
        """Add all of them or none, at the end. Raises `Rewritten` unless the log still has `after`.

        With `directly`, it raises `Overtaken` unless `after` is still the end.
        """

    def close(self) -> None: ...
