"""Showing entries, with their links and their versions."""

import re

from sqlalchemy import select

from central_brain.core.call import Call
from central_brain.core.text import one_line
from central_brain.ledger.rows import Row
from central_brain.ledger.schema import Entry, Link
from central_brain.ledger.transactions import Query, query
from central_brain.memory.entries import storing
from central_brain.memory.queries import entries
from central_brain.memory.rules import links

_SHOWN = ("uuid", "text", "status", "reason", "tags", "source", "expires_at", "human", "agent", "created_at")
_BACKLINKS = 100


def show(call: Call, *, id: int) -> Row:
    with query(call) as q:
        entry = storing.existing(q, id)
        versions = _chain(q, entry)
        return full(q, entry) | {
            "links": [_link(q, entry, target) for target in dict(links.targets(entry.text))],
            "backlinks": _backlinks(q, versions),
            "chain": [
                {
                    "id": f"K{each.id}",
                    "title": each.title,
                    "status": each.status,
                    "created_at": each.created_at,
                }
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
) -> Row:
    with query(call) as q:
        chosen = select(Entry.id).where(
            storing.is_live(), *q.in_scope(Entry.project_id, project, all_projects)
        )
        if category:
            chosen = chosen.where(Entry.category == category)
        if tags:
            tagged = [
                number
                for number, held in q.session.execute(chosen.add_columns(Entry.tags))
                if set(map(str.lower, held)).issuperset(tags)
            ]
            found, total = sorted(tagged, reverse=True)[offset : offset + limit], len(tagged)
        else:
            found, total = q.page(chosen.order_by(Entry.id.desc()), limit, offset)
        return {"items": entries.short(q, found), "total": total}


def full(q: Query, entry: Entry) -> Row:
    return {
        **entries.short(q, [entry.id])[0],
        **{key: getattr(entry, key) for key in _SHOWN},
        "aliases": entry.aliases or [],
        "supersedes": [f"K{older.id}" for older in _predecessors(q, entry)],
        "superseded_by": f"K{entry.superseded_by_id}" if entry.superseded_by_id else None,
    }


def resolve(q: Query, project_id: int | None, target: str) -> Entry | None:
    """The entry that a link leads to today. The linking entry's own project comes first, then global."""
    by_id = re.fullmatch(r"k(\d{1,18})", target)
    named = Entry.id == int(by_id[1]) if by_id else Entry.title_key == target
    found = [e for e in q.session.scalars(select(Entry).where(named)) if e.status in ("active", "superseded")]
    found.sort(
        key=lambda e: (e.project_id != project_id, e.project_id is not None, e.status != "active", -e.id)
    )
    return next((newest for e in found if (newest := storing.latest(q, e)).status == "active"), None)


def _link(q: Query, entry: Entry, target: str) -> Row:
    found = resolve(q, entry.project_id, target)
    return {
        "target": target,
        "id": f"K{found.id}" if found else None,
        "title": found.title if found else None,
    }


def _predecessors(q: Query, entry: Entry) -> list[Entry]:
    return list(q.session.scalars(select(Entry).filter_by(superseded_by_id=entry.id).order_by(Entry.id)))


def _chain(q: Query, entry: Entry) -> list[Entry]:
    """Every version, oldest first."""
    versions = [storing.latest(q, entry)]
    for version in versions:
        versions += [older for older in _predecessors(q, version) if older not in versions]
    return versions[::-1]


def _backlinks(q: Query, versions: list[Entry]) -> list[Row]:
    names = {name for each in versions for name in (each.title_key, f"k{each.id}")}
    linking = select(Entry).where(Entry.id.in_(select(Link.entry_id).where(Link.target.in_(names))))
    return [
        {"id": f"K{other.id}", "title": other.title, "line": one_line(line, 300)}
        for other in q.session.scalars(linking.order_by(Entry.id).limit(_BACKLINKS)).all()
        if other.status == "active" and storing.is_unexpired(other)
        for target, line in dict.fromkeys(links.targets(other.text))
        if target in names and resolve(q, other.project_id, target) is versions[-1]
    ]
