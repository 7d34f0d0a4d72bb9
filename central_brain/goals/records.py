"""Loading a goal, or a line of its contract, in order to change it."""

from central_brain.goals.queries import current, heads
from central_brain.ledger.schema import Goal, Requirement
from central_brain.ledger.transactions import Query


def goal(q: Query, named: int | None) -> Goal:
    """The named goal, else the current one."""
    return q.get(Goal, current.or_named(q, named))


def requirement(q: Query, goal: Goal, label: str) -> Requirement:
    return q.get(Requirement, heads.line_id(q, goal.id, label))


def criterion(q: Query, goal: Goal, label: str) -> Requirement:
    return q.get(Requirement, heads.line_id(q, goal.id, label, is_criterion=True))
