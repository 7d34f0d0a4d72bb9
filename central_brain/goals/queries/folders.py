"""Which folder holds the code that a criterion speaks of."""

import os

from central_brain.ledger.reading import Reader
from central_brain.workspace import places


def folder(reader: Reader, goal_id: int, criterion_project: int | None) -> str:
    """The caller's worktree if it is of the right project; else that project's, as the goal last used it."""
    return places.on_disk(_stored_folder(reader, goal_id, criterion_project))


def _stored_folder(reader: Reader, goal_id: int, criterion_project: int | None) -> str:
    row = reader.db.execute(
        "SELECT id, root FROM projects WHERE id = coalesce(?, (SELECT project_id FROM goals WHERE id = ?))",
        (criterion_project, goal_id),
    ).fetchone()
    if row is None or row[1] is None or row[0] == reader.project_id:
        return reader.place.worktree
    # A damaged checkout may well be the project's, and reading it fails with git's own words.
    if places.locate(places.on_disk(reader.place.worktree)).damaged:
        return reader.place.worktree
    used = reader.db.execute(
        "SELECT worktree FROM goal_worktrees WHERE goal_id = ? ORDER BY seq DESC", (goal_id,)
    )
    for (worktree,) in used.fetchall():
        path = places.on_disk(worktree)
        if os.path.isdir(path) and ((place := places.locate(path)).damaged or place.root == row[1]):
            return str(worktree)
    return str(row[1])
