"""Loading a goal in order to change it."""

from central_brain.goals.queries import current
from central_brain.ledger.schema import Goal
from central_brain.ledger.transactions import Query


def goal(q: Query, named: int | None) -> Goal:
    """The named goal, else the current one."""
    return q.get(Goal, current.or_named(q, named))
