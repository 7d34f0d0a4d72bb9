"""Goals as cards."""

import json
from typing import TypedDict

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import select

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
    at: str
    lane: str
    total: int
    project_id: int
    project: str | None
    verdicts: list[str | None]


def cards(db: Connection, project_id: int | None, limit: int, offset: int) -> list[Card]:
    """The latest goals of each lane of each project. Project 0 holds the goals that have none."""
    found = select(db, Card, _CARDS, project_id, limit, offset)
    return [card | {"verdicts": json.loads(str(card["verdicts"]))} for card in found]


def project_name(db: Connection, project_id: int) -> str | None:
    row = db.execute("SELECT name FROM projects WHERE id = ?", (project_id,)).fetchone()
    return str(row[0]) if row else None
