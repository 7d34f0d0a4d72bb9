"""Files as they are on disk. Links are never followed, and only regular files are opened."""

import errno
import hashlib
import os
import stat
from collections.abc import Iterator

from central_brain.core import globs

# Path -> version: git's mode and blob id, so that a file's version is the same once it is committed.
Files = dict[str, str]
PLAIN, EXECUTABLE, LINK, SUBMODULE = "100644", "100755", "120000", "160000"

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
    if stat.S_ISREG(bits):
        return EXECUTABLE if bits & stat.S_IXUSR else PLAIN
    return LINK if stat.S_ISLNK(bits) else None


def version(path: str, algorithm: str = "sha1") -> str | None:
    """The version of the bytes on disk, with no git conversion."""
    kind = mode(path)
    if kind is None:
        return None
    try:
        return kind + _blob_id(path, kind, algorithm)
    except OSError:
        pass
    try:
        status = os.lstat(path)
    except OSError:
        return None
    return f"{kind}unreadable:{status.st_size}:{status.st_ctime_ns}"


def _blob_id(path: str, kind: str, algorithm: str) -> str:
    blob = hashlib.new(algorithm, usedforsecurity=False)
    if kind == LINK:
        target = os.fsencode(os.readlink(path))
        blob.update(b"blob %d\0%s" % (len(target), target))
        return blob.hexdigest()
    with open(os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK), "rb", buffering=0) as file:
        blob.update(b"blob %d\0" % os.fstat(file.fileno()).st_size)
        while chunk := file.read(1 << 18):
            blob.update(chunk)
    return blob.hexdigest()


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
