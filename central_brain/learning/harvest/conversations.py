"""Choosing the conversations and messages that a harvest reads."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.history import archive, copying, recording
from central_brain.history.index import project_scope
from central_brain.history.transcripts import reading, sources
from central_brain.history.transcripts.reading import Message
from central_brain.learning import models, queries
from central_brain.ledger.queries import locating
from central_brain.ledger.reading import Reader
from central_brain.workspace import places


class Transcript(NamedTuple):
    agent: str
    session: str
    relative: str
    path: str
    size: int
    cwd: str | None
    modified: float


class Conversation(NamedTuple):
    id: str
    agent: str
    root: str
    """Its project's folder."""
    messages: list[Message]
    """Those in the window."""

    @property
    def key(self) -> str:
        return f"{self.agent}/{self.id}"


def select(reader: Reader, root: str | None, session: str | None, since: str | None) -> list[Conversation]:
    """Oldest first. A row that a fork copied counts once, in the conversation that ended first."""
    muted = recording.muted_roots(reader.call.home)
    seen: set[str] = set()
    known = queries.project_roots(reader.db)
    chosen = []
    for transcript in sorted(_transcripts(reader.call), key=lambda each: each.modified):
        modified = reading.instant(datetime.fromtimestamp(transcript.modified, UTC).isoformat()) or ""
        if (session and not transcript.session.startswith(session)) or (since and modified < since):
            continue
        with suppress(FileNotFoundError):
            cwd = _folder(transcript, [reader.place.root, *known])
            if not cwd or sources.is_muted(transcript.agent, transcript.relative, cwd, muted):
                continue
            place, project = locating.project_at(reader.call.env, reader.db, places.locate(cwd))
            roots = (project.root, project.whole.root) if project else (place.root,)
            if root and root not in roots:
                continue
            read = reading.messages(
                transcript.agent, transcript.path, transcript.relative, size=transcript.size
            )
            messages = [m for m in read if not m.subagent and m.identity not in seen]
            prompts = [m for m in messages if m.origin == "person"]
            if any(m.role == "user" and m.text.startswith(models.MARK) for m in messages[:5] + prompts[:1]):
                continue
            seen.update(message.identity for message in messages)
            if recent := [m for m in messages if not since or (m.at or modified) >= since]:
                chosen.append(Conversation(transcript.session, transcript.agent, place.root, recent))
    return chosen


def _folder(transcript: Transcript, known: list[str]) -> str | None:
    if transcript.agent != "cursor":
        return transcript.cwd or sources.cwd_of(transcript.path)
    slug = transcript.relative.split(os.sep)[1]
    return max((folder for folder in known if project_scope.slug_names(slug, folder)), key=len, default=None)


def _transcripts(call: Call) -> Iterator[Transcript]:
    """The archive's copy, or the host's own file where that is newer and nothing of it was redacted."""
    manifest = archive.load(call.home)
    held = dict(manifest.latest)
    redacted = {each.session for each in manifest.files.values() if each.redactions}
    for source in (source for agent in sources.AGENTS for source in sources.discover(call.env, agent)):
        copy = held.get((source.agent, source.relative))
        is_held = copy and copy.stat == copying.signature(source)
        if _is_main(source.relative) and not is_held and source.session not in redacted:
            held.pop((source.agent, source.relative), None)
            size, modified = source.stat.st_size, source.stat.st_mtime
            yield Transcript(source.agent, source.session, source.relative, source.path, size, None, modified)
    for copy in held.values():
        if _is_main(copy.relative):
            path = archive.path(call.home, copy.file)
            yield Transcript(
                copy.agent, copy.session, copy.relative, path, copy.size, copy.cwd, copy.modified_ns / 1e9
            )


def _is_main(relative: str) -> bool:
    return reading.is_transcript(relative) and "/subagents/" not in relative
