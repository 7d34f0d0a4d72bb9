"""The current goal: the open one last worked on here, unless it has gone stale."""

from central_brain.core import clock, config
from central_brain.core.text import one_line
from central_brain.ledger.driver import Connection

OPEN = "('draft', 'locked', 'active', 'blocked')"


def fresh_since() -> str:
    return clock.now(days_ago=config.stale_days())


def in_worktree(db: Connection, worktree: str) -> int | None:
    row = db.execute(
        "SELECT g.id FROM goal_worktrees w CROSS JOIN goals g ON g.id = w.goal_id "
        f"WHERE w.worktree = ? AND g.status IN {OPEN} AND g.active_at > ? ORDER BY w.seq DESC LIMIT 1",
        (worktree, fresh_since()),
    ).fetchone()
    return row[0] if row else None


def last_completed(db: Connection, worktree: str) -> int | None:
    row = db.execute(
        "SELECT g.id FROM goal_worktrees w CROSS JOIN goals g ON g.id = w.goal_id "
        "WHERE w.worktree = ? AND g.status = 'completed' ORDER BY g.ended_at DESC, w.seq DESC LIMIT 1",
        (worktree,),
    ).fetchone()
    return row[0] if row else None


def in_project(db: Connection, project_id: int | None) -> int | None:
    row = db.execute(
        "SELECT g.id FROM goal_projects p CROSS JOIN goals g ON g.id = p.goal_id "
        f"WHERE p.project_id = ? AND g.status IN {OPEN} AND g.active_at > ? ORDER BY "
        "g.active_seq DESC LIMIT 1",
        (project_id, fresh_since()),
    ).fetchone()
    return row[0] if row else None


def for_reading(db: Connection, worktree: str, project_id: int | None) -> int | None:
    return in_worktree(db, worktree) or in_project(db, project_id)


def stale(db: Connection, project_id: int | None, limit: int = 10) -> list[dict[str, str]]:
    """The project's open goals that have been idle too long to be current, latest first."""
    found = db.execute(
        "SELECT g.id, g.title, g.active_at FROM goal_projects p CROSS JOIN goals g ON g.id = p.goal_id "
        f"WHERE p.project_id = ? AND g.status IN {OPEN} AND g.active_at <= ? ORDER BY "
        "g.active_seq DESC LIMIT ?",
        (project_id, fresh_since(), limit),
    )
    return [{"id": f"G{number}", "title": title, "active_at": at} for number, title, at in found]


def headline(db: Connection, goal_id: int) -> str:
    """The goal in one line, which changes only when the goal moves on."""
    title, status = db.execute("SELECT title, status FROM goals WHERE id = ?", (goal_id,)).fetchone()
    return f"Current goal: G{goal_id} {one_line(title)} ({status})"
