"""Records by their `aliases`: the ids and other names that they had in the tool that they came from.

Like the full-text index, it is derived from the records and written in their transaction.
"""

import json
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from central_brain.ledger.driver import Connection

TABLE = "search_aliases"
_RECORD_TABLES = {"entry": "entries", "goal": "goals", "work": "work"}
_DEFINITIONS = (
    f"CREATE TABLE {TABLE} (key TEXT, kind TEXT, ref_id INTEGER, PRIMARY KEY (key, kind, ref_id)) "
    "WITHOUT ROWID",
    f"CREATE INDEX {TABLE}_record ON {TABLE} (kind, ref_id)",
)
# A correction has no aliases of its own, so an entry's are followed to the end of its chain.
_ENTRIES = (
    f"WITH RECURSIVE chain (id) AS (SELECT ref_id FROM {TABLE} WHERE key = ?1 AND kind = 'entry' UNION "
    "SELECT superseded_by_id FROM chain JOIN entries USING (id) WHERE status = 'superseded') "
    "SELECT 'entry', id, title, project_id, 1 FROM chain CROSS JOIN entries USING (id) "
    "WHERE status = 'active'"
)
_GOALS = (
    f"SELECT kind, id, title, coalesce(linked.project_id, g.project_id), 1 FROM {TABLE} CROSS JOIN goals g "
    "ON id = ref_id LEFT JOIN goal_projects linked ON goal_id = id AND g.project_id IS NOT NULL "
    "WHERE key = ?1 AND kind = 'goal'"
)
_WORK = (
    "SELECT kind, id, title, project_id, CASE WHEN status IN ('open', 'claimed') THEN 0 ELSE 2 END "
    f"FROM {TABLE} CROSS JOIN work ON id = ref_id WHERE key = ?1 AND kind = 'work'"
)


class Aliased(NamedTuple):
    kind: str
    id: int
    title: str


def create(db: Connection) -> None:
    for statement in _DEFINITIONS:
        db.execute(statement)


def update(db: Connection, records: Iterable[tuple[str, int]]) -> None:
    """Make the index agree with these records, by kind and id."""
    for kind, number in records:
        if kind in _RECORD_TABLES:
            db.execute(f"DELETE FROM {TABLE} WHERE kind = ? AND ref_id = ?", (kind, number))
            _insert(db, _rows(db, kind, number))


def rebuild(db: Connection) -> None:
    db.execute(f"DELETE FROM {TABLE}")
    _insert(db, _all_rows(db))


def agrees_with_records(db: Connection) -> bool:
    return _all_rows(db) == set(db.execute(f"SELECT key, kind, ref_id FROM {TABLE}"))


def records(db: Connection, name: str, project_ids: Sequence[int] | None) -> list[Aliased]:
    """What goes by this name in these projects, or in any for None, and then globally.

    A tracker's item may be both an entry and a unit of work. The unit comes first until it has ended.
    """
    found = db.execute(f"{_ENTRIES} UNION ALL {_GOALS} UNION ALL {_WORK}", (_key(name),))
    ranked = sorted(
        (project is None, rank, -number, Aliased(kind, number, title))
        for kind, number, title, project, rank in found
        if project is None or project_ids is None or project in project_ids
    )
    return list(dict.fromkeys(each[-1] for each in ranked))


def holders(db: Connection, name: str) -> list[tuple[str, int]]:
    """The kind and id of each record that has this name itself, whatever has become of it.

    An entry is left out if the one that replaced it has the name too.
    """
    query = (
        f"SELECT kind, ref_id FROM {TABLE} a WHERE key = ? AND NOT (kind = 'entry' AND EXISTS "
        f"(SELECT 1 FROM {TABLE} b WHERE b.key = a.key AND b.kind = 'entry' "
        "AND b.ref_id = (SELECT superseded_by_id FROM entries WHERE id = a.ref_id))) "
        "ORDER BY kind DESC, ref_id DESC"
    )
    return [(kind, number) for kind, number in db.execute(query, (_key(name),))]


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _all_rows(db: Connection) -> set[tuple[str, str, int]]:
    return {row for kind in _RECORD_TABLES for row in _rows(db, kind)}


def _rows(db: Connection, kind: str, number: int | None = None) -> set[tuple[str, str, int]]:
    query = f"SELECT id, aliases FROM {_RECORD_TABLES[kind]} WHERE aliases IS NOT NULL"
    found = db.execute(query) if number is None else db.execute(f"{query} AND id = ?", (number,))
    return {(_key(alias), kind, id) for id, aliases in found for alias in json.loads(aliases) or ()}


def _insert(db: Connection, rows: Iterable[tuple[str, str, int]]) -> None:
    db.executemany(f"INSERT INTO {TABLE} VALUES (?, ?, ?)", sorted(rows))
