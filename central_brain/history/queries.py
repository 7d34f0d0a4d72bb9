"""Questions put to the history index."""

import os
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from central_brain.core import words
from central_brain.core.home import Home
from central_brain.history import archive
from central_brain.ledger.driver import Connection

_EXCERPT = 600
_ORDERS = {"relevance": "words.rank, m.at DESC", "newest": "m.at DESC, m.id DESC", "oldest": "m.at, m.id"}


class Filter(NamedTuple):
    files: Sequence[int] | None
    """None for every file."""
    role: str | None = None
    since: str | None = None
    until: str | None = None
    machine: bool = False
    subagents: bool = False


def expression(query: str) -> str:
    """Every word must be there, and words in double quotes must be together."""
    phrases = [" ".join(words.split(phrase)) for phrase in re.findall(r'"([^"]+)"', query)]
    wanted = [*phrases, *(words.terms(query) or words.split(query))]
    return " ".join(f'"{phrase}"' for phrase in wanted if phrase)


def find(
    home: Home, db: Connection, query: str | None, only: Filter, order: str, limit: int, offset: int
) -> dict[str, Any]:
    source, values = f"messages m WHERE {_conditions(only)}", only._asdict()
    if query is not None:
        source = f"words CROSS JOIN {source} AND m.id = words.rowid AND words MATCH :match"
        values["match"] = expression(query)
    total = db.execute(f"SELECT count(*) FROM {source}", values).fetchone()[0]
    page = (
        f"SELECT m.id FROM {source} ORDER BY {_ORDERS[order]} LIMIT {limit:d} OFFSET {min(offset, total):d}"
    )
    ids = db.execute(page, values).fetchall()
    return {"items": [_item(home, db, id, only, words.terms(query or "")) for (id,) in ids], "total": total}


def coverage(db: Connection, only: Filter) -> list[dict[str, Any]]:
    """For each agent, how many messages a search looks through and their first and last dates."""
    rows = db.execute(
        "SELECT f.agent, count(DISTINCT m.id), min(m.at), max(m.at) FROM copies c "
        "CROSS JOIN messages m ON m.id = c.message JOIN files f ON f.id = c.file "
        f"WHERE {_in_files(only)} AND {_conditions(only._replace(files=None))} GROUP BY f.agent",
        only._asdict(),
    )
    return [dict(zip(("agent", "messages", "first_at", "last_at"), row, strict=True)) for row in rows]


def sessions(db: Connection, only: Filter, limit: int, offset: int) -> dict[str, Any]:
    rows = db.execute(
        "SELECT f.session, f.agent, max(f.cwd), min(m.at), max(m.at), count(DISTINCT m.id), "
        "min(CASE WHEN m.origin = 'person' THEN m.id END) FROM copies c "
        "CROSS JOIN messages m ON m.id = c.message JOIN files f ON f.id = c.file "
        f"WHERE {_in_files(only)} AND {_conditions(only._replace(files=None))} "
        "GROUP BY f.agent, f.session ORDER BY max(m.at) DESC, f.session"
    ).fetchall()
    names, items = ("id", "agent", "folder", "first_at", "last_at", "messages"), []
    for *row, opening in rows[offset : offset + limit]:
        title = db.execute("SELECT substr(text, 1, 120) FROM texts WHERE id = ?", (opening,)).fetchone()
        items.append({**dict(zip(names, row, strict=True)), "title": title and " ".join(title[0].split())})
    return {"items": items, "total": len(rows)}


def _in_files(only: Filter) -> str:
    # The plus keeps SQLite from probing once for each file of the list.
    return "1" if only.files is None else f"+c.file IN ({','.join(map(str, only.files))})"


def _conditions(only: Filter) -> str:
    conditions = {
        "m.role = :role": only.role,
        "m.at >= :since": only.since,
        "m.at <= :until": only.until,
        "m.origin != 'machine'": not (only.machine or only.role == "tool"),
        "NOT m.subagent": not only.subagents,
        f"EXISTS (SELECT 1 FROM copies c WHERE c.message = m.id AND {_in_files(only)})": only.files
        is not None,
    }
    return " AND ".join(condition for condition, applies in conditions.items() if applies) or "1"


def _item(home: Home, db: Connection, id: int, only: Filter, terms: list[str]) -> dict[str, Any]:
    text, role, origin, subagent, at, session, agent, file, line, sha256 = db.execute(
        "SELECT t.text, m.role, m.origin, m.subagent, m.at, f.session, f.agent, f.file, c.line, c.sha256 "
        "FROM messages m JOIN texts t ON t.id = m.id JOIN copies c ON c.message = m.id "
        f"JOIN files f ON f.id = c.file WHERE m.id = ? AND {_in_files(only)} ORDER BY c.file LIMIT 1",
        (id,),
    ).fetchone()
    return {
        "text": _excerpt(text, terms),
        "role": role,
        "date": at,
        "conversation": session,
        "agent": agent,
        "file": archive.path(home, os.fsdecode(file)),
        "lines": [line, line],
        "sha256": sha256.hex(),
        **({"machine": True} if origin == "machine" else {}),
        **({"subagent": True} if subagent else {}),
    }


def _excerpt(text: str, terms: list[str]) -> str:
    """The stretch that holds the most of the query's words."""
    if len(text) <= _EXCERPT:
        return text
    lowered = text.lower()
    stems = [term[: max(4, len(term) - 3)] for term in terms]
    starts = [max(0, at - _EXCERPT // 4) for word in (*terms, *stems) if (at := lowered.find(word)) >= 0]
    start = max(starts or [0], key=lambda at: sum(stem in lowered[at : at + _EXCERPT] for stem in stems))
    end = start + _EXCERPT
    return ("…" if start else "") + text[start:end] + ("…" if end < len(text) else "")
