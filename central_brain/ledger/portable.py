"""Rows as records that mean the same on any machine: references are UUIDs, and local state is left out."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from central_brain.core.text import encodable
from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import Row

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
    ("goals", "assurance"): "demonstrated preserved weak",
    ("goals", "brief"): "before after",
    ("goals", "rules_version"): "0 1",
    ("requirements", "type"): "criterion scope exclusion constraint assumption",
    ("requirements", "verify"): "test command api inspection manual",
    ("acknowledgements", "mode"): "honoured exception",
    ("work", "status"): "open claimed done cancelled",
    ("evidence", "source"): "reported observed",
    ("evidence", "verdict"): "verified partial failed",
    ("solutions", "verdict"): "verified partial failed",
    ("proposals", "status"): "pending applied rejected withdrawn undone purged",
}
_OBJECTS = {
    *("data", "change", "before", "after", "claimed_in", "edits"),
    *("ending", "lost_tests", "rehearsal", "red_run", "standing_file"),
}
_KINDS = {kind.__name__: kind for kind in (str, int, float, bool)}
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")


class Column(NamedTuple):
    """A line of `columns.json`, which `describe_columns.py` writes from the schema."""

    name: str
    kind: str
    nullable: bool
    default: object
    references: str | None


class Field(NamedTuple):
    """A column as an export has it. A reference is under a key of its own, and `target` is its table."""

    key: str
    column: str
    kind: type
    optional: bool
    default: object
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
    for column in map(Column._make, _COLUMNS[table]):
        key, target = _LOOSE.get((table, column.name), (column.name, None))
        if column.references:
            key, target = column.name.removesuffix("_id"), column.references
        if column.name in _LOCAL and not target:
            continue
        is_json = column.kind == "json"
        kind = str if target else (dict if key in _OBJECTS else list) if is_json else _KINDS[column.kind]
        yield Field(
            key=key,
            column=column.name,
            kind=kind,
            optional=column.nullable,
            default=None if target else kind() if is_json and not column.nullable else column.default,
            choices=_CHOICES.get((table, key), "").split(),
            target=target,
            late=target is not None and TABLES.index(target) >= TABLES.index(table),
            is_time=key == "at" or key.endswith("_at"),
        )


_COLUMNS = json.loads(Path(__file__).with_name("columns.json").read_bytes())
FIELDS = {table: tuple(_fields(table)) for table in TABLES}
REFERENCES = {table: tuple(field for field in FIELDS[table] if field.target) for table in TABLES}


def update(db: Connection, table: str, number: int, changes: Row) -> None:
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
        return encodable(value)
    return value
