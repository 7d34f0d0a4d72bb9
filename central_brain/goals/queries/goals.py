"""A goal as results show it."""

import json

from central_brain.goals.queries import states, work
from central_brain.goals.rules import next_step
from central_brain.goals.rules.state import GoalState
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Row, rows

LINE_KEYS = {
    "scope": "scope",
    "exclusion": "exclusions",
    "constraint": "constraints",
    "assumption": "assumptions",
}
_OUTPUT_SHOWN = 300
_OF_A_RUN = (
    "command",
    "exit_code",
    "tests",
    "duration",
    "problem",
    "worktree",
    "output_bytes",
    "output_sha256",
)


def summary(reader: Reader, goal_id: int, state: GoalState | None = None) -> Row:
    """What every operation on a goal returns."""
    (goal,) = rows(
        reader.db,
        "SELECT 'G' || id AS id, title, status, rules_version, completion, reason FROM goals WHERE id = ?",
        goal_id,
    )
    units = [
        number
        for (number,) in reader.db.execute("SELECT id FROM work WHERE goal_id = ? ORDER BY id", (goal_id,))
    ]
    return goal | {
        "criteria": criteria(reader.db, goal_id),
        "work": work.short(reader, units),
        "waivers": waivers(reader.db, goal_id),
        "next": next_step.next_command(state or states.load(reader, goal_id)),
    }


def full(reader: Reader, goal_id: int, state: GoalState | None = None) -> Row:
    """The summary with the rest of the contract."""
    (goal,) = rows(
        reader.db,
        "SELECT uuid, objective, paths, aliases, regressed, rechecked_at, human, agent, created_at, "
        "locked_at, started_at, ended_at, active_at "
        "FROM goals WHERE id = ?",
        goal_id,
    )
    projects = reader.db.execute(
        "SELECT p.name FROM goal_projects l JOIN projects p ON p.id = l.project_id "
        "WHERE l.goal_id = ? ORDER BY 1",
        (goal_id,),
    )
    return {
        **summary(reader, goal_id, state),
        **goal,
        "aliases": json.loads(goal["aliases"] or "[]"),
        "regressed": json.loads(goal["regressed"] or "[]"),
        "paths": json.loads(goal["paths"]),
        "projects": [name for (name,) in projects],
        **lines(reader.db, goal_id),
        "questions": questions(reader.db, goal_id),
        "principles": states.principles(reader.db, goal_id),
        "failures": failures(reader.db, goal_id),
    }


def lines(db: Connection, goal_id: int) -> dict[str, list[Row]]:
    """The contract's lines other than criteria, under their contract keys."""
    grouped: dict[str, list[Row]] = {key: [] for key in LINE_KEYS.values()}
    for label, kind, text in db.execute(
        "SELECT label, type, text FROM requirements WHERE goal_id = ? AND type != "
        "'criterion' AND NOT removed "
        "ORDER BY id",
        (goal_id,),
    ):
        grouped[LINE_KEYS[kind]].append({"id": label, "text": text})
    return grouped


def questions(db: Connection, goal_id: int) -> list[Row]:
    query = "SELECT label AS id, text, recommended, answer FROM questions q WHERE goal_id = ? ORDER BY q.id"
    return rows(db, query, goal_id)


def criteria(db: Connection, goal_id: int) -> list[Row]:
    """Each criterion with its latest evidence. Settings of a check appear only where they are set."""
    found = rows(
        db,
        'SELECT r.label AS id, r.text AS claim, r.verify, r.optional, r.command AS "check", r.expect, r.cwd, '
        "r.timeout, r.watch, r.guard, r.imported, p.name AS project, r.id AS row_id FROM requirements r "
        "LEFT JOIN projects p ON p.id = r.project_id "
        "WHERE r.goal_id = ? AND r.type = 'criterion' AND NOT r.removed ORDER BY r.id",
        goal_id,
    )
    for row in found:
        row.update(
            optional=bool(row["optional"]), watch=json.loads(row["watch"]), guard=json.loads(row["guard"])
        )
        row["imported"] = bool(row["imported"])
        for key in ("expect", "cwd", "timeout", "watch", "guard", "project", "imported"):
            if not row[key]:
                del row[key]
        row["evidence"] = _latest_evidence(db, row.pop("row_id"))
    return found


def _latest_evidence(db: Connection, requirement_id: int) -> Row | None:
    """A null `fingerprint` says that there was no file to bind it to."""
    found = rows(
        db,
        f"SELECT source, verdict, type, substr(actual, -{_OUTPUT_SHOWN}) AS actual, "
        "fingerprint, human, agent, "
        f"created_at, {', '.join(_OF_A_RUN)} FROM evidence WHERE requirement_id = ? ORDER BY "
        "seq DESC, id DESC LIMIT 1",
        requirement_id,
    )
    if found and found[0]["source"] != "observed":
        return {key: value for key, value in found[0].items() if key not in _OF_A_RUN}
    return found[0] if found else None


def waivers(db: Connection, goal_id: int) -> list[Row]:
    found = rows(
        db,
        'SELECT kind, subject, reason, "before", "after", \'K\' || decision_id AS decision, human, agent, '
        "created_at FROM waivers WHERE goal_id = ? ORDER BY id",
        goal_id,
    )
    return [row | {"before": json.loads(row["before"]), "after": json.loads(row["after"])} for row in found]


def failures(db: Connection, goal_id: int) -> list[Row]:
    found = db.execute("SELECT id FROM failures WHERE goal_id = ? ORDER BY id", (goal_id,)).fetchall()
    return [failure(db, number) for (number,) in found]


def failure(db: Connection, failure_id: int) -> Row:
    (row,) = rows(
        db,
        "SELECT 'F' || f.id AS id, f.uuid, f.message, f.resolved, 'G' || f.goal_id AS "
        "goal, p.name AS project, "
        "f.command AS 'check', f.output, f.human, f.agent, f.created_at FROM failures f LEFT "
        "JOIN projects p ON p.id = "
        "f.project_id WHERE f.id = ?",
        failure_id,
    )
    solutions = rows(
        db,
        "SELECT text, verdict, reproduction, human, agent, created_at FROM solutions WHERE failure_id = ? "
        "ORDER BY id",
        failure_id,
    )
    resolved = bool(row["resolved"])
    return row | {"resolved": resolved, "status": "resolved" if resolved else "open", "solutions": solutions}
