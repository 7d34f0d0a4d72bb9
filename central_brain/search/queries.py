"""Reads of the index's list of documents. `keywords` reads their words."""

import json
from collections.abc import Collection, Sequence

from central_brain.ledger import text_index
from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import marks


def count(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM search_documents").fetchone()[0])


def digests(db: Connection) -> set[str]:
    return {digest for (digest,) in db.execute("SELECT digest FROM search_documents")}


def has_digest(db: Connection, document_id: int, digest: str) -> bool:
    query = "SELECT 1 FROM search_documents WHERE id = ? AND digest = ?"
    return bool(db.execute(query, (document_id, digest)).fetchone())


def document_of(db: Connection, kind: str, record_id: int) -> int | None:
    query = "SELECT id FROM search_documents WHERE kind = ? AND ref_id = ?"
    row = db.execute(query, (kind, record_id)).fetchone()
    return int(row[0]) if row else None


def origin(db: Connection, kind: str, record_id: int) -> tuple[str, str | None, str, str | None, str]:
    """The record's UUID, its project's name, its human and agent, and when it was made."""
    query = (
        "SELECT uuid, (SELECT name FROM projects WHERE id = r.project_id), human, agent, created_at "
        f"FROM {text_index.RECORD_TABLES[kind]} r WHERE id = ?"
    )
    uuid, project, human, agent, created_at = db.execute(query, (record_id,)).fetchone()
    return uuid, project, human, agent, created_at


def waivers_among(db: Connection, document_ids: Collection[int]) -> set[int]:
    found = db.execute(
        "SELECT d.id FROM search_documents d CROSS JOIN waivers w ON w.decision_id = d.ref_id "
        "WHERE d.id IN (SELECT value FROM json_each(?)) AND +d.kind = 'entry'",
        (json.dumps(list(document_ids)),),
    )
    return {number for (number,) in found}


def repeated_goals_among(db: Connection, document_ids: Collection[int]) -> set[int]:
    """Units of work that say nothing but their goal's title, as the only unit of a short goal does."""
    found = db.execute(
        "SELECT d.id FROM search_documents d CROSS JOIN work w ON w.id = d.ref_id "
        "CROSS JOIN goals g ON g.id = w.goal_id WHERE d.id IN (SELECT value FROM json_each(?)) "
        "AND +d.kind = 'work' AND w.title = g.title AND w.details IS NULL AND w.result IS NULL",
        (json.dumps(list(document_ids)),),
    )
    return {number for (number,) in found}


def ended_work(db: Connection, work_id: int) -> list[str]:
    """The unit's status, if it is done or cancelled."""
    query = "SELECT status FROM work WHERE id = ? AND status IN ('done', 'cancelled')"
    return [status for (status,) in db.execute(query, (work_id,))]


def linked_goals(db: Connection, project_ids: Sequence[int]) -> list[int]:
    """Documents of goals that belong to another project and are linked to one of these."""
    found = db.execute(
        "SELECT d.id FROM goal_projects g CROSS JOIN search_documents d "
        "ON d.kind = 'goal' AND d.ref_id = g.goal_id "
        f"WHERE g.project_id IN ({marks(len(project_ids))}) AND d.project_id != g.project_id",
        project_ids,
    )
    return [number for (number,) in found]


def changed_since(db: Connection, seq: int) -> list[int]:
    return [number for (number,) in db.execute("SELECT id FROM search_documents WHERE seq > ?", (seq,))]


def stamp(db: Connection) -> str:
    """The ledger's last event and last few documents: enough to recognise it, even after more writes."""
    event = db.execute("SELECT seq, uuid FROM events ORDER BY seq DESC LIMIT 1").fetchone()
    newest = db.execute("SELECT seq, id, quote(digest) FROM search_documents ORDER BY seq DESC LIMIT 8")
    return json.dumps([event and tuple(event), [tuple(row) for row in newest]])


def unchanged_until(db: Connection, stamp: str | None) -> int | None:
    """The `seq` up to which the ledger is the stamped one. None if it was restored, swapped or rebuilt."""
    try:
        event, newest = json.loads(stamp or "")
    except ValueError:
        return None
    if event and not db.execute("SELECT 1 FROM events WHERE seq = ? AND uuid = ?", event).fetchone():
        return None
    same = "SELECT 1 FROM search_documents WHERE seq = ? AND id = ? AND quote(digest) = ?"
    return next((row[0] for row in newest if db.execute(same, row).fetchone()), None)


def agrees_with_records(db: Connection) -> bool:
    """Whether the documents are the ones that today's records would give."""
    wanted = {
        (kind, number, found.project_id, found.expires_at, found.digest)
        for kind, table in text_index.RECORD_TABLES.items()
        for (number,) in db.execute(f"SELECT id FROM {table}")
        if (found := text_index.read(db, kind, number))
    }
    held = db.execute("SELECT kind, ref_id, project_id, expires_at, digest FROM search_documents")
    unshelved = db.execute(
        "SELECT 1 FROM entries e WHERE (status = 'active' AND NOT EXISTS (SELECT 1 FROM waivers "
        "WHERE decision_id = e.id)) != EXISTS (SELECT 1 FROM search_shelves WHERE entry_id = e.id)"
    )
    return wanted == set(held) and not unshelved.fetchone()


def words_are_intact(db: Connection) -> bool:
    """Whether the full-text table has a row for each document, and passes SQLite's own test."""
    documents = set(db.execute("SELECT id FROM search_documents"))
    return (
        documents == set(db.execute("SELECT rowid FROM search_text"))
        and db.execute("PRAGMA quick_check(search_text)").fetchone()[0] == "ok"
    )
