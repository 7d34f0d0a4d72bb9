"""After a merge: put imported evidence in order, and hold each imported status to the gates."""

from collections import defaultdict
from typing import NamedTuple
from uuid import uuid4

from central_brain.context import snapshots
from central_brain.context.rows import Row, rows
from central_brain.rules import gates
from central_brain.rules.findings import blocking
from central_brain.rules.snapshot import Snapshot
from central_brain.services.exchange.outcome import Outcome
from central_brain.services.transactions import Transaction
from central_brain.store.driver import Connection

_HELD_BACK = "It was imported as"
_GOAL_OF = {
    "goals": "SELECT ?",
    "requirements": "SELECT goal_id FROM requirements WHERE id = ?",
    "work": "SELECT goal_id FROM work WHERE id = ?",
    "evidence": "SELECT goal_id FROM requirements "
    "WHERE id = (SELECT requirement_id FROM evidence WHERE id = ?)",
}


class Touched(NamedTuple):
    """Local ids, by table."""

    changed: defaultdict[str, set[int]]
    seen: defaultdict[str, set[int]]
    """The rows that the source also has."""


def is_held_back(goal: Row) -> bool:
    """Whether the gates refused the status that it was imported with."""
    return bool((goal["reason"] or "").startswith(_HELD_BACK))


def settle(tx: Transaction, touched: Touched, outcome: Outcome) -> None:
    """Reports a conflict for each goal whose status its evidence does not bear out."""
    db, changed = tx.db, touched.changed
    goals = {
        db.execute(query, (n,)).fetchone()[0] for table, query in _GOAL_OF.items() for n in changed[table]
    }
    for goal_id in sorted(goals - {None}):
        _give_events(db, goal_id)
        latest = "SELECT coalesce(max(seq), 0) FROM events WHERE goal_id = ?1"
        db.execute(f"UPDATE goals SET active_seq = ({latest}) WHERE id = ?1", (goal_id,))
    for evidence_id in changed["evidence"]:
        _yield_to_newer(db, evidence_id)
    for goal_id in sorted(changed["goals"]):
        (goal,) = rows(db, "SELECT * FROM goals WHERE id = ?", goal_id)
        changes = _hold_to_gates(db, goal, touched.seen, tx.now)
        if any(goal[key] != value for key, value in changes.items()):
            columns = "".join(f"{key} = ?, " for key in changes)
            db.execute(
                f"UPDATE goals SET {columns}revision = revision + 1, updated_at = max(updated_at, ?) "
                "WHERE id = ?",
                (*changes.values(), tx.now, goal_id),
            )
        if "reason" in changes:
            outcome.conflict("goals", f"G{goal_id}", changes["reason"], kept="gates", fields=["status"])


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


def _as_imported(db: Connection, goal_id: int, seen: dict[str, set[int]]) -> Snapshot:
    """The goal without what was added here meanwhile, which the other machine could not have known."""
    goal = snapshots.load(db, goal_id)
    lines = db.execute("SELECT id, label FROM requirements WHERE goal_id = ?", (goal_id,))
    labels = {label for number, label in lines if number in seen["requirements"]}
    query = (
        "SELECT e.id, e.seq FROM requirements r JOIN evidence e ON e.requirement_id "
        "= r.id WHERE r.goal_id = ?"
    )
    known = {seq for number, seq in db.execute(query, (goal_id,)) if number in seen["evidence"]}
    return goal._replace(
        criteria=tuple(
            criterion._replace(evidence=tuple(each for each in criterion.evidence if each.seq in known))
            for criterion in goal.criteria
            if criterion.id in labels
        ),
        work=tuple(unit for unit in goal.work if int(unit.id[1:]) in seen["work"]),
        open_failures=tuple(each for each in goal.open_failures if int(each.id[1:]) in seen["failures"]),
    )


def _hold_to_gates(db: Connection, goal: Row, seen: dict[str, set[int]], now: str) -> Row:
    """The columns to change, with a `reason` if the status is refused."""
    was, version = goal["status"], goal["rules_version"]
    waiver = "SELECT 1 FROM waivers WHERE goal_id = ? AND kind = 'forced_completion'"
    is_forced = goal["completion"] == "forced" and db.execute(waiver, (goal["id"],)).fetchone()
    if was in ("draft", "cancelled") or is_forced or (was == "blocked" and version is None):
        return {}
    snapshot = _as_imported(db, goal["id"], seen)
    unmet = blocking(gates.complete(snapshot)) if was == "completed" else []
    # Evidence for every criterion finishes a goal, even if the tool that locked it asked less of its wording.
    if was == "completed" and not unmet and (snapshot.required or not version):
        return {} if goal["completion"] == "attested" else {"completion": gates.completion(snapshot)}
    # A principle made since it was locked does not unlock it, and version 0 asks only for evidence.
    gaps = [each for each in gates.lock(snapshot) if version and each.kind != "unacknowledged_principle"]
    changes: Row
    if gaps or version is None:
        changes = {"status": "draft", "rules_version": None, "locked_at": None, "started_at": None}
    elif unmet:
        changes = {"status": "active", "started_at": goal["started_at"] or now}
    else:
        return {}
    why = ", ".join(dict.fromkeys(finding.kind for finding in (*gaps, *unmet))) or "never_locked"
    reason = f"{_HELD_BACK} {was}, which the gates refused: {why}."
    return changes | {"completion": None, "ended_at": None, "reason": reason}
