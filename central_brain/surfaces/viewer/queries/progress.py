"""Completed goals, counted."""

from typing import NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import select


class Completions(NamedTuple):
    day: str
    assurance: str
    goals: int


def completions_by_day(db: Connection) -> list[Completions]:
    """Regressed and forced goals are counted apart. One with no assurance is `attested` or `unrated`."""
    return select(
        db,
        Completions,
        "SELECT date(ended_at) AS day, "
        "CASE WHEN json_array_length(regressed) THEN 'regressed' "
        "WHEN completion = 'forced' THEN 'forced' WHEN assurance IS NOT NULL THEN assurance "
        "WHEN completion = 'attested' THEN 'attested' ELSE 'unrated' END AS assurance, count(*) AS goals "
        "FROM goals WHERE status = 'completed' AND day IS NOT NULL GROUP BY 1, 2",
    )
