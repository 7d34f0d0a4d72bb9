"""ORM transactions that attribute every record and log every change."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory
from typing import TypeVar
from uuid import uuid4

from sqlalchemy import delete, event, inspect, select, update
from sqlalchemy.orm import Session

from central_brain.core import clock
from central_brain.core.call import Call
from central_brain.core.home import Home
from central_brain.ledger import database, driver, edits, indexes, reading, sessions, text_index
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import locating
from central_brain.ledger.schema import (
    Editable,
    Entry,
    Event,
    Failure,
    Goal,
    GoalProject,
    GoalWorktree,
    Project,
    ProjectClone,
    Proposal,
    Record,
    Requirement,
    Solution,
    Work,
)
from central_brain.workspace import branches, git, places

_Record = TypeVar("_Record", bound=Record)
_NOT_A_REVISION = {"inode", "active_at", "active_seq", "edits"}


class Query(reading.Reader):
    """A read through the ORM."""

    def __init__(
        self,
        call: Call,
        db: Connection,
        place: places.Place,
        project: locating.KnownProject | None,
        session: Session,
    ) -> None:
        super().__init__(call, db, place, project)
        self.session = session

    def get(self, model: type[_Record], number: int) -> _Record:
        if record := self.session.get(model, number):
            return record
        raise reading.no_such(model.__tablename__, number)


class Transaction(Query):
    """A write. It holds the ledger's lock, so nothing slow may run inside it."""

    for_writing = True

    def __init__(
        self,
        call: Call,
        db: Connection,
        place: places.Place,
        project: locating.KnownProject | None,
        session: Session,
        first_commit: str | None,
    ) -> None:
        """`first_commit` is given where the repository was not yet known by it."""
        super().__init__(call, db, place, project, session)
        self.now, self.first_commit = clock.now(), first_commit
        self.to_index: set[tuple[str, int]] = set()
        event.listen(session, "after_flush", self._note_for_search)
        event.listen(session, "before_flush", self._count_revisions)
        whole = project and project.whole
        if whole and place.inode and (first_commit or (whole.clone or whole.root) != place.root):
            self.follow(whole, place, first_commit)
            self.stand_at(*locating.project_at(call.env, self.db, place))

    @property
    def db(self) -> Connection:
        """The same transaction for plain SQL, which sees every change made so far."""
        self.session.flush()
        return self._db

    def add(self, record: _Record) -> _Record:
        record.uuid = record.uuid or str(uuid4())
        if record.human is None:
            record.human, record.agent = self.call.human, record.agent or self.call.agent
        record.created_at, record.updated_at = record.created_at or self.now, record.updated_at or self.now
        self.session.add(record)
        self.session.flush()
        return record

    def log(
        self, kind: str, subject: str, *, goal: Goal | None = None, of: Record | None = None, **data: object
    ) -> int:
        """Append an event about `goal`, or about the record `of`, and return its sequence number."""
        owner = goal or of
        entry = Event(
            uuid=str(uuid4()),
            at=self.now,
            kind=kind,
            subject=subject,
            goal_id=goal.id if goal else None,
            project_id=owner.id if isinstance(owner, Project) else getattr(owner, "project_id", None),
            human=self.call.human,
            agent=self.call.agent,
            conversation=self.call.conversation,
            data={key: value for key, value in data.items() if value is not None},
        )
        self.session.add(entry)
        self.session.flush()
        if goal:
            goal.active_at, goal.active_seq = self.now, entry.seq
            is_taken_up = kind in ("goal.created", "goal.resumed")
            if worktree := self.home_of(goal) or (is_taken_up and self.place.worktree):
                self._note_worktree(goal, worktree, entry.seq, is_taken_up)
        return entry.seq

    def home_of(self, goal: Goal) -> str | None:
        """The goal's worktree at hand. None if the caller is in a project that the goal is not linked to."""
        linked = self.session.scalars(select(GoalProject.project_id).filter_by(goal_id=goal.id)).all()
        for checkout in self.checkouts:
            if not set(linked).isdisjoint(checkout.projects):
                return self._last_worktree(goal) if checkout.is_hub else checkout.place.worktree
        is_here = (
            goal.project_id is None
            or not (self.project_id or self.place.inode)
            or self.session.get(GoalWorktree, (goal.id, self.place.worktree)) is not None
        )
        return self.place.worktree if is_here else None

    def _last_worktree(self, goal: Goal) -> str:
        used = select(GoalWorktree.worktree).filter_by(goal_id=goal.id).order_by(GoalWorktree.seq.desc())
        return self.session.scalar(used) or self.place.worktree

    def follow(
        self, known: locating.KnownProject, place: places.Place, first_commit: str | None = None
    ) -> None:
        """Keep a project's folder and identity up to date, as after a move or its first commit."""
        project = self.session.get_one(Project, known.id)
        if known.clone:
            clone = self.session.merge(ProjectClone(root=known.clone, project_id=known.id))
            self._move_worktrees(project, clone.root, place.root)
            clone.root, clone.inode = place.root, place.inode
            return
        project.inode, project.first_commit = place.inode, first_commit or project.first_commit
        name = os.path.basename(place.root)
        if project.name.endswith(places.BARE) and not locating.project_named(self.db, name):
            project.name = name
        self._move_folders_above(project.root, place.root)
        self.move_project(project, place.root)

    def _move_folders_above(self, old: str | None, new: str) -> None:
        """A folder of repositories is known to have moved when one of them has."""
        while old and old != new and os.path.basename(old) == os.path.basename(new) != "":
            old, new = os.path.dirname(old), os.path.dirname(new)
            folder = self.session.scalar(select(Project).filter_by(root=old, inode=None))
            is_free = not (places.is_too_wide(self.call.env, new) or locating.registered_at(self.db, new))
            if folder and is_free and not os.path.exists(places.on_disk(old)):
                self.move_project(folder, new)

    def move_project(self, project: Project, root: str) -> None:
        """The projects that are its folders move with it."""
        if (old := project.root) == root:
            return
        if old:
            self._move_worktrees(project, old, root)
            for part in self.folder_projects(old):
                if not locating.registered_at(self.db, moved := root + (part.root or "")[len(old) :]):
                    part.root = moved
        self.log("project.relinked", project.name, of=project, before=old, after=root)
        project.root = root

    def folder_projects(self, root: str) -> Sequence[Project]:
        """The projects under this folder that are no repository."""
        is_below = Project.root.startswith(f"{root}/", autoescape=True)
        return self.session.scalars(select(Project).where(is_below, Project.inode.is_(None))).all()

    def _move_worktrees(self, project: Project, old: str, new: str) -> None:
        if old == new or old == f"{new}/{places.BARE}":
            return
        self.session.execute(delete(GoalWorktree).where(GoalWorktree.worktree == new))
        self.session.execute(update(GoalWorktree).where(GoalWorktree.worktree == old).values(worktree=new))
        for unit in self.session.scalars(select(Work).filter_by(project_id=project.id, status="claimed")):
            if unit.claimed_in.get("worktree") == old:
                unit.claimed_in = unit.claimed_in | {"worktree": new}

    def _note_worktree(self, goal: Goal, worktree: str, seq: int, is_taken_up: bool) -> None:
        """Naming a goal from another branch does not bring it there. Resuming it does."""
        used = self.session.merge(GoalWorktree(goal_id=goal.id, worktree=worktree, seq=seq))
        folder, known = places.on_disk(worktree), (used.branches or "").split()
        branch = branches.current(folder)
        if branch is None:
            used.branches = None if is_taken_up else used.branches
        elif [branch] != known[-1:] and (
            is_taken_up
            or not known
            or branches.carries_on(folder, known, used.branch_since or 0)
            or branches.is_gone(folder, known)
        ):
            used.branches, used.branch_since = " ".join(branches.joined(known, branch)), time.time_ns()

    def _count_revisions(self, session: Session, *_: object) -> None:
        confirmed = dict(_confirmed(session))
        for record in {*session.dirty, *confirmed}:
            changed = {attribute.key for attribute in inspect(record).attrs if attribute.history.added}
            if not isinstance(record, Record) or not (changed - _NOT_A_REVISION or record in confirmed):
                continue
            record.updated_at = max(self.now, record.updated_at)  # Another machine's clock may be ahead.
            record.revision += 1
            if isinstance(record, Entry | Proposal) and record.status == "purged":
                record.edits = None  # They hold the values that lost a merge, and hashes of earlier ones.
            elif isinstance(record, Editable):
                record.edits = edits.note(
                    self._db,
                    record.__tablename__,
                    record.id,
                    changed,
                    at=record.updated_at,
                    revision=record.revision,
                    confirmed=confirmed.get(record, ()),
                )

    def _note_for_search(self, session: Session, *_: object) -> None:
        for record in (*session.new, *session.dirty):
            if found := text_index.SEARCHED.get(record.__tablename__):
                kind, key, columns = found
                state = inspect(record)
                is_changed = record in session.new or any(state.attrs[name].history.added for name in columns)
                if is_changed and getattr(record, key):
                    self.to_index.add((kind, getattr(record, key)))


