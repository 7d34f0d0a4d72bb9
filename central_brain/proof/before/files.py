"""Copying one file. Nothing is hard-linked, since a write to the copy would then reach the original."""

import fcntl
import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress

from central_brain.proof.before import store
from central_brain.proof.before.errors import Unavailable
from central_brain.proof.before.moved_paths import MovedPaths

LARGEST_TEXT = 256 << 10
_FICLONE = 0x40049409
_NEW = os.O_WRONLY | os.O_CREAT | os.O_EXCL


class TooLarge(Exception):
    """The file was not copied."""


def is_large(path: str) -> bool:
    """Whether it is too large to hold in memory."""
    try:
        return os.lstat(path).st_size > store.LARGEST_FILE
    except (OSError, ValueError):
        return False


def copy(
    source: str, target: str, moved: MovedPaths, room: int = sys.maxsize, largest: int = sys.maxsize
) -> int:
    """Returns the room that it took. A file over `largest` is copied only if its blocks can be shared."""
    reading = os.open(source, os.O_RDONLY | os.O_NONBLOCK)
    try:
        status = os.fstat(reading)
        if largest >= status.st_size > room:
            raise Unavailable(
                f"The project is too large to copy: there is no room for {os.path.basename(source)}."
            )
        writing = os.open(target, _NEW, status.st_mode & 0o777)
        try:
            if status.st_size <= min(LARGEST_TEXT, largest):
                _write(writing, moved.in_bytes(os.read(reading, status.st_size)))
            elif not _share_blocks(reading, writing):
                if status.st_size > largest:
                    os.unlink(target)
                    raise TooLarge
                with open(reading, "rb", closefd=False) as old, open(writing, "wb", closefd=False) as new:
                    shutil.copyfileobj(old, new, 1 << 20)
            # Or `make` would see generated files as older or newer than their sources by chance.
            os.utime(writing, ns=(status.st_atime_ns, status.st_mtime_ns))
        finally:
            os.close(writing)
    finally:
        os.close(reading)
    return status.st_size if status.st_size <= largest else 0


def create(path: str, data: bytes | Iterable[bytes], mode: int = 0o666) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    handle = os.open(path, _NEW, mode)
    try:
        for piece in [data] if isinstance(data, bytes) else data:
            _write(handle, piece)
    finally:
        os.close(handle)


def _write(handle: int, data: bytes) -> None:
    while data:
        data = data[os.write(handle, data) :]


def _share_blocks(reading: int, writing: int) -> bool:
    """A reflink where the file system has them, which shares blocks until one side writes."""
    if sys.platform == "linux":
        with suppress(OSError):
            fcntl.ioctl(writing, _FICLONE, reading)
            return True
    return False
