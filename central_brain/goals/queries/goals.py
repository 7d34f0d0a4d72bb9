"""A goal and its parts, as results show them."""

import json
from typing import Any, NotRequired, TypedDict, cast

from central_brain.goals.queries import states, work
from central_brain.goals.rules import doubts, next_step
from central_brain.goals.rules.state import GoalState
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import select
from central_brain.proof.rules.rehearsed import BeforeVerdict

LINE_KEYS = {
    "scope": "scope",
    "exclusion": "exclusions",
    "constraint": "constraints",
    "assumption": "assumptions",
}
_OUTPUT_SHOWN = 300
_OF_A_RUN = "command, exit_code, tests, skipped, duration, problem, worktree, output_bytes, output_sha256"


class _Authored(TypedDict):
    human: str
    agent: str | None
    created_at: str


class LatestEvidence(_Authored):
    """Only observed evidence has the facts of a run."""

    source: str
    verdict: str
    type: str | None
    actual: str | None
    fingerprint: str | None
    """None if there was no file to bind it to."""
    command: NotRequired[str | None]
    exit_code: NotRequired[int | None]
    tests: NotRequired[int | None]
    skipped: NotRequired[int | None]
    duration: NotRequired[float | None]
    problem: NotRequired[str | None]
    worktree: NotRequired[str | None]
    output_bytes: NotRequired[int | None]
    output_sha256: NotRequired[str | None]


class _Settings(TypedDict, total=False):
    """Each appears only where it is set."""

    expect: str
    cwd: str
    timeout: float
    watch: list[str]
    guard: list[str]
    imported: bool
    project: str
    results: str
    rehearse: bool
    standing: bool


class _OnOldCode(TypedDict):
    before: BeforeVerdict | None
    """None unless the latest evidence is a run that passed."""
    fixed_tests: list[str]
    already_failing: NotRequired[list[str]]
    """In a standing check, the tests that failed before too."""


class Criterion(_Settings, _OnOldCode):
    id: str
    ref: str
    claim: str
    verify: str | None
    optional: bool
    check: str | None
    evidence: LatestEvidence | None


class Line(TypedDict):
    id: str
    ref: str
    text: str


class Question(Line):
    recommended: str | None
    answer: str | None


class Waiver(_Authored):
    """The keys of `before` and `after` depend on its kind, and on the ledger that it came from."""

    kind: str
    subject: str
    reason: str
    before: dict[str, Any]
    after: dict[str, Any]
    decision: str | None


class Solution(_Authored):
    text: str
    verdict: str
    reproduction: str | None


class _FailureColumns(_Authored):
    id: str
    ref: str
    uuid: str
    message: str
    resolved: bool
    goal: str | None
    project: str | None
    check: str | None
    output: str | None


class Failure(_FailureColumns):
    status: str
    solutions: list[Solution]


class Event(TypedDict):
    at: str
    kind: str
    subject: str
    human: str
    agent: str | None
    data: dict[str, object]


class Heading(TypedDict):
    id: str
    ref: str
    title: str
    status: str
    completion: str | None


class _SummaryColumns(Heading):
    rules_version: int | None
    reason: str | None


class Summary(_SummaryColumns, doubts.Assessment):
    criteria: list[Criterion]
    work: list[work.ShortUnit]
    waivers: list[Waiver]
    next: str | None


class _Dates(_Authored):
    rechecked_at: str | None
    locked_at: str | None
    started_at: str | None
    ended_at: str | None
    active_at: str


class _Regression(TypedDict):
    regressed: list[str]
    regressed_tests: NotRequired[list[str]]
    """There while it is marked, if the runner named them."""


class FullGoal(Summary, _Dates, _Regression):
    uuid: str
    objective: str | None
    paths: list[str]
    since: str | None
    refactor: bool
    changes_tests: list[str]
    brief: str | None
    aliases: list[str]
    projects: list[str]
    scope: list[Line]
    exclusions: list[Line]
    constraints: list[Line]
    assumptions: list[Line]
    questions: list[Question]
    principles: list[states.Principle]
    failures: list[Failure]


def heading(db: Connection, goal_id: int) -> Heading:
    query = (
        "SELECT 'G' || id AS id, ref_of('G', uuid) AS ref, title, status, completion FROM goals WHERE id = ?"
    )
    return select(db, Heading, query, goal_id)[0]


def summary(reader: Reader, goal_id: int, state: GoalState | None = None) -> Summary:
    """What every operation on a goal returns."""
    (goal,) = select(
        reader.db,
        _SummaryColumns,
        "SELECT 'G' || id AS id, ref_of('G', uuid) AS ref, title, status, rules_version, completion, "
        "reason FROM goals WHERE id = ?",
        goal_id,
    )
    units = reader.db.execute("SELECT id FROM work WHERE goal_id = ? ORDER BY id", (goal_id,)).fetchall()
    state = state or states.load(reader, goal_id)
    return {
        **goal,
        **doubts.assess(state),
        "criteria": criteria(reader.db, goal_id),
        "work": work.short(reader, [number for (number,) in units]),
        "waivers": waivers(reader.db, goal_id),
        "next": next_step.next_command(state),
    }


