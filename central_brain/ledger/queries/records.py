"""Rows of any table, read as portable records."""

from collections.abc import Iterator

from central_brain.ledger.driver import Connection
from central_brain.ledger.portable import FIELDS, IMPORT_EVENT, PREFIXES, Field, decoded
from central_brain.ledger.rows import Row
from central_brain.ledger.rules import set_aside

# An import writes goal by goal, so only the order within a goal or a failure is the same on every machine.
_ORDER = {
    **dict.fromkeys(("blobs", "goal_projects", "work_serves", "work_dependencies"), "2, 3"),
    **dict.fromkeys(("requirements", "questions", "acknowledgements", "waivers"), "t.goal_id, t.rowid"),
    "evidence": "(SELECT goal_id FROM requirements WHERE id = t.requirement_id), t.rowid",
    "solutions": "t.failure_id, t.rowid",
}


def every(db: Connection) -> Iterator[Row]:
    """Every record, one at a time. The log's note of an import concerns only this machine."""
    for table, fields in FIELDS.items():
        local = f"WHERE kind != '{IMPORT_EVENT}'" if table == "events" else ""
        order = _ORDER.get(table, "t.rowid")
        for number, *values in db.execute(
            f"SELECT t.rowid, {_SELECTED[table]} FROM {table} t {local} ORDER BY {order}"
        ):
            record: Row = {"table": table, "id": number} if table in PREFIXES else {"table": table}
            yield record | {
                field.key: decoded(field, value) for field, value in zip(fields, values, strict=True)
            }


def by_id(db: Connection, table: str, number: int) -> Row:
    """Empty if there is no such record."""
    return _one(db, table, "rowid", number)


def by_uuid(db: Connection, table: str, uuid: str) -> Row:
    """Empty if there is no such record."""
    return _one(db, table, "uuid", uuid)


def was_locked(db: Connection, goal_uuid: str) -> bool:
    query = "SELECT 1 FROM goals WHERE uuid = ? AND rules_version IS NOT NULL"
    return bool(db.execute(query, (goal_uuid,)).fetchone())


def _one(db: Connection, table: str, column: str, value: int | str) -> Row:
    found = db.execute(f"SELECT {_SELECTED[table]} FROM {table} t WHERE t.{column} = ?", (value,)).fetchone()
    return {f.key: decoded(f, each) for f, each in zip(FIELDS[table], found, strict=True)} if found else {}


def _selected(field: Field) -> str:
    column = f't."{field.column}"'
    number = set_aside.EVENT_SEQ_SQL.format(column) if field.column == "seq" else column
    return f"(SELECT uuid FROM {field.target} WHERE rowid = {number})" if field.target else column


_SELECTED = {table: ", ".join(map(_selected, fields)) for table, fields in FIELDS.items()}
