"""Storing and reading knowledge."""

import hashlib
from typing import Any

from sqlalchemy import select

from central_brain.context.caller import Call
from central_brain.rules.errors import BrainError
from central_brain.rules.text import title_of
from central_brain.services.transactions import Query, Transaction, query, transaction
from central_brain.store.schema import Entry


def add(
    call: Call,
    *,
    text: str,
    title: str | None,
    category: str,
    tags: list[str],
    source: str | None,
    project: str | None,
    global_: bool,
) -> dict[str, Any]:
    if project and global_:
        raise BrainError("invalid_input", "An entry is global or belongs to a project, not both.")
    with transaction(call) as tx:
        project_id = None if global_ else tx.project_for(project)
        draft = Entry(
            project_id=project_id, category=category, title=title, text=text, tags=tags, source=source
        )
        entry = store(tx, draft)
        return _full(tx, entry) | {"duplicate": entry is not draft}


def store(tx: Transaction, draft: Entry) -> Entry:
    """Save the draft, or return the entry that already says the same."""
    draft.digest = hashlib.sha256(" ".join(draft.text.split()).encode()).hexdigest()
    draft.title = draft.title or title_of(draft.text)
    same = select(Entry).filter_by(
        digest=draft.digest, project_id=draft.project_id, category=draft.category, status="active"
    )
    if existing := tx.session.scalar(same):
        return existing
    tx.add(draft)
    tx.log("knowledge.added", f"K{draft.id}", of=draft, category=draft.category)
    return draft


def show(call: Call, *, id: int) -> dict[str, Any]:
    with query(call) as q:
        return _full(q, q.get(Entry, id))


def list_entries(
    call: Call, *, category: str | None, project: str | None, all_projects: bool, limit: int, offset: int
) -> dict[str, Any]:
    with query(call) as q:
        chosen = select(Entry).where(
            Entry.status == "active", *q.in_scope(Entry.project_id, project, all_projects)
        )
        if category:
            chosen = chosen.where(Entry.category == category)
        found, total = q.page(chosen.order_by(Entry.id.desc()), limit, offset)
        return {"items": [_short(q, entry) for entry in found], "total": total}


def _short(q: Query, entry: Entry) -> dict[str, Any]:
    return {
        "id": f"K{entry.id}",
        "title": entry.title,
        "category": entry.category,
        "project": q.project_name(entry.project_id),
    }


def _full(q: Query, entry: Entry) -> dict[str, Any]:
    keys = ("uuid", "text", "status", "tags", "source", "human", "agent", "created_at")
    return _short(q, entry) | {key: getattr(entry, key) for key in keys}
