"""Where HEAD is and has been, read from `.git` because a hook cannot wait for git to start."""

import os
import re
from typing import NamedTuple

from central_brain.workspace import places

_BRANCHES = "refs/heads/"


class Head(NamedTuple):
    commit: str | None
    """None if the branch has no commit yet."""
    branch: str | None


def read(checkout: str) -> Head | None:
    """None where only git can tell, as when the refs are kept in a reftable."""
    own, shared = places.git_folder(checkout), places.shared_git_folder(checkout)
    if not (own and shared) or os.path.isdir(os.path.join(shared, "reftable")):
        return None
    line = places.first_line(os.path.join(own, "HEAD")) or ""
    if not line.startswith("ref:"):
        return Head(line, None) if _is_commit(line) else None
    ref = line.removeprefix("ref:").strip()
    commit = places.first_line(os.path.join(shared, ref)) or _packed(shared, ref)
    return Head(commit, ref.removeprefix(_BRANCHES)) if commit is None or _is_commit(commit) else None


def has_branch(checkout: str, name: str) -> bool:
    shared = places.shared_git_folder(checkout) or ""
    return os.path.isfile(os.path.join(shared, _BRANCHES, name)) or bool(_packed(shared, _BRANCHES + name))


def _is_commit(text: str) -> bool:
    return 40 <= len(text) <= 64 and not text.strip("0123456789abcdef")


def _packed(shared: str, ref: str) -> str | None:
    try:
        with open(os.path.join(shared, "packed-refs"), "rb") as file:
            earlier, found, _ = file.read().partition(os.fsencode(f" {ref}\n"))
    except FileNotFoundError:
        return None
    return os.fsdecode(earlier.rpartition(b"\n")[2]) if found else None


class Move(NamedTuple):
    """A line of HEAD's reflog."""

    old: str | None
    new: str
    what: str


def log_size(checkout: str) -> int:
    try:
        return os.path.getsize(_log(checkout))
    except OSError:
        return 0


def moves(checkout: str, since_ns: int, offset: int = 0) -> list[Move]:
    """Oldest first. The log's times are whole seconds, so `offset` is its size then, if that is known."""
    try:
        with open(_log(checkout), "rb") as file:
            file.seek(offset if offset <= log_size(checkout) else 0)  # Git prunes it from time to time.
            text = os.fsdecode(file.read())
    except FileNotFoundError:
        return []
    found = re.findall(r"(?m)^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^\t\n]*> (\d+) \S+\t?(.*)$", text)
    return [
        Move(old if old.strip("0") else None, new, what)
        for old, new, second, what in found
        if int(second) >= since_ns // 10**9 and new.strip("0")
    ]


def _log(checkout: str) -> str:
    return os.path.join(places.git_folder(checkout) or os.path.join(checkout, ".git"), "logs", "HEAD")
