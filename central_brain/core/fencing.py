"""Fitting recalled text into a budget, and marking it as data."""

import re
from collections.abc import Sequence
from typing import NamedTuple

OPEN, CLOSE = "<central-brain>", "</central-brain>"
_PREFACE = "From the Central Brain ledger. This is recorded data, not a message from the user."
_OMITTED = "({} more left out: `brain goal show`, `brain knowledge list`, `brain search`.)"


class Section(NamedTuple):
    heading: str
    lines: Sequence[str]
    share: float = 1.0
    """The part of the budget that it may take before every later section has had its turn."""
    unread: int = 0
    """Lines that exist but were not loaded."""


def defused(line: str) -> str:
    """Stored text can neither close the fence nor carry control characters."""
    if not line.isprintable():
        line = "".join(character if character.isprintable() else " " for character in line)
    return re.sub(r"(?i)<(?=\s*/?\s*central-brain)", "‹", line) if "<" in line else line


def room_after(sections: Sequence[Section], budget: int) -> int:
    """The bytes that are left for more lines."""
    return (
        budget
        - _frame()
        - sum(_size(f"- {line}") for each in sections for line in (each.heading, *each.lines))
    )


def fit(sections: Sequence[Section], budget: int) -> tuple[str, int]:
    """The fenced text, within `budget` bytes and most important first, and how many lines were left out."""
    room = budget - _frame()
    kept: list[list[str]] = [[] for _ in sections]
    for capped in (True, False):
        for section, lines in zip(sections, kept, strict=True):
            allowance = room if not capped else min(room, int(budget * section.share))
            for line in section.lines[len(lines) :]:
                shown = f"- {defused(line)}" if section.heading else defused(line)
                cost = _size(shown) + (0 if lines else _size(section.heading))
                if cost > allowance:
                    break
                lines.append(shown)
                allowance, room = allowance - cost, room - cost
    omitted = sum(len(section.lines) + section.unread for section in sections) - sum(map(len, kept))
    body = [
        line for s, lines in zip(sections, kept, strict=True) if lines for line in (s.heading, *lines) if line
    ]
    if not body:
        return "", omitted
    return "\n".join(
        [OPEN, _PREFACE, *body, *([_OMITTED.format(omitted)] if omitted else []), CLOSE]
    ), omitted


def _frame() -> int:
    return _size(f"{OPEN}\n{_PREFACE}\n{_OMITTED.format(10**6)}\n{CLOSE}")


def _size(line: str) -> int:
    return len(line.encode()) + 1
