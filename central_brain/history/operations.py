"""Operations on the archive of conversations."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, WithJsonSchema

from central_brain.core.declare import operation, option, positional
from central_brain.core.fields import ScopedPage, Since, Until
from central_brain.core.inputs import Count, Input, Text

Role = Literal["user", "assistant", "tool"]


def _line_range(value: Any) -> tuple[int, int]:
    """From `3-5`, `3`, or a citation's `[3, 5]`."""
    found = re.fullmatch(r"[\[(]?\s*(\d{1,12})\s*(?:[-,:]\s*(\d{1,12}))?\s*[\])]?", str(value).strip())
    first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= first <= last:
        raise ValueError("must be a range of lines from 1 up, such as 3-5")
    return first, last


Lines = Annotated[Any, BeforeValidator(_line_range), WithJsonSchema({"type": "string"})]


class _Page(ScopedPage):
    limit: Count = option("Rows to return.", 10)


class _Cited(Input):
    file: Text = positional("A citation's file.", path=True)
    lines: Lines = option("Such as 3-5.", ...)


@operation(
    "history search", "read", "history.searching:search", 'brain history search "rate limit" --role user'
)
class Search(_Page):
    """Search past conversations. Each item cites a file, lines and their SHA-256."""

    query: Text = positional("Words to find.")
    role: Role | None = option("`user` is what a person gave as a prompt.")
    since: Since | None = option("A date, or a span such as 7d.")
    until: Until | None = option("A date, or a span.")
    order: Literal["relevance", "newest", "oldest"] = option("The order.", "relevance")
    include_machine: bool = option("Also injected text, commands and tool output.", False)
    include_subagents: bool = option("Also subagents' text.", False)


@operation("history get", "read", "history.searching:get", "brain history get FILE --lines 3-5")
class Get(_Cited):
    """Read cited lines, and check that they are unchanged."""

    expect_sha256: Text | None = option("The citation's hash.")


@operation("history recent", "read", "history.searching:recent", "brain history recent")
class Recent(_Page):
    """List the latest messages."""

    role: Role | None = option("Only this role's.")


@operation("history sessions", "read", "history.searching:sessions", "brain history sessions")
class Sessions(_Page):
    """List archived conversations, latest first."""


@operation("history health", "read", "history.health:health", "brain history health --strict", passes="ok")
class Health(Input):
    """Show whether the archive keeps up with each agent: fresh, stale or unknown."""

    strict: bool = option("Exit 1 unless all is fresh.", False)


@operation("history record", "write", "history.recording:record", "brain history record", owner=True)
class Record(Input):
    """Archive and index what is new in Claude Code's, Codex's, Cursor's and Pi's conversations."""


@operation(
    "history restore", "write", "history.restoring:restore", "brain history restore --list", owner=True
)
class Restore(Input):
    """Put all of a conversation's files back, or none. It refuses where a different file is in the way."""

    session: Text | None = positional("The conversation's id, or the start of it.", None)
    list: bool = option("List what can be restored.", False)
    to: Text | None = option("Restore below this folder, not the host's.", path=True)
    dry_run: bool = option("Show the files, and write nothing.", False)


@operation(
    "history redact",
    "destructive",
    "history.redacting:redact",
    'brain history redact FILE --lines 3-3 --reason "A customer name"',
    owner=True,
)
class Redact(_Cited):
    """Replace lines and their repeats with tombstones, for good. An agent is refused."""

    reason: Text = option("Why; kept in the manifest.", ...)
