"""Files as they are on disk. Links are never followed, and only regular files are opened."""

import errno
import hashlib
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from central_brain.core import globs

# Path -> version: git's mode and blob id, so that a file's version is the same once it is committed.
Files = dict[str, str]
PLAIN, EXECUTABLE, LINK, SUBMODULE = "100644", "100755", "120000", "160000"
# What a write to a file alters: ctime, size, mode, mtime and inode. Plain tuples, as there may be very many.
Stamp = tuple[int, int, int, int, int]
CTIME, SIZE, BITS = 0, 1, 2
_PIECE = 1 << 18

_TOOL_FOLDERS = frozenset(
    {"node_modules", ".venv", "venv", ".tox", ".nox", ".pytest_cache", ".mypy_cache", ".ruff_cache"}
)


def is_absence(error: OSError) -> bool:
    """Whether the error says that there is no such file, and not that it could not be looked at."""
    return error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG)


def mode(path: str) -> str | None:
    """Git's mode for a file or link; None for anything else."""
    try:
        bits = os.lstat(path).st_mode
    except ValueError:
        return None
    except OSError as error:
        if is_absence(error):
            return None
        raise
    return mode_of(bits)


def mode_of(bits: int) -> str | None:
    if stat.S_ISREG(bits):
        return EXECUTABLE if bits & stat.S_IXUSR else PLAIN
    return LINK if stat.S_ISLNK(bits) else None


def stamps(root: str, paths: Iterable[str], *, skip_errors: bool = False) -> dict[str, Stamp]:
    """Of those paths that are files or links."""
    found = {}
    for path in paths:
        try:
            status = os.lstat(f"{root}/{path}")
        except ValueError:
            continue
        except OSError as error:
            if skip_errors or is_absence(error):
                continue
            raise
        if stat.S_ISREG(bits := status.st_mode) or stat.S_ISLNK(bits):
            found[path] = (status.st_ctime_ns, status.st_size, bits, status.st_mtime_ns, status.st_ino)
    return found


def version(path: str, algorithm: str = "sha1") -> str | None:
    """The version of the bytes on disk, with no git conversion."""
    kind = mode(path)
    if kind is None:
        return None
    try:
        return kind + _id_on_disk(path, kind, algorithm)
    except OSError:
        pass
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return f"{kind}unreadable:{status.st_size}:{status.st_ctime_ns}"


def _id_on_disk(path: str, kind: str, algorithm: str) -> str:
    if kind == LINK:
        return blob_id(algorithm, os.fsencode(os.readlink(path)))
    with opened(path) as (size, pieces):
        blob = hashlib.new(algorithm, blob_header(size), usedforsecurity=False)
        for piece in pieces:
            blob.update(piece)
    return blob.hexdigest()


@contextmanager
def opened(path: str) -> Iterator[tuple[int, Iterator[bytes]]]:
    """A file's size, and its bytes in pieces."""
    handle = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        yield os.fstat(handle).st_size, iter(lambda: os.read(handle, _PIECE), b"")
    finally:
        os.close(handle)


def blob_header(size: int) -> bytes:
    return b"blob %d\0" % size


def blob_id(algorithm: str, data: bytes) -> str:
    return hashlib.new(algorithm, blob_header(len(data)) + data, usedforsecurity=False).hexdigest()


def is_litter(path: str) -> bool:
    return path.endswith(".pyc") or "/__pycache__/" in f"/{path}" or f"/{path}".endswith("/.DS_Store")


def named_by(root: str, pattern: str) -> Iterator[str]:
    """The paths that a pattern matches. Dependencies and tool caches only if it spells out their folder."""
    names = pattern.split("/")
    if ".." in names:
        return
    start = globs.fixed_part(pattern)
    parent = os.path.join(root, *start.split("/")[:-1])
    if "\0" in pattern or os.path.realpath(parent) != parent:
        return
    if mode(os.path.join(root, start)):
        yield start
        return
    skipped = (_TOOL_FOLDERS | {".git", "__pycache__"}).difference(names)
    yield from (path for path in walk(root, start, skipped) if globs.matches(path, [pattern]))


def walk(root: str, start: str, skipped: frozenset[str]) -> Iterator[str]:
    pending = [start]
    while pending:
        folder = pending.pop()
        try:
            with os.scandir(os.path.join(root, folder)) as listing:
                entries = [(entry.name, entry.is_dir(follow_symlinks=False)) for entry in listing]
        except (OSError, ValueError):
            continue
        for name, is_folder in entries:
            path = f"{folder}/{name}" if folder else name
            if name in skipped:
                continue
            if is_folder:
                pending.append(path)
            else:
                yield path


def changed_ns(path: str) -> int:
    """When it last changed. For a file that is gone, that is when the nearest folder above it did."""
    while not os.path.lexists(path):
        path = os.path.dirname(path)
    return os.lstat(path).st_ctime_ns
