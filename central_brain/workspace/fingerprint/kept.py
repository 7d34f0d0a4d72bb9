"""BRAIN_HOME/hashes: what scans keep to save work. It may be missing, damaged or read-only."""

import hashlib
import marshal
import os
import time
import zlib
from contextlib import suppress
from typing import Any

from central_brain.core import atomic
from central_brain.core.home import Home

_FOLDER = "hashes"
_DAY, _KEPT_DAYS = 86400, 30


def name_for(kind: str, *parts: str) -> str:
    return f"{kind}-{hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]}"


def read(home: Home, name: str) -> dict[str, Any]:
    """Empty if it is missing or damaged."""
    with suppress(OSError, ValueError, EOFError, TypeError), open(home.path(_FOLDER, name), "rb") as file:
        checksum, data = file.read(4), file.read()
        if checksum == _checksum(name, data) and isinstance(found := marshal.loads(data), dict):
            _note_use(file.name)
            return found
    return {}


def write(home: Home, name: str, value: dict[str, Any]) -> bool:
    """Whether it could. A home that is absent stays so, since `brain check` needs none."""
    if not os.path.isdir(home.root):
        return False
    data = marshal.dumps(value)
    try:
        with atomic.replacing(os.path.join(home.folder(_FOLDER), name), durable=False) as file:
            file.write(_checksum(name, data) + data)
    except OSError:
        return False
    _remove_unused(home)
    return True


def _checksum(name: str, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(name.encode())).to_bytes(4)


def _note_use(path: str) -> None:
    with suppress(OSError):
        if time.time() - os.stat(path).st_mtime > _DAY:
            os.utime(path)


def _remove_unused(home: Home) -> None:
    with suppress(OSError), os.scandir(home.path(_FOLDER)) as entries:
        for entry in entries:
            if time.time() - entry.stat().st_mtime > _KEPT_DAYS * _DAY:
                os.unlink(entry.path)
