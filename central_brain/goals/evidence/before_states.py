"""The state from before a goal: taking it at lock, and letting it go some time after the end."""

import os
from collections.abc import Sequence
from contextlib import suppress

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals.evidence import checks
from central_brain.goals.queries import files, rehearsals
from central_brain.ledger.reading import reading
from central_brain.proof import before
from central_brain.proof.before import Before
from central_brain.workspace import fingerprint


def take(call: Call, root: str, since: str | None) -> tuple[Before, bool]:
    """The state, and whether `since` is older than the merge base with the default branch."""
    if not since:
        return before.capture(call, root), False
    found = before.at_commit(call, root, since)
    return found, before.predates_branch(call, root, found)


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


def sweep(call: Call) -> None:
    """Tidying up never fails the call that it follows."""
    with suppress(OSError, BrainError):
        with reading(call) as reader:
            kept, versions = rehearsals.befores_in_use(reader.db), rehearsals.versions_in_use(reader.db)
        before.sweep(call, kept, versions)


def require_single_files(root: str, changes_tests: Sequence[str]) -> None:
    """A name with brackets is a pattern, unless a file has that very name."""
    for entry in changes_tests:
        path = entry.partition("::")[0]
        on_disk = os.path.join(root, path)
        if os.path.isdir(on_disk) or (set(path) & set("[{") and not os.path.lexists(on_disk)):
            message = f"`changes_tests` takes single files or tests, and `{entry}` is a folder or a pattern."
            raise BrainError("invalid_input", message)
