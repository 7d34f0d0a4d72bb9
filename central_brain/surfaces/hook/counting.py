"""Keeping count of what the hooks show. A count that fails must not cost the agent its lesson."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from central_brain.ledger.reading import Reader
from central_brain.memory import showings
from central_brain.surfaces.hook import faults
from central_brain.surfaces.hook.payloads import Event


def note(event: Event, reader: Reader, shown: Sequence[str], *, is_asked: bool) -> None:
    if event.thread and (ids := [int(name[1:]) for name in shown if name[0] == "K"]):
        with _logging_failure(event):
            showings.note(event.home, reader.db, event.thread, ids, is_asked=is_asked)


def add_up_old(event: Event) -> None:
    with _logging_failure(event):
        showings.add_up_old(event.home)


@contextmanager
def _logging_failure(event: Event) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        faults.log(event.home, "note", event.name, f"What was shown is not counted: {error}")
