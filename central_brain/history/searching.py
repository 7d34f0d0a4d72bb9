"""Searching the archived conversations, and reading the lines that a result cites."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import NotRequired, TypedDict, TypeVar

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.history import archive, conversations, queries
from central_brain.history.index import index_file, project_scope
from central_brain.history.queries import Filter, Hit, Session
from central_brain.ledger import driver
from central_brain.ledger.rows import Listing
from central_brain.workspace import places

_MOST_CHARACTERS = 20_000
_MOST_LINES = 200
_Page = TypeVar("_Page", bound=Listing[Hit] | Listing[Session])


class Searched(TypedDict):
    folder: str | None
    since: str | None
    until: str | None
    agents: list[queries.Coverage]


class Found(Listing[Hit]):
    searched: NotRequired[Searched]
    """What was looked through, when nothing was found."""


class Line(TypedDict):
    line: int
    role: NotRequired[str]
    date: NotRequired[str | None]
    text: NotRequired[str]
    command: NotRequired[str]
    omitted: NotRequired[bool]


class Cited(TypedDict):
    file: str
    lines: list[int]
    sha256: str
    verified: bool
    conversation: str
    agent: str
    items: list[Line]
    truncated: bool


def search(
    call: Call,
    *,
    query: str,
    role: str | None,
    since: str | None,
    until: str | None,
    order: queries.Order,
    include_machine: bool,
    include_subagents: bool,
    project: str | None,
    all_projects: bool,
    limit: int,
    offset: int,
) -> Found:
    if not queries.expression(query):
        raise BrainError("invalid_input", "The query has no word to look for.", "brain history recent")
    root = _root(call, project, all_projects)
    since, until = _instant(since), _instant(until)

    def job(db: driver.Connection, files: list[int] | None) -> Found:
        only = Filter(files, role, since, until, include_machine, include_subagents)
        page = queries.find(call.home, db, query, only, order, limit, offset)
        found = Found(items=page["items"], total=page["total"])
        if not found["total"]:
            agents = queries.coverage(db, only)
            found["searched"] = {"folder": root, "since": since, "until": until, "agents": agents}
        return found

    return _read_index(call, root, job)


def recent(
    call: Call, *, role: str | None, project: str | None, all_projects: bool, limit: int, offset: int
) -> Listing[Hit]:
    root = _root(call, project, all_projects)
    return _read_index(
        call,
        root,
        lambda db, files: queries.find(call.home, db, None, Filter(files, role), "newest", limit, offset),
    )


def sessions(
    call: Call, *, project: str | None, all_projects: bool, limit: int, offset: int
) -> Listing[Session]:
    root = _root(call, project, all_projects)
    return _read_index(call, root, lambda db, files: queries.sessions(db, Filter(files), limit, offset))


def get(call: Call, *, file: str, lines: tuple[int, int], expect_sha256: str | None) -> Cited:
    """The messages on those lines. Other rows stay out: they repeat prompts in cut and escaped forms."""
    held, (first, last) = conversations.cited_file(call, archive.load(call.home), file), lines
    path = archive.path(call.home, held.file)
    try:
        sha256, count, intact = _hashes(call.home, held, first, last, whole=expect_sha256 is None)
        if not 1 <= first <= last or (count < last and intact):
            message = f"Lines {first}-{last} are not in the file, which has {count}."
            raise BrainError("invalid_input", message, shell.brain("history get", path, lines="1-1"))
        items, truncated = _within_budget(
            _contents(call.home, held, first, min(last, first + _MOST_LINES - 1))
        )
    except FileNotFoundError as error:
        raise BrainError("not_found", f"{path} is gone from the archive.", "brain history health") from error
    except OSError as error:
        raise driver.explain(error, path) from error
    return {
        "file": path,
        "lines": [first, last],
        "sha256": sha256,
        "verified": intact if expect_sha256 is None else sha256 == expect_sha256.lower(),
        "conversation": held.session,
        "agent": held.agent,
        "items": items,
        "truncated": truncated or last - first >= _MOST_LINES,
    }


def _read_index(
    call: Call, root: str | None, job: Callable[[driver.Connection, list[int] | None], _Page]
) -> _Page:
    """Run `job` on the index, with the ids of the project's files, or None for all."""

    def scoped(db: driver.Connection) -> _Page:
        result = job(db, project_scope.files(db, root) if root else None)
        if not result["total"] and queries.is_empty(db):
            call.notices.append("No conversation is recorded yet. Run `brain history record`.")
        return result

    return index_file.read(call.home, scoped, call.progress, call.notices)


