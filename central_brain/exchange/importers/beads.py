"""beads: an issue tracker in JSON Lines."""

import json
import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from central_brain.core import decoding
from central_brain.exchange.importers import values
from central_brain.exchange.importers.records import (
    HERE,
    Item,
    Problem,
    Skipped,
    identity,
    lines,
    record,
)
from central_brain.ledger.rows import Row

Issue = dict[str, Any]
"""A line of the tracker's file, whose keys differ between its releases."""
_TIMES = ("created_at", "updated_at", "closed_at")


def recognise(path: Path) -> bool:
    file = _file(path)
    # The records of Brain's own export also have an id and a title.
    return os.path.isfile(file) and any(
        isinstance(issue, dict) and "table" not in issue for issue in islice(_issues(file), 20)
    )


def read(path: Path) -> Iterator[Item]:
    """Reads the file twice, so that only ids are held in memory."""
    known = {
        issue["id"]: _uuid(issue) if issue["status"] != "closed" else None
        for issue in _issues(_file(path))
        if isinstance(issue, dict) and issue["status"] != "tombstone"
    }
    waits: list[Row] = []
    for issue in _issues(_file(path)):
        if isinstance(issue, Problem):
            yield issue
        elif issue["status"] == "tombstone":
            yield Skipped("tombstone")
        else:
            links = []
            for link in issue["dependencies"]:
                target, kind = str(link.get("depends_on_id")), link.get("type") or "blocks"
                if target not in known:
                    yield Skipped("link to an absent record")
                elif kind == "blocks" and issue["status"] != "closed" and known[target]:
                    waits.append(record("work_dependencies", work=_uuid(issue), depends_on=known[target]))
                else:
                    links.append(f"{target} ({'blocked by' if kind == 'blocks' else kind})")
            yield _record(issue, links)
    yield from waits


def _file(path: Path) -> Path:
    if os.path.isdir(path / ".beads") and not os.path.isdir(path / ".coding-brain"):
        path /= ".beads"
    return path / "issues.jsonl" if os.path.isdir(path) else path


def _issues(path: Path) -> Iterator[Issue | Problem]:
    try:
        with decoding.open_text(str(path), "surrogateescape") as file:
            for number, line in lines(str(path), file):
                try:
                    if isinstance(line, Problem):
                        yield line
                    elif line.strip():
                        yield _issue(line)
                except (ValueError, RecursionError) as error:
                    yield Problem(str(path), number, f"{error}.")
    except (OSError, UnicodeError) as error:
        yield Problem(str(path), 1, f"this cannot be read to its end: {error}.")


def _issue(line: str) -> Issue:
    try:
        line.encode()
        issue = json.loads(line)
    except UnicodeError:
        raise ValueError("this is not UTF-8 text") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON at column {error.colno}: {error.msg}") from None
    if not isinstance(issue, dict) or not all(values.text(issue.get(key)) for key in ("id", "title")):
        raise ValueError("an issue needs an `id` and a `title`")
    for key in _TIMES:
        try:
            issue[f"{key}_utc"] = values.time(issue.get(key))
        except ValueError as error:
            raise ValueError(f"`{key}` {error}") from None
    for key in ("dependencies", "comments"):
        issue[key] = issue.get(key) or []
        if not isinstance(issue[key], list) or not all(isinstance(item, dict) for item in issue[key]):
            raise ValueError(f"`{key}` must be a list of objects")
    return issue | {"id": str(issue["id"]), "status": str(issue.get("status") or "open").lower()}


def _uuid(issue: Issue) -> str:
    # Every tracker may have a bd-1, but not one made in the same second.
    made = issue["created_at_utc"] or issue["title"]
    return identity("beads", issue["id"], made, issue["status"] == "closed")


def _record(issue: Issue, links: list[str]) -> Row:
    tags = values.items([*values.tags(issue.get("labels")), issue.get("issue_type")])
    parts = {
        "Design": issue.get("design"),
        "Acceptance criteria": issue.get("acceptance_criteria"),
        "Notes": issue.get("notes"),
        "Comments": "\n".join(
            filter(None, (values.text(comment.get("text")) for comment in issue["comments"]))
        ),
        "Links": links,
    }
    shared = {
        "uuid": _uuid(issue),
        "project": HERE,
        "title": " ".join(str(issue["title"]).split()),
        "human": values.text(issue.get("created_by")),
        "created_at": issue["created_at_utc"],
        "updated_at": issue["updated_at_utc"] or issue["closed_at_utc"],
    }
    source = f"beads {issue['id']}"
    if issue["status"] != "closed":
        details = values.sections(issue.get("description"), parts | {"Labels": tags, "From": source})
        return record("work", details=details, assignee=values.text(issue.get("assignee")), **shared)
    body = values.text(issue.get("description")) or issue["title"]
    text = values.sections(body, parts | {"Close reason": issue.get("close_reason")})
    entry = record("entries", category="fact", text=text, tags=tags, source=source, **shared)
    # `closes` names the work that this issue was, if it was imported while open.
    return entry | {"aliases": [issue["id"]], "closes": _uuid(issue | {"status": "open"})}