def _confirmed(session: Session) -> Iterator[tuple[Editable, tuple[str, ...]]]:
    """Fields that keep their value but count as edited, so that a merge notices a rival change to them.

    They are the criteria of a goal that is being locked, and `resolved` of a failure whose fix just failed.
    """
    for goal in session.dirty:
        if isinstance(goal, Goal) and any(inspect(goal).attrs.rules_version.history.added or ()):
            for line in session.scalars(select(Requirement).filter_by(goal_id=goal.id, type="criterion")):
                yield line, edits.WORDING["requirements"]
    for solution in session.new:
        if isinstance(solution, Solution) and solution.reproduction and solution.verdict != "verified":
            yield session.get_one(Failure, solution.failure_id), ("resolved",)


@contextmanager
def query(call: Call, *, for_writing: bool = False) -> Iterator[Query]:
    """A read. `for_writing` marks the one that prepares a write, before slow work."""
    with closing(reading.connect(call.home)) as db, sessions.session_on(db) as session:
        q = Query(call, db, *locating.project_at(call.env, db, places.locate(call.cwd)), session)
        q.for_writing = for_writing
        yield q


@contextmanager
def transaction(call: Call, *, rehearsal: bool = False) -> Iterator[Transaction]:
    """A write. A rehearsal is made on a copy, which is then thrown away."""
    place = places.locate(call.cwd)
    with _ledger(call.home, rehearsal) as path, sessions.writing(path) as (session, db):
        # Recognising a new or moved repository runs git, which must not happen under the write lock.
        first_commit = None
        if place.inode and not locating.is_identified(db, place):
            db.execute("COMMIT")
            first_commit = git.first_commit(call.env, place.worktree)
            place, known = locating.project_at(call.env, db, place)
            db.execute("BEGIN IMMEDIATE")
        else:
            place, known = locating.project_at(call.env, db, place)
        tx = Transaction(call, db, place, known, session, first_commit)
        yield tx
        session.flush()
        indexes.update(db, tx.to_index)


@contextmanager
def _ledger(home: Home, rehearsal: bool) -> Iterator[str]:
    if not rehearsal:
        yield home.ledger
        return
    with TemporaryDirectory(prefix="brain-rehearsal-") as folder:
        copy = os.path.join(folder, "brain.db")
        if source := database.begin_reading(home.ledger):
            with closing(source), closing(driver.connect(copy, create=True)) as target:
                source.backup(target)
        yield copy
