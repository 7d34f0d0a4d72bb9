"""The full-text index. It lives in the ledger and is written in the same transaction as what it describes."""

import json
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from central_brain.core import stems, words
from central_brain.core.text import title_of
from central_brain.core.words import scope_token
from central_brain.ledger.driver import Connection

TABLES = ("search_text", "search_documents", "search_state", "search_languages")
LANGUAGES = "CREATE TABLE IF NOT EXISTS search_languages (name TEXT PRIMARY KEY)"
"""Those in which anything was stemmed, besides English."""
RECORD_TABLES = {"entry": "entries", "failure": "failures", "goal": "goals", "work": "work"}
PREFIXES = {"entry": "K", "failure": "F", "goal": "G", "work": "W"}
_PASSAGE_LENGTH = 4000
_AT_ONCE = 500
_DEFINITIONS = (
    "CREATE TABLE search_documents (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, "
    "ref_id INTEGER NOT NULL, project_id INTEGER, digest TEXT NOT NULL, seq INTEGER NOT NULL, "
    "expires_at TEXT, UNIQUE (kind, ref_id))",
    "CREATE INDEX search_documents_seq ON search_documents (seq)",
    "CREATE INDEX search_documents_project ON search_documents (project_id, kind)",
    "CREATE INDEX search_documents_expiry ON search_documents (expires_at) WHERE expires_at IS NOT NULL",
    "CREATE TABLE search_state (seq INTEGER NOT NULL, documents INTEGER NOT NULL)",
    "INSERT INTO search_state VALUES (0, 0)",
    LANGUAGES,
    "CREATE VIRTUAL TABLE search_text USING fts5(title, tags, body, scope, "
    "tokenize = \"porter unicode61 remove_diacritics 2 categories 'L* N* Co M*'\")",
)


class Searched(NamedTuple):
    """How a table feeds the index: the kind of document, the column with its id, and the columns read."""

    kind: str
    id_column: str
    columns: tuple[str, ...]


SEARCHED = {
    "entries": Searched(
        "entry",
        "id",
        (
            *("status", "title", "text", "tags", "project_id", "expires_at"),
            *("when_paths", "when_commands", "aliases"),
        ),
    ),
    "waivers": Searched("entry", "decision_id", ()),
    "failures": Searched("failure", "id", ("message", "project_id")),
    "solutions": Searched("failure", "failure_id", ("text",)),
    "goals": Searched("goal", "id", ("title", "objective", "project_id", "aliases")),
    "goal_projects": Searched("goal", "goal_id", ()),
    "requirements": Searched("goal", "goal_id", ("text", "removed")),
    "work": Searched("work", "id", ("title", "details", "result", "tags", "project_id", "aliases")),
}


class Document(NamedTuple):
    """What search sees of a record. `heading` is empty where the title is only the body's first line."""

    heading: str
    body: str
    project_id: int | None
    tags: str = ""
    expires_at: str | None = None
    linked: tuple[int, ...] = ()

    @property
    def title(self) -> str:
        return self.heading or title_of(self.body)

    @property
    def passage(self) -> str:
        return ": ".join(filter(None, (self.heading, self.body)))[:_PASSAGE_LENGTH]

    @property
    def digest(self) -> str:
        return sha256(self.passage.encode()).hexdigest()[:32]


def create(db: Connection) -> None:
    for statement in _DEFINITIONS:
        db.execute(statement)


def update(db: Connection, records: Iterable[tuple[str, int]]) -> None:
    """Make the index agree with these records, by kind and id. Each may be new, changed, hidden or gone."""
    if not (records := sorted(records)):
        return
    seq, count = db.execute("SELECT seq, documents FROM search_state").fetchone()
    gone, texts = [], []
    for kind, id in records:
        document = read(db, kind, id)
        known = db.execute(
            "SELECT id FROM search_documents WHERE kind = ? AND ref_id = ?", (kind, id)
        ).fetchone()
        seq, count = seq + bool(known or document), count + bool(document) - bool(known)
        if known:
            gone.append(known)
            db.execute("DELETE FROM search_documents WHERE id = ?", known)
        if document:
            facts = (kind, id, document.project_id, document.digest, seq, document.expires_at)
            insert = "INSERT INTO search_documents VALUES (?, ?, ?, ?, ?, ?, ?)"
            number = db.execute(insert, (known and known[0], *facts)).lastrowid
            texts.append((number, *_columns(db, kind, document)))
    db.execute("UPDATE search_state SET seq = ?, documents = ?", (seq, count))
    # FTS5 writes out its pending words whenever another table is changed, so its rows go in together.
    db.executemany("DELETE FROM search_text WHERE rowid = ?", gone)
    db.executemany("INSERT INTO search_text (rowid, title, tags, body, scope) VALUES (?, ?, ?, ?, ?)", texts)


