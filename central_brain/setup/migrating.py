"""Creating the ledger and bringing its schema up to date."""

from typing import TypedDict

from central_brain.core.call import Call
from central_brain.ledger import database, sessions


class Initialised(TypedDict):
    path: str
    created: bool
    revision: str


Migrated = TypedDict(
    "Migrated",
    {
        "path": str,
        "from": str | None,
        "to": str,
        "migrated": bool,
        "snapshot": str | None,
        "records": dict[str, int],
        "next": str | None,
    },
)


def init(call: Call) -> Initialised:
    path = call.home.ledger
    created = sessions.create(path)
    database.require_current(database.revision_at(path) or "", path)
    call.home.folder()
    return {"path": path, "created": created, "revision": database.REVISIONS[-1]}


def migrate(call: Call, *, check: bool) -> Migrated:
    path = call.home.ledger
    found, latest = database.revision_at(path), database.REVISIONS[-1]
    result: Migrated = {
        "path": path,
        "from": found,
        "to": latest,
        "migrated": False,
        "snapshot": None,
        "records": {},
        "next": None,
    }
    if found is None:
        return result | {"next": "brain init"}
    if found not in database.REVISIONS:
        database.require_current(found, path)
    if found == latest and not check:
        return result
    from central_brain.ledger import migration

    call.progress("Migrating a copy of the ledger" if check else "Taking a snapshot, then migrating")
    outcome = migration.rehearse(path) if check else migration.migrate(call.home, path)
    pending = outcome.start != latest
    return result | {
        "from": outcome.start,
        "migrated": pending and not check,
        "snapshot": outcome.snapshot,
        "records": outcome.records,
        "next": "brain migrate" if pending and check else None,
    }
