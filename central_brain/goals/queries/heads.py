"""The little that a write needs to know of a goal and its lines, read without the ORM."""

from typing import NamedTuple, Protocol

from central_brain.core import shell
from central_brain.core.errors import BrainError
from central_brain.goals.queries import current
from central_brain.ledger.reading import Reader


class Head(Protocol):
    """A goal, from the ORM or from `goal`."""

    @property
    def id(self) -> int: ...
    @property
    def project_id(self) -> int | None: ...
    @property
    def status(self) -> str: ...


class _Row(NamedTuple):
    id: int
    project_id: int | None
    status: str


def goal(reader: Reader, named: int | None) -> Head:
    """The named goal, else the current one."""
    query = "SELECT id, project_id, status FROM goals WHERE id = ?"
    return _Row(*reader.db.execute(query, (current.or_named(reader, named),)).fetchone())


def line_id(reader: Reader, goal_id: int, label: str, *, is_criterion: bool = False) -> int:
    query = "SELECT id, type FROM requirements WHERE goal_id = ? AND label = ? AND NOT removed"
    number, kind = reader.db.execute(query, (goal_id, label)).fetchone() or (None, None)
    if number is None:
        raise BrainError("not_found", f"G{goal_id} has no {label}.", shell.brain("goal show", f"G{goal_id}"))
    if is_criterion and kind != "criterion":
        raise BrainError(
            "invalid_input", f"{label} is not a criterion.", shell.brain("goal show", f"G{goal_id}")
        )
    return int(number)
