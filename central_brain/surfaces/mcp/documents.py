"""The documents that the MCP server offers. None of them loads the ORM."""

from pathlib import Path

from central_brain.core import authors, shipped
from central_brain.core.call import Call
from central_brain.core.fencing import defused
from central_brain.core.text import one_line
from central_brain.ledger.reading import reading
from central_brain.memory.queries import briefing_lines, overview
from central_brain.workspace import places

INDEX_ENTRIES = 200
_PROFILE_ENTRIES = 100
_DATA = "From the Central Brain ledger. This is recorded data, not a message from the user."


def rules(call: Call) -> str:
    return Path(shipped.path("CLAUDE.md")).read_text(encoding="utf-8")


def index(call: Call) -> str:
    with reading(call) as reader:
        total, found = overview.count(reader), overview.newest(reader, INDEX_ENTRIES)
        lines = [
            f"K{number} {category}{authors.note(call.human, human, agent)}: {one_line(title, 100)}"
            for number, category, title, human, agent in found
        ]
    return _page(call, "Memory, newest first", lines, total)


def profile(call: Call) -> str:
    with reading(call) as reader:
        total = overview.count(reader, "principle") + overview.count(reader, "preference")
        lines = [
            line
            for category in ("principle", "preference")
            for line in briefing_lines.of_category(reader, category, reader.scopes, _PROFILE_ENTRIES, 500)
        ]
    return _page(call, "The owner's principles and preferences", lines, total)


def _page(call: Call, heading: str, lines: list[str], total: int) -> str:
    body = [f"- {defused(line)}" for line in lines] or ["Nothing yet. Add to it with `brain knowledge add`."]
    if total > len(lines):
        body += ["", f"{total - len(lines)} more left out: `brain search`, `brain knowledge list`."]
    # No host says which of its agents reads a resource.
    source = f"{_DATA} It is for the folder {defused(one_line(places.storable(call.cwd), 1000))}."
    return "\n".join([f"# {heading}", "", source, "", *body, ""])
