"""Reading git's index, and telling which of its entries still describe the file on disk.

`git status` alone cannot be trusted: it compares times in whole seconds, and settings and flags can make it
skip a file. The index itself keeps nanoseconds, and an ordinary program cannot set a file's ctime back.
"""

import os
import struct
import sys
from typing import NamedTuple

from central_brain.workspace.fingerprint.disk import Files, is_absence

# ctime seconds and nanoseconds, inode, mode, size, blob id, flags
Record = tuple[int, int, int, int, int, bytes, int]
_EXTENDED, _NAME_LENGTH, _LOW_32 = 0x4000, 0xFFF, 0xFFFFFFFF


class Index(NamedTuple):
    paths: list[str]
    records: list[Record]
    written_ns: int


def read(path: str, id_size: int) -> Index | None:
    """None for an index that only git can read, such as a split or sparse one."""
    try:
        with open(path, "rb") as file:
            written_ns = os.fstat(file.fileno()).st_mtime_ns
            data = file.read()
        signature, version, count = struct.unpack_from(">4sII", data)
        if signature != b"DIRC" or version not in (2, 3, 4):
            return None
        names, records, end = _entries(data, version, count, id_size)
        while end < len(data) - id_size:
            extension, size = struct.unpack_from(">4sI", data, end)
            if not extension[:1].isupper():
                return None
            end += 8 + size
    except (OSError, ValueError, IndexError, struct.error):
        return None
    return Index(os.fsdecode(b"\0".join(names)).split("\0") if names else [], records, written_ns)


def _entries(data: bytes, version: int, count: int, id_size: int) -> tuple[list[bytes], list[Record], int]:
    layout = struct.Struct(f">II12xII8xI{id_size}sH")
    unpack, fixed = layout.unpack_from, layout.size
    names: list[bytes] = []
    records: list[Record] = []
    at, name = 12, b""
    for _ in range(count):
        record = unpack(data, at)
        flags = record[6]
        start = at + fixed + 2 if flags & _EXTENDED else at + fixed
        if version == 4:
            dropped, start = _varint(data, start)
            end = data.index(0, start)
            name, at = name[: len(name) - dropped] + data[start:end], end + 1
        else:
            end = start + flags if flags < _NAME_LENGTH else data.index(0, start)
            name = data[start:end]
            at += (end - at + 8) & ~7
        names.append(name)
        records.append(record)
    return names, records, at


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = data[at] & 127
    while data[at] & 128:
        at += 1
        value = (value + 1) << 7 | data[at] & 127
    return value, at + 1


def from_listing(listing: bytes) -> Index:
    """From `git ls-files --stage -z`, which has no times, so every file will be read."""
    index = Index([], [], 0)
    for line in os.fsdecode(listing).split("\0")[:-1]:
        about, path = line.split("\t", 1)
        mode, blob, _ = about.split()
        index.paths.append(path)
        index.records.append((0, 0, 0, int(mode, 8), 0, bytes.fromhex(blob), 0))
    return index


def from_versions(files: Files) -> Index:
    """With no times, as `from_listing`."""
    paths = sorted(files)
    records = [(0, 0, 0, int(files[path][:6], 8), 0, bytes.fromhex(files[path][6:]), 0) for path in paths]
    return Index(paths, records, 0)


def below(index: Index, prefix: str) -> Index:
    kept = [i for i, path in enumerate(index.paths) if path.startswith(prefix)]
    paths = [index.paths[i][len(prefix) :] for i in kept]
    return Index(paths, [index.records[i] for i in kept], index.written_ns)


def compare(root: str, index: Index) -> tuple[Files, Files, Files]:
    """The index's versions in three groups: untouched on disk, to be read again, and absent."""
    untouched: Files = {}
    doubtful: Files = {}
    absent: Files = {}
    modes = {0o100644: "100644", 0o100755: "100755"}
    lstat, written_ns = os.lstat, index.written_ns
    current, handle = None, None
    try:
        for path, (seconds, nanoseconds, inode, mode, size, blob, _) in zip(
            index.paths, index.records, strict=True
        ):
            folder, _slash, name = path.rpartition("/")
            if folder != current:
                if handle is not None:
                    os.close(handle)
                    handle = None
                current, handle = folder, _open_folder(root, folder)
            version = (modes.get(mode) or f"{mode:o}") + blob.hex()
            if handle is None or name == ".DS_Store":
                absent[path] = version
                continue
            try:
                status = lstat(name, dir_fd=handle)
            except OSError as error:
                if not is_absence(error):
                    error.filename = os.path.join(root, path)
                    raise
                absent[path] = version
                continue
            # A file changed in the tick in which the index was written may have changed again unseen.
            if (
                written_ns > status.st_ctime_ns == seconds * 1_000_000_000 + nanoseconds
                and status.st_size == size
                and status.st_ino & _LOW_32 == inode
                and status.st_mode & 0o170100 == mode & 0o170100
            ):
                untouched[path] = version
            else:
                doubtful[path] = version
    finally:
        if handle is not None:
            os.close(handle)
    return untouched, doubtful, absent


def _open_folder(root: str, folder: str) -> int | None:
    """None if it is gone, lies behind a link, or is a bytecode cache that was committed by accident."""
    names = folder.split("/") if folder else []
    if "__pycache__" in names:
        return None
    flags = os.O_DIRECTORY | os.O_NOFOLLOW | (os.O_PATH if sys.platform == "linux" else os.O_RDONLY)
    try:
        handle = os.open(root, flags)
        for name in names:
            parent = handle
            try:
                handle = os.open(name, flags, dir_fd=parent)
            finally:
                os.close(parent)
    except OSError as error:
        if is_absence(error):
            return None
        error.filename = os.path.join(root, folder)
        raise
    return handle
