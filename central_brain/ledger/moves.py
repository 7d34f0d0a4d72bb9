"""Following a project to its new folder, with its worktrees and the projects inside and around it."""

import os
from collections.abc import Sequence
from typing import Protocol

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from central_brain.core.call import Call
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import locating
from central_brain.ledger.schema import GoalWorktree, Project, ProjectClone, Work
from central_brain.workspace import places


class Write(Protocol):
    """What a move needs of the transaction, which begins by following one."""

    call: Call
    session: Session

    @property
    def db(self) -> Connection: ...

    def log(self, kind: str, subject: str, *, of: Project, before: str | None, after: str) -> int: ...


def follow(
    tx: Write, known: locating.KnownProject, place: places.Place, first_commit: str | None = None
) -> None:
    """Keep a project's folder and identity up to date, as after a move or its first commit."""
    project = tx.session.get_one(Project, known.id)
    if known.clone:
        clone = tx.session.merge(ProjectClone(root=known.clone, project_id=known.id))
        _move_worktrees(tx, project, clone.root, place.root)
        clone.root, clone.inode = place.root, place.inode
        return
    project.inode, project.first_commit = place.inode, first_commit or project.first_commit
    name = os.path.basename(place.root)
    if project.name.endswith(places.BARE) and not locating.project_named(tx.db, name):
        project.name = name
    _move_folders_above(tx, project.root, place.root)
    move_project(tx, project, place.root)


def _move_folders_above(tx: Write, old: str | None, new: str) -> None:
    """A folder of repositories is known to have moved when one of them has."""
    while old and old != new and os.path.basename(old) == os.path.basename(new) != "":
        old, new = os.path.dirname(old), os.path.dirname(new)
        folder = tx.session.scalar(select(Project).filter_by(root=old, inode=None))
        is_free = not (places.is_too_wide(tx.call.env, new) or locating.registered_at(tx.db, new))
        if folder and is_free and not os.path.exists(places.on_disk(old)):
            move_project(tx, folder, new)


def move_project(tx: Write, project: Project, root: str) -> None:
    """The projects that are its folders move with it."""
    if (old := project.root) == root:
        return
    if old:
        _move_worktrees(tx, project, old, root)
        for part in folder_projects(tx, old):
            if not locating.registered_at(tx.db, moved := root + (part.root or "")[len(old) :]):
                part.root = moved
    tx.log("project.relinked", project.name, of=project, before=old, after=root)
    project.root = root


def folder_projects(tx: Write, root: str) -> Sequence[Project]:
    """The projects under this folder that are no repository."""
    is_below = Project.root.startswith(f"{root}/", autoescape=True)
    return tx.session.scalars(select(Project).where(is_below, Project.inode.is_(None))).all()


def _move_worktrees(tx: Write, project: Project, old: str, new: str) -> None:
    if old == new or old == f"{new}/{places.BARE}":
        return
    tx.session.execute(delete(GoalWorktree).where(GoalWorktree.worktree == new))
    tx.session.execute(update(GoalWorktree).where(GoalWorktree.worktree == old).values(worktree=new))
    for unit in tx.session.scalars(select(Work).filter_by(project_id=project.id, status="claimed")):
        if unit.claimed_in.get("worktree") == old:
            unit.claimed_in = unit.claimed_in | {"worktree": new}
