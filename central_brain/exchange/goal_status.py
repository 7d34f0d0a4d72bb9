"""After a merge: hold each status to the gates."""

import sys
from collections import defaultdict

from central_brain.core.findings import blocking
from central_brain.exchange import conflicts, ordering, winners
from central_brain.exchange.outcome import Conflict, Outcome
from central_brain.exchange.queries import contracts
from central_brain.goals.rules import doubts, gates
from central_brain.goals.rules.evidence_order import History
from central_brain.goals.rules.state import Criterion, Ending, GoalState
from central_brain.ledger import edits, portable
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import records
from central_brain.ledger.rows import Row
from central_brain.ledger.transactions import Transaction


def hold_to_gates(tx: Transaction, changed: defaultdict[str, set[int]], outcome: Outcome) -> None:
    """Reports a conflict for each goal whose status its evidence does not bear out.

    `changed` has the local ids that were added or updated, by table.
    """
    db = tx.db
    for goal_id in contracts.goals_of(db, changed):
        # The status that takes the place of a refused one may be another ledger's, and is judged in turn.
        while True:
            state = _as_merged(*ordering.put_in_order(tx, goal_id))
            goal = records.by_id(db, "goals", goal_id)
            changes = _corrections(db, goal_id, goal, state)
            if changes.items() <= goal.items():
                break
            _overrule(db, goal_id, goal, changes)
            if "reason" in changes:
                outcome.conflicts.append(
                    Conflict("goals", f"G{goal_id}", changes["reason"], "gates", ["status"])
                )


def _overrule(db: Connection, goal_id: int, goal: Row, changes: Row) -> None:
    """An edit of the status. Every ledger that comes to the same verdict makes the same one."""
    history = edits.history("goals", goal)
    old = winners.ranked("goals", "status", history.fields["status"])[0]
    values, revision = old.values | changes, goal["revision"] + 1
    id = edits.digest({"replaces": old.id, **values})
    new = old._replace(id=id, revision=revision, source="gates", values=values, digest=edits.digest(values))
    history.fields["status"] = history.fields["status"].replacing([old], new)
    winning = winners.winning_values("goals", "status", history.fields["status"])
    portable.update(db, "goals", goal_id, winning | {"revision": revision, "edits": history.stored()})


def _as_merged(goal: GoalState, histories: list[History]) -> GoalState:
    """The goal as any ledger with these records would judge it, and without the files."""
    criteria = map(_apart_from_the_log, histories)
    # Only the files could say whether upstream explains a lower count of tests.
    return goal._replace(criteria=tuple(each._replace(removed_upstream=True) for each in criteria))


def _apart_from_the_log(history: History) -> Criterion:
    """The criterion, with its latest evidence last in the log, or set aside if that missed a change."""
    if (latest := history.latest()) is None:
        return history.criterion._replace(evidence=())
    earlier = (piece.evidence for piece in history.pieces if piece is not latest)
    last = latest.evidence._replace(seq=sys.maxsize, set_aside=bool(history.missed(latest)))
    return history.criterion._replace(evidence=(*earlier, last))


def _corrections(db: Connection, goal_id: int, goal: Row, state: GoalState) -> Row:
    """The columns to change, with a `reason` if the status is refused."""
    was, version = goal["status"], goal["rules_version"]
    is_forced = goal["completion"] == "forced" and contracts.has_forced_completion(db, goal_id)
    if was in ("draft", "cancelled") or is_forced or (was == "blocked" and version is None):
        return {}
    unmet = blocking(gates.complete(state)) if was == "completed" else []
    # Evidence for every criterion finishes a goal, even if the tool that locked it asked less of its wording.
    if was == "completed" and not unmet and (state.required or not version):
        completion = {} if goal["completion"] == "attested" else {"completion": gates.completion(state)}
        return completion | _lowered_assurance(state)
    # A principle made since it was locked does not unlock it, and version 0 asks only for evidence.
    gaps = [each for each in gates.lock(state) if version and each.kind != "unacknowledged_principle"]
    changes: Row
    if gaps or version is None:
        changes = {"status": "draft", "rules_version": None, "locked_at": None, "started_at": None}
    elif unmet:
        changes = {
            "status": "active",
            "started_at": goal["started_at"] or goal["ended_at"] or goal["created_at"],
        }
    else:
        return {}
    why = ", ".join(dict.fromkeys(finding.kind for finding in (*gaps, *unmet))) or "never_locked"
    reason = f"{conflicts.HELD_BACK} {was}, which the gates refused: {why}."
    return changes | {
        "completion": None,
        "assurance": None,
        "ending": None,
        "ended_at": None,
        "reason": reason,
    }


def _lowered_assurance(state: GoalState) -> Row:
    """A merge may bring a doubt, such as an agent's waiver. It never raises what a goal ended with."""
    if state.assurance in (None, "weak"):
        return {}
    # Each ledger has its own id for the goal, and all must store the same.
    goal = state.ending["goal"] if state.ending else state.id
    level, found = doubts.judge(state._replace(id=goal))
    if level == state.assurance:
        return {}
    test_changes = state.ending["test_changes"] if state.ending else []
    return {"assurance": level, "ending": Ending(goal=goal, doubts=found, test_changes=test_changes)}
