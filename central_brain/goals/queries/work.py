"""Work units as results show them."""

from central_brain.goals.queries import states
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Row, rows


def short(reader: Reader, work_ids: list[int]) -> list[Row]:
    """One row a unit. A lapsed claim reads as an open unit."""
    lapse = states.claims_lapse_before(reader.call.home)
    return [_unit(reader.db, work_id, lapse) for work_id in work_ids]


def full(reader: Reader, work_id: int) -> Row:
    (detail,) = rows(
        reader.db,
        "SELECT w.uuid, w.details, p.name AS project, w.claimed_at, w.human, w.agent, w.created_at "
        "FROM work w LEFT JOIN projects p ON p.id = w.project_id WHERE w.id = ?",
        work_id,
    )
    return short(reader, [work_id])[0] | detail


def _unit(db: Connection, work_id: int, lapse: str) -> Row:
    (unit,) = rows(
        db,
        "SELECT 'W' || id AS id, title, status, 'G' || goal_id AS goal, assignee, claimed_by, claimed_at, "
        "result, reason FROM work WHERE id = ?",
        work_id,
    )
    claimed_at = unit.pop("claimed_at")
    if unit["status"] == "claimed" and claimed_at <= lapse:
        unit.update(status="open", claimed_by=None)
    depends = db.execute(
        "SELECT depends_on_id FROM work_dependencies WHERE work_id = ? ORDER BY 1", (work_id,)
    )
    return unit | {
        "serves": list(states.served_by(db, work_id)),
        "depends_on": [f"W{number}" for (number,) in depends],
        "ready": unit["status"] == "open" and not states.waits_for(db, work_id),
    }