def full(reader: Reader, goal_id: int, state: GoalState | None = None) -> FullGoal:
    """The summary with the rest of the contract."""
    db = reader.db
    uuid, objective, paths, aliases, regressed = db.execute(
        "SELECT uuid, objective, paths, aliases, regressed FROM goals WHERE id = ?", (goal_id,)
    ).fetchone()
    (dates,) = select(
        db,
        _Dates,
        "SELECT rechecked_at, human, agent, created_at, locked_at, started_at, ended_at, active_at "
        "FROM goals WHERE id = ?",
        goal_id,
    )
    projects = db.execute(
        "SELECT p.name FROM goal_projects l JOIN projects p ON p.id = l.project_id "
        "WHERE l.goal_id = ? ORDER BY 1",
        (goal_id,),
    ).fetchall()
    failed = db.execute("SELECT id FROM failures WHERE goal_id = ? ORDER BY id", (goal_id,)).fetchall()
    contract, state = lines(db, goal_id), state or states.load(reader, goal_id)
    return {
        **summary(reader, goal_id, state),
        "uuid": uuid,
        "objective": objective,
        "paths": json.loads(paths),
        "since": state.since,
        "refactor": state.refactor,
        "changes_tests": list(state.changes_tests),
        "brief": state.brief,
        "aliases": json.loads(aliases or "[]"),
        **_regression(db, goal_id, json.loads(regressed or "[]")),
        **dates,
        "projects": [name for (name,) in projects],
        "scope": contract["scope"],
        "exclusions": contract["exclusions"],
        "constraints": contract["constraints"],
        "assumptions": contract["assumptions"],
        "questions": questions(db, goal_id),
        "principles": states.principles(db, goal_id),
        "failures": [failure(db, number) for (number,) in failed],
    }


def _regression(db: Connection, goal_id: int, labels: list[str]) -> _Regression:
    tests = regressed_tests(db, goal_id) if labels else []
    return _Regression(regressed=labels, regressed_tests=tests) if tests else _Regression(regressed=labels)


def regressed_tests(db: Connection, goal_id: int) -> list[str]:
    """Those that failed in the latest recheck that counted, where the runner named them."""
    row = db.execute(
        "SELECT json_extract(data, '$.failed_tests') FROM events "
        "WHERE goal_id = ? AND kind = 'goal.rechecked' ORDER BY at DESC, seq DESC LIMIT 1",
        (goal_id,),
    ).fetchone()
    return list(json.loads(row[0])) if row and row[0] else []


def is_recheck_accepted(db: Connection, goal_id: int) -> bool:
    """Whether the owner has agreed that a pass counts without the tests that the goal fixed."""
    query = (
        "SELECT 1 FROM events WHERE goal_id = ? AND kind = 'goal.rechecked' AND agent IS NULL "
        "AND json_extract(data, '$.reason') IS NOT NULL"
    )
    return bool(db.execute(query, (goal_id,)).fetchone())


def project_ids(db: Connection, goal_id: int) -> list[int]:
    linked = db.execute("SELECT project_id FROM goal_projects WHERE goal_id = ?", (goal_id,))
    return [project_id for (project_id,) in linked]


def lines(db: Connection, goal_id: int) -> dict[str, list[Line]]:
    """The contract's lines other than criteria, under their contract keys."""
    grouped: dict[str, list[Line]] = {key: [] for key in LINE_KEYS.values()}
    for label, ref, kind, text in db.execute(
        "SELECT label, ref_of('R', uuid), type, text FROM requirements "
        "WHERE goal_id = ? AND type != 'criterion' AND NOT removed ORDER BY id",
        (goal_id,),
    ):
        grouped[LINE_KEYS[kind]].append({"id": label, "ref": ref, "text": text})
    return grouped


def questions(db: Connection, goal_id: int) -> list[Question]:
    query = (
        "SELECT label AS id, ref_of('Q', uuid) AS ref, text, recommended, answer FROM questions q "
        "WHERE goal_id = ? ORDER BY q.id"
    )
    return select(db, Question, query, goal_id)


