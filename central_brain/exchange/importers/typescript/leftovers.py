"""Counting what the other ledger holds and Brain has no place for."""

import re
from collections.abc import Iterator
from itertools import repeat

from central_brain.exchange.importers.records import Skipped
from central_brain.exchange.importers.typescript.source import Source

# Indexes and bookkeeping, which say nothing that the other tables do not.
_DERIVED = re.compile(r"sqlite_.*|__drizzle_migrations|embeddings|(.*_)?fts(_.*)?")
# Each column with the value that it has when nobody set it.
_COLUMNS: dict[str, dict[str, object]] = {
    "projects": {"status": "active"},
    "goals": {"autonomy_level": "full", "risk_level": None, "complexity": None},
    "goal_requirements": {"coverage": None},
    "work_units": {
        "parent_id": None,
        "work_type": None,
        "complexity": None,
        "priority": 100,
        "attempt_count": 0,
    },
    "verification_runs": {"expected_result": None},
    "failures": {"failure_type": None},
    "knowledge": {"confidence": 1, "source_type": None, "last_verified_at": None},
    "decisions": {"risk_level": None, "reversible": 1, "executor": None},
    "observations": {"confidence": 1},
}


def count(source: Source) -> Iterator[Skipped]:
    for table in sorted(source.tables - source.converted):
        if not _DERIVED.fullmatch(table):
            quoted = table.replace('"', '""')
            (rows,) = source.connection.execute(f'SELECT count(*) FROM "{quoted}"').fetchone()
            yield from repeat(Skipped(f"row of `{table}`"), rows)
    for table, columns in _COLUMNS.items():
        for row in source.rows(table):
            for column, unset in columns.items():
                if row[column] not in (None, unset):
                    yield Skipped(f"value of `{table}.{column}`")
