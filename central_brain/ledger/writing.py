"""What every write does: it attributes its records and logs its changes. It loads no ORM."""

from typing import NamedTuple
from uuid import uuid4

from central_brain.core import clock
from central_brain.core.call import Call
from central_brain.ledger import goal_activity, portable, text_index
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import locating
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Row, marks
from central_brain.workspace import places


class Position(NamedTuple):
    """Where a write is made from."""

    place: places.Place
    project: locating.KnownProject | None
    first_commit: str | None
    """Given where the repository was not yet known by it."""

    @property
    def project_to_follow(self) -> locating.KnownProject | None:
        """The repository's project, if it has moved here or has gained its first commit."""
        whole = self.project and self.project.whole
        if (
            whole
            and self.place.inode
            and (self.first_commit or (whole.clone or whole.root) != self.place.root)
        ):
            return whole
        return None


def position(call: Call, db: Connection, place: places.Place) -> Position:
    """Recognising a new or moved repository runs git, so `db` gives up the write lock meanwhile."""
    if not place.inode or locating.is_identified(db, place):
        return Position(*locating.project_at(call.env, db, place), None)
    from central_brain.workspace import git

    db.execute("COMMIT")
    first_commit = git.first_commit(call.env, place.worktree)
    found = Position(*locating.project_at(call.env, db, place), first_commit)
    db.execute("BEGIN IMMEDIATE")
    return found


class Writer(Reader):
    """A write that only adds rows. It holds the ledger's lock, so nothing slow may run inside it."""

    for_writing = True

    def __init__(self, call: Call, db: Connection, at: Position) -> None:
        super().__init__(call, db, at.place, at.project)
        self.now, self.first_commit = clock.now(), at.first_commit
        self.to_index: set[tuple[str, int]] = set()

    def attribution(self) -> Row:
        """The identity, author and times of a new record."""
        author = {"human": self.call.human, "agent": self.call.agent}
        return {"uuid": str(uuid4()), **author, "created_at": self.now, "updated_at": self.now}

    def insert_record(self, table: str, **columns: object) -> int:
        return self.insert(table, **self.attribution(), **columns)

    def insert(self, table: str, **columns: object) -> int:
        """Add a row, with the schema's defaults for the other columns, and return its id."""
        row: Row = {each.column: each.default for each in portable.FIELDS[table]} | columns
        names = ", ".join(f'"{name}"' for name in row)
        statement = f"INSERT INTO {table} ({names}) VALUES ({marks(len(row))})"
        number = self.db.execute(statement, list(map(portable.encoded, row.values()))).lastrowid or 0
        if (searched := text_index.SEARCHED.get(table)) and (key := row.get(searched.id_column, number)):
            self.to_index.add((searched.kind, key))
        return number

    def append_event(
        self, kind: str, subject: str, data: Row, *, project_id: int | None, goal_id: int | None = None
    ) -> int:
        """Returns its sequence number. An event about a goal counts as work on that goal."""
        seq = self.insert(
            "events",
            uuid=str(uuid4()),
            at=self.now,
            kind=kind,
            subject=subject,
            goal_id=goal_id,
            project_id=project_id,
            human=self.call.human,
            agent=self.call.agent,
            conversation=self.call.conversation,
            data={key: value for key, value in data.items() if value is not None},
        )
        if goal_id:
            is_taken_up = kind in ("goal.created", "goal.resumed")
            goal_activity.note(self, goal_id, self.now, seq, is_taken_up=is_taken_up)
        return seq
