"""The work that was handed to a caller, one line each."""

import json
from collections.abc import Collection, Sequence

from central_brain.core import assignees, authors
from central_brain.core.text import one_line
from central_brain.ledger.queries.assignees import assigned_to
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import within

HEADING = "Work assigned to you (`brain work show ID`):"


def lines(reader: Reader, scopes: Sequence[int], limit: int) -> list[str]:
    """What is unfinished, oldest first."""
    return _lines(reader, scopes, "status IN ('open', 'claimed') ORDER BY id LIMIT ?", limit)


def untold(reader: Reader, told: Collection[str]) -> list[str]:
    """What is open, newest first, but for these ids and what the caller's conversation made itself."""
    return _lines(
        reader,
        reader.scopes,
        "status = 'open' AND 'W' || id NOT IN (SELECT value FROM json_each(?)) AND 'W' || id NOT IN "
        "(SELECT subject FROM events WHERE conversation = ? AND kind = 'work.created') ORDER BY id DESC",
        json.dumps(list(told)),
        reader.call.conversation,
    )


def _lines(reader: Reader, scopes: Sequence[int], rest: str, *values: object) -> list[str]:
    call = reader.call
    keys = assignees.keys(call.actor, call.human)
    found = reader.db.execute(
        "SELECT id, human, agent, title, details, reason FROM work "
        f"WHERE {within('project_id', scopes)} AND {assigned_to(keys)} AND {rest}",
        (*keys, *values),
    )
    return [
        f"W{number} from {authors.other(call.human, human, agent) or agent or human}: "
        + one_line(" — ".join(filter(None, texts)), 300)
        for number, human, agent, *texts in found
    ]
