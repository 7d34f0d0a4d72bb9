"""Tombstoning lines of the archive, and keeping later passes from bringing them back."""

import os
from collections.abc import Iterator
from contextlib import suppress
from hashlib import file_digest, sha256
from typing import BinaryIO, TypedDict

from central_brain.core import disks
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.history import archive, conversations
from central_brain.history.archive import Held, Manifest, Redaction
from central_brain.history.copying import LineFilter
from central_brain.history.index import index_file
from central_brain.history.rules import tombstones

# Not core/atomic.py: `finish_interrupted` looks for the spare file by this fixed name after a crash.
_REWRITTEN = ".redacting"


class Redacted(TypedDict):
    file: str
    lines: list[int]
    redacted: int
    files: list[str]


def redact(call: Call, *, file: str, lines: tuple[int, int], reason: str) -> Redacted:
    if not call.is_owner:
        raise BrainError("refused", "Only the owner redacts, from their own shell.")
    first, last = lines
    with archive.locked(call.home):
        manifest = archive.load(call.home)
        finish_interrupted(manifest)
        held = conversations.cited_file(call, manifest, file.removesuffix(".zst"))
        chosen = [line for number, line in enumerate(_lines(call.home, held), 1) if first <= number <= last]
        if len(chosen) != last - first + 1:
            raise BrainError("invalid_input", f"{archive.path(call.home, held.file)} has no line {last}.")
        chosen = [line for line in chosen if not tombstones.is_tombstone(line)]
        said = {phrase for line in chosen for phrase in tombstones.phrases(line)}
        rows = {tombstones.identity(line) for line in chosen}
        redaction = Redaction(
            file=held.file,
            lines=[first, last],
            reason=reason,
            human=call.human,
            agent=held.agent,
            session=held.session,
            cwd=held.cwd,
            rows=sorted(rows),
            phrases=sorted(map(tombstones.digest, said)),
        )
        manifest.redact(redaction)
        # The named file goes last: until then, running the command again finds the same words.
        related = [each for each in manifest.files.values() if _is_near(redaction, each) and each != held]
        forks = {each.session for each in related if _holds_any(call.home, each, rows)} | {held.session}
        censor = _censor(rows, said)
        counts = {
            each.file: _rewrite(manifest, each, censor) for each in (*related, held) if each.session in forks
        }
        index_file.update(call.home, manifest, call.progress)
    call.notices.append(f"The host's own file and earlier backups are not changed: {held.source}")
    changed = [archive.path(call.home, name) for name, count in counts.items() if count]
    return {
        "file": archive.path(call.home, held.file),
        "lines": [first, last],
        "redacted": sum(counts.values()),
        "files": changed,
    }


def finish_interrupted(manifest: Manifest) -> None:
    """Complete a rewrite that was killed between the manifest's line and the rename."""
    home = manifest.home
    for held in manifest.files.values():
        if held.redactions and os.path.exists(spare := archive.path(home, held.file + _REWRITTEN)):
            with open(spare, "rb") as file:
                whole = file_digest(file, "sha256").hexdigest() == held.sha256
            if whole:
                os.replace(spare, archive.path(home, held.file))


class Censors:
    """Filters for a pass. The redacted words are learned again from the sources that still hold them."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest = manifest
        self._said: dict[tuple[str, str], set[str]] = {}

    def has_redactions(self, agent: str, session: str) -> bool:
        held = (each for each in self._manifest.files.values() if each.redactions)
        return bool(self._manifest.redactions) and any((e.agent, e.session) == (agent, session) for e in held)

    def for_file(self, agent: str, session: str, cwd: str | None, data: BinaryIO) -> LineFilter | None:
        near = [each for each in self._manifest.redactions if _is_same_place(each, agent, session, cwd)]
        if not near:
            return None
        wanted = {digest for each in near for digest in each["phrases"]}
        said = self._said.setdefault((agent, session), set())
        rows = {row for each in near for row in each["rows"]}
        is_own = any(each["session"] == session for each in near)
        data.seek(0)
        for line in data:
            if is_own or tombstones.identity(line) in rows:
                said.update(text for text in tombstones.phrases(line) if tombstones.digest(text) in wanted)
        return _censor(rows, said)


def _censor(rows: set[str], said: set[str]) -> LineFilter:
    def censor(line: bytes) -> bytes:
        if tombstones.is_tombstone(line):
            return line
        redacted = tombstones.identity(line) in rows or tombstones.is_repeat(line, said)
        return tombstones.tombstone(line) if redacted else line

    return censor


def _holds_any(home: Home, held: Held, rows: set[str]) -> bool:
    return os.path.exists(archive.path(home, held.file)) and any(
        tombstones.identity(x) in rows for x in _lines(home, held)
    )


def _is_near(redaction: Redaction, held: Held) -> bool:
    return not held.file.endswith(".zst") and _is_same_place(redaction, held.agent, held.session, held.cwd)


def _is_same_place(redaction: Redaction, agent: str, session: str, cwd: str | None) -> bool:
    """The conversation itself, and those of its folder, which may be forks of it."""
    return bool(
        redaction["agent"] == agent and (redaction["session"] == session or (cwd and redaction["cwd"] == cwd))
    )


def _rewrite(manifest: Manifest, held: Held, censor: LineFilter) -> int:
    """Put tombstones in one file, and count them."""
    home = manifest.home
    count = (
        sum(censor(line) != line for line in _lines(home, held))
        if os.path.exists(archive.path(home, held.file))
        else 0
    )
    if not count:
        return 0
    digest = sha256()
    with open(archive.create(home, held.file + _REWRITTEN, os.O_TRUNC), "wb") as spare:
        for line in map(censor, _lines(home, held)):
            spare.write(line)
            digest.update(line)
        spare.flush()
        disks.sync(spare.fileno())
        size = spare.tell()
    for packed in [
        e for e in manifest.files.values() if (e.agent, e.relative) == (held.agent, f"{held.relative}.zst")
    ]:
        with suppress(FileNotFoundError):
            os.unlink(archive.path(home, packed.file))
        manifest.drop(packed.file)
    manifest.hold(held._replace(size=size, sha256=digest.hexdigest(), redactions=held.redactions + 1))
    os.replace(archive.path(home, held.file + _REWRITTEN), archive.path(home, held.file))
    return count


def _lines(home: Home, held: Held) -> Iterator[bytes]:
    left = held.size
    with open(archive.path(home, held.file), "rb") as file:
        while left and (line := file.readline(left)):
            left -= len(line)
            yield line