def criteria(db: Connection, goal_id: int) -> list[Criterion]:
    """Each criterion with its latest evidence."""
    found = db.execute(
        "SELECT r.id, r.label, ref_of('C', r.uuid), r.text, r.verify, r.optional, r.command, r.expect, "
        "r.cwd, r.timeout, r.watch, r.guard, r.imported, p.name, r.results, r.rehearse, r.standing "
        "FROM requirements r LEFT JOIN projects p ON p.id = r.project_id "
        "WHERE r.goal_id = ? AND r.type = 'criterion' AND NOT r.removed ORDER BY r.id",
        (goal_id,),
    )
    return [
        {
            "id": label,
            "ref": ref,
            "claim": claim,
            "verify": verify,
            "optional": bool(optional),
            "check": command,
            **_settings(*settings),
            "evidence": _latest_evidence(db, row_id),
            **_on_old_code(db, row_id),
        }
        for row_id, label, ref, claim, verify, optional, command, *settings in found.fetchall()
    ]


def _settings(
    expect: str | None,
    cwd: str | None,
    timeout: float | None,
    watch: str,
    guard: str,
    imported: int | None,
    project: str | None,
    results: str | None,
    rehearse: int | None,
    standing: int | None,
) -> _Settings:
    settings = {
        "expect": expect,
        "cwd": cwd,
        "timeout": timeout,
        "watch": json.loads(watch),
        "guard": json.loads(guard),
        "imported": bool(imported),
        "project": project,
        "results": results,
        "standing": bool(standing),
    }
    given = cast(_Settings, {key: value for key, value in settings.items() if value})
    return given if rehearse is None else {**given, "rehearse": bool(rehearse)}


def _on_old_code(db: Connection, requirement_id: int) -> _OnOldCode:
    row = db.execute(
        "SELECT json_extract(e.rehearsal, '$.old_code'), e.already_failing FROM requirements r "
        f"JOIN evidence e ON e.id = {states.LATEST_EVIDENCE} "
        "WHERE r.id = ? AND e.source = 'observed' AND e.verdict = 'verified'",
        (requirement_id,),
    ).fetchone()
    if not (row and row[0]):
        return _OnOldCode(before="unknown" if row else None, fixed_tests=[])
    found = json.loads(row[0])
    shown = _OnOldCode(before=found["before"], fixed_tests=found["fixed_tests"])
    return {**shown, "already_failing": json.loads(row[1])} if row[1] else shown


def _latest_evidence(db: Connection, requirement_id: int) -> LatestEvidence | None:
    query = "SELECT id, source FROM evidence WHERE requirement_id = ? ORDER BY seq DESC, id DESC LIMIT 1"
    if not (latest := db.execute(query, (requirement_id,)).fetchone()):
        return None
    evidence_id, source = latest
    columns = f"source, verdict, type, substr(actual, -{_OUTPUT_SHOWN}) AS actual, fingerprint, "
    columns += "human, agent, created_at"
    if source == "observed":
        columns += f", {_OF_A_RUN}"
    return select(db, LatestEvidence, f"SELECT {columns} FROM evidence WHERE id = ?", evidence_id)[0]


def waivers(db: Connection, goal_id: int) -> list[Waiver]:
    found = db.execute(
        'SELECT kind, subject, reason, "before", "after", \'K\' || decision_id, human, agent, created_at '
        "FROM waivers WHERE goal_id = ? ORDER BY id",
        (goal_id,),
    )
    return [
        Waiver(
            kind=kind,
            subject=subject,
            reason=reason,
            before=json.loads(before),
            after=json.loads(after),
            decision=decision,
            human=human,
            agent=agent,
            created_at=created_at,
        )
        for kind, subject, reason, before, after, decision, human, agent, created_at in found
    ]


def latest_events(db: Connection, goal_id: int, limit: int) -> list[Event]:
    found = db.execute(
        "SELECT at, kind, subject, human, agent, data FROM events WHERE goal_id = ? "
        "ORDER BY seq DESC LIMIT ?",
        (goal_id, limit),
    )
    return [
        Event(at=at, kind=kind, subject=subject, human=human, agent=agent, data=json.loads(data))
        for at, kind, subject, human, agent, data in found
    ]


def failure(db: Connection, failure_id: int) -> Failure:
    (row,) = select(
        db,
        _FailureColumns,
        "SELECT 'F' || f.id AS id, ref_of('F', f.uuid) AS ref, f.uuid, f.message, f.resolved, "
        "'G' || f.goal_id AS goal, "
        "p.name AS project, f.command AS 'check', f.output, f.human, f.agent, f.created_at "
        "FROM failures f LEFT JOIN projects p ON p.id = f.project_id WHERE f.id = ?",
        failure_id,
    )
    solutions = select(
        db,
        Solution,
        "SELECT text, verdict, reproduction, human, agent, created_at FROM solutions WHERE failure_id = ? "
        "ORDER BY id",
        failure_id,
    )
    row["resolved"] = bool(row["resolved"])
    return {**row, "status": "resolved" if row["resolved"] else "open", "solutions": solutions}


def any_failure(db: Connection, besides: int | None) -> bool:
    return bool(db.execute("SELECT 1 FROM failures WHERE id != ?", (besides or 0,)).fetchone())
