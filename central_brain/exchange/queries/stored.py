"""Finding the ledger's own copy of an imported record, in any table.

A row is by column, with this ledger's ids. `ledger/queries/records.py` reads the same as portable records.
"""

import json
from collections.abc import Iterable

from central_brain.ledger import portable
from central_brain.ledger.driver import Connection
from central_brain.ledger.portable import PREFIXES
from central_brain.ledger.rows import Row, select


def row(db: Connection, table: str, uuid: str) -> Row | None:
    found: list[Row] = select(db, dict, f"SELECT * FROM {table} WHERE uuid = ?", uuid)
    if not found:
        return None
    return found[0] | {f.column: portable.decoded(f, found[0][f.column]) for f in portable.FIELDS[table]}


def id_of(db: Connection, table: str, uuid: str) -> int | None:
    found = db.execute(f"SELECT rowid FROM {table} WHERE uuid = ?", (uuid,)).fetchone()
    return found[0] if found else None


def ids_of(db: Connection, table: str, uuids: Iterable[str]) -> list[int]:
    """Lowest first."""
    query = f"SELECT id FROM {table} WHERE uuid IN (SELECT value FROM json_each(?)) ORDER BY id"
    return [number for (number,) in db.execute(query, (json.dumps(list(uuids)),))]


def uuid_of(db: Connection, table: str, number: int | None) -> str:
    found = db.execute(f"SELECT uuid FROM {table} WHERE rowid = ?", (number,)).fetchone()
    return found[0] if found else ""


def ids_by_uuid(db: Connection, table: str) -> dict[str, int]:
    return dict(db.execute(f"SELECT uuid, id FROM {table}"))


def last_id(db: Connection, table: str) -> int:
    """The highest that was ever given out or reserved."""
    found = db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).fetchone()
    return found[0] if found else 0


def name_of(db: Connection, table: str, uuid: str) -> tuple[str, str]:
    """A record's id, and what a sentence calls it."""
    if table in ("requirements", "questions"):
        label, goal = db.execute(f"SELECT label, goal_id FROM {table} WHERE uuid = ?", (uuid,)).fetchone()
        return label, f"{label} of G{goal}"
    if table == "acknowledgements":
        entry, goal = db.execute(f"SELECT entry_id, goal_id FROM {table} WHERE uuid = ?", (uuid,)).fetchone()
        return uuid, f"G{goal}'s acknowledgement of K{entry}"
    column = "name" if table == "projects" else f"'{PREFIXES[table]}' || id" if table in PREFIXES else "uuid"
    found = db.execute(f"SELECT {column} FROM {table} WHERE uuid = ?", (uuid,)).fetchone()
    name = found[0] if found else uuid
    return name, name


def with_competing_values(db: Connection, table: str) -> list[str]:
    """The UUIDs of the records that may keep a value that lost a merge."""
    return [uuid for (uuid,) in db.execute(f"SELECT uuid FROM {table} WHERE edits LIKE '%\"values\"%'")]


def purged(db: Connection) -> set[str]:
    """Their ids, such as K12."""
    return {
        f"{PREFIXES[table]}{number}"
        for table in ("entries", "proposals")
        for (number,) in db.execute(f"SELECT id FROM {table} WHERE status = 'purged'")
    }


def made_by_undone_proposals(db: Connection) -> set[str]:
    query = "SELECT created FROM proposals WHERE status = 'undone' AND created IS NOT NULL"
    return {uuid for (uuid,) in db.execute(query)}


def same_project(db: Connection, project: Row) -> int | None:
    """By its UUID or that of one which joined it, by its folder, or by its name and first commit."""
    for condition in (
        "uuid = :uuid",
        "id IN (SELECT project_id FROM events WHERE kind = 'project.absorbed' "
        "AND json_extract(data, '$.former_uuid') = :uuid)",
        "root = :root AND (first_commit IS NULL OR :first_commit IS NULL OR first_commit = :first_commit)",
        "lower(name) = lower(:name) AND (first_commit = :first_commit OR coalesce(root, :root) IS NULL)",
    ):
        if found := db.execute(f"SELECT id FROM projects WHERE {condition}", project).fetchone():
            return int(found[0])
    return None


def has_project_named(db: Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM projects WHERE lower(name) = lower(?)", (name,)).fetchone())


def has_project_at(db: Connection, root: str | None) -> bool:
    return bool(db.execute("SELECT 1 FROM projects WHERE root = ?", (root,)).fetchone())


def has_credit(db: Connection, entry_id: int, occasion: str) -> bool:
    query = "SELECT 1 FROM credits WHERE entry_id = ? AND occasion = ?"
    return bool(db.execute(query, (entry_id, occasion)).fetchone())
