"""Where Brain keeps its files. Paths are strings because hooks cannot afford to import pathlib."""

import os


def _from_environment(variable: str) -> str | None:
    value = os.environ.get(variable)
    return os.path.abspath(os.path.expanduser(value)) if value else None


def path(*parts: str) -> str:
    """A path inside BRAIN_HOME."""
    return os.path.join(_from_environment("BRAIN_HOME") or os.path.expanduser("~/.central-brain"), *parts)


def ledger_path() -> str:
    return _from_environment("BRAIN_DB") or path("brain.db")


def folder(*parts: str) -> str:
    """A folder inside BRAIN_HOME, created owner-only if it is missing."""
    for depth in range(len(parts) + 1):
        os.makedirs(path(*parts[:depth]), mode=0o700, exist_ok=True)
    return path(*parts)
