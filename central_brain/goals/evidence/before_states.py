"""The state from before a goal."""

import os
from collections.abc import Sequence
from contextlib import suppress

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals.evidence import checks
from central_brain.goals.queries import files
from central_brain.goals.starts import states
from central_brain.ledger.reading import reading
from central_brain.proof import before
from central_brain.proof.before import Before
from central_brain.workspace import fingerprint


def take(call: Call, root: str, since: str | None, *, is_done: bool = False) -> tuple[Before, bool]:
    """The state, and whether `since` is older than the merge base with the default branch."""
    if not since:
        return _of_work_done(call, root) if is_done else before.capture(call, root), False
    found = before.at_commit(call, root, since)
    return found, before.predates_branch(call, root, found)


def _of_work_done(call: Call, root: str) -> Before:
    if state := states.of_work(call, root):
        return state
    base = before.default_base(call, root)
    return (
        before.at_commit(call, root, base)
        if base
        else before.lost(None, "There is no commit to compare with.")
    )


def of_check(call: Call, goal_id: int, check: checks.Check) -> Before | None:
    """A goal that an earlier release locked has its commit, if nothing was uncommitted then."""
    start = check.baseline.get("start") if check.baseline else None
    if check.before or not (start and start["head"]):
        return check.before
    with reading(call) as reader:
        _, manifest = files.at_lock(reader.db, goal_id)
    with suppress(BrainError):
        if manifest and fingerprint.is_of_commit(call.env, check.job.root, manifest, start["head"]):
            return before.at_commit(call, check.job.root, start["head"])
    return None


def require_single_files(root: str, changes_tests: Sequence[str]) -> None:
    """A name with brackets is a pattern, unless a file has that very name."""
    for entry in changes_tests:
        path = entry.partition("::")[0]
        on_disk = os.path.join(root, path)
        if os.path.isdir(on_disk) or (set(path) & set("[{") and not os.path.lexists(on_disk)):
            message = f"`changes_tests` takes single files or tests, and `{entry}` is a folder or a pattern."
            raise BrainError("invalid_input", message)