def rebuild(db: Connection) -> None:
    """Index every record afresh. Documents keep their ids."""
    db.execute("DELETE FROM search_text")
    db.execute("DELETE FROM search_languages")
    for kind, table in RECORD_TABLES.items():
        query = f"SELECT id FROM {table} UNION SELECT ref_id FROM search_documents WHERE kind = ?"
        records = [(kind, number) for (number,) in db.execute(query, (kind,))]
        for start in range(0, len(records), _AT_ONCE):
            update(db, records[start : start + _AT_ONCE])
    db.execute("UPDATE search_state SET documents = (SELECT count(*) FROM search_documents)")
    db.execute("INSERT INTO search_text (search_text) VALUES ('optimize')")


def erase_traces(db: Connection) -> None:
    """Deleting a row only marks its words as deleted, so the word lists are written again without them."""
    db.execute("INSERT INTO search_text (search_text) VALUES ('rebuild')")


def passage(db: Connection, document_id: int) -> str:
    """The text to embed. It is empty for a document that is gone."""
    row = db.execute("SELECT kind, ref_id FROM search_documents WHERE id = ?", (document_id,)).fetchone()
    document = read(db, *row) if row else None
    return document.passage if document else ""


def read(db: Connection, kind: str, id: int) -> Document | None:
    """A record as a document, or None if search must not find it."""
    return {"entry": _entry, "failure": _failure, "goal": _goal, "work": _work}[kind](db, id)


def _columns(db: Connection, kind: str, document: Document) -> list[str]:
    texts = [words.split(text, stored=True) for text in (document.heading, document.tags, document.body)]
    spoken = stems.languages([word for text in texts for word in text], words.STOP_WORDS)
    db.executemany("INSERT OR IGNORE INTO search_languages VALUES (?)", [(name,) for name in spoken])
    texts = [text + [stem for name in spoken for stem in stems.of(text, name)] for text in texts]
    projects = dict.fromkeys((document.project_id, *document.linked))
    scope = " ".join(scope_token(project, kind) for project in projects)
    return [*map(" ".join, texts), scope]


def _entry(db: Connection, id: int) -> Document | None:
    query = "SELECT title, text, project_id, tags, expires_at FROM entries WHERE id = ? AND status = 'active'"
    if not (row := db.execute(query, (id,)).fetchone()):
        return None
    title, text, project_id, tags, expires_at = row
    heading = "" if title == title_of(text) else title
    return Document(heading, text, project_id, " ".join(json.loads(tags or "[]")), expires_at)


def _failure(db: Connection, id: int) -> Document | None:
    if not (row := db.execute("SELECT message, project_id FROM failures WHERE id = ?", (id,)).fetchone()):
        return None
    tried = _column(db, "SELECT text FROM solutions WHERE failure_id = ? ORDER BY id", id)
    return Document("", "\n".join((row[0], *tried)), row[1])


def _goal(db: Connection, id: int) -> Document | None:
    if not (
        row := db.execute("SELECT title, objective, project_id FROM goals WHERE id = ?", (id,)).fetchone()
    ):
        return None
    title, objective, project_id = row
    lines = _column(db, "SELECT text FROM requirements WHERE goal_id = ? AND NOT removed ORDER BY id", id)
    linked = db.execute("SELECT project_id FROM goal_projects WHERE goal_id = ?", (id,))
    body = "\n".join(filter(None, (objective, *lines)))
    return Document(title, body, project_id, linked=tuple(project for (project,) in linked))


def _work(db: Connection, id: int) -> Document | None:
    query = "SELECT title, details, result, project_id, tags FROM work WHERE id = ?"
    if not (row := db.execute(query, (id,)).fetchone()):
        return None
    title, details, result, project_id, tags = row
    body = "\n".join(filter(None, (details, result)))
    return Document(title, body, project_id, " ".join(json.loads(tags or "[]")))


def _column(db: Connection, query: str, id: int) -> list[str]:
    return [text for (text,) in db.execute(query, (id,))]
