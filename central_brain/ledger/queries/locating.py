"""Which project a folder or a name stands for."""

import os

from central_brain.core.home import Env
from central_brain.ledger.driver import Connection
from central_brain.workspace.places import BARE, Place, on_disk, storable, superproject, upwards


class KnownProject:
    """No NamedTuple: one that names itself starts Python's compiler, which costs every hook a millisecond."""

    def __init__(
        self,
        id: int,
        name: str,
        root: str,
        muted: bool,
        clone: str | None = None,
        repository: "KnownProject | None" = None,
    ) -> None:
        self.id, self.name, self.root, self.muted = id, name, root, muted
        self.clone = clone
        """The folder under which a further clone is known, if the place is in that."""
        self.repository = repository
        """For a project that is one folder of a repository."""

    @property
    def whole(self) -> "KnownProject":
        return self.repository or self


def project_at(env: Env, db: Connection, place: Place) -> tuple[Place, KnownProject | None]:
    """The innermost registered project that the place is in. A plain folder's worktree is its project's."""
    if not place.inode:
        for root in upwards(place.root):
            if found := registered_at(db, root):
                return (place if place.damaged else Place(root, root)), found
        return place, None
    whole = registered_at(db, place.root) or _moved(env, db, place) or _as_a_submodule(db, place)
    for folder in inner_folders(place, whole.root) if whole else ():
        query = "SELECT id, name, root, muted FROM projects WHERE root = ? AND inode IS NULL"
        if row := db.execute(query, (folder,)).fetchone():
            inner = KnownProject(*row)
            inner.repository = whole
            return place, inner
    return place, whole


def registered_at(db: Connection, root: str) -> KnownProject | None:
    """An earlier release took the `.bare` folder for its repository's."""
    row = db.execute(
        "SELECT id, name, root, muted, NULL FROM projects WHERE root = ?1 UNION ALL "
        "SELECT id, name, p.root, muted, c.root FROM project_clones c JOIN projects p ON p.id = project_id "
        "WHERE c.root = ?1 UNION ALL SELECT id, name, root, muted, NULL FROM projects WHERE root = ?2",
        (root, f"{root}/{BARE}"),
    ).fetchone()
    return KnownProject(*row) if row else None


def inner_folders(place: Place, root: str) -> list[str]:
    """The place's folder and those above it in its checkout, innermost first, as they are under `root`."""
    names = place.inner.split("/") if place.inner else []
    return ["/".join([root, *names[:depth]]) for depth in range(len(names), 0, -1)]


def project_named(db: Connection, name: str) -> int | None:
    """Its id. Case does not matter."""
    row = db.execute("SELECT id FROM projects WHERE lower(name) = lower(?)", (name,)).fetchone()
    return int(row[0]) if row else None


def is_identified(db: Connection, place: Place) -> bool:
    """Whether this repository is registered here with its first commit, so that git need not be asked."""
    query = (
        "SELECT 1 FROM projects WHERE root = ?1 AND inode = ?2 AND first_commit IS NOT NULL "
        "UNION ALL SELECT 1 FROM project_clones WHERE root = ?1 AND inode = ?2"
    )
    return bool(db.execute(query, (place.root, place.inode)).fetchone())


def muted_roots(db: Connection) -> set[str]:
    query = (
        "SELECT root FROM projects WHERE muted AND root IS NOT NULL UNION "
        "SELECT c.root FROM project_clones c JOIN projects p ON p.id = c.project_id WHERE p.muted"
    )
    return {root.removesuffix(f"/{BARE}") for (root,) in db.execute(query)}


def is_muted(db: Connection, cwd: str, place: Place) -> bool:
    """Whether the folder, or the same one in its repository's main checkout, lies in a muted project."""
    folders = [*upwards(storable(cwd)), *inner_folders(place, place.root), *upwards(place.root)]
    if not (muted := muted_roots(db)):
        return False
    while outer := superproject(place):
        place = outer
        folders += [*inner_folders(place, place.root), *upwards(place.root)]
    return not muted.isdisjoint(folders)


def _as_a_submodule(db: Connection, place: Place) -> KnownProject | None:
    """Each worktree has its own copy of a submodule, which is a clone of the main checkout's."""
    outer = superproject(place)
    around = outer and registered_at(db, outer.root)
    found = outer and registered_at(db, f"{around.root if around else outer.root}/{outer.inner}")
    return KnownProject(found.id, found.name, found.root, found.muted, place.root) if found else None


def _moved(env: Env, db: Connection, place: Place) -> KnownProject | None:
    """The project whose very repository is now here, or an imported one of which this is a clone.

    An inode alone can be reused and a name can be anyone's, so the repository must have the first commit too.
    That of a shallow clone is no longer the first once the clone is deepened.
    """
    found = db.execute(
        "SELECT id, name, root, muted, NULL, first_commit, inode FROM projects "
        "WHERE first_commit IS NOT NULL AND (inode = ?1 OR (inode IS NULL AND name = ?2)) UNION ALL "
        "SELECT id, name, p.root, muted, c.root, first_commit, c.inode FROM project_clones c "
        "JOIN projects p ON p.id = project_id WHERE c.inode = ?1 AND first_commit IS NOT NULL",
        (place.inode, os.path.basename(place.root)),
    )
    for *row, first_commit, inode in found.fetchall():
        known = KnownProject(*row)
        if inode is None or not os.path.exists(known.clone or known.root):
            from central_brain.workspace import git  # A hook seldom needs it.

            if git.has_commit(env, on_disk(place.worktree), first_commit):
                return known
    return None
