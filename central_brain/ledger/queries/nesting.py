"""Projects within projects: a repository's folders and submodules, and the repositories in a folder.

Nothing records the nesting. It follows from where their folders are.
"""

import os
from collections.abc import Sequence
from typing import NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import locating
from central_brain.ledger.rows import marks
from central_brain.workspace import places
from central_brain.workspace.places import BARE, Place

_BELOW = "root > ?1 || '/' AND root < ?1 || '0'"


class Checkout(NamedTuple):
    place: Place
    projects: tuple[int, ...]
    """Those whose code it holds: the repository's, and those of its folders."""
    scopes: tuple[int, ...]
    """Those of them that the place is in, innermost first."""

    @property
    def is_hub(self) -> bool:
        """It is the folder that holds a bare repository and its worktrees, and no code of its own."""
        return os.path.isdir(os.path.join(places.on_disk(self.place.worktree), BARE))


def checkouts(db: Connection, place: Place, known: locating.KnownProject | None) -> list[Checkout]:
    """The place's own, and then each of which that is a submodule."""
    found = [_checkout(db, place, known and known.whole)]
    while outer := places.superproject(found[-1].place):
        found.append(_checkout(db, outer, locating.registered_at(db, outer.root)))
    return found


def scopes(db: Connection, around: Sequence[Checkout]) -> tuple[int, ...]:
    """The projects whose memory applies there, innermost first."""
    top = around[-1].place
    above = list(dict.fromkeys([*places.upwards(top.root)[1:], *places.upwards(top.worktree)[1:]]))
    folders = db.execute(
        f"SELECT id FROM projects WHERE root IN ({marks(len(above))}) AND inode IS NULL "
        "AND first_commit IS NULL ORDER BY length(root) DESC",
        above,
    )
    return tuple(dict.fromkeys([*(n for each in around for n in each.scopes), *(n for (n,) in folders)]))


def scopes_of(db: Connection, project_id: int) -> tuple[int, ...]:
    """The project, and those whose memory applies in its folder."""
    (root,) = db.execute("SELECT root FROM projects WHERE id = ?", (project_id,)).fetchone()
    if not (root or "").startswith("/"):  # An import may have brought one as it was typed.
        return (project_id,)
    place = places.locate(places.on_disk(root))
    around = checkouts(db, place, locating.registered_at(db, place.root))
    return tuple(dict.fromkeys([project_id, *scopes(db, around)]))


def below(db: Connection, folder: str) -> list[int]:
    """The projects that have a folder under this one."""
    query = (
        f"SELECT id FROM projects WHERE {_BELOW} UNION SELECT project_id FROM project_clones WHERE {_BELOW}"
    )
    return [number for (number,) in db.execute(query, (folder,))]


def holding(db: Connection, top: str, paths: Sequence[str]) -> dict[int, str]:
    """The projects under `top` that hold any of these files, each with its folder."""
    roots = list({each for path in paths for each in places.upwards(path) if each.startswith(f"{top}/")})
    return dict(db.execute(f"SELECT id, root FROM projects WHERE root IN ({marks(len(roots))})", roots))


def folders_of(db: Connection, projects: Sequence[int]) -> list[str]:
    """Of those that are no repository."""
    query = f"SELECT root FROM projects WHERE id IN ({marks(len(projects))}) AND inode IS NULL AND root != ''"
    return [root for (root,) in db.execute(query, projects)]


def _checkout(db: Connection, place: Place, whole: locating.KnownProject | None) -> Checkout:
    if whole is None:
        return Checkout(place, (), ())
    if not (place.inode and whole.root):
        return Checkout(place, (whole.id,), (whole.id,))
    bare = f"{whole.root}/{BARE}"
    query = f"SELECT root, id FROM projects WHERE {_BELOW} AND (inode IS NULL OR root = ?2)"
    parts = dict(db.execute(query, (whole.root, bare)))
    inner = [parts[folder] for folder in locating.inner_folders(place, whole.root) if folder in parts]
    return Checkout(place, (whole.id, *parts.values()), (*inner, whole.id, *filter(None, [parts.get(bare)])))
