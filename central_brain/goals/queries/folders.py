"""Which folder holds the code that a criterion speaks of."""

import os

from central_brain.ledger.reading import Reader
from central_brain.workspace import places


def folder(reader: Reader, goal_id: int, criterion_project: int | None) -> str:
    """The caller's worktree if it is of the right project; else that project's, as the goal last used it."""
    return places.on_disk(_stored_folder(reader, goal_id, criterion_project))


def checkout_at(root: str) -> str:
    """A project that is one folder of a repository has its checks run from the repository's top."""
    is_a_folder = os.path.isdir(places.on_disk(root)) and not root.endswith(places.BARE)
    return places.top_of(root) if is_a_folder else root


def _stored_folder(reader: Reader, goal_id: int, criterion_project: int | None) -> str:
    row = reader.db.execute(
        "SELECT id, root FROM projects WHERE id = coalesce(?, (SELECT project_id FROM goals WHERE id = ?))",
        (criterion_project, goal_id),
    ).fetchone()
    if row is None or row[1] is None:
        return reader.place.worktree
    if at_hand := reader.worktree_of(row[0]):
        return at_hand
    # A damaged checkout may well be the project's, and reading it fails with git's own words.
    if places.locate(places.on_disk(reader.place.worktree)).damaged:
        return reader.place.worktree
    used = reader.db.execute(
        "SELECT worktree FROM goal_worktrees WHERE goal_id = ? ORDER BY seq DESC", (goal_id,)
    )
    clones = reader.db.execute("SELECT root FROM project_clones WHERE project_id = ?", (row[0],))
    roots = [checkout_at(row[1]), row[1].removesuffix(f"/{places.BARE}"), *(root for (root,) in clones)]
    for (worktree,) in used.fetchall():
        path = places.on_disk(worktree)
        if os.path.isdir(path) and ((place := places.locate(path)).damaged or place.root in roots):
            return str(worktree)
    return roots[0]
