"""Reads of one conversation in the history index."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from central_brain.history.queries import FilePlace
from central_brain.ledger.driver import Connection

# A file's path in the archive begins with its agent and its generation.
_OLDEST_FIRST = "CAST(substr(f.file, length(f.agent) + 2) AS INTEGER), f.file"


class Conversation(NamedTuple):
    agent: str
    id: str


class Outlined(NamedTuple):
    id: int
    origin: str
    is_cited: bool


class Message(NamedTuple):
    id: int
    role: str
    origin: str
    at: str | None
    text: str


def files(db: Connection, conversation: Conversation) -> list[FilePlace]:
    """Those that name their folder come first."""
    query = "SELECT id, cwd, repository, slug FROM files WHERE agent = ? AND session = ? ORDER BY cwd IS NULL"
    return list(map(FilePlace._make, db.execute(query, conversation)))


def places(db: Connection, wanted: Collection[Conversation]) -> dict[Conversation, FilePlace]:
    rows = db.execute(
        "SELECT agent, session, id, cwd, repository, slug FROM files "
        f"WHERE session IN ({','.join('?' * len(wanted))}) ORDER BY cwd IS NOT NULL",
        [each.id for each in wanted],
    )
    return {Conversation(agent, session): FilePlace(*place) for agent, session, *place in rows}


def outline(db: Connection, file_ids: Sequence[int], sha256: str) -> list[Outlined]:
    """The files' messages in order, without subagents'. One that is in two of the files comes twice."""
    rows = db.execute(
        "SELECT m.id, m.origin, m.origin != 'machine' AND hex(c.sha256) = upper(?) FROM copies c "
        "CROSS JOIN messages m ON m.id = c.message CROSS JOIN files f ON f.id = c.file "
        f"WHERE +c.file IN ({','.join(map(str, file_ids))}) AND NOT m.subagent "
        f"ORDER BY {_OLDEST_FIRST}, c.line, m.id",
        (sha256,),
    )
    return list(map(Outlined._make, rows))


def messages(db: Connection, ids: Sequence[int]) -> list[Message]:
    query = "SELECT id, role, origin, at, text FROM messages JOIN texts USING (id) WHERE id = ?"
    return [Message(*db.execute(query, (id,)).fetchone()) for id in ids]
