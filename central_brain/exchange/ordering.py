"""After a merge: put a goal's imported records in order. An import comes last in the log."""

from uuid import uuid4

from central_brain.goals.queries import evidence_order, states
from central_brain.goals.rules.evidence_order import History
from central_brain.goals.rules.state import GoalState
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader


def put_in_order(reader: Reader, goal_id: int) -> tuple[GoalState, list[History]]:
    """Evidence that must not count as the latest gets a negative sequence number.

    Returns the goal as it was read, and the history of each criterion.
    """
    _give_events(reader.db, goal_id)
    latest = "SELECT coalesce(max(seq), 0) FROM events WHERE goal_id = ?1"
    reader.db.execute(f"UPDATE goals SET active_seq = ({latest}) WHERE id = ?1", (goal_id,))
    goal = states.load(reader, goal_id)
    histories = [evidence_order.history(reader.db, goal, criterion) for criterion in goal.criteria]
    for history in histories:
        aside = history.set_aside()
        wrong = [
            (each.uuid,) for each in history.criterion.evidence if (each.uuid in aside) != (each.seq < 0)
        ]
        reader.db.executemany("UPDATE evidence SET seq = -seq WHERE uuid = ?", wrong)
    return goal, histories


def _give_events(db: Connection, goal_id: int) -> None:
    """Records from a tool with no log are ordered by their times."""
    unordered = db.execute(
        "SELECT updated_at, 0, id, 'W' || id, human, agent FROM work "
        "WHERE goal_id = ?1 AND status = 'done' AND done_seq IS NULL UNION ALL "
        "SELECT e.created_at, 1, e.id, r.label, e.human, e.agent FROM evidence e "
        "JOIN requirements r ON r.id = e.requirement_id WHERE r.goal_id = ?1 AND e.seq = 0 ORDER BY 1, 2, 3",
        (goal_id,),
    ).fetchall()
    for at, is_evidence, number, subject, human, agent in unordered:
        kind, mark = (
            ("evidence.added", "evidence SET seq") if is_evidence else ("work.done", "work SET done_seq")
        )
        seq = db.execute(
            "INSERT INTO events (uuid, at, kind, subject, human, agent, data, goal_id, project_id) "
            "SELECT ?, ?, ?, ?, ?, ?, '{}', id, project_id FROM goals WHERE id = ?",
            (str(uuid4()), at, kind, subject, human, agent, goal_id),
        ).lastrowid
        db.execute(f"UPDATE {mark} = ? WHERE id = ?", (seq, number))