def _instant(value: str | None) -> str | None:
    if value is None:
        return None
    from central_brain.history.transcripts import reading

    return reading.instant(value)


def _root(call: Call, project: str | None, all_projects: bool) -> str | None:
    """The folder of the project to look in, or None for all."""
    if all_projects:
        return None
    if project is None:
        place = places.locate(call.cwd)
        return place.root if place.inode else None
    if os.path.exists(call.home.ledger):
        try:
            with closing(driver.connect(call.home.ledger)) as db:
                root = queries.project_root(db, project)
        except driver.Error as error:
            raise driver.explain(error, call.home.ledger) from error
        if root is not None:
            return root
    folder = call.path(project)
    if os.path.isdir(folder) or os.path.isabs(project):
        return places.locate(os.path.realpath(folder)).root
    message = f"No project is named {project!r}. Give its name or its folder."
    raise BrainError("not_found", message, "brain history sessions --all-projects")


def _hashes(home: Home, held: archive.Held, first: int, last: int, *, whole: bool) -> tuple[str, int, bool]:
    """The hash of the lines, how many lines were read, and whether those are the file in the manifest."""
    cited, everything = hashlib.sha256(), hashlib.sha256()
    count, left, ended = 0, held.size, True
    with open(archive.path(home, held.file), "rb") as file:
        while (whole or count < last or not ended) and (piece := file.readline(min(left, 2**20))):
            count, left, ended = count + ended, left - len(piece), piece.endswith(b"\n")
            everything.update(piece)
            if first <= count <= last:
                cited.update(piece)
    return cited.hexdigest(), count, everything.hexdigest() == held.sha256


def _contents(home: Home, held: archive.Held, first: int, last: int) -> Iterator[Line]:
    from central_brain.history.rules import privacy
    from central_brain.history.transcripts import parts, reading

    with open(archive.path(home, held.file), "rb") as file:
        if held.file.endswith(".txt"):
            # From the top, because a private span may have opened on any earlier line.
            head = file.read(min(held.size, reading.LONGEST_LINE))
            head = head if len(head) == held.size else head[: head.rfind(b"\n") + 1]
            # Always as UTF-8: a citation counts lines by their newline bytes.
            texts = privacy.clean_lines(head.decode(errors="replace"))
            for line in range(first, last + 1):
                if line <= len(texts):
                    yield {"line": line, "role": "tool", "text": texts[line - 1]}
                else:
                    yield {"line": line, "omitted": True}
            return
        state: parts.Json = {}
        for line in range(1, last + 1):
            raw = reading.next_line(file)[0]
            if line < first:
                continue
            found = reading.is_transcript(held.file) and reading.parse(
                held.agent, held.file, line, raw, state
            )
            if not found:
                yield {"line": line, "omitted": True}
            for message in found or ():
                item = Line(line=line, role=message.role, date=message.at, text=message.text)
                if message.command:
                    item["command"] = message.command
                yield item


def _within_budget(items: Iterator[Line]) -> tuple[list[Line], bool]:
    kept: list[Line] = []
    room = _MOST_CHARACTERS
    for item in items:
        text = item.get("text", "")
        if len(text) > room:
            return [*kept, {**item, "text": text[: max(room, 0)] + "…"}], True
        kept.append(item)
        room -= len(text) + len(item.get("command", "")) + 20
    return kept, False
