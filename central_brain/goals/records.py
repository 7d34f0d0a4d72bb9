"""Loading a goal, or a line of its contract, in order to change it."""

from sqlalchemy import select

from central_brain.core import shell
from central_brain.core.errors import BrainError
from central_brain.goals.queries import current
from central_brain.ledger.schema import Goal, Requirement
from central_brain.ledger.transactions import Query


def goal(q: Query, named: int | None) -> Goal:
    """The named goal, else the current one."""
    return q.get(Goal, current.or_named(q, named))


def requirement(q: Query, goal: Goal, label: str) -> Requirement:
    if line := q.session.scalar(select(Requirement).filter_by(goal_id=goal.id, label=label, removed=False)):
        return line
    raise BrainError("not_found", f"G{goal.id} has no {label}.", shell.brain("goal show", f"G{goal.id}"))


def criterion(q: Query, goal: Goal, label: str) -> Requirement:
    line = requirement(q, goal, label)
    if line.type != "criterion":
        raise BrainError(
            "invalid_input", f"{label} is not a criterion.", shell.brain("goal show", f"G{goal.id}")
        )
    return line
