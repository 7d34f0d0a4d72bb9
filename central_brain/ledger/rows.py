"""Query results as dictionaries."""

from typing import Any

from central_brain.ledger.driver import Connection

Row = dict[str, Any]


def rows(db: Connection, query: str, *parameters: object) -> list[Row]:
    cursor = db.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, values, strict=True)) for values in cursor]


def marks(count: int) -> str:
    return ", ".join("?" * count)
