"""The project of which a repository seems to be another clone."""

import os

from central_brain.ledger.driver import Connection
from central_brain.workspace import places, remotes


def original_of(db: Connection, place: places.Place, first_commit: str | None = None) -> str | None:
    """The name of one that still has its own folder, and has the same first commit or origin."""
    if not place.inode or not (first_commit or remotes.origin(places.on_disk(place.worktree))):
        return None
    own = remotes.origin(places.on_disk(place.worktree))
    query = "SELECT name, root, first_commit FROM projects WHERE inode IS NOT NULL AND root != ? ORDER BY id"
    for name, root, theirs in db.execute(query, (place.root,)).fetchall():
        is_same = (first_commit and theirs == first_commit) or (
            own and own in (root, remotes.origin(places.on_disk(root)))
        )
        if is_same and os.path.exists(places.on_disk(root)):
            return str(name)
    return None
