"""Projects as commands show them."""

from typing import NamedTuple, TypedDict

from central_brain.ledger.driver import Connection
from central_brain.ledger.rows import Listing, page, select

_ALL = "SELECT id, uuid, name, root, muted FROM projects"


class _Row(NamedTuple):
    id: int
    uuid: str
    name: str
    root: str | None
    muted: int


class ShownProject(TypedDict):
    id: str
    uuid: str
    name: str
    path: str | None
    muted: bool


class ListedProject(ShownProject):
    current: bool


def shown(db: Connection, project_id: int) -> ShownProject:
    return _shown(select(db, _Row, f"{_ALL} WHERE id = ?", project_id)[0])


def by_name(db: Connection, current_id: int | None, limit: int, offset: int) -> Listing[ListedProject]:
    found = page(db, _Row, f"{_ALL} ORDER BY name", limit=limit, offset=offset)
    return {
        "items": [{**_shown(row), "current": row.id == current_id} for row in found["items"]],
        "total": found["total"],
    }


def _shown(row: _Row) -> ShownProject:
    return {"id": row.name, "uuid": row.uuid, "name": row.name, "path": row.root, "muted": bool(row.muted)}
