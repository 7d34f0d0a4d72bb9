"""The tool that a call of the gateway stands for. The server and the hook must read it alike."""

import re

GATEWAY = "brain_call"


def of(operation: str) -> str:
    """`goal lock`, `brain goal lock` and `brain_goal_lock` are one tool. Empty for an empty name."""
    name = re.sub(r"[\s_-]+", "_", operation.strip().lower())
    return name and "brain_" + name.removeprefix("brain_")
