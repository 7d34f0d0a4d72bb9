"""Reading what a criterion's evidence followed, and what new evidence would."""

import json

from central_brain.goals.rules.evidence_order import History, Milestone, Piece
from central_brain.goals.rules.state import Criterion, GoalState
from central_brain.ledger.driver import Connection


def known(db: Connection, requirement_id: int) -> list[str]:
    """The UUIDs of the criterion's last edit, its goal's finished units, and evidence that none follows."""
    earlier = db.execute("SELECT uuid, follows FROM evidence WHERE requirement_id = ?", (requirement_id,))
    follows = {uuid: json.loads(listed or "[]") for uuid, listed in earlier}
    milestones = db.execute(
        "SELECT v.uuid FROM requirements r JOIN events v ON v.seq = r.changed_seq WHERE r.id = ?1 UNION ALL "
        "SELECT w.uuid FROM requirements r JOIN work w ON w.goal_id = r.goal_id "
        "WHERE r.id = ?1 AND w.done_seq IS NOT NULL",
        (requirement_id,),
    )
    ends = set(follows).difference(*follows.values())
    return sorted(ends.union(uuid for (uuid,) in milestones))


def history(db: Connection, goal: GoalState, criterion: Criterion) -> History:
    goal_id, units = int(goal.id[1:]), {unit.id: unit for unit in goal.work}
    recorded = db.execute(
        "SELECT e.uuid, e.created_at, e.follows FROM requirements r JOIN evidence e "
        "ON e.requirement_id = r.id WHERE r.goal_id = ? AND r.label = ?",
        (goal_id, criterion.id),
    )
    facts = {uuid: (at, frozenset(json.loads(listed)) if listed else None) for uuid, at, listed in recorded}
    # A history decides afresh what is set aside.
    pieces = [Piece(each._replace(set_aside=False), *facts[each.uuid]) for each in criterion.evidence]
    found = db.execute(
        "SELECT uuid, seq, at, NULL FROM events WHERE seq = ? UNION ALL "
        "SELECT w.uuid, v.seq, v.at, 'W' || w.id FROM work w JOIN events v ON v.seq = w.done_seq "
        "WHERE w.goal_id = ?",
        (criterion.changed_seq, goal_id),
    )
    milestones = [Milestone(uuid, seq, at, units.get(name)) for uuid, seq, at, name in found]
    return History(criterion, sorted(pieces, key=lambda piece: piece.evidence.seq), milestones)
