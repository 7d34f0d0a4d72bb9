"""Which folder holds the code that a criterion speaks of."""

import os
from typing import NamedTuple

from central_brain.goals.rules.holders import Holder
from central_brain.ledger.driver import Connection
from central_brain.workspace import places


class Viewpoint(NamedTuple):
    """Where a goal is looked at from, and by whom."""

    worktree: str
    project_id: int | None
    agent: str | None = None
    conversation: str | None = None
    human: str | None = None
    server: str | None = None

    @property
    def holder(self) -> Holder:
        return Holder(self.agent or self.human, self.human, self.worktree, self.conversation, self.server)


def folder(db: Connection, goal_id: int, criterion_project: int | None, viewpoint: Viewpoint) -> str:
    """The caller's worktree if it is of the right project; else that project's, as the goal last used it."""
    return places.on_disk(_stored_folder(db, goal_id, criterion_project, viewpoint))


def _stored_folder(db: Connection, goal_id: int, criterion_project: int | None, viewpoint: Viewpoint) -> str:
    row = db.execute(
        "SELECT id, root FROM projects WHERE id = coalesce(?, (SELECT project_id FROM goals WHERE id = ?))",
        (criterion_project, goal_id),
    ).fetchone()
    if row is None or row[1] is None or row[0] == viewpoint.project_id:
        return viewpoint.worktree
    # A damaged checkout may well be the project's, and reading it fails with git's own words.
    if places.locate(places.on_disk(viewpoint.worktree)).damaged:
        return viewpoint.worktree
    used = db.execute("SELECT worktree FROM goal_worktrees WHERE goal_id = ? ORDER BY seq DESC", (goal_id,))
    for (worktree,) in used.fetchall():
        path = places.on_disk(worktree)
        if os.path.isdir(path) and ((place := places.locate(path)).damaged or place.root == row[1]):
            return str(worktree)
    return str(row[1])
