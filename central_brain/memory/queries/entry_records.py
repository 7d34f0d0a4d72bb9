"""Entries in full: listed, by version and by link. Hooks need only `entries`."""

import json
from collections.abc import Collection, Sequence
from typing import NamedTuple

from central_brain.core import refs
from central_brain.core.errors import BrainError
from central_brain.ledger.driver import Connection
from central_brain.ledger.queries import by_ref
from central_brain.ledger.reading import no_such
from central_brain.ledger.rows import Listing, marks, page
from central_brain.memory.queries.liveness import LIVE
from central_brain.memory.rules import links


class EntryRecord(NamedTuple):
    id: int
    uuid: str
    project_id: int | None
    status: str
    superseded_by_id: int | None
    reason: str | None
    title: str
    title_key: str | None
    text: str
    category: str
    source: str | None
    expires_at: str | None
    cited_path: str | None
    cited_digest: str | None
    human: str
    agent: str | None
    created_at: str
    tags: list[str]
    aliases: list[str] | None
    when_paths: list[str] | None
    when_commands: list[str] | None


class _Id(NamedTuple):
    id: int


def get(db: Connection, number: int) -> EntryRecord:
    if found := _where(db, "e.id = ?", number):
        return found[0]
    raise no_such("entries", number)


def existing(db: Connection, number: int) -> EntryRecord:
    """A purged entry counts as missing."""
    entry = get(db, number)
    if entry.status == "purged":
        raise BrainError("not_found", f"K{number} was purged.", "brain knowledge list")
    return entry


def with_uuid(db: Connection, uuid: str) -> EntryRecord | None:
    return next(iter(_where(db, "e.uuid = ?", uuid)), None)


def named_by_proposal(db: Connection, uuid: str) -> EntryRecord:
    if found := with_uuid(db, uuid):
        return found
    message = "The proposal names an entry that is not in this ledger."
    raise BrainError("conflict", message, "brain proposal list")


def live_among(db: Connection, ids: Sequence[int]) -> list[EntryRecord]:
    return _where(db, f"e.id IN ({marks(len(ids))}) AND {LIVE}", *ids)


def newest_ids(
    db: Connection, scope: str, category: str | None, tags: Sequence[str], limit: int, offset: int
) -> Listing[int]:
    """Live entries in the scope that have this category, if one is given, and all these lower-case tags."""
    source = f"FROM entries e WHERE {LIVE} AND {scope} {'AND e.category = ?' if category else ''}"
    values = [category] if category else []
    if not tags:
        found = page(db, _Id, f"SELECT e.id {source} ORDER BY e.id DESC", *values, limit=limit, offset=offset)
        return {"items": [row.id for row in found["items"]], "total": found["total"]}
    # SQLite's lower() knows only ASCII, so tags are compared here.
    tagged = [
        number
        for number, held in db.execute(f"SELECT e.id, e.tags {source}", values)
        if set(map(str.lower, json.loads(held))).issuperset(tags)
    ]
    return {"items": sorted(tagged, reverse=True)[offset : offset + limit], "total": len(tagged)}


def latest(db: Connection, entry: EntryRecord) -> EntryRecord:
    """The end of the entry's supersede chain."""
    seen = {entry.id}
    while entry.superseded_by_id and entry.superseded_by_id not in seen:
        seen.add(entry.superseded_by_id)
        entry = get(db, entry.superseded_by_id)
    return entry


def predecessors(db: Connection, number: int) -> list[EntryRecord]:
    return _where(db, "e.superseded_by_id = ?", number)


def versions(db: Connection, entry: EntryRecord) -> list[EntryRecord]:
    """Every version, oldest first."""
    found = [latest(db, entry)]
    for version in found:
        found += [older for older in predecessors(db, version.id) if older not in found]
    return found[::-1]


def link_target(db: Connection, project_id: int | None, target: str) -> EntryRecord | None:
    """The entry that a link leads to today. The linking entry's own project comes first, then global."""
    by_id = linked_id(db, target)
    named = _where(db, "e.id = ?", by_id) if by_id else _where(db, "e.title_key = ?", target)
    found = [e for e in named if e.status in ("active", "superseded")]
    found.sort(
        key=lambda e: (e.project_id != project_id, e.project_id is not None, e.status != "active", -e.id)
    )
    return next((newest for e in found if (newest := latest(db, e)).status == "active"), None)


def linked_id(db: Connection, target: str) -> int | None:
    """The entry that a link names by its id or its ref."""
    found = by_ref.every(db, target, "K") if refs.parts(target) else []
    return found[0].id if len(found) == 1 else links.entry_id(target)


def linking_to(db: Connection, targets: Collection[str], limit: int) -> list[EntryRecord]:
    """The live ones among the first `limit` entries that link to any of these."""
    linking = f"SELECT DISTINCT entry_id FROM links WHERE target IN ({marks(len(targets))})"
    return _where(db, f"e.id IN ({linking} ORDER BY entry_id LIMIT ?) AND {LIVE}", *targets, limit)


def _where(db: Connection, condition: str, *values: object) -> list[EntryRecord]:
    query = f"SELECT {', '.join(EntryRecord._fields)} FROM entries e WHERE {condition} ORDER BY e.id"
    lists = EntryRecord._fields.index("tags")
    return [
        EntryRecord._make((*row[:lists], *(json.loads(each or "null") for each in row[lists:])))
        for row in db.execute(query, values)
    ]
