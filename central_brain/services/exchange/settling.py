"""After a merge: hold each status to the gates."""

import sys
from collections import defaultdict
from typing import NamedTuple

from central_brain.context import snapshots, succession
from central_brain.context.rows import Row, rows
from central_brain.rules import gates
from central_brain.rules.findings import blocking
from central_brain.rules.snapshot import Criterion, Snapshot
from central_brain.rules.succession import History
from central_brain.services.exchange import ordering
from central_brain.services.exchange.outcome import Outcome
from central_brain.services.transactions import Transaction
from central_brain.store.driver import Connection

_HELD_BACK = "Before an import it was"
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
    amended: set[int]
    """The requirements that the source added or amended."""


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
        ordering.put_in_order(db, goal_id)
        (goal,) = rows(db, "SELECT * FROM goals WHERE id = ?", goal_id)
        snapshot = _in_doubt(db, goal, touched)
        changes = _hold_to_gates(db, goal, snapshot, tx.now) if snapshot else {}
        if any(goal[key] != value for key, value in changes.items()):
            columns = "".join(f"{key} = ?, " for key in changes)
            db.execute(
                f"UPDATE goals SET {columns}revision = revision + 1 WHERE id = ?",
                (*changes.values(), goal_id),
            )
        if "reason" in changes:
            outcome.conflict("goals", f"G{goal_id}", changes["reason"], kept="gates", fields=["status"])


def _in_doubt(db: Connection, row: Row, touched: Touched) -> Snapshot | None:
    """What the gates must judge, if the merge may have left the goal with a status that it has not earned."""
    goal = snapshots.load(db, row["id"])
    if row["id"] in touched.changed["goals"]:
        return _as_imported(db, row["id"], goal, touched.seen)
    if not goal.required:
        return goal  # Each machine removed a different criterion.
    if goal.status == "completed" and (new := _as_amended(db, row["id"], goal, touched.amended)).required:
        return new
    return None


def _as_imported(db: Connection, goal_id: int, goal: Snapshot, seen: dict[str, set[int]]) -> Snapshot:
    """The merged contract, without the work, failures and evidence that were added here meanwhile."""
    goal = goal._replace(
        work=tuple(unit for unit in goal.work if int(unit.id[1:]) in seen["work"]),
        open_failures=tuple(each for each in goal.open_failures if int(each.id[1:]) in seen["failures"]),
    )
    query = (
        "SELECT e.id, e.uuid FROM requirements r JOIN evidence e ON requirement_id = r.id WHERE goal_id = ?"
    )
    theirs = {uuid for number, uuid in db.execute(query, (goal_id,)) if number in seen["evidence"]}
    criteria = []
    for criterion in goal.criteria:
        whole = succession.history(db, goal, criterion)
        part = whole._replace(pieces=[piece for piece in whole.pieces if piece.evidence.uuid in theirs])
        # Only evidence from here can speak to what was amended here.
        latest = part.latest()
        criteria.append(_apart_from_the_log(part if latest and not part.missed(latest) else whole))
    return goal._replace(criteria=tuple(criteria))


def _as_amended(db: Connection, goal_id: int, goal: Snapshot, amended: set[int]) -> Snapshot:
    """The criteria that the other machine added or amended, not knowing that the goal was completed."""
    lines = db.execute("SELECT id, label FROM requirements WHERE goal_id = ?", (goal_id,))
    labels = {label for number, label in lines if number in amended}
    histories = (succession.history(db, goal, each) for each in goal.criteria if each.id in labels)
    return goal._replace(criteria=tuple(map(_apart_from_the_log, histories)), work=(), open_failures=())


def _apart_from_the_log(history: History) -> Criterion:
    """The criterion as any ledger would judge it: its latest evidence follows everything, or is stale."""
    if (latest := history.latest()) is None:
        return history.criterion._replace(evidence=())
    earlier = (piece.evidence for piece in history.pieces if piece is not latest)
    last = latest.evidence._replace(seq=-1 if history.missed(latest) else sys.maxsize)
    return history.criterion._replace(evidence=(*earlier, last))


def _hold_to_gates(db: Connection, goal: Row, snapshot: Snapshot, now: str) -> Row:
    """The columns to change, with a `reason` if the status is refused."""
    was, version = goal["status"], goal["rules_version"]
    waiver = "SELECT 1 FROM waivers WHERE goal_id = ? AND kind = 'forced_completion'"
    is_forced = goal["completion"] == "forced" and db.execute(waiver, (goal["id"],)).fetchone()
    if was in ("draft", "cancelled") or is_forced or (was == "blocked" and version is None):
        return {}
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
