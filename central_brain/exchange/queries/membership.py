"""Which rows are a project's own, and which of those may leave this machine."""

from central_brain.ledger import outbox, portable
from central_brain.ledger.driver import Connection
from central_brain.ledger.portable import IMPORT_EVENT

TABLES = tuple(table for table in portable.TABLES if table in outbox.PROJECT_OF)
"""Those whose records have a UUID and a project."""
# Half of a contract would be judged as if it were the whole.
_SPANS_PROJECTS = (
    "(EXISTS (SELECT 1 FROM goal_projects WHERE goal_id = {0} AND project_id != ?1) "
    "OR EXISTS (SELECT 1 FROM requirements WHERE goal_id = {0} AND project_id != ?1))"
)
_FOR_EVERYONE = {
    # What a harvest proposes comes from transcripts. An undone failure must be removed everywhere.
    "proposals": "(r.origin IN ('caller', 'waiver') "
    "OR (r.status = 'undone' AND json_extract(r.change, '$.failure') NOT NULL))",
    "events": f"r.kind NOT LIKE 'project.%' AND r.kind NOT IN ('{IMPORT_EVENT}', 'checks.accepted')",
}
_LEAVES = {
    table: " AND ".join(
        [
            f"{project} = ?1",
            *([] if (goal := outbox.GOAL_OF[table]) == "NULL" else [f"NOT {_SPANS_PROJECTS.format(goal)}"]),
            _FOR_EVERYONE.get(table, "1"),
        ]
    )
    for table, project in outbox.PROJECT_OF.items()
}


def leaving(db: Connection, project_id: int, table: str) -> list[int]:
    query = f"SELECT r.rowid FROM {table} r WHERE {_LEAVES[table]} ORDER BY r.rowid"
    return [number for (number,) in db.execute(query, (project_id,))]


def uuid_if_leaving(db: Connection, project_id: int, table: str, number: int) -> str | None:
    query = f"SELECT r.uuid FROM {table} r WHERE r.rowid = ?2 AND {_LEAVES[table]}"
    found = db.execute(query, (project_id, number)).fetchone()
    return found[0] if found else None


def id_if_leaving(db: Connection, project_id: int, table: str, uuid: str) -> int | None:
    query = f"SELECT r.rowid FROM {table} r WHERE r.uuid = ?2 AND {_LEAVES[table]}"
    found = db.execute(query, (project_id, uuid)).fetchone()
    return found[0] if found else None


def located(db: Connection, table: str, uuid: str) -> tuple[int, int | None] | None:
    """A record's id and project."""
    query = f"SELECT r.rowid, {outbox.PROJECT_OF[table]} FROM {table} r WHERE r.uuid = ?"
    found: tuple[int, int | None] | None = db.execute(query, (uuid,)).fetchone()
    return found


def goal_of(db: Connection, table: str, number: int) -> str | None:
    """The UUID of the goal that a record is part of."""
    query = f"SELECT g.uuid FROM {table} r JOIN goals g ON g.id = {outbox.GOAL_OF[table]} WHERE r.rowid = ?"
    found = db.execute(query, (number,)).fetchone()
    return found[0] if found else None


def count_unsent(db: Connection, project_id: int) -> int:
    noted = "SELECT row_id FROM team_unsent WHERE project_id = ?1 AND kind = ?2"
    kinds = db.execute("SELECT DISTINCT kind FROM team_unsent WHERE project_id = ?", (project_id,))
    return sum(
        db.execute(
            f"SELECT count(*) FROM {kind} r WHERE r.rowid IN ({noted}) AND {_LEAVES.get(kind, '1')}",
            (project_id, kind),
        ).fetchone()[0]
        for (kind,) in kinds.fetchall()
    )


def goals_that_stay(db: Connection, project_id: int) -> list[str]:
    query = f"SELECT 'G' || r.id FROM goals r WHERE r.project_id = ?1 AND {_SPANS_PROJECTS.format('r.id')}"
    return [label for (label,) in db.execute(query, (project_id,))]


def links_of(db: Connection, work_id: int) -> tuple[list[str], list[str]]:
    """The UUIDs of the criteria that a unit serves, and of the units that it depends on."""
    serves = "SELECT uuid FROM work_serves JOIN requirements r ON r.id = requirement_id WHERE work_id = ?"
    needs = "SELECT uuid FROM work_dependencies JOIN work w ON w.id = depends_on_id WHERE work_id = ?"
    first, second = (sorted(uuid for (uuid,) in db.execute(query, (work_id,))) for query in (serves, needs))
    return first, second


def root(db: Connection, project_id: int) -> str | None:
    found: str | None = db.execute("SELECT root FROM projects WHERE id = ?", (project_id,)).fetchone()[0]
    return found


def checkouts(db: Connection, project_id: int) -> list[str]:
    """Its further clones, and the worktrees in which only it was worked on."""
    query = (
        "SELECT root FROM project_clones WHERE project_id = ?1 UNION SELECT worktree FROM goal_worktrees "
        f"JOIN goals r ON r.id = goal_id WHERE {_LEAVES['goals']}"
    )
    return [folder for (folder,) in db.execute(query, (project_id,))]


def other_roots(db: Connection, project_id: int) -> list[str]:
    query = "SELECT root FROM projects WHERE id != ?1 AND root != '' UNION SELECT root FROM project_clones"
    return [folder for (folder,) in db.execute(query, (project_id,))]
