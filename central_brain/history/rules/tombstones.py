"""Recognising a redacted line and its repeats. The manifest keeps only hashes of what was redacted."""

import json
import re
from collections.abc import Collection, Iterator
from hashlib import sha256
from typing import Any

IMAGE_MARK = re.compile(r"</?image(?: [^<>]{0,4096})?>")
"""Codex puts a block of this around each picture, so it says nothing of the prompt."""
_SPOKEN = frozenset(
    (
        "text",
        "content",
        "message",
        "prompt",
        "thinking",
        "command",
        "stdout",
        "stderr",
        "output",
        "aggregated_output",
    )
)
_CONVERSATION_ROWS = ("user", "assistant", "message")
_DISTINCTIVE = 12
"""A shorter text, such as "yes", is a repeat only where a bookkeeping row holds just that."""
_TRUNCATED = 40
_KEPT = ("uuid", "parentUuid", "id", "parentId", "sessionId", "timestamp")


def digest(data: bytes | str) -> str:
    return sha256(data.encode("utf-8", "surrogatepass") if isinstance(data, str) else data).hexdigest()


def phrases(line: bytes) -> set[str]:
    """What a line says, as opposed to its ids and labels."""
    row = _parse(line)
    texts = [line.decode("utf-8", "replace")] if row is None else _strings(row, every_key=False)
    return {text.strip() for text in texts if text.strip() and not IMAGE_MARK.fullmatch(text)}


def is_repeat(line: bytes, redacted: Collection[str]) -> bool:
    row = _parse(line)
    texts = [line.decode("utf-8", "replace")] if row is None else list(_strings(row, every_key=True))
    bookkeeping = row is not None and row.get("type", "user") not in _CONVERSATION_ROWS
    for phrase in redacted:
        if len(phrase) < _DISTINCTIVE:
            if bookkeeping and any(text.strip() == phrase for text in texts):
                return True
            continue
        # A repeat may be put on one line, be JSON inside a string, or be cut short.
        forms = {phrase, " ".join(phrase.split()), json.dumps(phrase, ensure_ascii=False)[1:-1]}
        if any(form in text for text in texts for form in forms):
            return True
        openings = [text.rstrip(".… ") for text in texts if bookkeeping and len(text) >= _TRUNCATED]
        if any(form.startswith(opening) for opening in openings if opening for form in forms):
            return True
    return False


def identity(line: bytes) -> str:
    """Equal for a row and a fork's copy of it."""
    uuid = (_parse(line) or {}).get("uuid")
    return digest(uuid if isinstance(uuid, str) else line.rstrip(b"\n"))


def tombstone(line: bytes) -> bytes:
    """It keeps the ids that other rows refer to."""
    row = _parse(line) or {}
    ids = {key: row[key] for key in _KEPT if isinstance(row.get(key), str) and len(row[key]) < 80}
    return json.dumps({"type": "redacted", **ids}).encode() + b"\n"


def is_tombstone(line: bytes) -> bool:
    return line.startswith(b'{"type": "redacted"')


def _parse(line: bytes) -> dict[str, Any] | None:
    try:
        row = json.loads(line.decode("utf-8", "replace"))
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def _strings(row: object, *, every_key: bool) -> Iterator[str]:
    """The strings under the keys that hold speech, or under every key."""
    pending = [(row, every_key)]
    while pending:
        value, wanted = pending.pop()
        if isinstance(value, str) and wanted:
            yield value
        elif isinstance(value, list):
            pending += [(item, wanted) for item in value]
        elif isinstance(value, dict):
            pending += [(item, every_key or key in _SPOKEN) for key, item in value.items()]
