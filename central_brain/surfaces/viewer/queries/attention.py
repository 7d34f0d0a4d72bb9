"""The goals and proposals that may need the owner."""

import json
from typing import NamedTuple

from central_brain.goals.queries.current import OPEN
from central_brain.goals.rules import doubts
from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import select
from central_brain.proof.rules.assurance import Doubt

_GOALS = f"""
SELECT g.id, g.title, g.status, g.reason, g.rules_version IS NOT NULL AS is_locked, g.active_at, g.ended_at,
  p.name AS project,
  coalesce((SELECT group_concat(project_id) FROM goal_projects WHERE goal_id = g.id), g.project_id, 0) || ''
    AS project_ids,
  (SELECT group_concat(value, ', ') FROM json_each(g.regressed)) AS regressed,
  CASE WHEN g.assurance = 'weak' AND g.ended_at > ?1 THEN g.ending END AS ending,
  (SELECT worktree FROM goal_worktrees WHERE goal_id = g.id ORDER BY seq DESC LIMIT 1) AS worktree,
  (SELECT uuid FROM events WHERE goal_id = g.id ORDER BY seq DESC LIMIT 1) || g.revision AS event,
  (SELECT max(at) FROM events WHERE goal_id = g.id AND kind = 'goal.claim_unproved') AS claimed_at,
  (SELECT max(seq) FROM events WHERE goal_id = g.id AND kind = 'goal.claim_unproved') AS claimed_seq
FROM goals g LEFT JOIN projects p ON p.id = g.project_id
WHERE g.status IN {OPEN} OR g.status = 'completed' AND (
  coalesce(g.regressed, '[]') NOT IN ('[]', 'null') OR g.assurance = 'weak' AND g.ended_at > ?1)
ORDER BY g.active_at DESC, g.id DESC
"""


class Goal(NamedTuple):
    id: int
    title: str
    status: str
    reason: str | None
    is_locked: int
    active_at: str
    ended_at: str | None
    project: str | None
    project_ids: str
    regressed: str | None
    ending: str | None
    worktree: str | None
    event: str | None
    """Changes whenever the goal does."""
    claimed_at: str | None
    """When an agent last claimed, without proof, that it was done."""
    claimed_seq: int | None

    def is_of(self, project_id: int) -> bool:
        return str(project_id) in self.project_ids.split(",")

    @property
    def doubts(self) -> list[Doubt]:
        return doubts.ended_with(f"G{self.id}", json.loads(self.ending or "null"))


class Waiver(NamedTuple):
    id: str
    title: str
    reason: str
    asker: str
    project: str | None


def goals(db: Connection, *, weak_since: str) -> list[Goal]:
    """The open and the regressed ones, and those that ended on weak evidence since then."""
    return select(db, Goal, _GOALS, weak_since)


def waivers(db: Connection, project_id: int | None) -> list[Waiver]:
    return select(
        db,
        Waiver,
        "SELECT 'P' || w.id AS id, w.title, w.reason, coalesce(w.agent, w.human) AS asker, p.name AS project "
        "FROM proposals w LEFT JOIN projects p ON p.id = w.project_id WHERE w.status = 'pending' "
        "AND w.kind = 'waiver' AND (?1 IS NULL OR coalesce(w.project_id, 0) = ?1) ORDER BY w.id",
        project_id,
    )


def memory_proposals(db: Connection, project_id: int | None) -> int:
    query = (
        "SELECT count(*) FROM proposals WHERE status = 'pending' AND kind != 'waiver' "
        "AND (?1 IS NULL OR coalesce(project_id, 0) = ?1)"
    )
    return int(db.execute(query, (project_id,)).fetchone()[0])
