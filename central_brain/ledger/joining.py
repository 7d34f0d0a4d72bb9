"""Making one project of two: after a move, or of two clones."""

import os

from sqlalchemy import delete, select, update

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.ledger import moves, projects
from central_brain.ledger.queries import clones, locating
from central_brain.ledger.queries.projects import ShownProject, shown
from central_brain.ledger.reading import reading
from central_brain.ledger.schema import Base, Editable, GoalProject, Project, ProjectClone, Share
from central_brain.ledger.text_index import RECORD_TABLES
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.workspace import git, places


def relink(call: Call, *, name: str, path: str) -> ShownProject:
    return _attach(call, name, path, may_be_a_clone=False)


def join(call: Call, *, name: str, path: str, force: bool) -> ShownProject:
    """It cannot be undone, so a mistaken name must not be enough."""
    place = projects.place_of(call, path)
    with reading(call) as reader:
        root, first_commit = clones.identity(reader.db, reader.project_named(name))
    folder = places.on_disk(place.worktree)
    is_another = place.inode and first_commit and not git.has_commit(call.env, folder, first_commit)
    if is_another and not force and not (root and clones.have_one_origin(folder, root)):
        message = f"{place.root} has neither the first commit nor the origin of `{name}`."
        raise BrainError("refused", message, shell.brain("project join", name, path=path, force=True))
    return _attach(call, name, path, may_be_a_clone=True)


def _attach(call: Call, name: str, path: str, *, may_be_a_clone: bool) -> ShownProject:
    place = projects.place_of(call, path)
    first_commit = git.first_commit(call.env, place.worktree) if place.inode else None
    with transaction(call) as tx:
        project = tx.get(Project, tx.project_named(name))
        old = places.on_disk(project.root or "")
        has_folder = project.root != place.root and os.path.exists(old)
        if has_folder:
            _require_a_clone(project, place, may_be_a_clone)
        known = locating.registered_at(tx.db, place.root)
        tx.session.execute(delete(ProjectClone).filter_by(root=place.root))
        if known and known.id != project.id and not known.clone:
            _absorb(tx, project, tx.get(Project, known.id))
        if has_folder:
            _absorb_folders(tx, project, place.root)
            tx.session.add(ProjectClone(root=place.root, project_id=project.id, inode=place.inode))
            tx.log("project.joined", project.name, of=project, folder=place.root)
        else:
            project.inode, project.first_commit = place.inode, first_commit
            moves.move_project(tx, project, place.root)
        return shown(tx.db, project.id)


def _require_a_clone(project: Project, place: places.Place, may_be_a_clone: bool) -> None:
    own = places.locate(places.on_disk(project.root or ""))
    if not may_be_a_clone:
        message = f"`{project.name}` still has its folder, {project.root}. Only a moved project is relinked."
    elif not place.inode:
        message = f"{place.root} is no git repository, so it is no clone of `{project.name}`."
    elif not own.inode or own.inner:
        message = f"`{project.name}` is the folder {project.root}, and no whole repository."
    else:
        return
    raise BrainError("refused", message, "brain project list")


def _absorb_folders(tx: Transaction, project: Project, clone: str) -> None:
    """A project that is one folder of the clone becomes that folder of the repository."""
    for part in moves.folder_projects(tx, clone):
        root = f"{project.root}{(part.root or '')[len(clone) :]}"
        if same := tx.session.scalar(select(Project).filter_by(root=root)):
            _absorb(tx, same, part)
        else:
            part.root = root


def _absorb(tx: Transaction, project: Project, newer: Project) -> None:
    """Give `project` all that was stored under `newer`."""
    if tx.session.get(Share, newer.id):
        message = f"`{newer.name}` is shared with a team, which would then get all of `{project.name}`."
        raise BrainError("refused", message, shell.brain("team leave", project=newer.name))
    if share := tx.session.get(Share, project.id):
        share.position = None  # The next sync compares every record.
    for kind, table in RECORD_TABLES.items():
        moved = tx.db.execute(f"SELECT id FROM {table} WHERE project_id = ?", (newer.id,))
        tx.to_index.update((kind, number) for (number,) in moved)
    goals = tx.session.scalars(select(GoalProject.goal_id).filter_by(project_id=newer.id))
    tx.to_index.update(("goal", number) for number in goals)
    linked = select(GoalProject.goal_id).where(GoalProject.project_id == project.id)
    tx.session.execute(
        delete(GoalProject).where(GoalProject.project_id == newer.id, GoalProject.goal_id.in_(linked))
    )
    for model in Editable.__subclasses__():  # Through the ORM, so that a merge knows of the edit.
        if "project_id" in model.__table__.c:
            for record in tx.session.scalars(select(model).filter_by(project_id=newer.id)).all():
                setattr(record, "project_id", project.id)  # noqa: B010
    tx.session.flush()
    for each in Base.metadata.tables.values():
        if "project_id" in each.c and each.c.project_id.foreign_keys:
            tx.session.execute(
                update(each).where(each.c.project_id == newer.id).values(project_id=project.id)
            )
    project.muted = project.muted or newer.muted
    tx.log("project.absorbed", newer.name, of=project, former_id=newer.id, former_uuid=newer.uuid)
    tx.session.delete(newer)
    tx.session.flush()
