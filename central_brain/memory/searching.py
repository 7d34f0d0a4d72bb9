"""Searching entries, failures and goals."""

from typing import Any

from central_brain.core.call import Call
from central_brain.ledger import text_index
from central_brain.ledger.reading import Reader, reading
from central_brain.memory import find
from central_brain.memory.queries import briefing_lines, entries
from central_brain.search import keywords

_RULES = 8
_ASSIGNED = 5


def search(
    call: Call,
    *,
    query: str,
    project: str | None,
    all_projects: bool,
    kind: str | None,
    limit: int,
    offset: int,
    full: bool,
    explain: bool,
) -> dict[str, Any]:
    with reading(call) as reader:
        chosen = reader.project_named(project) if project else reader.project_id
        projects = None if all_projects else [chosen] if chosen else []
        kinds = [kind] if kind else []
        found = find.find(
            reader, query, project_ids=projects, kinds=kinds, limit=offset + limit, progress=call.progress
        )
        items = [_item(reader, hit, full, explain) for hit in found.hits[offset:]]
        names = [
            reader.db.execute("SELECT name FROM projects WHERE id = ?", (n,)).fetchone()[0]
            for n in projects or ()
        ]
        return {
            "mode": found.mode,
            "reason": found.reason,
            "items": items,
            "total": len(found.hits),
            "searched": {
                "scope": "all projects" if all_projects else " and ".join([*names, "global"]),
                "kinds": kinds or list(keywords.KINDS),
            },
            "standing": briefing_lines.rules(reader.db, chosen, _RULES),
            "assigned": briefing_lines.assigned(reader.db, chosen, call.actor, _ASSIGNED),
        }


def _item(reader: Reader, hit: find.Hit, full: bool, explain: bool) -> dict[str, Any]:
    trust = entries.short(reader, [hit.id])[0] if hit.kind == "entry" else {}
    item = {
        "id": f"{find.PREFIXES[hit.kind]}{hit.id}",
        "kind": hit.kind,
        "title": hit.title,
        "snippet": hit.snippet,
        "score": hit.score,
        "confidence": trust.get("confidence"),
        "tier": trust.get("tier"),
        "flags": trust.get("flags", []),
    }
    if full and (document := text_index.read(reader.db, hit.kind, hit.id)):
        item["text"] = _failure_text(reader, hit.id) if hit.kind == "failure" else document.body
    return item | ({"explain": hit.explain} if explain else {})


def _failure_text(reader: Reader, failure_id: int) -> str:
    """Each solution comes with its verdict, so that a failed attempt is not taken for the fix."""
    (message,) = reader.db.execute("SELECT message FROM failures WHERE id = ?", (failure_id,)).fetchone()
    tried = reader.db.execute(
        "SELECT verdict, text FROM solutions WHERE failure_id = ? ORDER BY id", (failure_id,)
    )
    return "\n".join([message, *(f"{verdict}: {text}" for verdict, text in tried)])
