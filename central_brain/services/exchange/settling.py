"""After a merge: put imported evidence in order, and hold each imported status to the gates."""

from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from central_brain.context import snapshots
from central_brain.rules import gates
from central_brain.rules.findings import blocking
from central_brain.rules.snapshot import Snapshot
from central_brain.services.exchange.merging import HELD_BACK, Merge
from central_brain.services.transactions import Transaction
from central_brain.store.driver import Connection
from central_brain.store.schema import Event, Goal

_GOAL_OF = {
    "goals": "SELECT ?",
    "requirements": "SELECT goal_id FROM requirements WHERE id = ?",
    "work": "SELECT goal_id FROM work WHERE id = ?",
    "evidence": "SELECT goal_id FROM requirements "
    "WHERE id = (SELECT requirement_id FROM evidence WHERE id = ?)",
}


def settle(merge: Merge) -> Iterator[dict[str, Any]]:
    """Yields a conflict for each goal whose status its evidence does not bear out."""
    tx, db = merge.tx, merge.db
    goals = {
        db.execute(_GOAL_OF[table], (n,)).fetchone()[0] for table, ids in merge.changed.items() for n in ids
    }
    for goal_id in sorted(goals - {None}):
        _give_events(tx, goal_id)
        latest = "SELECT coalesce(max(seq), 0) FROM events WHERE goal_id = ?1"
        db.execute(f"UPDATE goals SET active_seq = ({latest}) WHERE id = ?1", (goal_id,))
    for evidence_id in merge.changed["evidence"]:
        _yield_to_newer(db, evidence_id)
    for goal_id in sorted(merge.changed["goals"]):
        if problem := _hold_to_gates(tx, tx.get(Goal, goal_id), _as_imported(merge, goal_id)):
            yield {
                "table": "goals",
                "id": f"G{goal_id}",
                "kept": "gates",
                "fields": ["status"],
                "message": problem,
            }


def _give_events(tx: Transaction, goal_id: int) -> None:
    """Records from a tool with no log are ordered by their times."""
    unordered = tx.db.execute(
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
        event = Event(uuid=str(uuid4()), at=at, kind=kind, subject=subject, human=human, agent=agent, data={})
        event.goal_id, event.project_id = goal_id, tx.get(Goal, goal_id).project_id
        tx.session.add(event)
        tx.session.flush()
        tx.db.execute(f"UPDATE {mark} = ? WHERE id = ?", (event.seq, number))


def _yield_to_newer(db: Connection, evidence_id: int) -> None:
    """An import comes last in the log.

    Evidence older than what was here already must not count as the latest.
    """
    db.execute(
        "UPDATE evidence SET seq = -seq WHERE id = ? AND EXISTS (SELECT 1 FROM requirements r, events v "
        "WHERE r.id = evidence.requirement_id AND v.goal_id = r.goal_id AND v.seq < evidence.seq "
        "AND v.at > (SELECT at FROM events WHERE seq = evidence.seq) AND (v.seq = r.changed_seq "
        "OR v.seq IN (SELECT seq FROM evidence other WHERE other.requirement_id = r.id) "
        "OR v.seq IN (SELECT done_seq FROM work WHERE goal_id = r.goal_id)))",
        (evidence_id,),
    )


def _as_imported(merge: Merge, goal_id: int) -> Snapshot:
    """The goal without what was added here meanwhile, which the other machine could not have known."""
    goal, seen = snapshots.load(merge.db, goal_id), merge.seen
    lines = merge.db.execute("SELECT id, label FROM requirements WHERE goal_id = ?", (goal_id,))
    labels = {label for number, label in lines if number in seen["requirements"]}
    query = (
        "SELECT e.id, e.seq FROM requirements r JOIN evidence e ON e.requirement_id "
        "= r.id WHERE r.goal_id = ?"
    )
    known = {seq for number, seq in merge.db.execute(query, (goal_id,)) if number in seen["evidence"]}
    return goal._replace(
        criteria=tuple(
            criterion._replace(evidence=tuple(each for each in criterion.evidence if each.seq in known))
            for criterion in goal.criteria
            if criterion.id in labels
        ),
        work=tuple(unit for unit in goal.work if int(unit.id[1:]) in seen["work"]),
        open_failures=tuple(each for each in goal.open_failures if int(each.id[1:]) in seen["failures"]),
    )


def _hold_to_gates(tx: Transaction, goal: Goal, snapshot: Snapshot) -> str | None:
    was = goal.status
    forced = "SELECT 1 FROM waivers WHERE goal_id = ? AND kind = 'forced_completion'"
    if was in ("draft", "cancelled") or (
        goal.completion == "forced" and tx.db.execute(forced, (goal.id,)).fetchone()
    ):
        return None
    # A principle made since it was locked does not unlock it, and version 0 asks only for evidence.
    gaps = [finding for finding in gates.lock(snapshot) if finding.kind != "unacknowledged_principle"]
    gaps = gaps if goal.rules_version else []
    if (gaps or goal.rules_version is None) and (was != "blocked" or goal.rules_version is not None):
        goal.status, goal.rules_version, goal.locked_at, goal.started_at = "draft", None, None, None
    elif was == "completed" and (gaps := blocking(gates.complete(snapshot))):
        goal.status, goal.started_at = "active", goal.started_at or tx.now
    else:
        if was == "completed" and goal.completion != "attested":
            goal.completion = gates.completion(snapshot)
        return None
    goal.completion = goal.ended_at = None
    why = ", ".join(dict.fromkeys(finding.kind for finding in gaps)) or "never_locked"
    goal.reason = f"{HELD_BACK} {was}, which the gates refused: {why}."
    return goal.reason
