"""ORM transactions, which note each change for the indexes and for a later merge."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory
from typing import TypeVar

from sqlalchemy import event, inspect, select
from sqlalchemy.orm import Session

from central_brain.core.call import Call
from central_brain.core.home import Home
from central_brain.ledger import (
    database,
    driver,
    edits,
    indexes,
    moves,
    reading,
    sessions,
    text_index,
    writing,
)
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import locating
from central_brain.ledger.rows import Row
from central_brain.ledger.schema import (
    Editable,
    Entry,
    Failure,
    Goal,
    Project,
    Proposal,
    Record,
    Requirement,
    Solution,
)
from central_brain.workspace import places

_Record = TypeVar("_Record", bound=Record)
_NOT_A_REVISION = {"inode", "active_at", "active_seq", "edits"}


class Query(reading.Reader):
    """A read through the ORM."""

    session: Session

    def get(self, model: type[_Record], number: int) -> _Record:
        if record := self.session.get(model, number):
            return record
        raise reading.no_such(model.__tablename__, number)


class Transaction(writing.Writer, Query):
    """A write through the ORM, which can also change records, and counts their revisions."""

    def __init__(self, call: Call, db: Connection, at: writing.Position, session: Session) -> None:
        super().__init__(call, db, at)
        self.session = session
        event.listen(session, "after_flush", self._note_for_search)
        event.listen(session, "before_flush", self._count_revisions)
        if moved := at.project_to_follow:
            moves.follow(self, moved, at.place, at.first_commit)
            self.stand_at(*locating.project_at(call.env, self.db, at.place))

    @property
    def db(self) -> Connection:
        """The same transaction for plain SQL, which sees every change made so far."""
        self.session.flush()
        return self._db

    def add(self, record: _Record) -> _Record:
        """A record that names its human keeps its whole author, even with no agent."""
        kept = ("human", "agent") if record.human is not None else ()
        for column, value in self.attribution().items():
            if column not in kept and not getattr(record, column):
                setattr(record, column, value)
        self.session.add(record)
        self.session.flush()
        return record

    def log(
        self, kind: str, subject: str, *, goal: Goal | None = None, of: Record | None = None, **data: object
    ) -> int:
        """Append an event about `goal`, or about the record `of`, and return its sequence number."""
        owner = goal or of
        project_id = owner.id if isinstance(owner, Project) else getattr(owner, "project_id", None)
        return self.append_event(
            kind, subject, data, project_id=project_id, goal_id=goal.id if goal else None
        )

    def append_event(
        self, kind: str, subject: str, data: Row, *, project_id: int | None, goal_id: int | None = None
    ) -> int:
        seq = super().append_event(kind, subject, data, project_id=project_id, goal_id=goal_id)
        if goal_id and (loaded := self.session.identity_map.get(Session.identity_key(Goal, goal_id))):
            self.session.expire(loaded, ["active_at", "active_seq"])
        return seq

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
        q = Query(call, db, *locating.project_at(call.env, db, places.locate(call.cwd)))
        q.session, q.for_writing = session, for_writing
        yield q


@contextmanager
def transaction(call: Call, *, rehearsal: bool = False) -> Iterator[Transaction]:
    """A write. A rehearsal is made on a copy, which is then thrown away."""
    place = places.locate(call.cwd)
    with _ledger(call.home, rehearsal) as path, sessions.writing(path) as (session, db):
        tx = Transaction(call, db, writing.position(call, db, place), session)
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
