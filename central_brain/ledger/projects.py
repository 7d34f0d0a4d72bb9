"""Registering and muting projects."""

import os
from collections.abc import Iterator
from glob import escape, iglob
from itertools import chain, islice

from sqlalchemy import select

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger.queries import clones, locating, nesting
from central_brain.ledger.queries.projects import ShownProject, shown
from central_brain.ledger.reading import reading
from central_brain.ledger.rows import Listing
from central_brain.ledger.schema import Project
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.workspace import git, places

_SCAN_DEPTH, _MOST_LOOKED_AT = 4, 500
_NOT_SCANNED = {"node_modules", "vendor", "venv", "target", "__pycache__"}


class ScannedProject(ShownProject):
    added: bool


class Scan(Listing[ScannedProject]):
    added: int


def add(call: Call, *, name: str, path: str | None) -> ShownProject:
    place = place_of(call, path) if path else None
    first_commit = git.first_commit(call.env, place.worktree) if place and place.inode else None
    with transaction(call) as tx:
        if place and place.inner:  # One folder of a repository, which is then a project too.
            whole = register(tx, place, first_commit, besides=name)
            _give_up_name(tx, whole, name)
            root = f"{whole.root}/{place.inner}"
            place, first_commit = places.Place(root, root), None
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


def scan(call: Call, *, dir: str) -> Scan:
    top = _folder(call, dir)
    found = {place.root: place for place in map(places.locate, _repositories(top))}
    with reading(call) as reader:
        moved = {root: locating.project_at(call.env, reader.db, place)[1] for root, place in found.items()}
    first_commits = {root: git.first_commit(call.env, place.worktree) for root, place in found.items()}
    items: list[ScannedProject] = []
    with transaction(call) as tx:
        for root, place in sorted(found.items()):
            if (known := moved[root]) and (known.clone or known.root) != root:
                tx.follow(known, place)
            existing = _at(tx, root)
            project = existing or register(tx, place, first_commits[root])
            items.append({**shown(tx.db, project.id), "added": not existing})
    return {"items": items, "total": len(items), "added": sum(item["added"] for item in items)}


def mute(call: Call, *, project: str | None) -> ShownProject:
    return _set_muted(call, project, True)


def unmute(call: Call, *, project: str | None) -> ShownProject:
    return _set_muted(call, project, False)


def for_write(tx: Transaction, named: str | None = None, *, plain_folder: bool = False) -> int | None:
    """The named project, else this one. A repository, or a folder of them, is registered now if it is new."""
    if named:
        return tx.project_named(named)
    too_wide = places.is_too_wide(tx.call.env, tx.place.root)
    if tx.project_id is None and (
        tx.place.inode or (not too_wide and (plain_folder or _holds_repositories(tx)))
    ):
        project = register(tx, tx.place, tx.first_commit)
        tx.stand_at(tx.place, locating.registered_at(tx.db, project.root or ""))
    return tx.project_id


def register(
    tx: Transaction, place: places.Place | None, first_commit: str | None, name: str = "", besides: str = ""
) -> Project:
    """Without a `name`, it takes its folder's, unless that is taken or is `besides`."""
    if place and (existing := _at(tx, place.root)):
        return existing
    project = Project(name=name, first_commit=first_commit)
    if place:
        project.name, project.root, project.inode = (
            name or _free_name(tx, place.root, besides),
            place.root,
            place.inode,
        )
        _suggest_relink(tx, place, first_commit)
        if original := clones.original_of(tx.db, place, first_commit):
            fix = shell.brain(
                "project join", original, path=None if place.root == tx.place.root else place.root
            )
            tx.call.notices.append(
                f"This looks like a clone of `{original}`. To share its memory, run: {fix}"
            )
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
        alike = alike or _holds_the_same(tx, other, place)
        if (alike or (first_commit and other.first_commit == first_commit)) and not os.path.exists(
            other.root or ""
        ):
            fix = shell.brain(
                "project relink", other.name, path=None if place.root == tx.place.root else place.root
            )
            tx.call.notices.append(
                f"The folder of project `{other.name}` is gone. If this is that project, run: {fix}"
            )


def _holds_the_same(tx: Transaction, other: Project, place: places.Place) -> bool:
    """Whether a plain folder holds a repository where the other one did."""
    if other.inode or place.inode or not other.root:
        return False
    roots = (tx.get(Project, number).root or "" for number in nesting.below(tx.db, other.root))
    return any(
        os.path.exists(f"{places.on_disk(place.root + root[len(other.root) :])}/.git") for root in roots
    )


def _give_up_name(tx: Transaction, whole: Project, name: str) -> None:
    """An earlier release gave the whole repository the name that was meant for one of its folders."""
    if whole.name.lower() != name.lower():
        return
    if name.lower() == os.path.basename(whole.root or "").lower():
        raise BrainError("conflict", f"`{name}` is the whole repository. Give the folder another name.")
    whole.name = _free_name(tx, whole.root or "", name)
    tx.call.notices.append(
        f"`{name}` was the whole repository, which is now `{whole.name}` and keeps its records."
    )


def _holds_repositories(tx: Transaction) -> bool:
    """Only the first two levels are looked at, and not for long, since the ledger is locked."""
    top = escape(places.on_disk(tx.place.root))
    found = (iglob(f"{top}/{pattern}") for pattern in ("*/", "*/*/"))
    folders = islice(chain.from_iterable(found), _MOST_LOOKED_AT)
    return bool(nesting.below(tx.db, tx.place.root)) or any(os.path.exists(f"{each}.git") for each in folders)


def usual_name(root: str) -> str:
    return os.path.basename(root.removesuffix(".git")) or "root"


def _free_name(tx: Transaction, root: str, besides: str) -> str:
    parent, base = os.path.split(root.removesuffix(".git"))
    name, count = usual_name(root), 1
    while _named(tx, name) or name.lower() == besides.lower():
        name = f"{os.path.basename(parent)}-{base}" + (f"-{count}" if count > 1 else "")
        count += 1
    return name


def _named(tx: Transaction, name: str) -> Project | None:
    project_id = locating.project_named(tx.db, name)
    return tx.get(Project, project_id) if project_id else None


def _at(tx: Transaction, root: str) -> Project | None:
    known = locating.registered_at(tx.db, root)
    return tx.get(Project, known.id) if known else None


def _folder(call: Call, path: str) -> str:
    folder = os.path.realpath(call.path(path))
    if not os.path.isdir(folder):
        raise BrainError("invalid_input", f"{places.storable(folder)} is not a folder.")
    return folder


def place_of(call: Call, path: str) -> places.Place:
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
