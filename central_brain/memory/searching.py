"""Searching entries, failures, goals and work."""

from typing import NotRequired, TypedDict

from central_brain.core import refs
from central_brain.core.call import Call
from central_brain.core.text import some
from central_brain.ledger import text_index
from central_brain.ledger.queries import nesting, projects
from central_brain.ledger.reading import Reader, reading
from central_brain.memory import find
from central_brain.memory.queries import assigned_work, briefing_lines, entries, failures
from central_brain.search import keywords, queries
from central_brain.workspace import places

_RULES = 8
_ASSIGNED = 5


class Item(TypedDict):
    id: str
    ref: str
    kind: str
    title: str
    snippet: str
    project: str | None
    score: float
    confidence: float | None
    tier: str | None
    flags: list[str]
    human: str
    agent: str | None
    created_at: str
    text: NotRequired[str]
    explain: NotRequired[find.Explanation]


class Searched(TypedDict):
    scope: str
    kinds: list[str]


class Results(TypedDict):
    mode: str
    reason: str | None
    items: list[Item]
    total: int
    searched: Searched
    standing: list[str]
    assigned: list[str]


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
) -> Results:
    with reading(call) as reader:
        scopes = reader.scopes_of(project)
        covered = list(dict.fromkeys([*scopes, *_below(reader, project)]))
        kinds = [kind] if kind else []
        found = find.find(
            reader,
            query,
            project_ids=None if all_projects else covered,
            kinds=kinds,
            limit=offset + limit,
            progress=call.progress,
        )
        items = [_item(reader, hit, full, explain) for hit in found.hits[offset:]]
        scope = (
            f"{some([reader.project_name(each) or '' for each in covered])} and global"
            if covered
            else "global"
        )
        return {
            "mode": found.mode,
            "reason": found.reason,
            "items": items,
            "total": len(found.hits),
            "searched": {
                "scope": "all projects" if all_projects else scope,
                "kinds": kinds or list(keywords.KINDS),
            },
            "standing": briefing_lines.rules(reader, scopes, _RULES, with_dates=False),
            "assigned": assigned_work.lines(reader, scopes, _ASSIGNED),
        }


def _below(reader: Reader, project: str | None) -> list[int]:
    """The projects within this one, or in this plain folder. The home folder holds too many to mean them."""
    if project:
        root = projects.shown(reader.db, reader.project_named(project))["path"]
    elif reader.place.inode:
        root = reader.project.root if reader.project else reader.place.root
    else:
        root = places.storable(reader.call.cwd)
    return nesting.below(reader.db, root) if root and not places.is_too_wide(reader.call.env, root) else []


def _item(reader: Reader, hit: find.Hit, full: bool, explain: bool) -> Item:
    trust = entries.short(reader, [hit.id])[0] if hit.kind == "entry" else None
    uuid, project, human, agent, created_at = queries.origin(reader.db, hit.kind, hit.id)
    item: Item = {
        "id": f"{text_index.PREFIXES[hit.kind]}{hit.id}",
        "ref": refs.of(text_index.PREFIXES[hit.kind], uuid),
        "kind": hit.kind,
        "title": hit.title,
        "snippet": hit.snippet,
        "project": project,
        "score": hit.score,
        "confidence": trust["confidence"] if trust else None,
        "tier": trust["tier"] if trust else None,
        "flags": trust["flags"] if trust else [],
        "human": human,
        "agent": agent,
        "created_at": created_at,
    }
    if hit.kind == "work":
        item["flags"] = queries.ended_work(reader.db, hit.id)
    if full and (document := text_index.read(reader.db, hit.kind, hit.id)):
        item["text"] = failures.text(reader.db, hit.id) if hit.kind == "failure" else document.body
    if explain:
        item["explain"] = hit.explain
    return item
