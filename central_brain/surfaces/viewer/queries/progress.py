"""Completed goals, counted."""

from typing import NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import select


class Completions(NamedTuple):
    day: str
    completion: str
    goals: int


def completions_by_day(db: Connection) -> list[Completions]:
    """A goal on weak evidence counts as `weak`, unless it was forced."""
    return select(
        db,
        Completions,
        "SELECT date(ended_at) AS day, "
        "CASE WHEN assurance = 'weak' AND completion != 'forced' THEN 'weak' ELSE completion END "
        "AS completion, count(*) AS goals FROM goals "
        "WHERE status = 'completed' AND completion IS NOT NULL AND day IS NOT NULL GROUP BY 1, 2",
    )
