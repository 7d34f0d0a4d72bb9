"""An archived conversation, as a dialogue."""

from itertools import groupby

from central_brain.history import dialogue
from central_brain.history.dialogue_queries import Conversation
from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer.asking import Asked, Values
from central_brain.surfaces.viewer.queries.search import project_of

# Twice the usual page, since most of a conversation is tool output, which is folded.
_MESSAGES = 100


def conversation(asked: Asked) -> Values:
    """`at` in the address is the hash by which a search cites a message."""
    call, query = asked.call, asked.query
    named, sha256 = Conversation(query.get("agent", ""), query.get("id", "")), query.get("at", "")
    page = dialogue.page(call, named, sha256=sha256, limit=_MESSAGES, offset=asked.number("offset"))
    with reading(call) as reader:
        project = project_of(reader.db, page.place)
    runs = groupby(page.messages, key=lambda message: message.origin == "machine")
    return {
        "conversation": named,
        "page": page,
        "project": project,
        "runs": [(folded, list(messages)) for folded, messages in runs],
        "offset": page.offset,
        "page_size": _MESSAGES,
        "more": page.total > page.offset + _MESSAGES,
        "past_end": page.offset and not page.messages,
    }
