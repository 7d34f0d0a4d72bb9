"""Reading the other ledger's rows, and the UUID that each has here."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from central_brain.exchange.importers import values
from central_brain.exchange.importers.records import Item, Problem, Skipped, identity
from central_brain.ledger import driver
from central_brain.ledger.rows import Row

FORMAT = "typescript-ledger"
SourceRow = defaultdict[str, Any]
"""A row of the other ledger. A column that its file lacks reads as None."""

_VERDICTS = ("verified", "partial", "failed")


def tables_of(connection: driver.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def word(value: object) -> str:
    return (values.text(value) or "").lower()


def required(row: SourceRow, *columns: str) -> str:
    """The first of these columns that is set."""
    for column in columns:
        if text := values.text(row[column]):
            return text
    raise ValueError(f"has no {columns[0]}")


def verdict(row: SourceRow) -> str:
    if word(row["verdict"]) in _VERDICTS:
        return word(row["verdict"])
    return "verified" if not row["verdict"] and (row["passed"] or row["successful"]) == 1 else "failed"


class _Absent(Exception):
    """A row refers to one that is not there."""


class Source:
    def __init__(self, connection: driver.Connection, file: str) -> None:
        self.connection, self.file = connection, file
        self.tables = tables_of(connection)
        self.converted: set[str] = set()
        self._uuids: dict[tuple[str, str], str] = {}

    def rows(self, table: str) -> Iterator[SourceRow]:
        if table in self.tables:
            cursor = self.connection.execute(f"SELECT rowid AS position, * FROM {table} ORDER BY rowid")
            names = [column[0] for column in cursor.description]
            yield from (defaultdict(lambda: None, zip(names, row, strict=True)) for row in cursor)

    def grouped(self, table: str, column: str) -> defaultdict[str, list[SourceRow]]:
        found = defaultdict(list)
        for row in self.rows(table):
            found[str(row[column])].append(row)
        return found

    def each(self, table: str, convert: Callable[[SourceRow], Iterable[Row]]) -> Iterator[Item]:
        """The records that each row becomes, or why it becomes none."""
        self.converted.add(table)
        for row in self.rows(table):
            try:
                times = {key: time for key in ("created_at", "updated_at") if (time := values.time(row[key]))}
                yield from [times | made if "uuid" in made else made for made in convert(row)]
            except _Absent:
                self._uuids.pop((table, str(row["id"])), None)
                yield Skipped("link to an absent record")
            except ValueError as error:
                self._uuids.pop((table, str(row["id"])), None)
                yield Problem(self.file, row["position"], f"this row of `{table}` {error}.")

    def name(self, table: str, row: SourceRow, *marks: object) -> str:
        """Every ledger counts its ids from 1, so a row's time and words are part of its identity."""
        uuid = identity(FORMAT, table, row["id"] or row["position"], row["created_at"], *marks)
        self._uuids[table, str(row["id"])] = uuid
        return uuid

    def find(self, table: str, id: object) -> str | None:
        return None if id is None else self._uuids.get((table, str(id)))

    def need(self, table: str, id: object) -> str:
        if uuid := self.find(table, id):
            return uuid
        raise _Absent
