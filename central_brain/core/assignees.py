"""Whose work a unit is. An assignee is an agent, a person, or one person's agent as `PERSON/AGENT`."""

from central_brain.core import agents


def key(assignee: str) -> str:
    """Equal for all the spellings of one assignee."""
    person, slash, last = assignee.rpartition("/")
    return f"{person.strip()}{slash}{agents.canonical(last)}".lower()


def personal_keys(actor: str, human: str) -> list[str]:
    """The assignees that mean this caller, and nobody else's agent."""
    if actor == human:
        return [key(human)]
    # `claude` means the agent, even to a person of that name.
    return [key(f"{human}/{actor}"), *([] if agents.is_known(human) else [key(human)])]


def keys(actor: str, human: str) -> list[str]:
    """The assignees that mean this caller. `actor` is the person's agent, or else the person."""
    return [key(actor), *personal_keys(actor, human)]


def is_for(assignee: str | None, actor: str, human: str) -> bool:
    """Unassigned work is for anyone."""
    return not assignee or key(assignee) in keys(actor, human)
