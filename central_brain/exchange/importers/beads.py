"""beads: an issue tracker in JSON Lines, with the memories that its users keep beside the issues."""

import json
import os
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from central_brain.core import words
from central_brain.exchange.importers import beads_rows, values
from central_brain.exchange.importers.beads_rows import Issue, Memory
from central_brain.exchange.importers.records import HERE, Item, Skipped, identity, record
from central_brain.ledger.rows import Row

_FILES = ("issues.jsonl", "memories.jsonl")
_SECTIONS = {"design": "Design", "acceptance_criteria": "Acceptance criteria", "notes": "Notes"}
_RELATIONS = ("parent", "relates_to", "replies_to", "duplicate_of", "superseded_by")
"""Links that some releases write as fields of their own."""
_PLANNING = ("priority", "owner", "estimated_minutes", "started_at", "due_at", "defer_until")
_MAPPED = {
    *("_type", "id", "title", "description", "status", "issue_type", "labels", "assignee", "created_by"),
    *("close_reason", "comments", "dependencies", "external_ref"),
    *(*_SECTIONS, *_RELATIONS, *_PLANNING, *beads_rows.TIMES),
}
_BOOKKEEPING = words.listed(
    "content_hash dependency_count dependent_count comment_count source_repo source_repo_path "
    "compaction_level compacted_at compacted_at_commit original_size closed_by_session"
)
_MACHINERY = ("agent", "rig", "role", "message", "event")
"""Types of issue in which the tracker keeps its own state."""


def recognise(path: Path) -> bool:
    # The records of Brain's own export also have an id and a title.
    return any(
        isinstance(row, Memory) or (isinstance(row, dict) and "table" not in row)
        for file in _files(path)
        for row in islice(beads_rows.read(file), 20)
    )


def read(path: Path) -> Iterator[Item]:
    """Reads the files twice, so that only ids are held in memory."""
    known = {
        row["id"]: _uuid(row) if row["status"] != "closed" else None
        for row in _rows(path)
        if isinstance(row, dict) and not _why_left_out(row)
    }
    waits: list[Row] = []
    remembered: dict[str, Memory] = {}
    for row in _rows(path):
        if isinstance(row, Memory):
            if row.key in remembered:
                yield Skipped("memory that a later row repeats or replaces")
            remembered[row.key] = row
        elif not isinstance(row, dict):
            yield row
        elif why := _why_left_out(row):
            yield Skipped(why)
            yield record("work", uuid=_uuid(row), title=row["id"]) | {"withdrawn": f"In beads: {why}."}
        else:
            yield from _issue(row, known, waits)
    yield from map(_lesson, remembered.values())
    yield from waits


def _files(path: Path) -> list[Path]:
    if os.path.isdir(path / ".beads") and not os.path.isdir(path / ".coding-brain"):
        path /= ".beads"
    return list(filter(os.path.isfile, [path / name for name in _FILES] if os.path.isdir(path) else [path]))


def _rows(path: Path) -> Iterator[Issue | Memory | Item]:
    return chain.from_iterable(map(beads_rows.read, _files(path)))


def _why_left_out(issue: Issue) -> str | None:
    """What is open but is nobody's task would otherwise be handed to an agent as ready work."""
    if issue["status"] in ("tombstone", "closed"):
        return "tombstone" if issue["status"] == "tombstone" else None
    if issue.get("is_template"):
        return "template"
    if issue.get("ephemeral") or issue.get("wisp"):
        return "ephemeral issue"
    return f"issue of type {issue['issue_type']}" if issue.get("issue_type") in _MACHINERY else None


def _uuid(issue: Issue) -> str:
    # Every tracker may have a bd-1, but not one made in the same second.
    return identity("beads", issue["id"], issue["created_at"] or issue["title"], issue["status"] == "closed")


def _lesson(memory: Memory) -> Row:
    # A key that nobody chose is made of the text's first words, and adds nothing as a title.
    is_chosen = not "".join(words.split(memory.value.lower())).startswith("".join(words.split(memory.key)))
    entry = record(
        "entries",
        uuid=identity("beads memory", memory.key),
        project=HERE,
        category="learning",
        title=memory.key if is_chosen else None,
        text=memory.value,
        source=f"beads memory {memory.key}",
        aliases=[memory.key],
    )
    return entry | {"known_by_source": True}


