"""When each entry is worth giving unasked: its shelf in the briefing, its ties, and what overtook it.

Like the full-text index, it is derived from the records and written in their transaction.
"""

import json
from collections.abc import Iterable
from typing import NamedTuple

from central_brain.ledger.driver import Connection
from central_brain.ledger.rules import mentions
from central_brain.ledger.rules.shelves import GIVEN, IN_PASSING, INFERRED, Shelf
from central_brain.ledger.rules.statements import Statement

TABLES = ("search_shelves", "search_ties", "search_statements", "search_overtaken")
_DEFINITIONS = (
    "CREATE TABLE search_shelves (entry_id INTEGER PRIMARY KEY, scope INTEGER NOT NULL, "
    "shelf INTEGER NOT NULL, created_at TEXT NOT NULL)",
    "CREATE INDEX search_shelves_newest ON search_shelves (scope, shelf, created_at)",
    "CREATE TABLE search_ties (key TEXT, scope INTEGER, strength INTEGER, entry_id INTEGER, pattern TEXT, "
    "PRIMARY KEY (key, scope, strength, entry_id DESC, pattern)) WITHOUT ROWID",
    "CREATE INDEX search_ties_entry ON search_ties (entry_id)",
    "CREATE TABLE search_statements (key TEXT, scope INTEGER, entry_id INTEGER, "
    "PRIMARY KEY (key, scope, entry_id)) WITHOUT ROWID",
    "CREATE INDEX search_statements_entry ON search_statements (entry_id)",
    "CREATE TABLE search_overtaken (entry_id INTEGER, newer_id INTEGER, PRIMARY KEY (entry_id, newer_id)) "
    "WITHOUT ROWID",
    "CREATE INDEX search_overtaken_newer ON search_overtaken (newer_id)",
)
_IS_TRACKER_ITEM = (
    "aliases IS NOT NULL AND (source GLOB 'backlog *' "
    "OR (source GLOB 'beads *' AND source NOT GLOB 'beads memory *'))"
)
_COMPARED = 20
"""Of the entries that share a key, the newest so many."""
_LONGEST_STATEMENT = 2000


class _Entry(NamedTuple):
    id: int
    scope: int
    category: str
    title: str
    text: str
    source: str | None
    cited_path: str | None
    agent: str | None
    created_at: str
    when_paths: str | None
    when_commands: str | None
    is_tracker_item: bool


class _Said(NamedTuple):
    id: int
    category: str
    agent: str | None
    statement: Statement

    def gives_way_to(self, newer: "_Said") -> bool:
        """A rule that is broken is still the rule, and an agent does not change a person's."""
        is_rule = self.category in ("principle", "convention", "preference")
        if is_rule and (newer.category != self.category or (newer.agent and not self.agent)):
            return False
        return newer.statement.overtakes(self.statement)


def create(db: Connection) -> None:
    for statement in _DEFINITIONS:
        db.execute(statement)


def update(db: Connection, ids: Iterable[int]) -> None:
    """Make the index agree with these entries. Each may be new, changed, hidden or gone."""
    for number in sorted(ids):
        if db.execute("DELETE FROM search_shelves WHERE entry_id = ?", (number,)).rowcount:
            for table in TABLES[1:]:
                db.execute(f"DELETE FROM {table} WHERE entry_id = ?", (number,))
            db.execute("DELETE FROM search_overtaken WHERE newer_id = ?", (number,))
        if entry := _read(db, number):
            shelf = _shelf(entry)
            db.execute(
                "INSERT INTO search_shelves VALUES (?, ?, ?, ?)",
                (number, entry.scope, shelf, entry.created_at),
            )
            _tie(db, entry, shelf)
            if shelf not in Shelf.RECORDS and len(entry.text) <= _LONGEST_STATEMENT:
                _compare(db, entry)


