"""`brain check` with no contract."""

from typing import Literal, TypedDict

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals.standing import file
from central_brain.proof import before, ci
from central_brain.proof.guards.trees import Commit, Folder, digest
from central_brain.workspace import places


class StandingFile(TypedDict):
    source: Literal["before", "today"]
    """Which version counted."""
    changed: bool


class Checked(ci.Checked):
    standing: StandingFile


def check(call: Call, *, base: str | None, accept: str | None, strict: bool) -> Checked:
    root = places.locate(call.cwd).worktree
    today = Folder(call.env, root)
    base = base or before.default_base(call, root)
    commit = before.at_commit(call, root, base)["commit"] if base else None
    old, new = Commit(today, commit).data(file.NAME) if commit else None, today.data(file.NAME)
    if old is None and new is None:
        message = f"This project has no {file.NAME}. Make one, or name a contract."
        raise BrainError("invalid_input", message, shell.brain("setup"))
    # Today's is read even where it does not count, so that a fault in it shows before it is merged.
    standing = file.parse(new) if new is not None else file.Standing()
    changed = old is None or new is None or digest(old) != digest(new)
    if old is None:
        call.notices.append(f"There was no {file.NAME} before this work, so today's counts.")
    elif changed:
        call.notices.append(
            f"{file.NAME} has changed. The one from before counts until the change is merged."
        )
        standing = file.parse(old, f"{file.NAME} at {base}")
    contract = ci.Contract(title="Standing checks", criteria=list(map(_criterion, standing.checks)))
    checked = ci.check(call, contract=contract, base=base, accept=accept, strict=strict, is_standing=True)
    return {**checked, "standing": {"source": "today" if old is None else "before", "changed": changed}}


def _criterion(check: file.StandingCheck) -> ci.Criterion:
    return ci.Criterion(
        claim=check.name,
        verify=check.verify,
        check=check.run,
        expect=None,
        cwd=check.cwd,
        timeout=check.timeout,
        project=None,
        guard=check.guard,
        optional=False,
        results=check.results,
        rehearse=check.rehearse,
    )
