"""The archive of conversations: plain files, and an append-only manifest of their SHA-256 hashes.

Bytes are written and synced before the manifest names them. A file's latest manifest line describes it whole.
"""

import fcntl
import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO, NamedTuple

from central_brain.store import clock, home

MANIFEST = "manifest.jsonl"
CHUNK = 1 << 20


class Held(NamedTuple):
    file: str
    agent: str
    relative: str
    source: str
    session: str
    cwd: str | None
    generation: int
    size: int
    sha256: str
    taken: int
    """How much of the source is held. It differs from `size` only after a redaction."""
    taken_sha256: str
    stat: list[int]
    redactions: int
    unpacked: bool
    at: str


class Manifest(NamedTuple):
    files: dict[str, Held]
    latest: dict[tuple[str, str], Held]
    redactions: list[dict[str, Any]]

    def note(self, line: dict[str, Any]) -> None:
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
            self.redactions.append(line)

    def append(self, op: str, **fields: Any) -> None:
        line = {"op": op, "at": clock.now(), **fields}
        with open(create(MANIFEST, os.O_APPEND), "r+b", buffering=0) as file:
            end = file.seek(0, os.SEEK_END)
            torn = end and os.pread(file.fileno(), 1, end - 1) != b"\n"
            write_all(file, (b"\n" if torn else b"") + json.dumps(line).encode() + b"\n")
            os.fsync(file.fileno())
        self.note(line)

    def hold(self, held: Held) -> None:
        self.append("hold", **held._replace(at=clock.now())._asdict())


def path(file: str = "") -> str:
    return home.path("archive", file) if file else home.path("archive")


def name(agent: str, generation: int, relative: str) -> str:
    return os.path.join(agent, str(generation), relative)


def looks_untouched(held: Held) -> bool:
    """Whether the file is there, and was not written after the manifest named it. It reads no content."""
    try:
        status = os.stat(path(held.file))
    except FileNotFoundError:
        return False
    written = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(status.st_mtime))
    return status.st_size == held.size and written <= held.at


def create(file: str, flags: int = 0) -> int:
    """A descriptor of an owner-only file in the archive."""
    home.folder("archive", *file.split(os.sep)[:-1])
    return os.open(path(file), os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW | flags, 0o600)


def write_all(file: BinaryIO, data: bytes) -> None:
    view = memoryview(data)
    while view:
        view = view[file.write(view) :]


def load() -> Manifest:
    manifest = Manifest({}, {}, [])
    try:
        with open(path(MANIFEST), "rb") as file:
            for line in file:
                try:
                    manifest.note(json.loads(line))
                except (ValueError, KeyError, TypeError):
                    continue  # Torn by a kill or a full disk. The next pass names its bytes again.
    except FileNotFoundError:
        pass
    return manifest


@contextmanager
def locked() -> Iterator[None]:
    """One writer at a time. Others wait their turn, and then find little left to do."""
    with open(os.open(os.path.join(home.folder(), "archive.lock"), os.O_RDWR | os.O_CREAT, 0o600)) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def last_pass() -> dict[str, Any] | None:
    try:
        with open(home.path("last-pass.json"), "rb") as file:
            found: dict[str, Any] = json.load(file)
            return found
    except (OSError, ValueError):
        return None


def note_pass(agents: dict[str, dict[str, int]]) -> None:
    target = home.path("last-pass.json")
    with open(os.open(f"{target}.new", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        json.dump({"at": clock.now(), "agents": agents}, file)
    os.replace(f"{target}.new", target)
