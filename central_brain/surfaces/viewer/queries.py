"""Reads across every project. Lists come a page at a time."""

import json
from typing import NamedTuple, TypedDict

from central_brain.goals.queries import work
from central_brain.goals.queries.goals import Event
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import select
from central_brain.memory.queries import entries
from central_brain.memory.queries.liveness import LIVE

_CARDS = """
WITH placed AS (
  SELECT g.id, coalesce(l.project_id, g.project_id, 0) AS project_id,
    coalesce(g.ended_at, g.active_at) AS at,
    CASE WHEN g.status IN ('draft', 'locked') THEN 'planned'
         WHEN g.status IN ('active', 'blocked') THEN 'underway' ELSE 'ended' END AS lane
  FROM goals g LEFT JOIN goal_projects l ON l.goal_id = g.id
), ranked AS (
  SELECT *, row_number() OVER lanes AS place, count(*) OVER (PARTITION BY project_id, lane) AS total
  FROM placed WHERE ?1 IS NULL OR project_id = ?1
  WINDOW lanes AS (PARTITION BY project_id, lane ORDER BY at DESC, id DESC)
)
SELECT 'G' || g.id AS id, g.title, g.status, g.completion, g.assurance, g.reason,
  coalesce(g.regressed, '[]') NOT IN ('[]', 'null') AS regressed,
  k.at, k.lane, k.total, k.project_id, p.name AS project,
  (SELECT json_group_array((SELECT verdict FROM evidence WHERE requirement_id = r.id
                            ORDER BY seq DESC, id DESC LIMIT 1))
   FROM requirements r
   WHERE r.goal_id = g.id AND r.type = 'criterion' AND NOT r.removed AND NOT r.optional) AS verdicts
FROM ranked k JOIN goals g ON g.id = k.id LEFT JOIN projects p ON p.id = k.project_id
WHERE k.place > ?3 AND k.place <= ?2 + ?3 ORDER BY k.at DESC, g.id DESC
"""


class Card(TypedDict):
    id: str
    title: str
    status: str
    completion: str | None
    assurance: str | None
    reason: str | None
    regressed: int
    at: str
    lane: str
    total: int
    project_id: int
    project: str | None
    verdicts: list[str | None]


class Unit(work.ShortUnit):
    project: str | None


class Completions(NamedTuple):
    day: str
    completion: str
    goals: int


def cards(db: Connection, project_id: int | None, limit: int, offset: int) -> list[Card]:
    """The latest goals of each lane of each project. Project 0 holds the goals that have none."""
    found = select(db, Card, _CARDS, project_id, limit, offset)
    return [card | {"verdicts": json.loads(str(card["verdicts"]))} for card in found]


def completions_by_day(db: Connection) -> list[Completions]:
    """A goal on weak evidence counts as `weak`, unless it was forced."""
    return select(
        db,
        Completions,
        "SELECT date(ended_at) AS day, "
        "CASE WHEN assurance = 'weak' AND completion != 'forced' THEN 'weak' ELSE completion END "
        "AS completion, count(*) AS goals FROM goals "
        "WHERE status = 'completed' AND completion IS NOT NULL AND day IS NOT NULL GROUP BY 1, 2",
    )


def timeline(db: Connection, goal_id: int, limit: int, offset: int) -> list[Event]:
    found = select(
        db,
        Event,
        "SELECT at, kind, subject, human, agent, data FROM events WHERE goal_id = ? "
        "ORDER BY at DESC, seq DESC LIMIT ? OFFSET ?",
        goal_id,
        limit,
        offset,
    )
    return [event | {"data": json.loads(str(event["data"]))} for event in found]


def last_worktree(db: Connection, goal_id: int) -> str | None:
    query = "SELECT worktree FROM goal_worktrees WHERE goal_id = ? ORDER BY seq DESC LIMIT 1"
    row = db.execute(query, (goal_id,)).fetchone()
    return str(row[0]) if row else None


def newest_entries(reader: Reader, limit: int, offset: int) -> list[entries.ShortEntry]:
    query = f"SELECT id FROM entries e WHERE {LIVE} ORDER BY id DESC LIMIT ? OFFSET ?"
    return entries.short(reader, [number for (number,) in reader.db.execute(query, (limit, offset))])


def units(reader: Reader, done: bool, limit: int, offset: int) -> list[Unit]:
    """Finished units, latest first, or unfinished ones with each assignee's together."""
    chosen = (
        "w.status = 'done' ORDER BY w.done_seq DESC, w.id DESC"
        if done
        else "w.status IN ('open', 'claimed') ORDER BY coalesce(w.assignee, w.claimed_by) NULLS LAST, w.id"
    )
    found = reader.db.execute(
        "SELECT w.id, p.name FROM work w LEFT JOIN projects p ON p.id = w.project_id "
        f"WHERE {chosen} LIMIT ? OFFSET ?",
        (limit, offset),
    ).fetchall()
    shown = work.short(reader, [number for number, _ in found])
    return [{**unit, "project": name} for unit, (_, name) in zip(shown, found, strict=True)]
