"""A record from outside as a row that is safe to store: validated, completed and masked."""

import math
from typing import Any, NamedTuple

from central_brain.core import clock, limits
from central_brain.core.text import title_of
from central_brain.exchange import labels, shapes
from central_brain.ledger import edits, portable
from central_brain.ledger.portable import FIELDS, PREFIXES
from central_brain.ledger.rows import Row
from central_brain.memory.rules.digests import digest_of


class Invalid(ValueError):
    """A record that cannot be stored. The rest go on."""


class Incoming(NamedTuple):
    """A valid record, ready to be merged."""

    line: int | None
    table: str
    row: Row
    """By column. Its references are still UUIDs."""
    number: int | None
    """Its id in the ledger that exported it."""
    labels: list[str]
    """The ids of that ledger that are written inside it, and what its losing values refer to."""
    given: Row
    """Another tool's record as its importer gave it, before any defaults. Empty for an export's."""


class Validator:
    def __init__(self, human: str, *, foreign: bool) -> None:
        self.human, self.foreign, self.now = human, foreign, clock.now()
        self.masked = 0
        # Brain itself stores texts a little past the limit, such as a decision that quotes a reason.
        self._longest = limits.TEXT_BYTES * (1 if foreign else 4)

    def validate(self, line: int | None, record: Row) -> Incoming:
        table = record.get("table")
        if not isinstance(table, str) or table not in FIELDS:
            raise Invalid("it names no known table")
        row = self._row(table, record)
        if problem := shapes.problem(table, row):
            raise Invalid(problem)
        if table in edits.FIELDS and row.get("status") != "purged" and not self.foreign:
            row["edits"] = self._edits(table, record)
        if table == "entries" and row["status"] != "purged":
            row["digest"] = digest_of(row["text"])
        if self.foreign:
            return Incoming(line, table, row, None, [], record)
        number = _whole(record.get("id")) if table in PREFIXES else None
        if number is not None and not (type(number) is int and 0 < number < 2**40):
            raise Invalid("`id` must be a whole number above 0")
        return Incoming(line, table, row, number, _names(row), {})

    def _edits(self, table: str, record: Row) -> edits.Stored | None:
        """A value that lost one merge may win a later one, so it is validated as the record's own is."""
        if record.get("edits") is None:
            return None
        if (stored := shapes.history(table, record["edits"])) is None:
            raise Invalid("`edits` is not as Brain writes it")
        for values in edits.kept_values(stored):
            row = self._row(table, record | values)
            if problem := shapes.problem(table, row):
                raise Invalid(problem)
            values |= {field.key: row[field.column] for field in FIELDS[table] if field.key in values}
        return stored

    def _row(self, table: str, record: Row) -> Row:
        made = record.get("created_at") or self.now
        defaults = {
            "human": self.human,
            "created_at": made,
            "updated_at": made,
            "active_at": made,
            "at": made,
        }
        if table == "entries":
            defaults |= {"digest": "", "category": "fact", "title": ""}
        row: Row = {}
        for field in FIELDS[table]:
            value = None if field.key == "edits" else record.get(field.key)
            if value is None:
                value = defaults.get(field.key, field.default)
            if field.is_time:
                value = portable.in_utc(value)
            elif field.kind is int:
                value = _whole(value)
            if problem := field.problem(value):
                raise Invalid(problem)
            if value is None or field.is_time or field.choices:
                row[field.column] = value
            elif field.target or field.key in portable.UNMASKED:
                row[field.column] = portable.encoded(
                    value.replace("\0", "") if field.key == "root" else value
                )
            else:
                row[field.column] = self._cleaned(value)
        if table == "entries" and not row["title"]:
            row["title"] = title_of(row["text"])
        return row

    def _cleaned(self, value: Any, depth: int = 0) -> Any:
        if isinstance(value, str):
            return self._text(value)
        if depth > limits.NESTING:
            raise Invalid("it is nested too deeply")
        if isinstance(value, list):
            return [self._cleaned(item, depth + 1) for item in value]
        if isinstance(value, dict):
            return {
                self._text(key): self._cleaned(
                    portable.in_utc(item) if key.endswith("_at") else item, depth + 1
                )
                for key, item in value.items()
            }
        if isinstance(value, float) and not math.isfinite(value):
            raise Invalid("it holds a number that is not finite")
        return value

    def _text(self, value: str) -> str:
        if len(value) > self._longest:
            raise Invalid(f"a text is past the limit of {limits.TEXT_BYTES // 1024} KiB")
        plain = portable.encoded(value.replace("\0", ""))
        text, count = edits.mask_text(plain)
        self.masked += count
        return text


def _names(row: Row) -> list[str]:
    found = labels.in_row(row)
    for values in edits.kept_values(row.get("edits")):
        found += [*labels.in_row(values), *filter(None, [values.get("superseded_by")])]
    return found


def _whole(value: Any) -> Any:
    """Some tools write every number with a point."""
    return int(value) if isinstance(value, float) and value.is_integer() else value
