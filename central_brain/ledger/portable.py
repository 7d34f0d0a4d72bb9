"""Rows as records that mean the same on any machine: references are UUIDs, and local state is left out."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.schema import Base

FORMAT, VERSION = "central-brain", 1
TABLES = (
    *("projects", "entries", "credits", "proposals", "blobs", "goals", "goal_projects", "requirements"),
    *("questions", "acknowledgements", "waivers", "work", "work_serves", "work_dependencies", "evidence"),
    *("failures", "solutions", "events"),
)
"""Each comes after those that it refers to, except through a `late` reference."""
PREFIXES = {"entries": "K", "proposals": "P", "goals": "G", "work": "W", "failures": "F"}
IMPORT_EVENT = "ledger.imported"
HEADER = {"format": FORMAT, "version": VERSION}
CATEGORIES = (
    *("fact", "decision", "learning", "convention", "principle", "preference", "thread", "digest", "topic"),
)

UNMASKED = {
    *("uuid", "digest", "key", "manifest", "lock_manifest", "content", "fingerprint", "root", "worktree"),
}
"""The keys that masking would only damage."""

_LOCAL = {"id", "seq", "title_key", "inode", "active_seq", "imported"}
# References that are not foreign keys: the record's key, and the table that it names.
_LOOSE = {
    ("entries", "superseded_by_id"): ("superseded_by", "entries"),
    ("requirements", "changed_seq"): ("changed_event", "events"),
    ("work", "done_seq"): ("done_event", "events"),
    ("evidence", "seq"): ("event", "events"),
    ("events", "goal_id"): ("goal", "goals"),
    ("events", "project_id"): ("project", "projects"),
}
_CHOICES = {
    ("entries", "status"): "active superseded forgotten purged undone",
    ("entries", "category"): " ".join(CATEGORIES),
    ("goals", "status"): "draft locked active blocked completed cancelled",
    ("goals", "completion"): "proved attested forced",
    ("goals", "rules_version"): "0 1",
    ("requirements", "type"): "criterion scope exclusion constraint assumption",
    ("requirements", "verify"): "test command api inspection manual",
    ("acknowledgements", "mode"): "honoured exception",
    ("work", "status"): "open claimed done cancelled",
    ("evidence", "source"): "reported observed",
    ("evidence", "verdict"): "verified partial failed",
    ("solutions", "verdict"): "verified partial failed",
    ("proposals", "status"): "pending applied rejected undone purged",
}
_OBJECTS = {"data", "change", "before", "after", "claimed_in", "edits"}
# An import writes goal by goal, so only the order within a goal or a failure is the same on every machine.
_ORDER = {
    **dict.fromkeys(("blobs", "goal_projects", "work_serves", "work_dependencies"), "2, 3"),
    **dict.fromkeys(("requirements", "questions", "acknowledgements", "waivers"), "t.goal_id, t.rowid"),
    "evidence": "(SELECT goal_id FROM requirements WHERE id = t.requirement_id), t.rowid",
    "solutions": "t.failure_id, t.rowid",
}
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")


class Field(NamedTuple):
    key: str
    column: str
    kind: type
    optional: bool
    default: Any
    choices: list[str]
    target: str | None
    late: bool
    """Its target may come after it in an export."""
    is_time: bool

    def problem(self, value: Any) -> str | None:
        if value is None:
            return None if self.optional or self.late else f"`{self.key}` is missing"
        fits = type(value) is self.kind or (self.kind is float and type(value) is int)
        if not fits or (self.kind is list and not all(isinstance(item, str) for item in value)):
            return f"`{self.key}` has the wrong type"
        if (self.choices and str(value) not in self.choices) or (self.kind is int and abs(value) >= 2**62):
            return f"`{self.key}` has an unknown value"
        if self.is_time and not is_time(value):
            return f"`{self.key}` is not a time with a zone, such as 2026-03-01T09:30:00Z"
        return None


def in_utc(value: Any) -> Any:
    """The ledger's spelling of a time that names its zone. Anything else is returned as it is."""
    if isinstance(value, str) and not _TIME.fullmatch(value):
        with suppress(ValueError, OverflowError):
            if (moment := datetime.fromisoformat(value)).tzinfo:
                return moment.astimezone(UTC).replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
    return value


def is_time(text: str) -> bool:
    try:
        return bool(_TIME.fullmatch(text) and datetime.fromisoformat(text))
    except ValueError:
        return False


def _fields(table: str) -> Iterator[Field]:
    for column in Base.metadata.tables[table].columns:
        key, target = _LOOSE.get((table, column.name), (column.name, None))
        for reference in column.foreign_keys:
            key, target = column.name.removesuffix("_id"), reference.column.table.name
        if column.name in _LOCAL and not target:
            continue
        is_json = str(column.type) == "JSON"
        kind = str if target else (dict if key in _OBJECTS else list) if is_json else column.type.python_type
        default = getattr(column.default, "arg", None)
        yield Field(
            key=key,
            column=column.name,
            kind=kind,
            optional=bool(column.nullable),
            default=None if target else kind() if is_json and not column.nullable else default,
            choices=_CHOICES.get((table, key), "").split(),
            target=target,
            late=target is not None and TABLES.index(target) >= TABLES.index(table),
            is_time=key == "at" or key.endswith("_at"),
        )


FIELDS = {table: tuple(_fields(table)) for table in TABLES}
REFERENCES = {table: tuple(field for field in FIELDS[table] if field.target) for table in TABLES}


def records(db: Connection) -> Iterator[dict[str, Any]]:
    """Every record, one at a time. The log's note of an import concerns only this machine."""
    for table, fields in FIELDS.items():
        columns = ", ".join(map(_selected, fields))
        local = f"WHERE kind != '{IMPORT_EVENT}'" if table == "events" else ""
        order = _ORDER.get(table, "t.rowid")
        for number, *values in db.execute(
            f"SELECT t.rowid, {columns} FROM {table} t {local} ORDER BY {order}"
        ):
            record: dict[str, Any] = {"table": table, "id": number} if table in PREFIXES else {"table": table}
            yield record | {
                field.key: decoded(field, value) for field, value in zip(fields, values, strict=True)
            }


def record(db: Connection, table: str, column: str, value: object) -> dict[str, Any] | None:
    """The record that has this `rowid` or `uuid`."""
    columns = ", ".join(map(_selected, FIELDS[table]))
    found = db.execute(f"SELECT {columns} FROM {table} t WHERE t.{column} = ?", (value,)).fetchone()
    return {f.key: decoded(f, each) for f, each in zip(FIELDS[table], found, strict=True)} if found else None


def update(db: Connection, table: str, number: int, changes: dict[str, Any]) -> None:
    if columns := ", ".join(f'"{column}" = ?' for column in changes):
        db.execute(f"UPDATE {table} SET {columns} WHERE id = ?", (*map(encoded, changes.values()), number))


def decoded(field: Field, value: Any) -> Any:
    if value is None or field.target:
        return value
    return json.loads(value) if field.kind in (list, dict) else bool(value) if field.kind is bool else value


def encoded(value: Any) -> Any:
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and not value.isascii():
        return value.encode("utf-8", "backslashreplace").decode()
    return value


def _selected(field: Field) -> str:
    # Evidence that a merge set aside has a negative sequence number.
    column = f't."{field.column}"'
    return f"(SELECT uuid FROM {field.target} WHERE rowid = abs({column}))" if field.target else column
