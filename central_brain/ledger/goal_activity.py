"""When a goal was last worked on, and in which worktree and branch."""

import time

from central_brain.ledger.reading import Reader
from central_brain.workspace import branches, places


def note(writer: Reader, goal_id: int, at: str, seq: int, *, is_taken_up: bool) -> None:
    writer.db.execute("UPDATE goals SET active_at = ?, active_seq = ? WHERE id = ?", (at, seq, goal_id))
    if worktree := home_of(writer, goal_id) or (is_taken_up and writer.place.worktree):
        _note_worktree(writer, goal_id, worktree, seq, is_taken_up)


def home_of(reader: Reader, goal_id: int) -> str | None:
    """The goal's worktree at hand. None if the caller is in a project that the goal is not linked to."""
    found = reader.db.execute("SELECT project_id FROM goal_projects WHERE goal_id = ?", (goal_id,))
    linked = {number for (number,) in found}
    for checkout in reader.checkouts:
        if not linked.isdisjoint(checkout.projects):
            return _last_worktree(reader, goal_id) if checkout.is_hub else checkout.place.worktree
    (project_id,) = reader.db.execute("SELECT project_id FROM goals WHERE id = ?", (goal_id,)).fetchone()
    is_here = (
        project_id is None
        or not (reader.project_id or reader.place.inode)
        or was_in(reader, goal_id, reader.place.worktree)
    )
    return reader.place.worktree if is_here else None


def was_in(reader: Reader, goal_id: int, worktree: str) -> bool:
    query = "SELECT 1 FROM goal_worktrees WHERE goal_id = ? AND worktree = ?"
    return bool(reader.db.execute(query, (goal_id, worktree)).fetchone())


def _last_worktree(reader: Reader, goal_id: int) -> str:
    query = "SELECT worktree FROM goal_worktrees WHERE goal_id = ? ORDER BY seq DESC LIMIT 1"
    row = reader.db.execute(query, (goal_id,)).fetchone()
    return str(row[0]) if row else reader.place.worktree


def _note_worktree(writer: Reader, goal_id: int, worktree: str, seq: int, is_taken_up: bool) -> None:
    """Naming a goal from another branch does not bring it there. Resuming it does."""
    query = "SELECT branches, branch_since FROM goal_worktrees WHERE goal_id = ? AND worktree = ?"
    names, since = writer.db.execute(query, (goal_id, worktree)).fetchone() or (None, None)
    folder, known = places.on_disk(worktree), (names or "").split()
    branch = branches.current(folder)
    if branch is None:
        names = None if is_taken_up else names
    elif [branch] != known[-1:] and (
        is_taken_up
        or not known
        or branches.carries_on(folder, known, since or 0)
        or branches.is_gone(folder, known)
    ):
        names, since = " ".join(branches.joined(known, branch)), time.time_ns()
    writer.db.execute(
        "INSERT OR REPLACE INTO goal_worktrees (goal_id, worktree, seq, branches, branch_since) "
        "VALUES (?, ?, ?, ?, ?)",
        (goal_id, worktree, seq, names, since),
    )
