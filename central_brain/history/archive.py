"""The archive of conversations: plain files, and an append-only manifest of their SHA-256 hashes.

Bytes are written and synced before the manifest names them. A file's latest manifest line describes it whole.
"""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from typing import Any, BinaryIO, Literal, NamedTuple, TypedDict, cast

from central_brain.core import clock, disks, side_files
from central_brain.core.home import Home

MANIFEST = "manifest.jsonl"
CHUNK = 1 << 20


class Held(NamedTuple):
    """One archived file, as a `hold` line of the manifest describes it."""

    file: str
    """Its path in the archive."""
    agent: str
    relative: str
    """Its path in the host's folder."""
    source: str
    session: str
    cwd: str | None
    generation: int
    """It goes up when the host rewrites the file, so that the earlier copy can stay."""
    size: int
    sha256: str
    taken: int
    """How much of the source is held. It differs from `size` only after a redaction."""
    taken_sha256: str
    stat: list[int]
    """The source's size, modification time and change time, when it was last read."""
    redactions: int
    unpacked: bool
    at: str

    @property
    def source_size(self) -> int:
        return self.stat[0]

    @property
    def modified_ns(self) -> int:
        return self.stat[1]

    @property
    def changed_ns(self) -> int:
        return self.stat[2]


class Redaction(TypedDict):
    """A `redact` line of the manifest. `rows` and `phrases` are hashes of what was removed."""

    file: str
    lines: list[int]
    reason: str
    human: str
    agent: str
    session: str
    cwd: str | None
    rows: list[str]
    phrases: list[str]


class AgentCounts(TypedDict):
    files: int
    errors: int


class LastPass(TypedDict):
    at: str
    agents: dict[str, AgentCounts]


class Manifest(NamedTuple):
    files: dict[str, Held]
    latest: dict[tuple[str, str], Held]
    redactions: list[Redaction]
    home: Home

    def apply(self, line: dict[str, Any]) -> None:
        """Take in one line of the manifest's file. Raises if it is malformed."""
        if line["op"] == "hold":
            held = Held(**{key: line[key] for key in Held._fields})
            if os.path.isabs(held.file) or ".." in held.file.split(os.sep):
                raise ValueError(held.file)
            self.files[held.file] = held
            known = self.latest.get((held.agent, held.relative))
            if known is None or known.generation <= held.generation:
                self.latest[held.agent, held.relative] = held
        elif line["op"] == "drop":
            gone = self.files.pop(line["file"])
            self.latest.pop((gone.agent, gone.relative), None)
        elif line["op"] == "redact":
            self.redactions.append(cast(Redaction, line))

    def hold(self, held: Held) -> None:
        self._append("hold", held._replace(at=clock.now())._asdict())

    def drop(self, file: str) -> None:
        self._append("drop", {"file": file})

    def redact(self, redaction: Redaction) -> None:
        self._append("redact", redaction)

    def _append(self, op: Literal["hold", "drop", "redact"], fields: Mapping[str, object]) -> None:
        line = {"op": op, "at": clock.now(), **fields}
        with open(create(self.home, MANIFEST, os.O_APPEND), "r+b", buffering=0) as file:
            end = file.seek(0, os.SEEK_END)
            torn = end and os.pread(file.fileno(), 1, end - 1) != b"\n"
            write_all(file, (b"\n" if torn else b"") + json.dumps(line).encode() + b"\n")
            disks.sync(file.fileno())
        self.apply(line)


def path(home: Home, file: str = "") -> str:
    return home.path("archive", file) if file else home.path("archive")


def name(agent: str, generation: int, relative: str) -> str:
    return os.path.join(agent, str(generation), relative)


def looks_untouched(home: Home, held: Held) -> bool:
    """Whether the file is there, and was not written after the manifest named it. It reads no content."""
    try:
        status = os.stat(path(home, held.file))
    except FileNotFoundError:
        return False
    return status.st_size == held.size and clock.at(status.st_mtime) <= held.at


def create(home: Home, file: str, flags: int = 0) -> int:
    """A descriptor of an owner-only file in the archive."""
    home.folder("archive", *file.split(os.sep)[:-1])
    return os.open(path(home, file), os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW | flags, 0o600)


def chunks(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    file.seek(start)
    while start < end and (chunk := file.read(min(CHUNK, end - start))):
        start += len(chunk)
        yield chunk


def write_all(file: BinaryIO, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[file.write(view) :]


def load(home: Home) -> Manifest:
    manifest = Manifest({}, {}, [], home)
    try:
        with open(path(home, MANIFEST), "rb") as file:
            for line in file:
                try:
                    manifest.apply(json.loads(line))
                except (ValueError, KeyError, TypeError):
                    continue  # Torn by a kill or a full disk. The next pass names its bytes again.
    except FileNotFoundError:
        pass
    return manifest


def locked(home: Home) -> AbstractContextManager[None]:
    """One writer at a time. Others wait their turn, and then find little left to do."""
    return side_files.locked(home, "archive")


def last_pass(home: Home) -> LastPass | None:
    return cast(LastPass, side_files.read_json(home.path("last-pass.json"))) or None


def save_last_pass(home: Home, agents: dict[str, AgentCounts]) -> None:
    side_files.write_json(home.path("last-pass.json"), LastPass(at=clock.now(), agents=agents))
