"""What was recorded about the state from before a goal, and what its runs and rehearsals found."""

import json
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from central_brain.goals.queries.states import LATEST_EVIDENCE
from central_brain.goals.rules.state import Rehearsal
from central_brain.ledger.driver import Connection
from central_brain.proof.rules.rehearsed import RedRun, Work

if TYPE_CHECKING:
    from central_brain.proof.before import Before

_OPEN = "g.status IN ('locked', 'active', 'blocked')"


class Latest(TypedDict):
    work: Work | None
    """Of the goal's own project if it has a check there. None until a check has passed."""
    skipped: int
    unbuilt_tests: list[str]
    """The fixed tests that failed before because they could not be imported or built."""
    had_uncommitted: bool
    """The state from before is more than its commit."""


class Earlier(NamedTuple):
    """From the runs of a criterion as it is now worded."""

    red_runs: list[RedRun]
    rehearsal: Rehearsal | None


def latest(db: Connection, goal_id: int) -> Latest:
    """From each criterion's latest evidence. Criteria that share a check count once."""
    found = db.execute(
        "SELECT e.command, r.cwd, e.worktree, e.skipped, e.rehearsal FROM requirements r "
        f"JOIN goals g ON g.id = r.goal_id JOIN evidence e ON e.id = {LATEST_EVIDENCE} "
        "WHERE g.id = ? AND r.type = 'criterion' AND NOT r.removed "
        "ORDER BY coalesce(r.project_id, g.project_id) IS g.project_id, e.seq",
        (goal_id,),
    ).fetchall()
    skipped = {(command, cwd, folder): count or 0 for command, cwd, folder, count, _ in found}
    rehearsals: list[Rehearsal] = [json.loads(document) for *_, document in found if document]
    uncommitted = """SELECT json_extract("before", '$.uncommitted') FROM goals WHERE id = ?"""
    return Latest(
        had_uncommitted=bool(db.execute(uncommitted, (goal_id,)).fetchone()[0]),
        work=rehearsals[-1]["work"] if rehearsals else None,
        skipped=sum(skipped.values()),
        unbuilt_tests=sorted({name for each in rehearsals for name in each["old_code"]["unbuilt_tests"]}),
    )


def work_by_criterion(db: Connection, goal_id: int) -> dict[str, Work]:
    """What each rehearsed criterion's latest evidence was of."""
    found = db.execute(
        f"SELECT r.label, e.rehearsal FROM requirements r JOIN evidence e ON e.id = {LATEST_EVIDENCE} "
        "WHERE r.goal_id = ? AND NOT r.removed AND e.rehearsal IS NOT NULL",
        (goal_id,),
    )
    return {label: json.loads(document)["work"] for label, document in found}


def earlier(db: Connection, requirement_id: int) -> Earlier:
    runs = (
        "FROM requirements r JOIN evidence e ON e.requirement_id = r.id "
        "WHERE r.id = ? AND e.seq > r.changed_seq AND e.command = r.command"
    )
    red = db.execute(f"SELECT e.red_run {runs} AND e.red_run IS NOT NULL ORDER BY e.seq", (requirement_id,))
    red_runs = [json.loads(document) for (document,) in red]
    query = f"SELECT e.rehearsal {runs} AND e.rehearsal IS NOT NULL ORDER BY e.seq DESC LIMIT 1"
    row = db.execute(query, (requirement_id,)).fetchone()
    return Earlier(red_runs, json.loads(row[0]) if row else None)


def names_run(db: Connection, evidence_uuid: str) -> list[str] | None:
    """The tests that ran then, if their names were had."""
    query = "SELECT b.content FROM evidence e JOIN blobs b ON b.digest = e.names WHERE e.uuid = ?"
    row = db.execute(query, (evidence_uuid,)).fetchone()
    return [name for name in row[0].split("\n") if name] if row else None


def befores_in_use(db: Connection) -> list["Before"]:
    found = db.execute(
        f'SELECT g."before" FROM goals g WHERE {_OPEN} UNION '
        f'SELECT r."before" FROM goals g JOIN requirements r ON r.goal_id = g.id WHERE {_OPEN}'
    )
    return [json.loads(document) for (document,) in found if document]


def versions_in_use(db: Connection) -> set[str]:
    """The digests of every guarded version of the goals that have not ended."""
    found = db.execute(
        "SELECT DISTINCT v.value FROM blobs b, json_each(b.content, '$.files') f, "
        "json_each(f.value, '$.versions') v WHERE b.digest IN "
        f"(SELECT r.baseline FROM goals g JOIN requirements r ON r.goal_id = g.id WHERE {_OPEN}) "
        "AND json_valid(b.content)"
    )
    return {digest for (digest,) in found if digest}
