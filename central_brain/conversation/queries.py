"""The reads behind the briefing and the Stop gate."""

import json
from collections.abc import Sequence

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import marks, within
from central_brain.memory.queries.briefing_lines import EVERYWHERE

_WORK_EVENTS = ("goal.started", "goal.resumed", "work.claimed", "work.done", "work.created", "evidence.added")

Authored = tuple[str, str, str, str | None]
"""An id or a type, a text, and the human and agent who wrote it."""


def blocked_by(db: Connection, goal_id: int) -> str | None:
    row = db.execute("SELECT reason FROM goals WHERE id = ? AND status = 'blocked'", (goal_id,)).fetchone()
    return row[0] if row else None


def limits(db: Connection, goal_id: int) -> list[Authored]:
    """The type and text of each constraint, then of each exclusion."""
    return db.execute(
        "SELECT type, text, human, agent FROM requirements "
        "WHERE goal_id = ? AND type IN ('constraint', 'exclusion') AND NOT removed ORDER BY type, id",
        (goal_id,),
    ).fetchall()


def failed_attempts(db: Connection, goal_id: int) -> list[Authored]:
    """The id and text of each solution that failed, then of each unit that was abandoned."""
    solutions = db.execute(
        "SELECT 'F' || f.id, s.text, s.human, s.agent FROM failures f "
        "JOIN solutions s ON s.failure_id = f.id "
        "WHERE f.goal_id = ? AND s.verdict = 'failed' ORDER BY s.id DESC",
        (goal_id,),
    ).fetchall()
    abandoned = (
        "SELECT 'W' || w.id, reason, coalesce(e.human, w.human), "
        "CASE WHEN e.seq THEN e.agent ELSE w.agent END FROM work w "
        "LEFT JOIN events e ON e.seq = (SELECT max(seq) FROM events WHERE goal_id = ?1 "
        "AND kind = 'work.abandoned' AND subject = 'W' || w.id) "
        "WHERE w.goal_id = ?1 AND +status = 'open' AND reason != ''"
    )
    return [*solutions, *db.execute(abandoned, (goal_id,))]


def other_authors(db: Connection, goal_id: int, human: str) -> dict[str, tuple[str, str | None]]:
    """By id, who wrote those of the goal's lines, failures and units that this person did not."""
    found = db.execute(
        " UNION ALL ".join(
            f"SELECT {name}, human, agent FROM {table} WHERE goal_id = ?1 AND human != ?2"
            for name, table in (("label", "requirements"), ("'F' || id", "failures"), ("'W' || id", "work"))
        ),
        (goal_id, human),
    )
    return {name: (other, agent) for name, other, agent in found}


def count_entries(db: Connection, categories: tuple[str, ...], scopes: Sequence[int]) -> int:
    """The project's live entries of these categories, and the global ones.

    It counts an index and takes off the exceptions, since each row that is read costs a page.
    """
    among = f"e.category IN ({marks(len(categories))}) AND e.status = 'active' AND e.project_id IS ?"
    query = (
        f"SELECT (SELECT count(*) FROM entries e WHERE {among}) - (SELECT count(*) FROM (SELECT e.id "
        "FROM search_documents d INDEXED BY search_documents_expiry CROSS JOIN entries e ON e.id = d.ref_id "
        "WHERE d.expires_at <= strftime('%Y-%m-%dT%H:%M:%SZ', 'now') "
        f"AND d.kind = 'entry' AND {among} "
        f"UNION SELECT id FROM entries e WHERE e.category = 'convention' AND {among} AND NOT {EVERYWHERE}))"
    )
    return sum(db.execute(query, (*categories, scope) * 3).fetchone()[0] for scope in (*scopes, None))


def regressed_goals(db: Connection, scopes: Sequence[int], limit: int) -> list[Authored]:
    """The id and title of each, newest first."""
    return db.execute(
        "SELECT 'G' || g.id, g.title, g.human, g.agent FROM goal_projects p "
        "CROSS JOIN goals g ON g.id = p.goal_id "
        f"WHERE p.project_id IN ({marks(len(scopes))}) AND g.regressed IS NOT NULL GROUP BY g.id "
        "ORDER BY g.id DESC LIMIT ?",
        (*scopes, limit),
    ).fetchall()


def count_pending_proposals(db: Connection, scopes: Sequence[int]) -> int:
    query = f"SELECT count(*) FROM proposals WHERE status = 'pending' AND {within('project_id', scopes)}"
    return int(db.execute(query).fetchone()[0])


def completed_weakly(db: Connection, conversation: str, by_mcp: Sequence[int], since: str) -> list[int]:
    """The goals that the conversation completed or worked on, and that ended on weak evidence."""
    kinds = (*_WORK_EVENTS, "goal.completed")
    found = db.execute(
        "SELECT id FROM goals WHERE assurance = 'weak' AND active_at > ? AND id IN "
        f"(SELECT goal_id FROM events WHERE conversation = ? AND kind IN ({marks(len(kinds))}) "
        "UNION SELECT value FROM json_each(?)) ORDER BY id",
        (since, conversation, *kinds, json.dumps(by_mcp)),
    )
    return [number for (number,) in found]


def goals_worked_on(db: Connection, conversation: str, by_mcp: Sequence[int], since: str) -> list[int]:
    """The active goals that are in `by_mcp` or in the conversation's events of work, the latest first."""
    found = db.execute(
        "SELECT id FROM goals WHERE +status = 'active' AND active_at > ? AND id IN "
        f"(SELECT goal_id FROM events WHERE conversation = ? AND kind IN ({marks(len(_WORK_EVENTS))}) "
        "UNION SELECT value FROM json_each(?)) ORDER BY active_seq DESC",
        (since, conversation, *_WORK_EVENTS, json.dumps(by_mcp)),
    )
    return [number for (number,) in found]


def active_in(db: Connection, worktree: str, since: str) -> list[int]:
    """The active goals that were last worked on in that worktree."""
    found = db.execute(
        "SELECT g.id FROM goal_worktrees w CROSS JOIN goals g ON g.id = w.goal_id "
        "WHERE w.worktree = ?1 AND g.status = 'active' AND g.active_at > ?2 "
        "AND w.seq = (SELECT max(seq) FROM goal_worktrees WHERE goal_id = g.id) ORDER BY w.seq DESC",
        (worktree, since),
    )
    return [number for (number,) in found]
