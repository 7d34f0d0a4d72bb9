"""Finding what earlier imports of another tool's files made."""

import json
from collections.abc import Iterator
from typing import Literal, NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.portable import IMPORT_EVENT
from central_brain.ledger.rows import Row, marks, select

FILE_URI = "file:"
_IN_FORCE = {"requirements": "NOT removed", "questions": "answer IS NULL", "work": "status = 'open'"}

SpecTable = Literal["requirements", "questions", "work"]


class SpecGoal(NamedTuple):
    uuid: str
    project_id: int | None
    created_at: str
    title: str
    id: int
    aliases: list[str]
    """The spec's branch, if it names one, and then its file."""


def entries_by_file(db: Connection) -> dict[str, int]:
    """The id of the active entry that came from each file."""
    query = f"SELECT source, id FROM entries WHERE status = 'active' AND source LIKE '{FILE_URI}%'"
    return dict(db.execute(query))


def first_entry_from(db: Connection, source: str, project_id: int | None) -> str | None:
    """The UUID of the project's oldest lesson with this source."""
    query = (
        "SELECT uuid FROM entries WHERE category = 'learning' AND +project_id IS ? AND source = ? "
        "ORDER BY +id LIMIT 1"
    )
    found = db.execute(query, (project_id, source)).fetchone()
    return found[0] if found else None


def project_name(db: Connection, project_id: int | None) -> str:
    found = db.execute("SELECT name FROM projects WHERE id = ?", (project_id,)).fetchone()
    return found[0] if found else ""


def active_entry(db: Connection, number: int) -> Row | None:
    return _first(db, "SELECT id, revision FROM entries WHERE id = ? AND status = 'active'", number)


def unfinished_work(db: Connection, uuid: str) -> Row | None:
    return _first(db, "SELECT id, revision FROM work WHERE uuid = ? AND status IN ('open', 'claimed')", uuid)


def superseded_by(db: Connection, entry_id: int) -> list[str]:
    """The UUIDs of the entries that this one directly replaced."""
    found = db.execute("SELECT uuid FROM entries WHERE superseded_by_id = ?", (entry_id,))
    return [uuid for (uuid,) in found]


def goals_from_specs(db: Connection) -> Iterator[SpecGoal]:
    """Newest first."""
    for uuid, project_id, created_at, title, number, aliases in db.execute(
        "SELECT uuid, project_id, created_at, title, id, aliases FROM goals "
        f"WHERE aliases LIKE '%\"{FILE_URI}%' ORDER BY id DESC"
    ).fetchall():
        yield SpecGoal(uuid, project_id, created_at, title, number, json.loads(aliases))


def requirement_texts(db: Connection, goal_id: int) -> set[str]:
    return {text for (text,) in db.execute("SELECT text FROM requirements WHERE goal_id = ?", (goal_id,))}


def unedited_lines(db: Connection, table: SpecTable, goal_id: int) -> list[Row]:
    """A goal's requirements, open questions or open work that nobody has changed in a ledger."""
    query = f"SELECT * FROM {table} WHERE goal_id = ? AND revision = 1 AND {_IN_FORCE[table]}"
    return select(db, dict, query, goal_id)


def import_before_last_move(db: Connection, goal_id: int, format: str) -> str | None:
    """If a command has changed the goal's status, the time of the last import that it knew of."""
    moves = [f"goal.{each}" for each in ("locked", "started", "blocked", "resumed", "cancelled", "completed")]
    at: str | None = db.execute(
        "SELECT max(at) FROM events WHERE kind = ? AND subject = ? "
        f"AND seq < (SELECT max(seq) FROM events WHERE goal_id = ? AND kind IN ({marks(len(moves))}))",
        (IMPORT_EVENT, format, goal_id, *moves),
    ).fetchone()[0]
    return at


def was_contract_edited(db: Connection, goal_id: int) -> bool:
    query = "SELECT 1 FROM events WHERE goal_id = ? AND kind IN ('goal.edited', 'goal.amendment')"
    return bool(_first(db, query, goal_id))


def _first(db: Connection, query: str, value: int | str) -> Row | None:
    found: list[Row] = select(db, dict, query, value)
    return found[0] if found else None
