"""Units of work."""

import json
from collections.abc import Sequence
from typing import TypedDict

from central_brain.goals.queries import states, work
from central_brain.goals.queries.goals import Event
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import select


class _Around(TypedDict):
    project: str | None
    goal_title: str | None
    goal_status: str | None
    lapsed_holder: str | None
    """Who held the unit, if their claim has lapsed."""
    claimed_at: str | None


class Unit(work.ShortUnit, _Around):
    pass


class Served(TypedDict):
    id: str
    claim: str


def rows(reader: Reader, work_ids: Sequence[int]) -> list[Unit]:
    query = (
        "SELECT p.name AS project, g.title AS goal_title, g.status AS goal_status, "
        f"CASE WHEN {states.claim_has_lapsed(reader.call.home)} THEN w.claimed_by END AS lapsed_holder, "
        "w.claimed_at FROM work w LEFT JOIN projects p ON p.id = w.project_id "
        "LEFT JOIN goals g ON g.id = w.goal_id WHERE w.id = ?"
    )
    shown = zip(work_ids, work.short(reader, list(work_ids)), strict=True)
    return [{**unit, **select(reader.db, _Around, query, number)[0]} for number, unit in shown]


def unfinished(reader: Reader, limit: int, offset: int) -> list[Unit]:
    """Each assignee's or holder's together."""
    holder = f"CASE WHEN NOT {states.claim_has_lapsed(reader.call.home)} THEN claimed_by END"
    query = (
        f"SELECT id FROM work w WHERE status IN {states.UNFINISHED} "
        f"ORDER BY coalesce(assignee, {holder}) NULLS LAST, id LIMIT ? OFFSET ?"
    )
    return _selected(reader, query, limit, offset)


def last_done(reader: Reader, limit: int) -> list[Unit]:
    query = "SELECT id FROM work WHERE status = 'done' ORDER BY done_seq DESC, id DESC LIMIT ?"
    return _selected(reader, query, limit)


def of_goal(reader: Reader, goal_id: int) -> list[Unit]:
    return _selected(reader, "SELECT id FROM work WHERE goal_id = ? ORDER BY id", goal_id)


def needed_by(reader: Reader, work_id: int) -> list[Unit]:
    query = "SELECT depends_on_id FROM work_dependencies WHERE work_id = ? ORDER BY depends_on_id"
    return _selected(reader, query, work_id)


def waiting_for(reader: Reader, work_id: int) -> list[Unit]:
    query = "SELECT work_id FROM work_dependencies WHERE depends_on_id = ? ORDER BY work_id"
    return _selected(reader, query, work_id)


def served(db: Connection, work_id: int) -> list[Served]:
    query = (
        "SELECT r.label AS id, r.text AS claim FROM work_serves s JOIN requirements r "
        "ON r.id = s.requirement_id WHERE s.work_id = ? AND NOT r.removed ORDER BY r.id"
    )
    return select(db, Served, query, work_id)


def events(db: Connection, work_id: int, limit: int, offset: int) -> list[Event]:
    """Latest first."""
    query = (
        "SELECT at, kind, subject, human, agent, data FROM events WHERE subject = ? "
        "ORDER BY at DESC, seq DESC LIMIT ? OFFSET ?"
    )
    found = select(db, Event, query, f"W{work_id}", limit, offset)
    return [event | {"data": json.loads(str(event["data"]))} for event in found]


def project_root(db: Connection, work_id: int) -> str | None:
    """None for a global unit, or a project that has no folder on this machine."""
    query = "SELECT root FROM projects p JOIN work w ON w.project_id = p.id WHERE w.id = ?"
    return next((root for (root,) in db.execute(query, (work_id,))), None)


def _selected(reader: Reader, query: str, *values: int) -> list[Unit]:
    return rows(reader, [number for (number,) in reader.db.execute(query, values)])
