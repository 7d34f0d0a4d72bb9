"""A suggested command must be one that the goal's status allows."""

from central_brain.core import shell
from central_brain.goals.rules.state import Criterion, GoalState

_NEED_A_START = ("brain work done ", "brain goal complete ")
_REFUSED = {"locked": _NEED_A_START, "blocked": (*_NEED_A_START, "brain verify ", "brain goal lock ")}


def possible(goal: GoalState, fix: str) -> str:
    """The command, or the one that has to come first."""
    if not fix.startswith(_REFUSED.get(goal.status, ())):
        return fix
    if goal.status == "blocked":
        return shell.brain("goal resume", goal.id)
    if goal.rules_version and goal.unserved:
        return serve(goal, goal.unserved[0])
    return shell.brain("goal start", goal.id)


def serve(goal: GoalState, criterion: Criterion) -> str:
    return shell.brain("work create", "TITLE", goal=goal.id, serves=criterion.id)
