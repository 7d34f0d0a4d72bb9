"""Bringing one source file into the archive. Nothing archived is ever cut or overwritten."""

import os
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from itertools import count
from typing import TYPE_CHECKING, BinaryIO

from central_brain.core import disks
from central_brain.core.home import Home
from central_brain.history import archive
from central_brain.history.archive import Held, Manifest, chunks
from central_brain.history.transcripts.sources import Source

if TYPE_CHECKING:
    from hashlib import _Hash

LineFilter = Callable[[bytes], bytes]


def signature(source: Source) -> list[int]:
    """What is kept as `Held.stat`. While it stays the same, the source is not read again."""
    return [source.stat.st_size, source.stat.st_mtime_ns, source.stat.st_ctime_ns]


def take(
    manifest: Manifest,
    source: Source,
    data: BinaryIO,
    cwd: str | None,
    unpacked: bool,
    censor: LineFilter | None,
) -> int:
    """Archive what is new in `data`, and return how many bytes that was."""
    end = _end(source, data)
    held = manifest.latest.get((source.agent, source.relative))
    first = held.generation if held else 1
    for generation in count(first):
        file = archive.name(source.agent, generation, source.relative)
        base = held if held and generation == first else None
        source_hash = _hash(data, base.taken if base else 0)
        if base and (end < base.taken or source_hash.hexdigest() != base.taken_sha256):
            continue  # The source was rewritten.
        if base and not base.redactions and not os.path.exists(archive.path(manifest.home, file)):
            base, source_hash = None, sha256()  # Written again in its place, so that citations hold.
        start = base.taken if base else 0
        fresh = _hashed(_lines(data, start, end) if censor else chunks(data, start, end), source_hash)
        kept = _extend(manifest.home, file, base, map(censor, fresh) if censor else fresh)
        if kept is None:
            continue
        manifest.hold(
            Held(
                file=file,
                agent=source.agent,
                relative=source.relative,
                source=source.path,
                session=source.session,
                cwd=cwd,
                generation=generation,
                size=kept[0],
                sha256=kept[1],
                taken=end,
                taken_sha256=source_hash.hexdigest(),
                stat=signature(source),
                redactions=base.redactions if base else 0,
                unpacked=unpacked,
                at="",
            )
        )
        return end - start
    raise AssertionError("unreachable")


def new_span(manifest: Manifest, source: Source, data: BinaryIO) -> tuple[int, int]:
    """Where the bytes that `take` would archive begin and end."""
    end, held = _end(source, data), manifest.latest.get((source.agent, source.relative))
    if not held or end < held.taken or _hash(data, held.taken).hexdigest() != held.taken_sha256:
        return 0, end
    try:
        with open(archive.path(manifest.home, held.file), "rb") as copy:
            return held.taken if _hash(copy, held.size).hexdigest() == held.sha256 else 0, end
    except FileNotFoundError:
        return 0, end


def _end(source: Source, data: BinaryIO) -> int:
    has_lines = source.relative.endswith((".jsonl", ".jsonl.record"))
    return _complete_end(data) if has_lines else data.seek(0, os.SEEK_END)


def _extend(home: Home, file: str, base: Held | None, pieces: Iterable[bytes]) -> tuple[int, str] | None:
    """The file's new size and hash, or None if it holds something else and must be left as it is.

    Bytes past the manifest's size are from a pass that was cut short. They are compared, not written again.
    """
    if base and not os.path.exists(archive.path(home, file)):
        return None
    with open(archive.create(home, file), "r+b", buffering=0) as target:
        size = base.size if base else 0
        digest = _hash(target, size)
        if base and digest.hexdigest() != base.sha256:
            return None
        for piece in pieces:
            there = target.read(len(piece))
            if not piece.startswith(there):
                return None
            archive.write_all(target, piece[len(there) :])
            digest.update(piece)
            size += len(piece)
        if target.read(1):
            return None
        disks.sync(target.fileno())
    return size, digest.hexdigest()


def _hash(file: BinaryIO, size: int) -> "_Hash":
    digest = sha256()
    for chunk in chunks(file, 0, size):
        digest.update(chunk)
    return digest


def _hashed(pieces: Iterable[bytes], digest: "_Hash") -> Iterator[bytes]:
    for piece in pieces:
        digest.update(piece)
        yield piece


def _lines(file: BinaryIO, start: int, end: int) -> Iterator[bytes]:
    file.seek(start)
    while start < end and (line := file.readline(end - start)):
        start += len(line)
        yield line


def _complete_end(file: BinaryIO) -> int:
    """Where the last whole line ends. A half-written one waits for the next pass."""
    end = file.seek(0, os.SEEK_END)
    while end:
        start = file.seek(max(0, end - (1 << 16)))
        if (newline := file.read(end - start).rfind(b"\n")) >= 0:
            return start + newline + 1
        end = start
    return 0
