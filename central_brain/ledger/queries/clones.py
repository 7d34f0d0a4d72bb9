"""The project of which a repository seems to be another clone."""

import os

from central_brain.ledger.driver import Connection
from central_brain.workspace import places, remotes


def original_of(db: Connection, place: places.Place, first_commit: str | None = None) -> str | None:
    """The name of one that still has its own folder, and has the same first commit or origin."""
    folder = places.on_disk(place.worktree)
    if not place.inode or not (first_commit or remotes.origin(folder)):
        return None
    query = "SELECT name, root, first_commit FROM projects WHERE inode IS NOT NULL AND root != ? ORDER BY id"
    for name, root, theirs in db.execute(query, (place.root,)).fetchall():
        is_same = (first_commit and theirs == first_commit) or have_one_origin(folder, root)
        if is_same and os.path.exists(places.on_disk(root)):
            return str(name)
    return None


def have_one_origin(folder: str, root: str) -> bool:
    """Or the first was cloned from the second."""
    own = remotes.origin(folder)
    return own is not None and own in (root, remotes.origin(places.on_disk(root)))


def identity(db: Connection, project_id: int) -> tuple[str | None, str | None]:
    """Its folder and first commit."""
    row = db.execute("SELECT root, first_commit FROM projects WHERE id = ?", (project_id,)).fetchone()
    return row[0], row[1]
