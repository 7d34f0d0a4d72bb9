"""Registering, relinking and muting projects."""

import os
from collections.abc import Iterator

from sqlalchemy import delete, select, update

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger.queries import locating
from central_brain.ledger.queries.projects import ShownProject, shown
from central_brain.ledger.reading import reading
from central_brain.ledger.rows import Listing
from central_brain.ledger.schema import Base, Editable, Entry, Failure, GoalProject, Project
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.workspace import git, places

_SCAN_DEPTH = 4
_NOT_SCANNED = {"node_modules", "vendor", "venv", "target", "__pycache__"}


class ScannedProject(ShownProject):
    added: bool


class Scan(Listing[ScannedProject]):
    added: int


def add(call: Call, *, name: str, path: str | None) -> ShownProject:
    place = _place(call, path) if path else None
    first_commit = git.first_commit(call.env, place.worktree) if place and place.inode else None
    with transaction(call) as tx:
        named, at_folder = _named(tx, name), _at(tx, place.root) if place else None
        if named and named is at_folder:
            return shown(tx.db, named.id)
        if at_folder:
            message = f"{at_folder.root} is already the project `{at_folder.name}`."
            raise BrainError("conflict", message, "brain project list")
        if named:
            fix = shell.brain("project relink", named.name, path=path) if path else "brain project list"
            raise BrainError("conflict", f"There is already a project named `{named.name}`.", fix)
        project = register(tx, place, first_commit, name)
        return shown(tx.db, project.id)


def relink(call: Call, *, name: str, path: str) -> ShownProject:
    place = _place(call, path)
    first_commit = git.first_commit(call.env, place.worktree) if place.inode else None
    with transaction(call) as tx:
        project = tx.get(Project, tx.project_named(name))
        if project.root not in (None, place.root) and os.path.exists(project.root or ""):
            message = (
                f"`{project.name}` still has its folder, {project.root}. Only a moved project is relinked."
            )
            raise BrainError("refused", message, "brain project list")
        if (newer := _at(tx, place.root)) and newer is not project:
            _absorb(tx, project, newer)
        project.inode, project.first_commit = place.inode, first_commit
        tx.move_project(project, place.root)
        return shown(tx.db, project.id)


def scan(call: Call, *, dir: str) -> Scan:
    top = _folder(call, dir)
    found = {place.root: place for place in map(places.locate, _repositories(top))}
    with reading(call) as reader:
        moved = {root: locating.project_at(call.env, reader.db, place)[1] for root, place in found.items()}
    first_commits = {root: git.first_commit(call.env, place.worktree) for root, place in found.items()}
    items: list[ScannedProject] = []
    with transaction(call) as tx:
        for root, place in sorted(found.items()):
            if (known := moved[root]) and known.root != root:
                tx.move_project(tx.get(Project, known.id), root)
            existing = _at(tx, root)
            project = existing or register(tx, place, first_commits[root])
            items.append({**shown(tx.db, project.id), "added": not existing})
    return {"items": items, "total": len(items), "added": sum(item["added"] for item in items)}


def mute(call: Call, *, project: str | None) -> ShownProject:
    return _set_muted(call, project, True)


def unmute(call: Call, *, project: str | None) -> ShownProject:
    return _set_muted(call, project, False)


def for_write(tx: Transaction, named: str | None = None, *, plain_folder: bool = False) -> int | None:
    """The named project, else this one. A repository is registered now if it is new."""
    if named:
        return tx.project_named(named)
    too_wide = places.is_too_wide(tx.call.env, tx.place.root)
    if tx.project_id is None and (tx.place.inode or (plain_folder and not too_wide)):
        tx.project_id = register(tx, tx.place, tx.first_commit).id
    return tx.project_id


def register(
    tx: Transaction, place: places.Place | None, first_commit: str | None, name: str = ""
) -> Project:
    if place and (existing := _at(tx, place.root)):
        return existing
    project = Project(name=name, first_commit=first_commit)
    if place:
        project.name, project.root, project.inode = (
            name or _free_name(tx, place.root),
            place.root,
            place.inode,
        )
        _suggest_relink(tx, place, first_commit)
    tx.add(project)
    tx.log("project.added", project.name, of=project)
    return project


