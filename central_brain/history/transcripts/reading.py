"""The messages of a transcript, streamed a line at a time and already safe to index or show."""

import hashlib
import json
from collections.abc import Callable, Iterator
from copy import deepcopy
from datetime import UTC, datetime
from typing import BinaryIO, NamedTuple

from central_brain.history.rules import privacy
from central_brain.history.transcripts import claude, codex, cursor, pi
from central_brain.history.transcripts.parts import Json, Origin, Part, Role

LONGEST_LINE = 8 * 2**20
_PIECE = 2**20
_LONGEST_SPEECH = 100_000
_LONGEST_MACHINE_TEXT = 2_000
_READERS: dict[str, Callable[[Json, Json], list[Part] | None]] = {
    "claude-code": claude.read,
    "codex": codex.read,
    "cursor": cursor.read,
    "pi": pi.read,
}


class Position(NamedTuple):
    """The bytes and lines already read, and what the format's reader remembers of them."""

    offset: int = 0
    line: int = 0
    state: Json | None = None


BEGINNING = Position()


class Message(NamedTuple):
    line: int
    role: Role
    origin: Origin
    subagent: bool
    text: str
    at: str | None
    identity: str
    command: str | None = None
    exit_code: int | None = None


class Row(NamedTuple):
    after: Position
    """Where to go on from. Its state changes when the next row is read."""
    messages: list[Message] | None
    """None for a line that was skipped: unknown, not JSON, not UTF-8 or too long."""
    raw: bytes


def is_transcript(relative: str) -> bool:
    return relative.endswith(".jsonl") and "/tool-results/" not in relative


def messages(
    agent: str, path: str, relative: str, *, start: Position = BEGINNING, size: int | None = None
) -> Iterator[Message]:
    for row in rows(agent, path, relative, start=start, size=size):
        yield from row.messages or ()


def rows(
    agent: str, path: str, relative: str, *, start: Position = BEGINNING, size: int | None = None
) -> Iterator[Row]:
    """Each complete line in the first `size` bytes."""
    offset, line, state = start.offset, start.line, deepcopy(start.state or {})
    with open(path, "rb") as file:
        file.seek(offset)
        while True:
            raw, length, complete = next_line(file)
            offset, line = offset + length, line + 1
            if not complete or (size is not None and offset > size):
                return
            yield Row(Position(offset, line, state), parse(agent, relative, line, raw, state), raw)


def next_line(file: BinaryIO) -> tuple[bytes, int, bool]:
    """A line, its length and whether it is complete. A line that is too long is passed over, and is empty."""
    pieces, length = [], 0
    while piece := file.readline(_PIECE):
        length += len(piece)
        pieces.append(piece)
        if length > LONGEST_LINE:
            pieces.clear()
        if piece.endswith(b"\n"):
            return b"".join(pieces), length, True
    return b"".join(pieces), length, False


def parse(agent: str, relative: str, line: int, raw: bytes, state: Json) -> list[Message] | None:
    if raw.isspace():
        return []
    try:
        row = json.loads(raw.decode().removeprefix("\ufeff"))
        if not isinstance(row, dict):
            return None
        found = [] if row.get("type") == "redacted" else _READERS[agent](row, state)
    except (ValueError, RecursionError):
        return None
    if not found:
        return None if found is None else []
    at = instant(row.get("timestamp"))
    made = (_message(agent, relative, line, at, part) for part in found if part.text or part.command)
    return [message for message in made if message.text or message.command]


def instant(value: object) -> str | None:
    """A time in UTC to the millisecond, in the one form that sorts as text."""
    try:
        moment = datetime.fromisoformat(str(value))
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def cut(text: str, most: int) -> str:
    """The head and the tail. Cut only what is clean: half of a secret would no longer be recognised."""
    return text if len(text) <= most else f"{text[: most // 2]}\n[…]\n{text[-(most // 2) :]}"


def _message(agent: str, relative: str, line: int, at: str | None, part: Part) -> Message:
    subagent = part.subagent or "/subagents/" in relative
    origin: Origin = "agent" if subagent and part.origin == "person" else part.origin
    text = cut(privacy.clean(part.text), _LONGEST_MACHINE_TEXT if origin == "machine" else _LONGEST_SPEECH)
    command = cut(privacy.clean(part.command), 2 * _LONGEST_MACHINE_TEXT) if part.command else None
    key = part.key or at or relative.rpartition("/")[2]
    same = ascii((agent, key, part.role, part.origin, command)) + text
    identity = hashlib.sha256(same.encode()).hexdigest()[:32]
    return Message(line, part.role, origin, subagent, text, at, identity, command, part.exit_code)
