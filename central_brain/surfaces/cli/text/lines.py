"""The parts of a screen. Stored text enters only through these, which make its control characters visible."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from central_brain.surfaces.terminal import printable

Record = dict[str, Any]
Block = RenderableType
"""A bare `Text` is never wrapped, so that a command or a diff can be copied."""
Part = str | tuple[str, str]
"""Words, perhaps with a style."""

Row = list[Part | Text]

BLANK = Text()
_COLOURS = {
    "bold red": ("CRITICAL",),
    "red": ("HIGH", "failed", "blocked", "forced", "regressed", "weakened", "rejected"),
    "yellow": ("MEDIUM", "partial", "attested", "stale", "flaky", "weak", "proved, weakly", "pending"),
    "green": (
        *("verified", "completed", "proved", "demonstrated", "preserved", "done", "resolved", "passed"),
        "applied",
    ),
    "cyan": ("active", "claimed"),
    "dim": ("LOW", "cancelled", "withdrawn", "not run", "no evidence"),
}
STYLES = {word: style for style, words in _COLOURS.items() for word in words}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "bold"}


def state(word: str) -> Part:
    return word, STYLES.get(word, "")


def text(*parts: Part) -> Text:
    styled = ((part, "") if isinstance(part, str) else part for part in parts)
    return Text.assemble(*((printable(words), style) for words, style in styled))


def noted(words: str, notes: Sequence[str]) -> Text:
    return text(words, (f" ({', '.join(notes)})" if notes else "", "dim"))


def author(row: Record) -> list[str]:
    """A note for what another person wrote."""
    return [f"from {row['author']}"] if row.get("author") else []


def prose(*parts: Part, indent: int = 0) -> Block:
    return Padding(text(*parts), (0, 0, 0, indent), expand=False)


def verbatim(lines: str, indent: int, style: str = "") -> Iterator[Block]:
    yield from (text(" " * indent, (line, style)) for line in lines.split("\n") if lines)


def diff(lines: str, indent: int) -> Iterator[Block]:
    for line in lines.split("\n") if lines else ():
        yield text(" " * indent, (line, _DIFF_STYLES.get(line[:1], "")))


def section(title: str, body: Iterable[Block]) -> Iterator[Block]:
    """Nothing, if the body is empty."""
    if blocks := list(body):
        yield from (BLANK, *([text((title, "bold"))] if title else ()), *blocks)


def columns(rows: Iterable[Sequence[Part | Text]], indent: int = 2) -> Iterator[Block]:
    """Only the last column is wrapped."""
    if cells := [[cell if isinstance(cell, Text) else text(cell) for cell in row] for row in rows]:
        grid = Table.grid(padding=(0, 2))
        for _ in cells[0][1:]:
            grid.add_column(no_wrap=True)
        grid.add_column(overflow="fold")
        for row in cells:
            grid.add_row(*row)
        yield Padding(grid, (0, 0, 0, indent), expand=False)


def findings(title: str, rows: Iterable[Record]) -> Iterator[Block]:
    """For doubts too, which have no severity."""
    return section(title, (block for row in rows for block in _finding(row)))


def _finding(row: Record) -> Iterator[Block]:
    severity = (state(row["severity"]), "  ") if "severity" in row else ()
    yield text("  ", *severity, (row["kind"], "bold" if severity else "yellow"), f"  {row['subject']}")
    for line in row["message"].split("\n"):
        yield from diff(line, 4) if line[:1] in ("+", "-", " ") else [prose(line, indent=4)]
    yield from verbatim(row["fix"], 4, "cyan")


def more(count: int, command: str) -> Iterator[Block]:
    if count > 0:
        yield text((f"  and {count} more: ", "dim"), (command, "cyan"))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def total(listing: Record) -> Iterator[Block]:
    shown, found = len(listing["items"]), listing["total"]
    yield from (BLANK, text((f"{shown} of {found}" if found else "Nothing to list.", "dim")))