def _set_muted(call: Call, name: str | None, muted: bool) -> ShownProject:
    with transaction(call) as tx:
        project_id = for_write(tx, name, plain_folder=True)
        if project_id is None:
            raise BrainError(
                "not_found", "This folder is no project. Name one with --project.", "brain project list"
            )
        project = tx.get(Project, project_id)
        project.muted = muted
        tx.log("project.muted" if muted else "project.unmuted", project.name, of=project)
        return shown(tx.db, project.id)


def _suggest_relink(tx: Transaction, place: places.Place, first_commit: str | None) -> None:
    for other in tx.session.scalars(select(Project).where(Project.root.is_not(None))):
        alike = os.path.basename(other.root or "") == os.path.basename(place.root)
        if (alike or (first_commit and other.first_commit == first_commit)) and not os.path.exists(
            other.root or ""
        ):
            fix = shell.brain(
                "project relink", other.name, path=None if place.root == tx.place.root else place.root
            )
            tx.call.notices.append(
                f"The folder of project `{other.name}` is gone. If this is that project, run: {fix}"
            )


def _absorb(tx: Transaction, project: Project, newer: Project) -> None:
    """Give `project` all that was stored under `newer`, which was registered in its new folder."""
    for kind, column in (("entry", Entry.id), ("failure", Failure.id), ("goal", GoalProject.goal_id)):
        moved = tx.session.scalars(select(column).filter_by(project_id=newer.id))
        tx.to_index.update((kind, number) for number in moved)
    linked = select(GoalProject.goal_id).where(GoalProject.project_id == project.id)
    tx.session.execute(
        delete(GoalProject).where(GoalProject.project_id == newer.id, GoalProject.goal_id.in_(linked))
    )
    for model in Editable.__subclasses__():  # Through the ORM, so that a merge knows of the edit.
        if "project_id" in model.__table__.c:
            for record in tx.session.scalars(select(model).filter_by(project_id=newer.id)).all():
                setattr(record, "project_id", project.id)  # noqa: B010
    tx.session.flush()
    for table in Base.metadata.tables.values():
        if "project_id" in table.c and table.c.project_id.foreign_keys:
            tx.session.execute(
                update(table).where(table.c.project_id == newer.id).values(project_id=project.id)
            )
    project.muted = project.muted or newer.muted
    tx.log("project.absorbed", newer.name, of=project)
    tx.session.delete(newer)
    tx.session.flush()


def _free_name(tx: Transaction, root: str) -> str:
    parent, base = os.path.split(root.removesuffix(".git"))
    name, count = base or "root", 1
    while _named(tx, name):
        name = f"{os.path.basename(parent)}-{base}" + (f"-{count}" if count > 1 else "")
        count += 1
    return name


def _named(tx: Transaction, name: str) -> Project | None:
    project_id = locating.project_named(tx.db, name)
    return tx.get(Project, project_id) if project_id else None


def _at(tx: Transaction, root: str) -> Project | None:
    return tx.session.scalar(select(Project).where(Project.root == root))


def _folder(call: Call, path: str) -> str:
    folder = os.path.realpath(call.path(path))
    if not os.path.isdir(folder):
        raise BrainError("invalid_input", f"{places.storable(folder)} is not a folder.")
    return folder


def _place(call: Call, path: str) -> places.Place:
    return places.locate(_folder(call, path))


def _repositories(top: str) -> Iterator[str]:
    for folder, children, files in os.walk(top):
        if (".git" in children or ".git" in files) and places.locate(folder).inode:
            yield folder
            if folder != top:
                children.clear()
        if folder[len(top) :].count(os.sep) >= _SCAN_DEPTH:
            children.clear()
        children[:] = [name for name in children if not name.startswith(".") and name not in _NOT_SCANNED]
