"""What always applies to a caller, one line each: the rules to keep, and the topics."""

from collections.abc import Sequence

from central_brain.core import authors
from central_brain.core.text import one_line
from central_brain.ledger.reading import Reader
from central_brain.memory.queries import overtaken
from central_brain.memory.queries.liveness import LIVE
from central_brain.memory.rules import trust

EVERYWHERE = "(e.category != 'convention' OR coalesce(e.when_paths, '[]') IN ('[]', 'null'))"
"""Leaves out a convention that is tied to paths, which arrives at those files instead."""


def rules(reader: Reader, scopes: Sequence[int], limit: int, *, with_dates: bool = True) -> list[str]:
    """Principles first, then conventions, then preferences."""
    lines: list[str] = []
    for category in trust.CATEGORIES_IN_EVERY_BRIEFING:
        lines += of_category(reader, category, scopes, limit - len(lines), with_dates=with_dates)
    return lines


def of_category(
    reader: Reader,
    category: str,
    scopes: Sequence[int],
    limit: int,
    width: int = 240,
    *,
    with_dates: bool = True,
) -> list[str]:
    """Each project's newest entries of a category, then the global ones."""
    lines: list[str] = []
    for scope in (*scopes, None):
        found = reader.db.execute(
            "SELECT e.id, e.title, substr(e.text, 1, 2000), e.created_at, e.human, e.agent FROM entries e "
            f"WHERE e.category = ? AND {LIVE} AND {EVERYWHERE} AND e.project_id IS ? "
            "ORDER BY e.id DESC LIMIT ?",
            (category, scope, limit - len(lines)),
        ).fetchall()
        outdated = overtaken.newer_than(reader.db, [number for number, *_ in found]) if found else {}
        for number, title, text, created_at, human, agent in found:
            author = authors.note(reader.call.human, human, agent)
            line = f"K{number} {category}{author}: {gist(title, text, width)}"
            line += " (maybe_outdated)" if number in outdated else ""
            lines.append(dated(line, created_at) if with_dates else line)
    return lines


def dated(line: str, created_at: str) -> str:
    return f"{line} [{created_at[:10]}]"


def gist(title: str, text: str, width: int) -> str:
    """The text, after its title unless it opens with that."""
    opening = one_line(text.lstrip("# "), width + len(title))
    return one_line(opening if opening.startswith(title.removesuffix("…")) else f"{title}: {opening}", width)
