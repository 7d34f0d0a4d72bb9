"""Where Brain keeps its files. Paths are strings because hooks cannot afford to import pathlib."""

import os
from collections.abc import Mapping
from typing import NamedTuple

Env = Mapping[str, str]
"""A caller's environment variables."""


class Home(NamedTuple):
    root: str
    ledger: str

    @classmethod
    def of(cls, env: Env) -> "Home":
        root = os.path.abspath(expand_user(env, env.get("BRAIN_HOME") or "~/.central-brain"))
        return cls(root, os.path.abspath(expand_user(env, env.get("BRAIN_DB") or f"{root}/brain.db")))

    def path(self, *parts: str) -> str:
        """A path inside BRAIN_HOME."""
        return os.path.join(self.root, *parts)

    def of_conversation(self, name: str, suffix: str) -> str:
        """A file that is forgotten with old conversations, named after any id that a host sends."""
        safe = "".join(c if c.isascii() and (c.isalnum() or c == "-") else f"_{ord(c):x}" for c in name[:200])
        return self.path("conversations", f"{safe[:200]}.{suffix}")

    def folder(self, *parts: str) -> str:
        """A folder inside BRAIN_HOME, created owner-only if it is missing."""
        for depth in range(len(parts) + 1):
            os.makedirs(self.path(*parts[:depth]), mode=0o700, exist_ok=True)
        return self.path(*parts)


def expand_user(env: Env, path: str) -> str:
    """The path with a leading `~` as the caller's shell would read it."""
    if path.partition("/")[0] == "~" and env.get("HOME"):
        return env["HOME"].rstrip("/") + path[1:] or "/"
    return os.path.expanduser(path)
