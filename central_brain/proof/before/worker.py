"""Copies small, ordinary files for `workers.py`, and hands back every other.

It is started without site packages, so it imports only the standard library.
"""

import marshal
import os
import sys


def _copied(name: str, source: int, target: int, largest: int, paths: list[bytes]) -> int | None:
    reading = os.open(name, os.O_RDONLY | os.O_NONBLOCK, dir_fd=source)
    try:
        status = os.fstat(reading)
        if status.st_size > largest:
            return None
        data = os.read(reading, status.st_size)
    finally:
        os.close(reading)
    for path in paths:
        if path in data:
            return None
    writing = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, status.st_mode & 0o777, dir_fd=target)
    try:
        if os.write(writing, data) != status.st_size:
            return None
        os.utime(writing, ns=(status.st_atime_ns, status.st_mtime_ns))
    finally:
        os.close(writing)
    return status.st_size


def _main() -> None:
    largest, paths = marshal.load(sys.stdin.buffer)
    size, left = 0, []
    while batch := marshal.load(sys.stdin.buffer):
        source, target, names = marshal.loads(batch)
        reading, writing = os.open(source, os.O_RDONLY), os.open(target, os.O_RDONLY)
        for name in names:
            try:
                copied = _copied(name, reading, writing, largest, paths)
            except OSError:
                copied = None
            if copied is None:
                left.append((f"{source}/{name}", f"{target}/{name}"))
            size += copied or 0
        os.close(reading)
        os.close(writing)
    marshal.dump((size, left), sys.stdout.buffer)


if __name__ == "__main__":
    _main()
