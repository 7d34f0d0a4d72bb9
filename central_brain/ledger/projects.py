"""Adding, scanning for and muting projects."""

import os
from collections.abc import Iterator

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger import moves, registering
from central_brain.ledger.queries import locating
from central_brain.ledger.queries.projects import ShownProject, shown
from central_brain.ledger.reading import reading
from central_brain.ledger.rows import Listing
from central_brain.ledger.schema import Project
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.workspace import git, places

_SCAN_DEPTH = 4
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
            whole = tx.get(Project, registering.register(tx, place, first_commit, besides=name))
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
        return shown(tx.db, registering.register(tx, place, first_commit, name))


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
                moves.follow(tx, known, place)
            existing = _at(tx, root)
            project_id = registering.register(tx, place, first_commits[root])
            items.append({**shown(tx.db, project_id), "added": not existing})
    return {"items": items, "total": len(items), "added": sum(item["added"] for item in items)}


def mute(call: Call, *, project: str | None) -> ShownProject:
    return _set_muted(call, project, True)


def unmute(call: Call, *, project: str | None) -> ShownProject:
    return _set_muted(call, project, False)


def _set_muted(call: Call, name: str | None, muted: bool) -> ShownProject:
    with transaction(call) as tx:
        project_id = registering.for_write(tx, name, plain_folder=True)
        if project_id is None:
            raise BrainError(
                "not_found", "This folder is no project. Name one with --project.", "brain project list"
            )
        project = tx.get(Project, project_id)
        project.muted = muted
        tx.log("project.muted" if muted else "project.unmuted", project.name, of=project)
        return shown(tx.db, project.id)


def _give_up_name(tx: Transaction, whole: Project, name: str) -> None:
    """An earlier release gave the whole repository the name that was meant for one of its folders."""
    if whole.name.lower() != name.lower():
        return
    if name.lower() == os.path.basename(whole.root or "").lower():
        raise BrainError("conflict", f"`{name}` is the whole repository. Give the folder another name.")
    whole.name = registering.free_name(tx, whole.root or "", name)
    tx.call.notices.append(
        f"`{name}` was the whole repository, which is now `{whole.name}` and keeps its records."
    )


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
