"""What harvest and dream read of the ledger."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import marks, select
from central_brain.memory.queries.liveness import LIVE


class Topic(NamedTuple):
    """A project's running note."""

    id: int
    text: str


class Note(NamedTuple):
    """An entry that dream may tidy."""

    id: int
    uuid: str
    project_id: int | None
    category: str
    title: str
    text: str
    digest: str
    expires_at: str | None
    created_at: str
    age_days: float
    tags: list[str]


class KnownText(NamedTuple):
    status: str
    text: str
    digest: str


def project_roots(db: Connection) -> list[str]:
    return [root for (root,) in db.execute("SELECT root FROM projects WHERE root IS NOT NULL")]


def project_root(db: Connection, project_id: int) -> str | None:
    root: str | None = db.execute("SELECT root FROM projects WHERE id = ?", (project_id,)).fetchone()[0]
    return root


def goal_status(db: Connection, goal_id: int) -> str | None:
    row = db.execute("SELECT status FROM goals WHERE id = ?", (goal_id,)).fetchone()
    return str(row[0]) if row else None


def has_failure(db: Connection, project_id: int | None, message: str) -> bool:
    query = "SELECT 1 FROM failures WHERE project_id IS ? AND message = ?"
    return bool(db.execute(query, (project_id, message)).fetchone())


def current_topic(db: Connection, project_id: int) -> Topic | None:
    """Only a note that harvest wrote is its to replace."""
    query = (
        "SELECT id, text FROM entries WHERE category = 'topic' AND status = 'active' AND project_id = ? "
        "AND agent = 'harvest' ORDER BY id DESC LIMIT 1"
    )
    return next(iter(select(db, Topic, query, project_id)), None)


def known_texts(db: Connection, project_id: int | None, digest: str, ids: Sequence[int]) -> list[KnownText]:
    """The project's and the global entries that have this digest or one of these ids, or were forgotten."""
    query = (
        "SELECT status, text, digest FROM entries WHERE (project_id IS NULL OR project_id = ?) "
        f"AND (digest = ? OR id IN ({marks(len(ids))}) OR status = 'forgotten')"
    )
    return select(db, KnownText, query, project_id, digest, *ids)


def live_notes(reader: Reader, project: str | None) -> list[Note]:
    """The project's and the global entries, newest first, apart from threads and running notes."""
    rows = reader.db.execute(
        "SELECT id, uuid, project_id, category, title, text, digest, expires_at, created_at, "
        f"julianday('now') - julianday(created_at), tags FROM entries e WHERE {LIVE} "
        f"AND category NOT IN ('thread', 'topic') AND {reader.scope('project_id', project, False)} "
        "ORDER BY id DESC"
    )
    return [Note._make([*columns, json.loads(tags)]) for *columns, tags in rows]
