"""Whose work a unit is. Lists, briefings and search all ask."""

from central_brain.core import agents
from central_brain.ledger.rows import marks


def assigned_to(name: str) -> tuple[str, list[str]]:
    """An SQL condition and its values. SQLite lowers only ASCII, so the name also counts as written."""
    spellings = agents.spellings(name)
    return f"(lower(assignee) IN ({marks(len(spellings))}) OR assignee = ?)", [*spellings, name]
