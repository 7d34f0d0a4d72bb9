"""The project that a write goes to, which is registered if it is new."""

import os
from glob import escape, iglob
from itertools import chain, islice

from central_brain.core import shell
from central_brain.ledger.queries import clones, locating, nesting
from central_brain.ledger.writing import Writer
from central_brain.workspace import places

_MOST_LOOKED_AT = 500


def for_write(tx: Writer, named: str | None = None, *, plain_folder: bool = False) -> int | None:
    """The named project, else this one. A repository, or a folder of them, is registered now if it is new."""
    if named:
        return tx.project_named(named)
    too_wide = places.is_too_wide(tx.call.env, tx.place.root)
    if tx.project_id is None and (
        tx.place.inode or (not too_wide and (plain_folder or _holds_repositories(tx)))
    ):
        register(tx, tx.place, tx.first_commit)
        tx.stand_at(tx.place, locating.registered_at(tx.db, tx.place.root))
    return tx.project_id


def register(
    tx: Writer, place: places.Place | None, first_commit: str | None, name: str = "", besides: str = ""
) -> int:
    """The project's id. Without a `name`, it takes its folder's, unless that is taken or is `besides`."""
    if place and (existing := locating.registered_at(tx.db, place.root)):
        return existing.id
    if place:
        name = name or free_name(tx, place.root, besides)
        _suggest_relink(tx, place, first_commit)
        _suggest_join(tx, place, first_commit)
    folder = {"root": place.root, "inode": place.inode} if place else {}
    project_id = tx.insert_record("projects", name=name, first_commit=first_commit, **folder)
    tx.append_event("project.added", name, {}, project_id=project_id)
    return project_id


def _suggest_join(tx: Writer, place: places.Place, first_commit: str | None) -> None:
    if original := clones.original_of(tx.db, place, first_commit):
        fix = shell.brain("project join", original, path=None if place.root == tx.place.root else place.root)
        tx.call.notices.append(f"This looks like a clone of `{original}`. To share its memory, run: {fix}")


def _suggest_relink(tx: Writer, place: places.Place, first_commit: str | None) -> None:
    others = tx.db.execute("SELECT name, root, inode, first_commit FROM projects WHERE root IS NOT NULL")
    for name, root, inode, own_first_commit in others.fetchall():
        alike = os.path.basename(root) == os.path.basename(place.root)
        alike = alike or (not (inode or place.inode) and _holds_the_same(tx, root, place))
        if (alike or (first_commit and own_first_commit == first_commit)) and not os.path.exists(root):
            fix = shell.brain(
                "project relink", name, path=None if place.root == tx.place.root else place.root
            )
            tx.call.notices.append(
                f"The folder of project `{name}` is gone. If this is that project, run: {fix}"
            )


def _holds_the_same(tx: Writer, other: str, place: places.Place) -> bool:
    """Whether a plain folder holds a repository where the other one did."""
    query = "SELECT root FROM projects WHERE id = ?"
    roots = (tx.db.execute(query, (number,)).fetchone()[0] for number in nesting.below(tx.db, other))
    return any(os.path.exists(f"{places.on_disk(place.root + root[len(other) :])}/.git") for root in roots)


def _holds_repositories(tx: Writer) -> bool:
    """Only the first two levels are looked at, and not for long, since the ledger is locked."""
    top = escape(places.on_disk(tx.place.root))
    found = (iglob(f"{top}/{pattern}") for pattern in ("*/", "*/*/"))
    folders = islice(chain.from_iterable(found), _MOST_LOOKED_AT)
    return bool(nesting.below(tx.db, tx.place.root)) or any(os.path.exists(f"{each}.git") for each in folders)


def usual_name(root: str) -> str:
    return os.path.basename(root.removesuffix(".git")) or "root"


def free_name(tx: Writer, root: str, besides: str) -> str:
    parent, base = os.path.split(root.removesuffix(".git"))
    name, count = usual_name(root), 1
    while locating.project_named(tx.db, name) or name.lower() == besides.lower():
        name = f"{os.path.basename(parent)}-{base}" + (f"-{count}" if count > 1 else "")
        count += 1
    return name
