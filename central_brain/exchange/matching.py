"""Which local record an imported one is, and what to do when names clash."""

from itertools import count

from central_brain.exchange import secrets
from central_brain.ledger import portable
from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import Row, rows


def by_uuid(db: Connection, table: str, uuid: str) -> Row | None:
    found = rows(db, f"SELECT * FROM {table} WHERE uuid = ?", uuid)
    if not found:
        return None
    return found[0] | {f.column: portable.decoded(f, found[0][f.column]) for f in portable.FIELDS[table]}


def same_record(db: Connection, table: str, row: Row) -> Row | None:
    """An acknowledgement that two machines made separately takes the same one of its two UUIDs on both."""
    if table != "acknowledgements":
        return by_uuid(db, table, row["uuid"])
    same = "WHERE goal_id = :goal_id AND entry_id = :entry_id"
    db.execute(f"UPDATE acknowledgements SET uuid = min(uuid, :uuid) {same}", row)
    found = db.execute(f"SELECT uuid FROM acknowledgements {same}", row).fetchone()
    return by_uuid(db, table, found[0] if found else row["uuid"])


def command_of(db: Connection, evidence: Row) -> str | None:
    """A run belongs to its criterion by its command, which its export may have masked."""
    query = "SELECT command FROM requirements WHERE id = ?"
    (own,) = db.execute(query, (evidence["requirement_id"],)).fetchone()
    command: str | None = own if secrets.is_masked_copy(evidence["command"], own) else evidence["command"]
    return command


def uuid_of(db: Connection, table: str, number: int | None) -> str:
    found = db.execute(f"SELECT uuid FROM {table} WHERE rowid = ?", (number,)).fetchone()
    return found[0] if found else ""


def differing(row: Row, local: Row) -> set[str]:
    """A label is each ledger's own, and so is the sign that marks evidence as late."""
    return {
        key
        for key, value in row.items()
        if value != local[key] and key != "label" and not (key == "seq" and value == -local[key])
    }


def project(db: Connection, row: Row) -> int | None:
    """The same project: by UUID, by its folder, or as a clone with the same name and first commit."""
    for condition in (
        "uuid = :uuid",
        "root = :root AND (first_commit IS NULL OR :first_commit IS NULL OR first_commit = :first_commit)",
        "lower(name) = lower(:name) AND (first_commit = :first_commit OR coalesce(root, :root) IS NULL)",
    ):
        if found := db.execute(f"SELECT id FROM projects WHERE {condition}", row).fetchone():
            return int(found[0])
    return None


def unclashed(db: Connection, row: Row) -> Row:
    """A new project, under a name and folder that no other has."""

    def taken(condition: str, value: str | None) -> bool:
        return bool(db.execute(f"SELECT 1 FROM projects WHERE {condition}", (value,)).fetchone())

    names = (row["name"] if n == 1 else f"{row['name']}-{n}" for n in count(1))
    name = next(name for name in names if not taken("lower(name) = lower(?)", name))
    return row | {"name": name, "root": None if taken("root = ?", row["root"]) else row["root"]}


def make_room(db: Connection, table: str, row: Row) -> bool:
    """Settle a clash with a record that the other machine made separately. False if the local one stands."""
    if table == "credits":
        same = "FROM credits WHERE entry_id = :entry_id AND occasion = :occasion"
        db.execute(f"DELETE {same} AND uuid > :uuid", row)
        return not db.execute(f"SELECT 1 {same}", row).fetchone()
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
