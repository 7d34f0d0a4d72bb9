"""A contract's `changes_tests`: the files and tests that the work is expected to change."""

from collections.abc import Iterable

LOSSES = ("removed", "lost_doctest", "added_skip")
"""The kinds of change that take a test away."""


def name_of(path: str, test: str | None) -> str:
    return f"{path}::{test}" if test else path


def covers(entries: Iterable[str], name: str) -> bool:
    """An entry covers what is inside it. One case of a test stands for the function that holds it."""
    return any(
        name == entry or name.startswith((f"{entry}::", f"{entry}[")) or entry.startswith(f"{name}[")
        for entry in entries
    )
