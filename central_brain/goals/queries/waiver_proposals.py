"""The proposals that hold waivers, and the records that they name."""

import json
from collections.abc import Collection
from typing import NamedTuple

from central_brain.goals.rules.state import Rehearsal
from central_brain.ledger.driver import Connection
from central_brain.ledger.rules.proposal_change import WaiverFields


class Filed(NamedTuple):
    id: int
    status: str
    waiver: WaiverFields


def of_goal(db: Connection, goal_uuid: str) -> list[Filed]:
    """The pending and the rejected ones, oldest first. Each key starts with its goal's UUID."""
    found = db.execute(
        "SELECT id, status, json_extract(change, '$.waiver') AS waiver FROM proposals "
        "WHERE key > ?1 || ':' AND key < ?1 || ';' AND status IN ('pending', 'rejected') "
        "AND waiver IS NOT NULL ORDER BY id",
        (goal_uuid,),
    )
    return [Filed(number, status, json.loads(waiver)) for number, status, waiver in found]


def goal_uuid(db: Connection, goal_id: int) -> str:
    return str(db.execute("SELECT uuid FROM goals WHERE id = ?", (goal_id,)).fetchone()[0])


def goal_id(db: Connection, waiver: WaiverFields) -> int | None:
    """None if an import brought the proposal without its goal."""
    row = db.execute("SELECT id FROM goals WHERE uuid = ?", (waiver["goal"],)).fetchone()
    return row[0] if row else None


def line_label(db: Connection, waiver: WaiverFields) -> str | None:
    row = db.execute("SELECT label FROM requirements WHERE uuid = ?", (waiver["record"],)).fetchone()
    return row[0] if row else None


def principle_id(db: Connection, waiver: WaiverFields) -> int | None:
    row = db.execute("SELECT id FROM entries WHERE uuid = ?", (waiver["record"],)).fetchone()
    return row[0] if row else None


def amendments(db: Connection, waiver: WaiverFields) -> int:
    """How often the line, or the keys of the contract that the waiver sets, were amended."""
    if waiver["of_a_line"]:
        row = db.execute("SELECT amendments FROM requirements WHERE uuid = ?", (waiver["record"],)).fetchone()
        return (row and row[0]) or 0
    (keys,) = db.execute("SELECT amended FROM goals WHERE uuid = ?", (waiver["goal"],)).fetchone()
    return sum(key in waiver["after"] for key in json.loads(keys or "[]"))


def rehearsals_of(db: Connection, goal_id: int, edits: Collection[str]) -> list[Rehearsal]:
    """For each criterion, the latest rehearsal that knew of any of these edits."""
    latest: dict[int, Rehearsal] = {}
    for criterion, document in db.execute(
        "SELECT r.id, e.rehearsal FROM requirements r JOIN evidence e ON e.requirement_id = r.id "
        "WHERE r.goal_id = ? AND e.rehearsal IS NOT NULL ORDER BY e.seq DESC, e.id DESC",
        (goal_id,),
    ).fetchall():
        if criterion not in latest and not set((found := json.loads(document))["judged"]).isdisjoint(edits):
            latest[criterion] = found
    return list(latest.values())
