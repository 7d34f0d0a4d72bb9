"""The TypeScript Central Brain's ledger. Older files lack some tables and columns."""

import os
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from central_brain.exchange.importers.records import Item
from central_brain.exchange.importers.typescript import leftovers
from central_brain.exchange.importers.typescript.goals import Goals
from central_brain.exchange.importers.typescript.memory import Memory
from central_brain.exchange.importers.typescript.scopes import Scopes
from central_brain.exchange.importers.typescript.source import Source, tables_of
from central_brain.ledger import driver


def recognise(path: Path) -> bool:
    if not os.path.isfile(path):
        return False
    try:
        with closing(driver.connect(str(path), read_only=True)) as connection:
            return {"goals", "__drizzle_migrations"} <= tables_of(connection)
    except driver.Error:
        return False


def read(path: Path) -> Iterator[Item]:
    try:
        with closing(driver.connect(str(path), read_only=True)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            connection.execute("BEGIN")
            yield from _records(Source(connection, str(path)))
    except driver.Error as error:
        raise driver.explain(error, str(path)) from None


def _records(source: Source) -> Iterator[Item]:
    scopes = Scopes(source)
    yield from scopes.registered()
    goals, memory = Goals(source, scopes), Memory(source, scopes)
    yield from goals.contracts()
    yield from memory.entries()
    yield from goals.progress()
    yield from memory.loose_runs()
    yield from scopes.implied.values()
    yield from leftovers.count(source)
