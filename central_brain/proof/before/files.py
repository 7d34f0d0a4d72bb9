"""Copying one file. Nothing is hard-linked, since a write to the copy would then reach the original."""

import fcntl
import os
import shutil
import sys

from central_brain.proof.before.errors import Unavailable
from central_brain.proof.before.moved_paths import MovedPaths

LARGEST_TEXT = 256 << 10
_FICLONE = 0x40049409
_NEW = os.O_WRONLY | os.O_CREAT | os.O_EXCL


def copy(source: str, target: str, moved: MovedPaths, room: int = sys.maxsize) -> int:
    """Returns its size."""
    reading = os.open(source, os.O_RDONLY | os.O_NONBLOCK)
    try:
        status = os.fstat(reading)
        if status.st_size > room:
            raise Unavailable(
                f"The project is too large to copy: there is no room for {os.path.basename(source)}."
            )
        writing = os.open(target, _NEW, status.st_mode & 0o777)
        try:
            if status.st_size <= LARGEST_TEXT:
                _write(writing, moved.in_bytes(os.read(reading, status.st_size)))
            else:
                _clone(reading, writing)
            # Or `make` would see generated files as older or newer than their sources by chance.
            os.utime(writing, ns=(status.st_atime_ns, status.st_mtime_ns))
        finally:
            os.close(writing)
    finally:
        os.close(reading)
    return status.st_size


def create(path: str, data: bytes, mode: int = 0o666) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    handle = os.open(path, _NEW, mode)
    try:
        _write(handle, data)
    finally:
        os.close(handle)


def _write(handle: int, data: bytes) -> None:
    while data:
        data = data[os.write(handle, data) :]


def _clone(reading: int, writing: int) -> None:
    """A reflink where the file system has them, which shares blocks until one side writes."""
    if sys.platform == "linux":
        try:
            fcntl.ioctl(writing, _FICLONE, reading)
        except OSError:
            pass
        else:
            return
    with open(reading, "rb", closefd=False) as source, open(writing, "wb", closefd=False) as target:
        shutil.copyfileobj(source, target, 1 << 20)
