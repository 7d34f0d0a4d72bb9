"""Work units as results show them, and which of them are ready to be taken."""

import json
from typing import TypedDict

from central_brain.core import assignees
from central_brain.core.home import Home
from central_brain.goals.queries import current, states
from central_brain.goals.rules import next_step
from central_brain.ledger import rows
from central_brain.ledger.queries.assignees import assigned_to
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Listing, select


class _Columns(TypedDict):
    id: str
    ref: str
    title: str
    status: str
    goal: str | None
    assignee: str | None
    claimed_by: str | None
    result: str | None
    reason: str | None
    human: str
    agent: str | None


class ShortUnit(_Columns):
    serves: list[str]
    depends_on: list[str]
    ready: bool


class _Details(TypedDict):
    uuid: str
    details: str | None
    project: str | None
    claimed_at: str | None
    created_at: str


class FullUnit(ShortUnit, _Details):
    aliases: list[str]
    tags: list[str]


class UnitResult(FullUnit):
    next: str | None


class _Number(TypedDict):
    id: int


def short(reader: Reader, work_ids: list[int]) -> list[ShortUnit]:
    """One row a unit. A lapsed claim reads as an open unit."""
    lapsed, ready = states.claim_has_lapsed(reader.call.home), _is_ready(reader.call.home)
    columns = (
        "SELECT 'W' || id AS id, ref_of('W', uuid) AS ref, title, "
        f"CASE WHEN {lapsed} THEN 'open' ELSE status END AS status, "
        f"'G' || goal_id AS goal, assignee, CASE WHEN NOT {lapsed} THEN claimed_by END AS claimed_by, "
        "result, reason, human, agent FROM work w WHERE id = ?"
    )
    needs = "SELECT 'W' || depends_on_id FROM work_dependencies WHERE work_id = ? ORDER BY depends_on_id"
    db = reader.db
    return [
        {
            **select(db, _Columns, columns, number)[0],
            "serves": list(states.served_by(db, number)),
            "depends_on": [label for (label,) in db.execute(needs, (number,))],
            "ready": bool(db.execute(f"SELECT {ready} FROM work w WHERE id = ?", (number,)).fetchone()[0]),
        }
        for number in work_ids
    ]


def full(reader: Reader, work_id: int) -> FullUnit:
    (details,) = select(
        reader.db,
        _Details,
        "SELECT w.uuid, w.details, p.name AS project, w.claimed_at, w.created_at "
        "FROM work w LEFT JOIN projects p ON p.id = w.project_id WHERE w.id = ?",
        work_id,
    )
    lists = reader.db.execute("SELECT aliases, tags FROM work WHERE id = ?", (work_id,)).fetchone()
    aliases, tags = (json.loads(each or "[]") for each in lists)
    return {**short(reader, [work_id])[0], **details, "aliases": aliases, "tags": tags}


def project_of(reader: Reader, work_id: int) -> int | None:
    found: int | None = reader.db.execute("SELECT project_id FROM work WHERE id = ?", (work_id,)).fetchone()[
        0
    ]
    return found


def result(reader: Reader, work_id: int) -> UnitResult:
    """What every operation on a unit returns."""
    (goal_id,) = reader.db.execute("SELECT goal_id FROM work WHERE id = ?", (work_id,)).fetchone()
    command = next_step.next_command(states.load(reader, goal_id)) if goal_id else None
    return {**full(reader, work_id), "next": command}


def page(
    reader: Reader, scope: str, *, status: str, ready: bool, assignee_keys: list[str], limit: int, offset: int
) -> Listing[ShortUnit]:
    """The units that meet the SQL condition `scope`, oldest first. Claimed units count as `open`."""
    where, values = [scope], []
    if status == "open":
        where.append(f"status IN {states.UNFINISHED}")
    elif status != "all":
        where.append("status = ?")
        values.append(status)
    if ready:
        where.append(_is_ready(reader.call.home))
    if assignee_keys:
        where.append(assigned_to(assignee_keys))
        values += assignee_keys
    query = f"SELECT id FROM work w WHERE {' AND '.join(where)} ORDER BY id"
    found = rows.page(reader.db, _Number, query, *values, limit=limit, offset=offset)
    return {"items": short(reader, [row["id"] for row in found["items"]]), "total": found["total"]}


def next_ready(reader: Reader, goal: int | None) -> int | None:
    """Work handed to the caller comes first, then the current goal's, then unassigned standalone work.

    The goal need not be under way, so that the claim is refused with the command that gets it going.
    """
    if goal:
        goal_id, standalone = reader.existing_goal(goal), "0"
    else:
        goal_id, standalone = current.in_worktree(reader) or 0, reader.scope("project_id", None, False)
    keys = assignees.keys(reader.call.actor, reader.call.human)
    row = reader.db.execute(
        f"SELECT id, assignee FROM work w WHERE (goal_id = ? OR (goal_id IS NULL AND {standalone})) "
        f"AND {_is_free(reader.call.home)} AND ({assigned_to(keys)} OR assignee IS NULL) "
        "ORDER BY assignee IS NULL, goal_id IS NULL, id LIMIT 1",
        (goal_id, *keys),
    ).fetchone()
    if not (goal_id or (row and row[1])):
        row = _personal_unit_of_a_goal(reader) or row
    return row[0] if row else None


def _personal_unit_of_a_goal(reader: Reader) -> tuple[int] | None:
    """A teammate's goal is current in no worktree here, yet may hold a unit that names the caller."""
    keys = assignees.personal_keys(reader.call.actor, reader.call.human)
    row: tuple[int] | None = reader.db.execute(
        f"SELECT id FROM work w WHERE status IN {states.UNFINISHED} "
        f"AND project_id IN {current.at_hand(reader)} AND {assigned_to(keys)} "
        f"AND goal_id IS NOT NULL AND {_is_ready(reader.call.home)} ORDER BY id LIMIT 1",
        keys,
    ).fetchone()
    return row


def _is_ready(home: Home) -> str:
    """The SQL condition that the unit `w` can be claimed now."""
    under_way = "(w.goal_id IS NULL OR (SELECT status FROM goals WHERE id = w.goal_id) = 'active')"
    return f"({_is_free(home)} AND {under_way})"


def _is_free(home: Home) -> str:
    """The SQL condition that nobody holds the unit `w`, and that all that it depends on has ended."""
    return (
        f"((w.status = 'open' OR {states.claim_has_lapsed(home)}) "
        f"AND NOT EXISTS (SELECT 1 FROM {states.UNFINISHED_DEPENDENCIES} WHERE d.work_id = w.id))"
    )