def _issue(issue: Issue, known: Mapping[str, str | None], waits: list[Row]) -> Iterator[Item]:
    is_closed = issue["status"] == "closed"
    named = [
        (str(each.get("depends_on_id")), str(each.get("type") or "blocks")) for each in issue["dependencies"]
    ]
    named += [(id, key.replace("_", "-")) for key in _RELATIONS for id in values.items(issue.get(key))]
    links = []
    for target, kind in dict.fromkeys(named):
        if target not in known:
            yield Skipped("link to an absent record")
        elif kind == "blocks" and not is_closed and known[target]:
            waits.append(record("work_dependencies", work=_uuid(issue), depends_on=known[target]))
        elif kind != "parent" or (target, "parent-child") not in named:
            links.append((target, "blocked by" if kind == "blocks" else kind))
    if is_closed and any(issue.get(key) is not None for key in ("assignee", *_PLANNING)):
        yield Skipped("planning fields of a closed issue, such as its priority and assignee")
    yield _entry(issue, links) if is_closed else _work(issue, links)


def _entry(issue: Issue, links: list[tuple[str, str]]) -> Row:
    body = values.text(issue.get("description")) or issue["title"]
    reason = {"Close reason": issue.get("close_reason")}
    text = values.sections(body, _parts(issue, links, "[[{}]]") | reason | _other_fields(issue))
    entry = record(
        "entries",
        category="fact",
        text=text,
        tags=_tags(issue),
        source=f"beads {issue['id']}",
        **_shared(issue),
    )
    return entry | {
        # The work that this issue was, if it was imported while open.
        "closes": _uuid(issue | {"status": "open"}),
        "formerly": {
            "text": values.sections(body, _parts(issue, links, "{}") | reason),
            "aliases": [issue["id"]],
        },
    }


def _work(issue: Issue, links: list[tuple[str, str]]) -> Row:
    body, tags = issue.get("description"), _tags(issue)
    planned = {_label(key): issue.get(key) for key in (*_PLANNING, "close_reason")}
    details = values.sections(body, _parts(issue, links, "[[{}]]") | planned | _other_fields(issue))
    unit = record(
        "work",
        details=details,
        assignee=values.text(issue.get("assignee")),
        tags=values.items([*tags, None if issue["status"] == "open" else issue["status"]]),
        **_shared(issue),
    )
    before = values.sections(
        body, _parts(issue, links, "{}") | {"Labels": tags, "From": f"beads {issue['id']}"}
    )
    return unit | {"formerly": {"details": before, "aliases": None, "tags": None}}


def _shared(issue: Issue) -> Row:
    return {
        "uuid": _uuid(issue),
        "project": HERE,
        "title": " ".join(str(issue["title"]).split()),
        "aliases": values.items([issue["id"], issue.get("external_ref")]),
        "human": values.text(issue.get("created_by")),
        "created_at": issue["created_at"],
        "updated_at": issue["updated_at"] or issue["closed_at"],
    }


def _tags(issue: Issue) -> list[str]:
    return values.items([*values.tags(issue.get("labels")), issue.get("issue_type")])


def _parts(issue: Issue, links: list[tuple[str, str]], spelling: str) -> dict[str, object]:
    comments = filter(None, (values.text(comment.get("text")) for comment in issue["comments"]))
    return {label: issue.get(key) for key, label in _SECTIONS.items()} | {
        "Comments": "\n".join(comments),
        "Links": [f"{spelling.format(target)} ({kind})" for target, kind in links],
    }


def _other_fields(issue: Issue) -> dict[str, object]:
    return {
        _label(key): value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        for key, value in sorted(issue.items())
        if value and key not in _MAPPED and key not in _BOOKKEEPING
    }


def _label(key: str) -> str:
    return key.replace("_", " ").strip().capitalize()
