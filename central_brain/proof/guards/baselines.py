"""A baseline: the stored record of the files that define a check."""

from typing import NotRequired, TypedDict

from central_brain.proof.guards.selection import Plan
from central_brain.proof.guards.upstream import Start
from central_brain.proof.rules.guards.files import Role


class GuardedFile(TypedDict):
    role: Role
    versions: list[str | None]
    """The digests of its texts, oldest first. The first is None if the file appeared after lock."""
    listed: bool
    """Whether it was tracked or unignored."""
    loose: NotRequired[bool]
    """Untracked data, which may turn out to be a check's output."""
    hidden: NotRequired[list[str]]
    """Short hashes of the words that masking hid."""


class Baseline(TypedDict):
    plans: list[Plan]
    files: dict[str, GuardedFile]
    start: NotRequired[Start]
    commit: NotRequired[str]
    """The commit that the files were read from, if they were not read from the folder."""
    outputs: NotRequired[list[str]]
    """The loose files that a check was seen to write."""
    runs: NotRequired[dict[str, list[list[int]]]]
    """By the digest of the command, the fields of `skips.Counted` for each distinct run."""


def guards_no_test(baseline: Baseline) -> bool:
    """Settings and scripts alone do not keep a test from being changed."""
    has_own_guard = any(plan["guard"] for plan in baseline.get("plans", ()))
    roles = {entry["role"] for entry in baseline["files"].values()}
    return not (roles & {"test", "source", "code"} or (has_own_guard and roles - {"config"}))
