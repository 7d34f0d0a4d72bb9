"""Small rules about text."""

from collections.abc import Sequence
from itertools import accumulate

MASK = "[masked]"
"""What stands where a secret was."""
TITLE_LENGTH = 100
NAMES_SHOWN = 8
_NAMES_LENGTH = 400


def one_line(text: str, limit: int = 120) -> str:
    """The text on one line, cut with an ellipsis past `limit` characters."""
    line = " ".join(text[: limit * 20].split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def title_of(text: str) -> str:
    """A title for text that was given none: its first line."""
    first = text.strip().split("\n", 1)[0]
    return one_line(first.lstrip("# ") or first, TITLE_LENGTH)


def some(names: Sequence[str], limit: int = NAMES_SHOWN, separator: str = ", ") -> str:
    """The first names, fewer if they are long, and a count of the rest."""
    shown = max(1, sum(length <= _NAMES_LENGTH for length in accumulate(map(len, names[:limit]))))
    return separator.join(names[:shown]) + (f" and {len(names) - shown} more" if len(names) > shown else "")


def encodable(text: str, errors: str = "backslashreplace") -> str:
    """The text without lone surrogates, which come from file names and JSON, and which UTF-8 cannot hold."""
    return text.encode("utf-8", errors).decode()
