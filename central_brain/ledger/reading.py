"""A read of the ledger from the caller's place. It loads no ORM, so the commonest reads start quickly."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from central_brain.core import home, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals.queries import current, folders
from central_brain.ledger import database
from central_brain.ledger.driver import Connection
from central_brain.workspace import places


class Reader:
    for_writing = False
    """A write never falls back to another worktree's goal."""

    def __init__(self, call: Call, db: Connection, place: places.Place, project: places.Known | None) -> None:
        self.call = call
        self._db = db
        self.place = place
        self.project_id = project.id if project else None
        _require_same_ledger(call, db)

    @property
    def db(self) -> Connection:
        return self._db

    @property
    def viewpoint(self) -> folders.Viewpoint:
        call = self.call
        return folders.Viewpoint(
            self.place.worktree, self.project_id, call.agent, call.conversation, call.human, call.server
        )

    def goal_id(self, named: int | None) -> int:
        """The named goal, else the current one."""
        if named is None:
            return self._current_goal()
        if not self.db.execute("SELECT 1 FROM goals WHERE id = ?", (named,)).fetchone():
            raise BrainError("not_found", f"There is no goal G{named}.", "brain goal list --all-projects")
        return named

    def project_named(self, name: str) -> int:
        query = "SELECT id FROM projects WHERE lower(name) = lower(?)"
        if row := self.db.execute(query, (name,)).fetchone():
            return int(row[0])
        raise BrainError("not_found", f"There is no project named `{name}`.", "brain project list")

    def _current_goal(self) -> int:
        if found := current.in_worktree(self.db, self.place.worktree):
            return found
        elsewhere = current.in_project(self.db, self.project_id)
        if elsewhere is None:
            raise self._no_current_goal()
        if self.for_writing:
            message = (
                f"G{elsewhere} was last worked on in another worktree. Name it, or resume it by id here."
            )
            raise BrainError("refused", message, shell.brain("goal resume", f"G{elsewhere}"))
        return elsewhere

    def _no_current_goal(self) -> BrainError:
        if stale := current.stale(self.db, self.project_id, 1):
            message = (
                f"There is no current goal: {stale[0]['id']} has been idle since {stale[0]['active_at']}."
            )
            return BrainError("not_found", message, shell.brain("goal resume", stale[0]["id"]))
        return BrainError(
            "not_found", "There is no current goal here. Name one or create one.", "brain goal list"
        )


def _require_same_ledger(call: Call, db: Connection) -> None:
    """After a restore, the ids that this call read earlier may belong to other records."""
    if call.events_read:
        seq, uuid = max(call.events_read.items())
        if not db.execute("SELECT 1 FROM events WHERE seq = ? AND uuid = ?", (seq, uuid)).fetchone():
            message = "The ledger was restored while this command ran, so nothing more was recorded."
            raise BrainError("conflict", message, "brain goal list")
    call.events_read.update(db.execute("SELECT seq, uuid FROM events ORDER BY seq DESC LIMIT 1"))


def connect() -> Connection:
    """A read transaction. Where there is no ledger yet it is on an empty one, and creates nothing."""
    if db := database.begin_reading(home.ledger_path()):
        return db
    from central_brain.ledger import sessions

    return sessions.empty()


@contextmanager
def reading(call: Call) -> Iterator[Reader]:
    with closing(connect()) as db:
        yield Reader(call, db, *places.settle(db, places.locate(call.cwd)))
