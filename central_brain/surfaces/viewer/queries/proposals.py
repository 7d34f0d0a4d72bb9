"""What the pages of proposals need beside the proposals."""

from collections.abc import Sequence

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import marks
from central_brain.memory.queries import proposals
from central_brain.memory.rules.digests import digest_of


def projects(db: Connection, numbers: Sequence[int]) -> dict[str, str]:
    """The project of each that has one, by its id."""
    found = db.execute(
        "SELECT 'P' || p.id, j.name FROM proposals p JOIN projects j ON j.id = p.project_id "
        f"WHERE p.id IN ({marks(len(numbers))})",
        tuple(numbers),
    )
    return dict(found.fetchall())


def outcome(db: Connection, number: int) -> tuple[str, str] | None:
    """The id and title of what an applied proposal made or kept, or of the entry that said it already."""
    _, project_id, change = proposals.contents(db, number)
    (created,) = db.execute("SELECT created FROM proposals WHERE id = ?", (number,)).fetchone()
    entry = "SELECT 'K' || id, title FROM entries WHERE status != 'purged' AND"
    if "failure" in change:
        found = db.execute("SELECT 'F' || id, message FROM failures WHERE uuid = ?", (created,))
    elif created or "entry" not in change:
        found = db.execute(f"{entry} uuid = ?", (created or change.get("keep"),))
    else:
        query = f"{entry} digest = ? ORDER BY project_id IS NOT ?, status != 'active', id"
        found = db.execute(query, (digest_of(change["entry"]["text"]), project_id))
    row = found.fetchone()
    return (row[0], row[1]) if row else None
