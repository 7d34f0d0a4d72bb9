"""A contract's `changes_tests`: the files and tests that the work is expected to change."""

from collections.abc import Iterable, Sequence

from central_brain.proof.rules.rehearsed import OnLockedTests

RESTORE_FIRST = "Restore the tests and mend the code. Accept the change only if it is right"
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


def losses(edits: Iterable[tuple[str, str]], locked: Sequence[OnLockedTests]) -> set[str]:
    """The tests that listed edits, each a name and a kind, have removed, skipped or emptied.

    A failure can keep a locked test from running, so the diff counts too unless they all passed.
    """
    lost = {test for each in locked for test in (*each["vanished"], *each["skipped"], *each["emptied"])}
    if locked and all(each["all_pass"] for each in locked):
        return lost
    taken = [name for name, kind in edits if kind in LOSSES]
    return lost | {name for name in taken if not any(covers([name], test) for test in lost)}
