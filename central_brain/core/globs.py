"""Path patterns, as used by `paths`, `watch` and `guard`."""

import re
from collections.abc import Sequence
from functools import lru_cache

_WILDCARDS = {"*": "[^/]*", "?": "[^/]"}


def matches(path: str, patterns: Sequence[str]) -> bool:
    """Whether a pattern names this path or a folder above it.

    Patterns start at the root. `*` and `?` stay inside one name, `**` crosses folders, and
    every other character stands for itself.
    """
    if not patterns:
        return False
    return _compiled(tuple(patterns)).match(path.removeprefix("./") + "/") is not None


def fixed_part(pattern: str) -> str:
    """The file or folder under which every match lies; empty for the root."""
    names = _names(pattern)
    wild = next((i for i, name in enumerate(names) if "*" in name or "?" in name), len(names))
    return "/".join(names[:wild])


def _names(pattern: str) -> list[str]:
    return [name for name in pattern.split("/") if name not in ("", ".")]


@lru_cache(maxsize=256)
def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    choices = ["".join(map(_name_regex, _names(pattern))) for pattern in patterns if pattern]
    return re.compile("|".join(choices) if choices else "(?!)", re.DOTALL)


def _name_regex(name: str) -> str:
    if name == "**":
        return "(?:[^/]+/)*"
    pieces = re.split(r"(\*+|\?)", name)
    return (
        "".join(".*" if "**" in piece else _WILDCARDS.get(piece, re.escape(piece)) for piece in pieces) + "/"
    )
