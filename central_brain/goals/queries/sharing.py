"""Whether a team has a goal."""

from central_brain.ledger.driver import Connection


def has_left(db: Connection, goal_id: int) -> bool:
    """Its project is shared, it spans no other, and its beginning no longer waits to be sent."""
    query = (
        "SELECT 1 FROM goals g JOIN team_shares s ON s.project_id = g.project_id WHERE g.id = ?1 "
        "AND NOT EXISTS (SELECT 1 FROM goal_projects WHERE goal_id = ?1 AND project_id != g.project_id) "
        "AND NOT EXISTS (SELECT 1 FROM team_unsent u JOIN events e ON e.seq = u.row_id "
        "WHERE u.goal_id = ?1 AND u.kind = 'events' AND e.kind = 'goal.created')"
    )
    return bool(db.execute(query, (goal_id,)).fetchone())
