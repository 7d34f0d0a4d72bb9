"""Writing GitHub-flavoured Markdown in which a user's text stays text."""

import re

from central_brain.goals.reports.receipt import visible

# A forge makes links, mentions and "fixes #1" of these even when they are escaped, but not in code.
_LIVE = r"(?i)@\w|#\d|://|www\.|\bgh-\d|:\w+:"


def section(heading: str, items: list[str]) -> str:
    return f"### {heading}\n\n{bullets(items)}" if items else ""


def bullets(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def table(heading: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    rows = [heading, ("---",) * len(heading), *rows]
    # A table takes the backslash off an escaped pipe before it reads the cell, in code too.
    return "\n".join("| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in rows)


def escaped(text: str) -> str:
    """Text that renders as itself anywhere but at the start of a line."""
    return "".join(map(_word, re.split(r"(\s)", visible(text))))


def _word(word: str) -> str:
    if word == "\n":
        return "<br>"
    return in_code(word) if re.search(_LIVE, word) else re.sub(r"[\\`*_\[\]<>&~$#]", r"\\\g<0>", word)


def in_code(text: str) -> str:
    text = visible(text).replace("\n", "↵")
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    space = " " if text.strip("` ") != text else ""
    return f"{fence}{space}{text}{space}{fence}"
