"""Which local record an imported one is, which of two versions stands, and what to do when names clash."""

import json
from itertools import count
from uuid import UUID

from central_brain.context.rows import Row, rows
from central_brain.store import portable
from central_brain.store.driver import Connection

# A record never goes back a stage, however recently the other machine touched it.
_STAGES = {
    "entries": {"purged": 1},
    "proposals": {"purged": 2, "applied": 1, "rejected": 1, "undone": 1},
    "work": {"done": 2, "cancelled": 1},
    "goals": {"completed": 4, "cancelled": 3},
}
_ONE_FOR_EACH = {"credits": ("entry_id", "occasion"), "acknowledgements": ("goal_id", "entry_id")}


def by_uuid(db: Connection, table: str, uuid: str) -> Row | None:
    found = rows(db, f"SELECT * FROM {table} WHERE uuid = ?", portable.encoded(uuid))
    if not found:
        return None
    return found[0] | {f.column: portable.decoded(f, found[0][f.column]) for f in portable.FIELDS[table]}


def uuid_of(db: Connection, table: str, number: int | None) -> str:
    found = db.execute(f"SELECT uuid FROM {table} WHERE rowid = ?", (number,)).fetchone()
    return found[0] if found else ""


def stage(table: str, row: Row) -> int:
    reached = bool(row.get("rules_version") is not None) + bool(row.get("started_at"))
    return _STAGES.get(table, {}).get(row.get("status", ""), reached)


def precedence(table: str, row: Row) -> tuple[int, str, int, str]:
    """The greater stands. Content breaks a tie, so that both machines choose alike."""
    content = [
        row[field.column] for field in portable.FIELDS[table] if not field.target and field.key != "label"
    ]
    return stage(table, row), row["updated_at"], row["revision"], json.dumps(content, sort_keys=True)


def latest_import(db: Connection, entry: Row) -> Row | None:
    """The live end of an entry's chain, if all of it came from its source.

    Imported UUIDs are of version 5.
    """
    seen = set()
    while entry["status"] == "superseded" and entry["superseded_by_id"] and entry["id"] not in seen:
        seen.add(entry["id"])
        (entry,) = rows(db, "SELECT * FROM entries WHERE id = ?", entry["superseded_by_id"])
        if UUID(entry["uuid"]).version != 5:
            return None
    return entry if entry["status"] == "active" else None


def project(db: Connection, row: Row) -> int | None:
    """The same project: by UUID, by its folder, or as a clone with the same name and first commit."""
    for condition in (
        "uuid = :uuid",
        "root = :root AND (first_commit IS NULL OR :first_commit IS NULL OR first_commit = :first_commit)",
        "lower(name) = lower(:name) AND (first_commit = :first_commit OR coalesce(root, :root) IS NULL)",
    ):
        values = {key: portable.encoded(row[key]) for key in ("uuid", "root", "first_commit", "name")}
        if found := db.execute(f"SELECT id FROM projects WHERE {condition}", values).fetchone():
            return int(found[0])
    return None


def unclashed(db: Connection, row: Row) -> Row:
    """A new project, under a name and folder that no other has."""

    def taken(condition: str, value: str | None) -> bool:
        return bool(
            db.execute(f"SELECT 1 FROM projects WHERE {condition}", (portable.encoded(value),)).fetchone()
        )

    names = (row["name"] if n == 1 else f"{row['name']}-{n}" for n in count(1))
    name = next(name for name in names if not taken("lower(name) = lower(?)", name))
    return row | {"name": name, "root": None if taken("root = ?", row["root"]) else row["root"]}


def free_id(db: Connection, table: str, wanted: int, last_imported: int) -> int:
    """The wanted id if no record has it, else one that no record here or still to come has."""
    if not db.execute(f"SELECT 1 FROM {table} WHERE id = ?", (wanted,)).fetchone():
        return wanted
    (last,) = db.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", (table,)).fetchone()
    return int(max(last, last_imported)) + 1


def make_room(db: Connection, table: str, row: Row) -> bool:
    """Settle a clash with a record that the other machine made separately. False if the local one stands."""
    if table in _ONE_FOR_EACH:
        same = " AND ".join(f"{column} = ?" for column in _ONE_FOR_EACH[table])
        values = [portable.encoded(row[column]) for column in _ONE_FOR_EACH[table]]
        db.execute(f"DELETE FROM {table} WHERE {same} AND uuid > ?", (*values, portable.encoded(row["uuid"])))
        return not db.execute(f"SELECT 1 FROM {table} WHERE {same}", values).fetchone()
    if table in ("requirements", "questions"):
        labels = {
            label
            for (label,) in db.execute(f"SELECT label FROM {table} WHERE goal_id = ?", (row["goal_id"],))
        }
        if row["label"] in labels:
            letter = "Q" if table == "questions" else row["label"][:1]
            row["label"] = next(label for n in count(1) if (label := f"{letter}{n}") not in labels)
    return True


def would_cycle(db: Connection, work_id: int, depends_on_id: int) -> bool:
    query = (
        "WITH RECURSIVE needed(id) AS (SELECT ? UNION SELECT d.depends_on_id FROM work_dependencies d "
        "JOIN needed ON d.work_id = needed.id) SELECT 1 FROM needed WHERE id = ?"
    )
    return bool(db.execute(query, (depends_on_id, work_id)).fetchone())
