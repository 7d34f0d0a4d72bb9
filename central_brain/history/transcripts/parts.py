"""What the readers of the four formats share.

A reader is `read(row, state)`. It returns the row's parts, none for bookkeeping, or None for a row that it
does not know. `state` is what it remembers between rows, and must be JSON that holds nothing private.
"""

from typing import Any, Literal, NamedTuple

from central_brain.history.rules import privacy

Json = dict[str, Any]
Role = Literal["user", "assistant", "tool"]
Origin = Literal["person", "agent", "machine"]

_INJECTED = ("system-reminder", "system_reminder", "ide_opened_file", "ide_selection", "ide_diagnostics")


class Part(NamedTuple):
    """One piece of a row, not yet cleaned. `key` is what a copy of the row shares with it."""

    role: Role
    origin: Origin
    text: str
    key: object = None
    subagent: bool = False
    command: str | None = None
    exit_code: int | None = None


def mapping(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def string(value: object) -> str:
    return value if isinstance(value, str) else ""


def integer(value: object) -> int | None:
    return value if type(value) is int and abs(value) < 2**63 else None


def blocks(content: object, kind: str) -> list[Json]:
    found = content if isinstance(content, list) else []
    return [block for block in found if string(mapping(block).get("type")).lower() == kind]


def text_of(content: object) -> str:
    """Blocks are joined before they are cleaned, because a private span may cross them."""
    return string(content) or "\n".join(string(block.get("text")) for block in blocks(content, "text"))


def prompt(text: str) -> list[Part]:
    """A person's words, apart from what the host put among them."""
    text, injected = privacy.without_private(text), []
    for tag in _INJECTED:
        text, inside = privacy.split_off(text, f"<{tag}>", f"</{tag}>")
        injected += inside
    return [Part("user", "person", text), Part("user", "machine", "\n".join(injected))]


def tool_call(name: object, arguments: object) -> Part:
    named = (f"{field}: {value}" for field, value in mapping(arguments).items())
    return Part("tool", "machine", "\n".join([string(name), *named]))


def remember_command(state: Json, call: object, arguments: object) -> None:
    """Keep a shell command until its result arrives, forgetting the oldest of those that never got one."""
    waiting = state.setdefault("commands", {})
    waiting[string(call)] = privacy.clean(string(mapping(arguments).get("command")))[:4000]
    if len(waiting) > 64:
        del waiting[next(iter(waiting))]


def take_command(state: Json, call: object) -> str | None:
    return string(state.get("commands", {}).pop(string(call), None)) or None
