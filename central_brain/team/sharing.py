"""Joining a project to a remote, syncing it on request, and leaving."""

from contextlib import closing
from typing import NamedTuple, TypedDict
from uuid import uuid4

from sqlalchemy import delete, update

from central_brain.core import config, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.exchange import project_records
from central_brain.exchange.queries import membership
from central_brain.ledger import registering
from central_brain.ledger.reading import reading
from central_brain.ledger.schema import Contested, Held, Project, Share
from central_brain.ledger.transactions import transaction
from central_brain.team import checks, connecting, holding, people, queries, status, syncing
from central_brain.team.queries import GIT
from central_brain.team.remotes import git
from central_brain.team.remotes.interface import ReadOnly
from central_brain.workspace import places

_WHAT_LEAVES = (
    "The project's notes, goals, work, failures and log are shared, with the text of guarded tests and the "
    "output of checks, masked. Global notes, other projects, conversations and local paths are not."
)
_WHO_READS = {
    True: "Whoever can read this repository can read what is shared, and it stays in git's history. "
    "If the repository is public, so is all of this.",
    False: "The database's admin, and every role that is granted this project, can read what is shared.",
}


class Synced(status.TeamStatus):
    sent: int
    received: int


class Joined(Synced):
    dry_run: bool
    first: bool


class Planned(TypedDict):
    dry_run: bool
    project: str
    via: str
    name: str
    first: bool
    """The remote does not have the project yet."""
    records: dict[str, int]
    next: str


class Left(TypedDict):
    project: str
    shared: bool
    unsent: int


class _Target(NamedTuple):
    project_id: int | None
    """None for a repository that is not registered yet."""
    project: str
    root: str | None
    known: queries.Share | None


def share(
    call: Call, *, via: str | None, name: str | None, project: str | None, trust_checks: bool, dry_run: bool
) -> Joined | Planned:
    if trust_checks and not call.is_owner:
        raise BrainError("refused", "Only the owner trusts teammates' checks, from their own shell.")
    target = _target(call, project)
    known, given = target.known, via and connecting.stored_form(via)
    if known and (given not in (None, known.via) or name not in (None, known.name)):
        message = f"`{target.project}` is already shared through {known.via}. Leave that first."
        raise BrainError("conflict", message, shell.brain("team leave", project=project))
    if via and given not in (GIT, via.strip()):
        call = call._replace(env={**call.env, "BRAIN_TEAM": via})
        call.notices.append("The password is not stored. Later syncs need it in ~/.pgpass or PGPASSWORD.")
    chosen = known.via if known else given or connecting.stored_form(config.team(call.env) or GIT)
    at_remote, is_first = _look(call, target, chosen, known.name if known else name)
    if (at_remote != known.name if known else is_first) and not (call.is_owner or dry_run):
        message = (
            f"`{target.project}` is not shared there yet. Only the owner does that, from their own shell."
        )
        raise BrainError("refused", message, shell.brain("team share", via=given, name=name, project=project))
    call.notices.extend([_WHAT_LEAVES, _WHO_READS[chosen == GIT]])
    if people.is_anyone(call.human):
        call.notices.append(f"Teammates will know you as `{call.human}`. Set BRAIN_HUMAN to your own name.")
    if dry_run:
        next = shell.brain("team share", via=given, name=name, project=project, trust_checks=trust_checks)
        return _plan(call, target, chosen, at_remote, is_first, next)
    project_id = _join(call, target, chosen, at_remote, trust_checks)
    return {
        **_sync(call, project_id, is_joining=True, announce=not known),
        "dry_run": False,
        "first": is_first,
    }


def sync(call: Call, *, project: str | None) -> Synced:
    with reading(call) as reader:
        known = status.share_at_hand(reader, project)
        name = project or reader.project_name(reader.project_id)
    if known:
        return _sync(call, known.project_id)
    if not (via := config.team(call.env)):
        raise syncing.not_shared(name)
    target, chosen = _target(call, project), connecting.stored_form(via)
    at_remote, is_first = _look(call, target, chosen, call.env.get("BRAIN_TEAM_NAME", "").strip() or None)
    if is_first:
        message = f"BRAIN_TEAM joins only a project that was shared before, and `{target.project}` was not."
        raise BrainError("not_found", message, shell.brain("team share", via=chosen))
    trust_checks = config.is_on(call.env, "BRAIN_TEAM_TRUST")
    return _sync(call, _join(call, target, chosen, at_remote, trust_checks), is_joining=True)


def leave(call: Call, *, project: str | None) -> Left:
    known = _owners_share(call, project)
    with syncing.locked(call, known.project_id):
        with transaction(call) as tx:
            unsent = membership.count_unsent(tx.db, known.project_id)
            holding.forget_all(tx, known.project_id)
            tx.session.execute(delete(Share).filter_by(project_id=known.project_id))
            tx.log("project.left", known.project, of=tx.get(Project, known.project_id))
        if known.via == GIT and (place := connecting.repository_at(known.root)):
            git.forget(call.home, call.env, places.on_disk(place.worktree), place.inner)
    call.notices.append("This ledger keeps every record, and the remote keeps all that it was sent.")
    if config.team(call.env):
        call.notices.append("BRAIN_TEAM is set, so the project will join again. Unset it.")
    return Left(project=known.project, shared=False, unsent=unsent)


