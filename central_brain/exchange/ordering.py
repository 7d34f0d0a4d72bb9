"""After a merge: put a goal's imported records in order. An import comes last in the log."""

from uuid import uuid4

from central_brain.exchange.queries import contracts
from central_brain.goals.queries import evidence_order, states
from central_brain.goals.rules.evidence_order import History
from central_brain.goals.rules.state import GoalState
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rules import set_aside


def put_in_order(reader: Reader, goal_id: int) -> tuple[GoalState, list[History]]:
    """Set aside the evidence that must not count as the latest, and bring back any that now does.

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
            (each.uuid,) for each in history.criterion.evidence if (each.uuid in aside) != each.set_aside
        ]
        reader.db.executemany(f"UPDATE evidence SET {set_aside.TOGGLE_SQL} WHERE uuid = ?", wrong)
    return goal, histories


def _give_events(db: Connection, goal_id: int) -> None:
    """Records from a tool with no log are ordered by their times."""
    for at, is_evidence, number, subject, human, agent in contracts.unlogged(db, goal_id):
        kind, mark = (
            ("evidence.added", "evidence SET seq") if is_evidence else ("work.done", "work SET done_seq")
        )
        seq = db.execute(
            "INSERT INTO events (uuid, at, kind, subject, human, agent, data, goal_id, project_id) "
            "SELECT ?, ?, ?, ?, ?, ?, '{}', id, project_id FROM goals WHERE id = ?",
            (str(uuid4()), at, kind, subject, human, agent, goal_id),
        ).lastrowid
        db.execute(f"UPDATE {mark} = ? WHERE id = ?", (seq, number))
