"""Reading what a ledger knows of its shared projects. A hook that syncs uses this, so it imports little."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import marks, select

GIT = "git"
"""The `via` of a project that is shared through its repository's own remote."""


class Share(NamedTuple):
    project_id: int
    project: str
    root: str | None
    via: str
    name: str
    machine: str
    trust_checks: bool
    position: str | None
    release: int | None
    synced_at: str | None
    tried_at: str | None
    problem: str | None


class Unsent(NamedTuple):
    id: int
    kind: str
    row_id: int
    goal_id: int | None


class Held(NamedTuple):
    id: int
    uuid: str | None
    reason: str
    message: str
    text: str
    proposal_id: int | None


def shares(db: Connection) -> list[Share]:
    query = (
        "SELECT project_id, p.name AS project, root, via, s.name, machine, trust_checks, position, "
        '"release", synced_at, tried_at, problem FROM team_shares s JOIN projects p ON p.id = project_id'
    )
    return select(db, Share, query)


def share_of(db: Connection, project_id: int | None) -> Share | None:
    return next((each for each in shares(db) if each.project_id == project_id), None)


def shares_in(db: Connection, scopes: Sequence[int]) -> list[Share]:
    """Innermost first."""
    found = {each.project_id: each for each in shares(db)}
    return [found[number] for number in scopes if number in found]


def has_unsent(db: Connection, project_id: int) -> bool:
    return bool(db.execute("SELECT 1 FROM team_unsent WHERE project_id = ?", (project_id,)).fetchone())


def unsent(db: Connection, project_id: int) -> Iterator[Unsent]:
    """Oldest first."""
    query = "SELECT id, kind, row_id, goal_id FROM team_unsent WHERE project_id = ? ORDER BY id"
    return map(Unsent._make, db.execute(query, (project_id,)))


def unsent_of(db: Connection, project_id: int, kind: str, row_id: int) -> list[Unsent]:
    """Those of one record."""
    query = (
        "SELECT id, kind, row_id, goal_id FROM team_unsent WHERE kind = ? AND row_id = ? AND +project_id = ?"
    )
    return list(map(Unsent._make, db.execute(query, (kind, row_id, project_id))))


def unsent_in_goal(db: Connection, project_id: int, goal_id: int) -> list[Unsent]:
    query = "SELECT id, kind, row_id, goal_id FROM team_unsent WHERE goal_id = ? AND +project_id = ?"
    return list(map(Unsent._make, db.execute(query, (goal_id, project_id))))


def has_blob(db: Connection, project_id: int, digest: str) -> bool:
    """Whether the remote has it."""
    query = "SELECT 1 FROM team_blobs WHERE project_id = ? AND digest = ?"
    return bool(db.execute(query, (project_id, digest)).fetchone())


def held(db: Connection, project_id: int, reasons: Sequence[str], *, listed: bool = False) -> list[Held]:
    """With `listed`, without those that were dismissed."""
    query = (
        "SELECT id, uuid, reason, message, text, proposal_id FROM team_held WHERE project_id = ? "
        f"AND reason IN ({marks(len(reasons))}) AND NOT (dismissed AND ?) ORDER BY id"
    )
    return select(db, Held, query, project_id, *reasons, listed)


def held_text(db: Connection, number: int) -> str | None:
    found = db.execute("SELECT text FROM team_held WHERE id = ?", (number,)).fetchone()
    return found[0] if found else None


def count_held(db: Connection, project_id: int) -> dict[str, int]:
    """Records, by reason."""
    query = (
        "SELECT reason, count(DISTINCT coalesce(uuid, digest)) FROM team_held "
        "WHERE project_id = ? AND NOT dismissed GROUP BY reason"
    )
    return dict(db.execute(query, (project_id,)))


def needing_a_newer_release(db: Connection, project_id: int) -> set[str]:
    """The UUIDs of such records, and of their goals."""
    query = "SELECT uuid, goal FROM team_held WHERE project_id = ? AND reason = 'newer'"
    return {uuid for row in db.execute(query, (project_id,)) for uuid in row if uuid}


def has_admitted_rule(db: Connection, project_id: int) -> bool:
    query = (
        "SELECT 1 FROM team_held h JOIN proposals p ON p.id = h.proposal_id "
        "WHERE h.project_id = ? AND p.status = 'applied'"
    )
    return bool(db.execute(query, (project_id,)).fetchone())


def contested(db: Connection, project_id: int) -> list[tuple[str, str]]:
    """The table and UUID of each."""
    query = "SELECT kind, uuid FROM team_conflicts WHERE project_id = ? ORDER BY rowid"
    return db.execute(query, (project_id,)).fetchall()


def members(db: Connection, project_id: int) -> dict[str, str]:
    query = "SELECT members FROM team_shares WHERE project_id = ?"
    found: dict[str, str] = json.loads(db.execute(query, (project_id,)).fetchone()[0])
    return found


def unaccepted_checks(db: Connection, project_id: int) -> list[tuple[str, str | None]]:
    """The command and folder of each that an open goal has."""
    query = (
        "SELECT DISTINCT r.command, r.cwd FROM goals g CROSS JOIN requirements r "
        "ON r.goal_id = g.id WHERE g.status IN ('draft', 'locked', 'active', 'blocked') "
        "AND +g.project_id = ? AND r.imported AND r.command NOT NULL"
    )
    return db.execute(query, (project_id,)).fetchall()
