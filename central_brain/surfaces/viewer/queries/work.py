"""Units of work."""

from central_brain.goals.queries import work
from central_brain.ledger.reading import Reader


class Unit(work.ShortUnit):
    project: str | None


def units(reader: Reader, done: bool, limit: int, offset: int) -> list[Unit]:
    """Finished units, latest first, or unfinished ones with each assignee's together."""
    chosen = (
        "w.status = 'done' ORDER BY w.done_seq DESC, w.id DESC"
        if done
        else "w.status IN ('open', 'claimed') ORDER BY coalesce(w.assignee, w.claimed_by) NULLS LAST, w.id"
    )
    found = reader.db.execute(
        "SELECT w.id, p.name FROM work w LEFT JOIN projects p ON p.id = w.project_id "
        f"WHERE {chosen} LIMIT ? OFFSET ?",
        (limit, offset),
    ).fetchall()
    shown = work.short(reader, [number for number, _ in found])
    return [{**unit, "project": name} for unit, (_, name) in zip(shown, found, strict=True)]
