"""Whether the branch that is checked out carries on the work of others, read from `.git`."""

import os
import re
from collections.abc import Sequence

from central_brain.workspace import heads, places

_TRUNKS = ("main", "master", "trunk", "develop")
_UNDER_WAY = ("rebase-merge", "rebase-apply", "BISECT_LOG")
_MOST_STEPS, _MOST_KEPT = 8, 8


def current(checkout: str) -> str | None:
    """None while HEAD is detached, as in a rebase, and where only git can tell."""
    head = heads.read(checkout)
    return places.storable(head.branch) if head and head.branch else None


def joined(known: Sequence[str], branch: str) -> list[str]:
    """Work that goes on in a new branch still belongs to its old one, unless that was the trunk."""
    return [*(name for name in known if name != branch and name not in _TRUNKS), branch][-_MOST_KEPT:]


def is_gone(checkout: str, known: Sequence[str]) -> bool:
    """The last of them was deleted or renamed."""
    return not heads.has_branch(checkout, known[-1])


def carries_on(checkout: str, known: Sequence[str], since_ns: int) -> bool:
    """It is one of these, or was made from one since then. A rebase or a bisection leaves no branch."""
    branch = current(checkout)
    if branch is None:
        own = places.git_folder(checkout) or ""
        return heads.read(checkout) is None or any(os.path.exists(f"{own}/{name}") for name in _UNDER_WAY)
    if branch in known:
        return True
    for _ in range(_MOST_STEPS):
        if (branch := _made_from(checkout, branch, since_ns)) is None:
            return False
        if branch in known:
            return True
    return False


def _made_from(checkout: str, branch: str, since_ns: int) -> str | None:
    """None if it is older than that, or its reflog does not say."""
    log = os.path.join(places.shared_git_folder(checkout) or "", "logs", "refs", "heads", branch)
    found = re.fullmatch(r"0+ (\w+) .*> (\d+) \S+\tbranch: Created from (\S+)", places.first_line(log) or "")
    # The log's times are whole seconds, and the file's own is finer.
    if not found or int(found[2]) < since_ns // 10**9 or os.stat(log).st_mtime_ns < since_ns:
        return None
    if found[3] != "HEAD":
        return found[3].removeprefix("refs/heads/")
    for move in heads.moves(checkout, int(found[2]) * 10**9):
        left = re.fullmatch(rf"checkout: moving from (\S+) to {re.escape(branch)}", move.what)
        if left and move.old == move.new == found[1]:
            return left[1]
    return None
