"""Which of a teammate's checks may run without the owner accepting each."""

from collections.abc import Collection

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals.queries import folders
from central_brain.goals.standing import file, versions
from central_brain.ledger import outbox
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import reading
from central_brain.team import queries
from central_brain.workspace import places

Check = tuple[str, str | None]
"""A command, and the folder that it runs in."""


def standing_among_unaccepted(call: Call, share: queries.Share) -> set[Check]:
    """Only the committed `.brain.toml` counts."""
    with reading(call) as reader:
        waiting = set(queries.unaccepted_checks(reader.db, share.project_id))
        root = reader.worktree_of(share.project_id) or (share.root and folders.checkout_at(share.root))
    if not (waiting and root):
        return set()
    try:
        standing = file.parse(versions.at_commit(call, places.on_disk(root), "HEAD").old or b"")
    except BrainError as error:
        call.notices.append(f"No teammate's check was taken for a standing check. {error.message}")
        return set()
    return waiting & {(each.run, each.cwd) for each in standing.checks}


def accept(db: Connection, project_id: int, chosen: Collection[Check]) -> None:
    for check in chosen:
        _accept(db, project_id, "requirements", "r.command = ? AND r.cwd IS ?", *check)


def accept_all(db: Connection, project_id: int) -> None:
    for table in ("requirements", "failures"):
        _accept(db, project_id, table, "1")


def _accept(db: Connection, project_id: int, table: str, condition: str, *values: object) -> None:
    of_project = f"r.imported AND {outbox.PROJECT_OF[table]} = ?"
    db.execute(
        f"UPDATE {table} AS r SET imported = NULL WHERE {of_project} AND {condition}", (project_id, *values)
    )
