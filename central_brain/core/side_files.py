"""Small files in BRAIN_HOME: locks, and JSON that is replaced whole."""

import fcntl
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from central_brain.core import home


@contextmanager
def locked(name: str, *, wait: bool = True) -> Iterator[None]:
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


def write_json(path: str, value: dict[str, Any]) -> None:
    with open(os.open(f"{path}.new", os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        json.dump(value, file, indent=1)
    os.replace(f"{path}.new", path)
