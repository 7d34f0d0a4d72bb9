"""Small files in BRAIN_HOME: locks, and JSON that is replaced whole."""

import fcntl
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from central_brain.core import atomic
from central_brain.core.home import Home


@contextmanager
def locked(home: Home, name: str, *, wait: bool = True) -> Iterator[None]:
    """One process at a time. Without `wait`, a lock that another holds raises BlockingIOError."""
    with open(os.open(os.path.join(home.folder(), f"{name}.lock"), os.O_RDWR | os.O_CREAT, 0o600)) as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        yield


def read_json(path: str) -> dict[str, Any]:
    """A missing or damaged file reads as empty."""
    try:
        with open(path, "rb") as file:
            found = json.load(file)
    except (FileNotFoundError, ValueError):
        return {}
    return found if isinstance(found, dict) else {}


def write_json(path: str, value: Mapping[str, object]) -> None:
    with atomic.replacing(path, durable=False) as file:
        file.write(json.dumps(value, indent=1).encode())
