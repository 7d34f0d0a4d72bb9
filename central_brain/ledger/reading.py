"""A read of the ledger from the caller's place. It loads no ORM, so the commonest reads start quickly."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.ledger import database
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import locating
from central_brain.workspace import places


class Reader:
    for_writing = False
    """A write never falls back to another worktree's goal."""

    def __init__(
        self, call: Call, db: Connection, place: places.Place, project: locating.KnownProject | None
    ) -> None:
        self.call = call
        self._db = db
        self.place = place
        self.project_id = project.id if project else None
        _require_same_ledger(call, db)

    @property
    def db(self) -> Connection:
        return self._db

    def existing_goal(self, number: int) -> int:
        if not self.db.execute("SELECT 1 FROM goals WHERE id = ?", (number,)).fetchone():
            raise BrainError("not_found", f"There is no goal G{number}.", "brain goal list --all-projects")
        return number

    def project_named(self, name: str) -> int:
        query = "SELECT id FROM projects WHERE lower(name) = lower(?)"
        if row := self.db.execute(query, (name,)).fetchone():
            return int(row[0])
        raise BrainError("not_found", f"There is no project named `{name}`.", "brain project list")


def _require_same_ledger(call: Call, db: Connection) -> None:
    """After a restore, the ids that this call read earlier may belong to other records."""
    if call.events_read:
        seq, uuid = max(call.events_read.items())
        if not db.execute("SELECT 1 FROM events WHERE seq = ? AND uuid = ?", (seq, uuid)).fetchone():
            message = "The ledger was restored while this command ran, so nothing more was recorded."
            raise BrainError("conflict", message, "brain goal list")
    call.events_read.update(db.execute("SELECT seq, uuid FROM events ORDER BY seq DESC LIMIT 1"))


def connect(home: Home) -> Connection:
    """A read transaction. Where there is no ledger yet it is on an empty one, and creates nothing."""
    if db := database.begin_reading(home.ledger):
        return db
    from central_brain.ledger import sessions

    return sessions.empty()


@contextmanager
def reading(call: Call) -> Iterator[Reader]:
    with closing(connect(call.home)) as db:
        yield Reader(call, db, *locating.project_at(call.env, db, places.locate(call.cwd)))
