"""Write the schema's columns to `columns.json`: python -m central_brain.ledger.describe_columns

An export needs them, and is a read, which loads no ORM. The ledger's own catalogue cannot stand in, since a
migrated ledger has its columns in another order than a new one.
"""

import json
from pathlib import Path
from typing import Any

from sqlalchemy import JSON, Column, ColumnDefault

from central_brain.ledger.schema import Base

FILE = Path(__file__).with_name("columns.json")


def describe() -> str:
    """One line for each column, so that a change to the schema is easy to review."""
    tables = (
        f'"{name}": [\n' + ",\n".join(f"  {json.dumps(_row(each))}" for each in table.columns) + "\n]"
        for name, table in sorted(Base.metadata.tables.items())
    )
    return "{\n" + ",\n".join(tables) + "\n}\n"


def _row(column: Column[Any]) -> tuple[object, ...]:
    """In the order of `portable.Column`."""
    kind = "json" if isinstance(column.type, JSON) else column.type.python_type.__name__
    default = column.default
    value = default.arg if isinstance(default, ColumnDefault) and default.is_scalar else None
    references = next((each.column.table.name for each in column.foreign_keys), None)
    return column.name, kind, bool(column.nullable), value, references


if __name__ == "__main__":
    FILE.write_text(describe())
