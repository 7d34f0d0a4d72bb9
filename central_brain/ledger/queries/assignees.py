"""Whose work a unit is, in SQL. Lists, briefings and search all ask."""

from collections.abc import Sequence

from central_brain.ledger.rows import marks


def assigned_to(keys: Sequence[str]) -> str:
    """An SQL condition, whose values are these keys of `core.assignees`."""
    return f"(assignee IS NOT NULL AND assignee_key(assignee) IN ({marks(len(keys))}))"
