"""A goal against the files of the worktree where it was last worked on, wherever the viewer was started."""

from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.findings import Finding
from central_brain.goals import showing
from central_brain.goals.queries import states
from central_brain.goals.rules import gates
from central_brain.goals.rules.state import OPEN_STATUSES, GoalState
from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer import whereabouts
from central_brain.surfaces.viewer.queries import goal as queries

UNREADABLE = "unreadable_files"
"""The kind of finding that says why the files could not be compared."""


class Judged(NamedTuple):
    state: GoalState
    """`files_read` says whether files were compared. They never are for a draft or a goal that has ended."""
    findings: list[Finding]
    """What stands before the lock, or after it before completion. Empty once the goal has ended."""
    folder: str | None
    """None if it was never worked on on this machine, or that worktree is gone."""


def judged(call: Call, goal_id: int) -> Judged:
    with reading(call) as reader:
        state = states.load(reader, reader.existing_goal(goal_id))
        folder = whereabouts.existing(queries.placed(reader.db, goal_id).worktree)
    if not folder:
        return Judged(state, _findings(state), None)
    if state.status not in OPEN_STATUSES or state.rules_version is None:
        return Judged(state, _findings(state), folder)
    try:
        with reading(call._replace(cwd=folder)) as reader:
            state = showing.against_files(reader, goal_id)
    except BrainError as error:
        message = f"Its files could not be read, so its evidence may not hold. {error.message}"
        unreadable = Finding(UNREADABLE, "CRITICAL", state.id, message, error.fix)
        return Judged(state, [unreadable, *_findings(state)], folder)
    return Judged(state, _findings(state), folder)


def _findings(state: GoalState) -> list[Finding]:
    if state.status not in OPEN_STATUSES:
        return []
    return gates.lock(state) if state.rules_version is None else gates.complete(state)
