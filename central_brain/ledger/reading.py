"""A read of the ledger from the caller's place. It loads no ORM, so the commonest reads start quickly."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.ledger import database
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import locating, nesting
from central_brain.ledger.rows import within
from central_brain.workspace import places

_KINDS = {
    "goals": ("goal", "G", "brain goal list"),
    "work": ("work unit", "W", "brain work list"),
    "entries": ("entry", "K", "brain knowledge list"),
    "proposals": ("proposal", "P", "brain proposal list"),
    "failures": ("failure", "F", "brain failure list"),
}


class Reader:
    for_writing = False
    """A write never falls back to another worktree's goal."""

    def __init__(
        self, call: Call, db: Connection, place: places.Place, project: locating.KnownProject | None
    ) -> None:
        self.call = call
        self._db = db
        self.stand_at(place, project)
        _require_same_ledger(call, db)

    def stand_at(self, place: places.Place, project: locating.KnownProject | None) -> None:
        self.place, self.project = place, project
        self.project_id = project.id if project else None
        self._checkouts: list[nesting.Checkout] = []
        self._scopes: tuple[int, ...] | None = None

    @property
    def checkouts(self) -> list[nesting.Checkout]:
        """This one, and then each of which it is a submodule."""
        self._checkouts = self._checkouts or nesting.checkouts(self.db, self.place, self.project)
        return self._checkouts

    @property
    def scopes(self) -> tuple[int, ...]:
        """The projects whose memory applies here, innermost first. Global memory applies too."""
        if self._scopes is None:
            self._scopes = nesting.scopes(self.db, self.checkouts)
        return self._scopes

    def scopes_of(self, project: str | None) -> tuple[int, ...]:
        return nesting.scopes_of(self.db, self.project_named(project)) if project else self.scopes

    def worktree_of(self, project_id: int | None) -> str | None:
        """The checkout at hand that holds the project's code, if one does."""
        found = (each for each in self.checkouts if project_id in each.projects and not each.is_hub)
        return next((each.place.worktree for each in found), None)

    @property
    def db(self) -> Connection:
        return self._db

    def existing_goal(self, number: int) -> int:
        if not self.db.execute("SELECT 1 FROM goals WHERE id = ?", (number,)).fetchone():
            raise BrainError("not_found", f"There is no goal G{number}.", "brain goal list --all-projects")
        return number

    def require(self, table: str, number: int) -> None:
        if not self.db.execute(f"SELECT 1 FROM {table} WHERE id = ?", (number,)).fetchone():
            raise no_such(table, number)

    def scope(self, column: str, project: str | None, all_projects: bool) -> str:
        """The SQL condition for the rows that apply here, or in the named project."""
        if all_projects:
            return "1"
        return within(column, self.scopes_of(project))

    def project_named(self, name: str) -> int:
        if project_id := locating.project_named(self.db, name):
            return project_id
        raise BrainError("not_found", f"There is no project named `{name}`.", "brain project list")

    def project_name(self, project_id: int | None) -> str | None:
        """None for a global record."""
        query = "SELECT name FROM projects WHERE id = ?"
        return self.db.execute(query, (project_id,)).fetchone()[0] if project_id else None


def no_such(table: str, number: int) -> BrainError:
    noun, prefix, fix = _KINDS[table]
    return BrainError("not_found", f"There is no {noun} {prefix}{number}.", fix)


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
