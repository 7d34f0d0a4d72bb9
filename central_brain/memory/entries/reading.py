"""Showing entries, with their links and their versions."""

from typing import TypedDict

from central_brain.core import refs
from central_brain.core.call import Call
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.rows import Listing
from central_brain.memory import showings
from central_brain.memory.queries import entries, entry_records, linking, overtaken
from central_brain.memory.queries.entry_records import EntryRecord


class FullEntry(entries.ShortEntry):
    uuid: str
    text: str
    status: str
    reason: str | None
    tags: list[str]
    source: str | None
    expires_at: str | None
    aliases: list[str]
    when_paths: list[str]
    when_commands: list[str]
    outdated_by: str | None
    supersedes: list[str]
    superseded_by: str | None


class Version(TypedDict):
    id: str
    ref: str
    title: str
    status: str
    created_at: str


class ShownEntry(FullEntry):
    times_shown: int | None
    """The conversations in which a hook showed it. None if that cannot be read."""
    links: list[linking.Link]
    backlinks: list[linking.Backlink]
    chain: list[Version]


def show(call: Call, *, id: int) -> ShownEntry:
    with reading(call) as reader:
        entry = entry_records.existing(reader.db, id)
        versions = entry_records.versions(reader.db, entry)
        counts = showings.counts(call.home)
        return {
            **full(reader, id),
            "times_shown": None if counts is None else counts[entry.uuid],
            "links": linking.links_in(reader.db, entry.project_id, entry.text),
            "backlinks": _backlinks(reader.db, versions),
            "chain": [
                Version(
                    id=f"K{each.id}",
                    ref=refs.of("K", each.uuid),
                    title=each.title,
                    status=each.status,
                    created_at=each.created_at,
                )
                for each in versions
            ],
        }


def list_entries(
    call: Call,
    *,
    category: str | None,
    tags: list[str],
    project: str | None,
    all_projects: bool,
    limit: int,
    offset: int,
) -> Listing[entries.ShortEntry]:
    with reading(call) as reader:
        scope = reader.scope("project_id", project, all_projects)
        found = entry_records.newest_ids(reader.db, scope, category, tags, limit, offset)
        return {"items": entries.short(reader, found["items"]), "total": found["total"]}


def full(reader: Reader, number: int) -> FullEntry:
    entry = entry_records.get(reader.db, number)
    newer = overtaken.newer_than(reader.db, [number]).get(number)
    return {
        **entries.short(reader, [number])[0],
        "uuid": entry.uuid,
        "text": entry.text,
        "status": entry.status,
        "reason": entry.reason,
        "tags": entry.tags,
        "source": entry.source,
        "expires_at": entry.expires_at,
        "aliases": entry.aliases or [],
        "when_paths": entry.when_paths or [],
        "when_commands": entry.when_commands or [],
        "outdated_by": f"K{newer}" if newer else None,
        "supersedes": [f"K{older.id}" for older in entry_records.predecessors(reader.db, number)],
        "superseded_by": f"K{entry.superseded_by_id}" if entry.superseded_by_id else None,
    }


def _backlinks(db: Connection, versions: list[EntryRecord]) -> list[linking.Backlink]:
    names = {
        name
        for each in versions
        for name in (each.title, f"k{each.id}", refs.of("K", each.uuid), *(each.aliases or ()))
    }
    return linking.backlinks(db, f"K{versions[-1].id}", names)
