"""What search needs beside its operations: the latest entries, old ids, and the names of projects."""

import os
from typing import TypedDict

from central_brain.history.queries import FilePlace
from central_brain.ledger import alias_index, text_index
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import locating
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import select
from central_brain.memory.queries import entries
from central_brain.memory.queries.liveness import LIVE
from central_brain.workspace import places


class Named(TypedDict):
    id: str
    kind: str
    title: str
    status: str
    project: str | None


def newest_entries(reader: Reader, limit: int, offset: int) -> list[entries.ShortEntry]:
    query = f"SELECT id FROM entries e WHERE {LIVE} ORDER BY id DESC LIMIT ? OFFSET ?"
    return entries.short(reader, [number for (number,) in reader.db.execute(query, (limit, offset))])


def with_old_id(db: Connection, name: str) -> list[Named]:
    """The records, of any project, that had this id in the tool that they were imported from."""
    return [
        select(
            db,
            Named,
            "SELECT ? || r.id AS id, ? AS kind, r.title, r.status, p.name AS project "
            f"FROM {text_index.RECORD_TABLES[kind]} r LEFT JOIN projects p ON p.id = r.project_id "
            "WHERE r.id = ?",
            text_index.PREFIXES[kind],
            kind,
            number,
        )[0]
        for kind, number in alias_index.holders(db, name)
    ]


def project_of(db: Connection, place: FilePlace) -> str | None:
    """The name of the project in which a conversation took place, or else of its folder."""
    if place.cwd is None:
        return place.slug
    folders = list(places.upwards(place.cwd))
    if place.repository:
        folders = [each for each in folders if each.startswith(f"{place.repository}/")] + [place.repository]
    known = (project.name for folder in folders if (project := locating.registered_at(db, folder)))
    return next(known, os.path.basename(place.repository or place.cwd))
