"""Query results as typed rows, and a page of them."""

from collections.abc import Sequence
from typing import Any, Generic, TypedDict, TypeVar

from central_brain.ledger.driver import Connection

Row = dict[str, Any]
"""For a row of any table, as an export has them. A query with known columns names its own type."""
_Row = TypeVar("_Row")


class Listing(TypedDict, Generic[_Row]):
    """One page, and the count of all pages' items."""

    items: list[_Row]
    total: int


def select(db: Connection, kind: type[_Row], query: str, *parameters: object) -> list[_Row]:
    """Rows as a NamedTuple or TypedDict, whose fields the query's columns are named after."""
    cursor = db.execute(query, parameters)
    names = [column[0] for column in cursor.description]
    return [kind(**dict(zip(names, values, strict=True))) for values in cursor]


def page(
    db: Connection, kind: type[_Row], query: str, *parameters: object, limit: int, offset: int
) -> Listing[_Row]:
    (total,) = db.execute(f"SELECT count(*) FROM ({query})", parameters).fetchone()
    items = select(db, kind, f"{query} LIMIT {limit:d} OFFSET {offset:d}", *parameters)
    return Listing(items=items, total=total)


def within(column: str, projects: Sequence[int]) -> str:
    """The SQL condition for rows of these projects, and global rows."""
    listed = ", ".join(f"{number:d}" for number in projects)
    return f"({column} IS NULL OR {column} IN ({listed}))" if projects else f"{column} IS NULL"


def marks(count: int) -> str:
    return ", ".join("?" * count)
