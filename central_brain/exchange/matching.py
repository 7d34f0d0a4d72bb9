"""Which local record an imported one is, and what to do when names clash."""

from itertools import count

from central_brain.exchange import secrets
from central_brain.exchange.queries import contracts, stored
from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import Row
from central_brain.ledger.rules import set_aside


def same_record(db: Connection, table: str, row: Row) -> Row | None:
    """An acknowledgement that two machines made separately takes the same one of its two UUIDs on both."""
    if table != "acknowledgements":
        return stored.row(db, table, row["uuid"])
    same = "WHERE goal_id = :goal_id AND entry_id = :entry_id"
    db.execute(f"UPDATE acknowledgements SET uuid = min(uuid, :uuid) {same}", row)
    uuid = contracts.acknowledgement_uuid(db, row["goal_id"], row["entry_id"])
    return stored.row(db, table, uuid or row["uuid"])


def command_of(db: Connection, evidence: Row) -> str | None:
    """A run belongs to its criterion by its command, which its export may have masked."""
    own = contracts.command(db, evidence["requirement_id"])
    command: str | None = own if secrets.is_masked_copy(evidence["command"], own) else evidence["command"]
    return command


def differing(row: Row, local: Row) -> set[str]:
    """The columns that differ. Each ledger has its own labels, and sets aside its own evidence."""
    return {
        key
        for key, value in row.items()
        if value != local[key]
        and key != "label"
        and not (key == "seq" and value == set_aside.event_seq(local[key]))
    }


def with_free_name(db: Connection, row: Row) -> Row:
    """A new project, under a name and folder that no other has."""
    names = (row["name"] if n == 1 else f"{row['name']}-{n}" for n in count(1))
    name = next(name for name in names if not stored.has_project_named(db, name))
    return row | {"name": name, "root": None if stored.has_project_at(db, row["root"]) else row["root"]}


def make_room(db: Connection, table: str, row: Row) -> bool:
    """Resolve a clash with a record that the other machine made separately. False if ours is kept."""
    if table == "credits":
        same = "entry_id = :entry_id AND occasion = :occasion"
        db.execute(f"DELETE FROM credits WHERE {same} AND uuid > :uuid", row)
        return not stored.has_credit(db, row["entry_id"], row["occasion"])
    if table in ("requirements", "questions"):
        labels = contracts.labels(db, table, row["goal_id"])
        if row["label"] in labels:
            letter = "Q" if table == "questions" else row["label"][:1]
            row["label"] = next(label for n in count(1) if (label := f"{letter}{n}") not in labels)
    return True