def dismiss(call: Call, *, project: str | None) -> status.TeamStatus:
    known = _owners_share(call, project)
    with transaction(call) as tx:
        tx.session.execute(delete(Contested).filter_by(project_id=known.project_id))
        tx.session.execute(
            update(Held).filter_by(project_id=known.project_id, reason="bad").values(dismissed=True)
        )
        return status.full(tx.db, known)


def _owners_share(call: Call, project: str | None) -> queries.Share:
    if not call.is_owner:
        raise BrainError("refused", "Only the owner does this, from their own shell.", "brain team status")
    with reading(call) as reader:
        if known := status.share_at_hand(reader, project):
            return known
        raise syncing.not_shared(project or reader.project_name(reader.project_id))


def _target(call: Call, project: str | None) -> _Target:
    with reading(call) as reader:
        if project_id := reader.project_named(project) if project else reader.project_id:
            root = membership.root(reader.db, project_id)
            if project_id == reader.project_id and reader.project and not reader.project.repository:
                root = reader.place.root  # It may have moved, or be known only from an import.
            return _Target(
                project_id,
                reader.project_name(project_id) or "",
                root,
                queries.share_of(reader.db, project_id),
            )
        if not reader.place.inode:
            raise BrainError(
                "not_found",
                "This folder is no project. Run this in one, or give --project.",
                "brain project list",
            )
        return _Target(None, registering.usual_name(reader.place.root), reader.place.root, None)


def _look(call: Call, target: _Target, via: str, name: str | None) -> tuple[str, bool]:
    """The project's name at the remote, and whether its log there is empty."""
    if via == GIT and name and not target.known:
        raise BrainError(
            "invalid_input", "A name is for PostgreSQL. Through git, the repository is the project."
        )
    if via == GIT:
        name = connecting.git_address(call, target.root)
    else:
        name = connecting.name_at(call, via, target.project, target.root, name)
    with closing(connecting.remote(call, via, name, target.root)) as remote:
        return name, not remote.read(None).batches


def _plan(call: Call, target: _Target, via: str, name: str, is_first: bool, next: str) -> Planned:
    counts: dict[str, int] = {}
    with reading(call) as reader:
        if target.project_id:
            call.notices.extend(project_records.what_stays(reader, target.project_id))
            counts = {
                each: len(membership.leaving(reader.db, target.project_id, each))
                for each in membership.TABLES
            }
    records = {table: count for table, count in counts.items() if count}
    return Planned(
        dry_run=True, project=target.project, via=via, name=name, first=is_first, records=records, next=next
    )


def _join(call: Call, target: _Target, via: str, name: str, trust_checks: bool) -> int:
    with transaction(call) as tx:
        project_id = target.project_id or registering.for_write(tx)
        assert project_id
        if twin := next(
            (e for e in queries.shares(tx.db) if _is_twin(e, project_id, via, name, target.root)), None
        ):
            message = f"`{twin.project}` is already shared as that project, and a ledger holds a record once."
            raise BrainError("conflict", message, shell.brain("project join", twin.project))
        if not (row := tx.session.get(Share, project_id)):
            tx.session.add(row := Share(project_id=project_id, via=via, name=name, machine=uuid4().hex))
            tx.log(
                "project.shared", tx.project_name(project_id) or "", of=tx.get(Project, project_id), via=via
            )
        if row.name != name:
            row.name, row.position = name, None
        if trust_checks:
            row.trust_checks = True
            checks.accept_all(tx.db, project_id)
        call.notices.extend(project_records.what_stays(tx, project_id))
        return project_id


def _is_twin(other: queries.Share, project_id: int, via: str, name: str, root: str | None) -> bool:
    """Whether it is another clone's project, with the same log."""
    if other.project_id == project_id or other.via != via:
        return False
    folders = {places.locate(places.on_disk(each or "")).inner for each in (other.root, root)}
    return other.name == name and (via != GIT or len(folders) == 1)


def _sync(call: Call, project_id: int, *, is_joining: bool = False, announce: bool = False) -> Synced:
    with syncing.opened(call, project_id) as running:
        try:
            running.run(announce=announce)
        except ReadOnly as error:
            if not is_joining:
                raise
            call.notices.append(f"The team's records have arrived, but nothing was sent. {error.message}")
    with reading(call) as reader:
        if not (known := queries.share_of(reader.db, project_id)):
            raise syncing.not_shared(reader.project_name(project_id))
        return {**status.full(reader.db, known), "sent": running.sent, "received": running.receipts.records}
