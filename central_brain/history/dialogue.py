"""One conversation in order, a page at a time. It is read from the index, which holds nothing private."""

from collections.abc import Iterable
from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.history import dialogue_queries as queries
from central_brain.history.dialogue_queries import Conversation, Message
from central_brain.history.index import index_file
from central_brain.history.queries import FilePlace, title
from central_brain.ledger.driver import Connection


class Page(NamedTuple):
    title: str | None
    place: FilePlace
    messages: list[Message]
    offset: int
    total: int
    cited: int | None
    """The message that was asked for, if the conversation still has it."""


def page(call: Call, conversation: Conversation, *, sha256: str, limit: int, offset: int | None) -> Page:
    """With no offset, the page that holds the line with that hash, or else the first."""

    def job(db: Connection) -> Page:
        if not (files := queries.files(db, conversation)):
            raise BrainError("not_found", "No such conversation is archived.", "brain history record")
        outline = queries.outline(db, [file.id for file in files], sha256)
        order = list(dict.fromkeys(each.id for each in outline))
        cited = next((each.id for each in outline if each.is_cited), None)
        start = offset if offset is not None else order.index(cited) // limit * limit if cited else 0
        opening = title(db, next((each.id for each in outline if each.origin == "person"), None))
        messages = queries.messages(db, order[start : start + limit])
        return Page(opening, files[0], messages, start, len(order), cited)

    return index_file.read(call.home, job, call.progress, call.notices)


def places(call: Call, conversations: Iterable[Conversation]) -> dict[Conversation, FilePlace]:
    """Where each of them took place."""
    wanted = set(conversations)
    return index_file.read(call.home, lambda db: queries.places(db, wanted), call.progress, [])
