"""Operations on the archive of conversations."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, WithJsonSchema

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.fields import ScopedPage, Since, Until
from central_brain.core.inputs import Count, Text

Role = Literal["user", "assistant", "tool"]


def _line_range(value: object) -> tuple[int, int]:
    """From `3-5`, `3`, or a citation's `[3, 5]`."""
    found = re.fullmatch(r"[\[(]?\s*(\d{1,12})\s*(?:[-,:]\s*(\d{1,12}))?\s*[\])]?", str(value).strip())
    first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
    if not 1 <= first <= last:
        raise ValueError("must be a range of lines from 1 up, such as 3-5")
    return first, last


Lines = Annotated[Any, BeforeValidator(_line_range), WithJsonSchema({"type": "string"})]


class _Page(ScopedPage):
    limit: Count = option("Rows to return.", 10)


class _Cited(Request):
    file: Text = positional("A citation's file.", path=True)
    lines: Lines = option("Such as 3-5.", ...)


@operation("history search", "read", 'brain history search "rate limit" --role user')
class Search(_Page):
    """Search past conversations. Each item cites a file, lines and their SHA-256."""

    query: Text = positional("Words to find.")
    role: Role | None = option("`user` is what a person gave as a prompt.")
    since: Since | None = option("A date, or a span such as 7d.")
    until: Until | None = option("A date, or a span.")
    order: Literal["relevance", "newest", "oldest"] = option("The order.", "relevance")
    include_machine: bool = option("Also injected text, commands and tool output.", False)
    include_subagents: bool = option("Also subagents' text.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.history import searching

        return searching.search(
            call,
            limit=self.limit,
            offset=self.offset,
            project=self.project,
            all_projects=self.all_projects,
            query=self.query,
            role=self.role,
            since=self.since,
            until=self.until,
            order=self.order,
            include_machine=self.include_machine,
            include_subagents=self.include_subagents,
        )


@operation("history get", "read", "brain history get FILE --lines 3-5")
class Get(_Cited):
    """Read cited lines, and check that they are unchanged."""

    expect_sha256: Text | None = option("The citation's hash.")

    def perform(self, call: Call) -> Result:
        from central_brain.history import searching

        return searching.get(call, file=self.file, lines=self.lines, expect_sha256=self.expect_sha256)


@operation("history recent", "read", "brain history recent")
class Recent(_Page):
    """List the latest messages."""

    role: Role | None = option("Only this role's.")

    def perform(self, call: Call) -> Result:
        from central_brain.history import searching

        return searching.recent(
            call,
            limit=self.limit,
            offset=self.offset,
            project=self.project,
            all_projects=self.all_projects,
            role=self.role,
        )


@operation("history sessions", "read", "brain history sessions")
class Sessions(_Page):
    """List archived conversations, latest first."""

    def perform(self, call: Call) -> Result:
        from central_brain.history import searching

        return searching.sessions(
            call, limit=self.limit, offset=self.offset, project=self.project, all_projects=self.all_projects
        )


@operation("history health", "read", "brain history health --strict", passes="ok")
class Health(Request):
    """Show whether the archive keeps up with each agent: fresh, stale or unknown."""

    strict: bool = option("Exit 1 unless all is fresh.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.history import health

        return health.health(call, strict=self.strict)


@operation("history record", "write", "brain history record", owner=True)
class Record(Request):
    """Archive and index what is new in Claude Code's, Codex's, Cursor's and Pi's conversations."""

    dry_run: bool = option("Give the counts, and write nothing.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.history import recording

        if self.dry_run:
            from central_brain.history import previewing

            return previewing.preview(call)
        return recording.record(call)


@operation("history restore", "write", "brain history restore --list", owner=True)
class Restore(Request):
    """Put all of a conversation's files back, or none. It refuses where a different file is in the way."""

    session: Text | None = positional("The conversation's id, or the start of it.", None)
    list: bool = option("List what can be restored.", False)
    to: Text | None = option("Restore below this folder, not the host's.", path=True)
    dry_run: bool = option("Show the files, and write nothing.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.history import restoring

        if self.list:
            return restoring.list_restorable(call, self.session or "")
        return restoring.restore(call, session=self.session, to=self.to, dry_run=self.dry_run)


@operation(
    "history redact",
    "destructive",
    'brain history redact FILE --lines 3-3 --reason "A customer name"',
    owner=True,
)
class Redact(_Cited):
    """Replace lines and their repeats with tombstones, for good. An agent is refused."""

    reason: Text = option("Why; kept in the manifest.", ...)

    def perform(self, call: Call) -> Result:
        from central_brain.history import redacting

        return redacting.redact(call, file=self.file, lines=self.lines, reason=self.reason)