def rebuild(db: Connection) -> None:
    for table in TABLES:
        db.execute(f"DELETE FROM {table}")
    update(db, [number for (number,) in db.execute("SELECT id FROM entries WHERE status = 'active'")])


def _read(db: Connection, number: int) -> _Entry | None:
    """A waiver's decision is a record and no lesson, so it is left out."""
    row = db.execute(
        "SELECT id, coalesce(project_id, 0), category, title, text, source, cited_path, agent, created_at, "
        f"when_paths, when_commands, {_IS_TRACKER_ITEM} FROM entries e "
        "WHERE id = ? AND status = 'active' AND NOT EXISTS (SELECT 1 FROM waivers WHERE decision_id = e.id)",
        (number,),
    ).fetchone()
    return _Entry._make(row) if row else None


def _shelf(entry: _Entry) -> int:
    if entry.is_tracker_item:
        return Shelf.TRACKER
    if entry.category == "digest":
        return Shelf.DIGEST
    if entry.category not in ("fact", "decision", "learning"):
        return Shelf.OWN_SECTION
    return Shelf.BY_PERSON if entry.agent is None else Shelf.WITH_SOURCE if entry.source else Shelf.BY_AGENT


def _tie(db: Connection, entry: _Entry, shelf: int) -> None:
    paths, commands = (json.loads(each or "[]") for each in (entry.when_paths, entry.when_commands))
    found = {GIVEN: [*mentions.given(paths, commands), *mentions.of_source(entry.cited_path or entry.source)]}
    if shelf == Shelf.TRACKER:
        found[IN_PASSING] = list(mentions.of_tracker_item(entry.title, entry.text))
    elif entry.category not in ("digest", "topic"):
        text = entry.text if entry.text.startswith(entry.title[:-1]) else f"{entry.title}\n{entry.text}"
        found[INFERRED] = list(mentions.of_lesson(text))
    db.executemany(
        "INSERT OR IGNORE INTO search_ties VALUES (?, ?, ?, ?, ?)",
        [
            (tie.key, entry.scope, strength, entry.id, tie.pattern)
            for strength in found
            for tie in found[strength]
        ],
    )


def _compare(db: Connection, entry: _Entry) -> None:
    """With the others of its own scope. A project's entry that differs from a global one is an exception."""
    if entry.category in ("topic", "thread"):
        return
    own = Statement(entry.text, entry.title)
    query = (
        "SELECT e.id, e.category, e.agent, e.text, e.title FROM search_statements s CROSS JOIN entries e "
        "ON e.id = s.entry_id WHERE s.key = ? AND s.scope = ? ORDER BY s.entry_id DESC LIMIT ?"
    )
    others = {row for key in own.sought for row in db.execute(query, (key, entry.scope, _COMPARED))}
    for number, category, agent, text, title in others:
        first = _Said(entry.id, entry.category, entry.agent, own)
        second = _Said(number, category, agent, Statement(text, title))
        for older, newer in ((first, second), (second, first)):
            if older.gives_way_to(newer) and _first_said(db, older.id) < _first_said(db, newer.id):
                db.execute("INSERT INTO search_overtaken VALUES (?, ?)", (older.id, newer.id))
    db.executemany(
        "INSERT INTO search_statements VALUES (?, ?, ?)", [(key, entry.scope, entry.id) for key in own.keys]
    )


def _first_said(db: Connection, number: int) -> tuple[str, int]:
    """A new tag or title makes a new entry, but does not make its words news."""
    found = db.execute(
        "WITH RECURSIVE same (id, digest, created_at) AS (SELECT id, digest, created_at FROM entries "
        "WHERE id = ? UNION SELECT e.id, e.digest, e.created_at FROM same JOIN entries e "
        "ON e.superseded_by_id = same.id AND +e.digest = same.digest) "
        "SELECT created_at, id FROM same ORDER BY 1, 2 LIMIT 1",
        (number,),
    ).fetchone()
    return found[0], found[1]
