"""Results that the guards worked out, saved one by one so that a hook that is cut off keeps its work.

A result that is missing, damaged or from other rules is worked out again.
"""

import json
import os
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from typing import Any

from central_brain.core import atomic
from central_brain.core.home import Home

FOLDER = "guards"
_MOST_FILES, _MOST_BYTES = 10_000, 128 << 20
_RULES = ("proof/guards", "proof/rules/guards", "proof/rules/languages", "core/masking")


class Cache:
    def __init__(self, home: Home | None = None) -> None:
        """With no home it keeps nothing."""
        self._home = home if home and os.path.isdir(home.root) else None
        self._spare_files = self._spare_bytes = 0

    def __bool__(self) -> bool:
        return self._home is not None

    def get(self, key: object) -> Any:
        if self._home is None:
            return None
        name = _name(key)
        with suppress(OSError), open(self._home.path(FOLDER, name), "rb") as file:
            checksum, body = file.readline(), file.read()
            if checksum == _checksum(name, body):
                return json.loads(body)
        return None

    def put(self, key: object, value: object) -> None:
        if self._home is None:
            return
        name, body = _name(key), json.dumps(value, separators=(",", ":")).encode()
        if len(body) > _MOST_BYTES // 4:
            return
        with suppress(OSError):
            folder = self._home.folder(FOLDER)
            path = os.path.join(folder, name)
            is_new = not os.path.exists(path)
            growth = len(body) - (0 if is_new else os.path.getsize(path))
            if self._spare_files < is_new or self._spare_bytes < max(growth, 0):
                self._make_room(folder)
            with atomic.replacing(path, durable=False) as file:
                file.write(_checksum(name, body) + body)
            self._spare_files -= is_new
            self._spare_bytes -= growth

    def _make_room(self, folder: str) -> None:
        """Remove the oldest, until a quarter is free."""
        found = []
        for name in os.listdir(folder):
            with suppress(FileNotFoundError):
                status = os.lstat(os.path.join(folder, name))
                found.append((status.st_mtime_ns, status.st_size, name))
        files, size = _MOST_FILES - len(found), _MOST_BYTES - sum(each[1] for each in found)
        for _, freed, name in sorted(found):
            if files >= _MOST_FILES // 4 and size >= _MOST_BYTES // 4:
                break
            with suppress(FileNotFoundError):
                os.unlink(os.path.join(folder, name))
            files, size = files + 1, size + freed
        self._spare_files, self._spare_bytes = files, size


def _name(key: object) -> str:
    return sha256(ascii((_rules_version(), key)).encode()).hexdigest()[:32]


def _checksum(name: str, body: bytes) -> bytes:
    return sha256(name.encode() + body).hexdigest().encode() + b"\n"


@cache
def _rules_version() -> str:
    """Another release, or another Python, may judge differently."""
    package = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))
    walked = (each for rules in _RULES for each in os.walk(os.path.join(package, rules)))
    sources = sorted(
        f"{folder}/{name}" for folder, _, names in walked for name in names if name.endswith(".py")
    )
    stamps = [(status.st_mtime_ns, status.st_size) for status in map(os.stat, sources)]
    return sha256(ascii((sys.version, package, stamps)).encode()).hexdigest()
