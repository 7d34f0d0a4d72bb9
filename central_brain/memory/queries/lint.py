"""The entries and failures that lint looks at."""

import json
from collections.abc import Mapping

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import select
from central_brain.ledger.rules.shelves import Shelf
from central_brain.memory.queries import overtaken
from central_brain.memory.queries.liveness import UNEXPIRED
from central_brain.memory.rules.lint import Failed, Note


def projects(db: Connection, scope: str) -> list[int | None]:
    """Those in the scope that have entries or failures. None, for the global ones, comes first."""
    each = (f"SELECT DISTINCT project_id FROM {table} WHERE {scope}" for table in ("entries", "failures"))
    return [project_id for (project_id,) in db.execute(f"{' UNION '.join(each)} ORDER BY 1")]


def notes(db: Connection, project_id: int | None, shown: Mapping[str, int]) -> list[Note]:
    """The active entries, but for waivers' decisions: Brain wrote those, and they stay as written."""
    found = db.execute(
        "SELECT uuid, id, title, text, category, tags, source, expires_at, agent IS NULL, "
        "(SELECT count(*) FROM credits WHERE entry_id = e.id), julianday('now') - julianday(created_at), "
        f"NOT {UNEXPIRED} FROM entries e WHERE project_id IS ? AND status = 'active' "
        "AND id NOT IN (SELECT decision_id FROM waivers WHERE decision_id IS NOT NULL) ORDER BY id",
        (project_id,),
    ).fetchall()
    query = "SELECT entry_id FROM search_shelves WHERE scope = ? AND shelf = ?"
    filling = {number for (number,) in db.execute(query, (project_id or 0, Shelf.TRACKER))}
    shown = {uuid: shown[uuid] for uuid, number, *_ in found if uuid in shown and number not in filling}
    newer = overtaken.newer_than(db, [row[1] for row in found])
    return [
        Note._make(
            (number, title, text, category, json.loads(tags), *rest, shown.get(uuid, 0), newer.get(number))
        )
        for uuid, number, title, text, category, tags, *rest in found
    ]


def failures(db: Connection, project_id: int | None) -> list[Failed]:
    query = (
        "SELECT id, message, (SELECT text FROM solutions WHERE failure_id = f.id AND verdict = 'verified' "
        "AND f.resolved ORDER BY id DESC LIMIT 1) AS cure FROM failures f WHERE project_id IS ? ORDER BY id"
    )
    return select(db, Failed, query, project_id)
