"""What a merge asks about goals, and about their criteria, work and evidence."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from central_brain.ledger.driver import Connection

TABLES_WITH_CHECKS = ("requirements", "failures")
_GOAL_OF = {
    "goals": "SELECT ?",
    "requirements": "SELECT goal_id FROM requirements WHERE id = ?",
    "questions": "SELECT goal_id FROM questions WHERE id = ?",
    "work": "SELECT goal_id FROM work WHERE id = ?",
    "failures": "SELECT goal_id FROM failures WHERE id = ?",
    "evidence": "SELECT goal_id FROM requirements "
    "WHERE id = (SELECT requirement_id FROM evidence WHERE id = ?)",
}


class Unlogged(NamedTuple):
    """Finished work or evidence that has no event in the log."""

    at: str
    is_evidence: int
    id: int
    subject: str
    human: str
    agent: str | None


def goals_of(db: Connection, ids: Mapping[str, Iterable[int]]) -> list[int]:
    """The goals that these records belong to, lowest first. `ids` is by table."""
    found = {
        db.execute(query, (number,)).fetchone()[0]
        for table, query in _GOAL_OF.items()
        for number in ids.get(table, ())
    }
    return sorted(found - {None})


def first_title(db: Connection, goal_uuid: str) -> str | None:
    found = db.execute(
        "SELECT v.data FROM events v JOIN goals g ON g.id = v.goal_id "
        "WHERE g.uuid = ? AND v.kind = 'goal.created'",
        (goal_uuid,),
    ).fetchone()
    return json.loads(found[0]).get("title") if found else None


def has_forced_completion(db: Connection, goal_id: int) -> bool:
    query = "SELECT 1 FROM waivers WHERE goal_id = ? AND kind = 'forced_completion'"
    return bool(db.execute(query, (goal_id,)).fetchone())


def labels(db: Connection, table: str, goal_id: int) -> set[str]:
    """Of a goal's requirements or questions."""
    return {label for (label,) in db.execute(f"SELECT label FROM {table} WHERE goal_id = ?", (goal_id,))}


def command(db: Connection, requirement_id: int) -> str | None:
    found = db.execute("SELECT command FROM requirements WHERE id = ?", (requirement_id,)).fetchone()
    text: str | None = found[0]
    return text


def acknowledgement_uuid(db: Connection, goal_id: int, entry_id: int) -> str | None:
    query = "SELECT uuid FROM acknowledgements WHERE goal_id = ? AND entry_id = ?"
    found = db.execute(query, (goal_id, entry_id)).fetchone()
    return found[0] if found else None


def blob(db: Connection, digest: str | None) -> str | None:
    found = db.execute("SELECT content FROM blobs WHERE digest = ?", (digest,)).fetchone()
    return found[0] if found else None


def unaccepted_checks(db: Connection) -> int:
    counts = (db.execute(f"SELECT count(*) FROM {table} WHERE imported") for table in TABLES_WITH_CHECKS)
    return sum(each.fetchone()[0] for each in counts)


def would_cycle(db: Connection, work_id: int, depends_on_id: int) -> bool:
    query = (
        "WITH RECURSIVE needed(id) AS (SELECT ? UNION SELECT d.depends_on_id FROM work_dependencies d "
        "JOIN needed ON d.work_id = needed.id) SELECT 1 FROM needed WHERE id = ?"
    )
    return bool(db.execute(query, (depends_on_id, work_id)).fetchone())


def unlogged(db: Connection, goal_id: int) -> list[Unlogged]:
    """Oldest first."""
    found = db.execute(
        "SELECT updated_at, 0, id, 'W' || id, human, agent FROM work "
        "WHERE goal_id = ?1 AND status = 'done' AND done_seq IS NULL UNION ALL "
        "SELECT e.created_at, 1, e.id, r.label, e.human, e.agent FROM evidence e "
        "JOIN requirements r ON r.id = e.requirement_id WHERE r.goal_id = ?1 AND e.seq = 0 ORDER BY 1, 2, 3",
        (goal_id,),
    )
    return [Unlogged(*each) for each in found]
