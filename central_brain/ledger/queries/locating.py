"""Which project a folder or a name stands for."""

import os
from typing import NamedTuple

from central_brain.core.home import Env
from central_brain.ledger.driver import Connection
from central_brain.workspace.places import Place, on_disk, storable, upwards


class KnownProject(NamedTuple):
    id: int
    name: str
    root: str
    muted: bool


def project_at(env: Env, db: Connection, place: Place) -> tuple[Place, KnownProject | None]:
    """The registered project that the place is in. A plain folder's worktree is its project's folder."""
    for root in [place.root] if place.inode else upwards(place.root):
        row = db.execute("SELECT id, name, root, muted FROM projects WHERE root = ?", (root,)).fetchone()
        if row:
            return (place if place.inode or place.damaged else Place(root, root)), KnownProject(*row)
    return place, _moved(env, db, place)


def project_named(db: Connection, name: str) -> int | None:
    """Its id. Case does not matter."""
    row = db.execute("SELECT id FROM projects WHERE lower(name) = lower(?)", (name,)).fetchone()
    return int(row[0]) if row else None


def is_identified(db: Connection, place: Place) -> bool:
    """Whether this repository is registered here with its first commit, so that git need not be asked."""
    query = "SELECT 1 FROM projects WHERE root = ? AND inode = ? AND first_commit IS NOT NULL"
    return bool(db.execute(query, (place.root, place.inode)).fetchone())


def is_muted(db: Connection, cwd: str, place: Place) -> bool:
    """Whether the folder, or its repository's main checkout, lies in a muted project."""
    muted = {root for (root,) in db.execute("SELECT root FROM projects WHERE muted")}
    return not muted.isdisjoint([*upwards(storable(cwd)), *upwards(place.root)])


def _moved(env: Env, db: Connection, place: Place) -> KnownProject | None:
    """The project whose very repository is now here, or an imported one of which this is a clone.

    An inode alone can be reused and a name can be anyone's, so the first commit must agree too.
    """
    found = db.execute(
        "SELECT id, name, root, muted, first_commit, inode FROM projects WHERE first_commit IS NOT NULL "
        "AND (inode = ?1 OR (inode IS NULL AND ?1 IS NOT NULL AND name = ?2))",
        (place.inode, os.path.basename(place.root)),
    )
    for *row, first_commit, inode in found.fetchall():
        if inode is None or not os.path.exists(row[2]):
            from central_brain.workspace import git  # A hook seldom needs it.

            if git.first_commit(env, on_disk(place.worktree)) == first_commit:
                return KnownProject(*row)
    return None
