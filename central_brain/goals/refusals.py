"""Refusals that every change to a goal shares."""

from collections.abc import Sequence

from central_brain.core import shell
from central_brain.core.errors import BrainError
from central_brain.core.findings import Finding, blocking
from central_brain.goals.queries import current
from central_brain.goals.queries.heads import Head
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger import goal_activity
from central_brain.ledger.reading import Reader

_NEXT_OPERATION = {"draft": "goal lock", "locked": "goal start", "blocked": "goal resume"}


def require(goal: Head, action: str, allowed: Sequence[str] = OPEN_STATUSES) -> None:
    """Refuse `action` unless the goal has one of the allowed statuses."""
    if goal.status not in allowed:
        fix = shell.brain(_NEXT_OPERATION.get(goal.status, "goal show"), f"G{goal.id}")
        status = "a draft" if goal.status == "draft" else goal.status
        raise BrainError("refused", f"Cannot {action}: G{goal.id} is {status}.", fix)


def require_meant(tx: Reader, goal: Head, record: str, listing: str) -> None:
    """Ids run across goals, so a guessed one must not move another goal on and make that goal current."""
    own = current.in_worktree(tx)
    if not (home := goal_activity.home_of(tx, goal.id)):
        where, fix = f"another project ({tx.project_name(goal.project_id)})", shell.brain(listing)
    elif own and not goal_activity.was_in(tx, goal.id, home):
        where, fix = f"another worktree. The goal here is G{own}", shell.brain(listing, goal=f"G{own}")
    else:
        return
    message = (
        f"{record} belongs to G{goal.id}, a goal of {where}. To work on G{goal.id} here, resume it first."
    )
    raise BrainError("refused", message, fix)


def enforce(what: str, findings: Sequence[Finding], detail: str = "") -> None:
    """Refuse, with all of a gate's findings, if any of them blocks."""
    if blockers := blocking(findings):
        count = "1 finding stands" if len(blockers) == 1 else f"{len(blockers)} findings stand"
        raise BrainError("refused", f"{what}: {count} in the way.{detail}", blockers[0].fix, findings)
