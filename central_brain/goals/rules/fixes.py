"""A suggested command must be one that the goal's status allows."""

from central_brain.core import shell
from central_brain.goals.rules import evidence
from central_brain.goals.rules.state import Criterion, GoalState

_NEED_A_START = ("brain work done ", "brain goal complete ")
_REFUSED = {
    "draft": (*_NEED_A_START, "brain verify "),
    "locked": _NEED_A_START,
    "blocked": (*_NEED_A_START, "brain verify ", "brain goal lock "),
}
_NEED_AN_OPEN_GOAL = (
    *_NEED_A_START,
    *("brain verify ", "brain work create ", "brain principle ack "),
    *(
        shell.brain(f"goal {word}") + " "
        for word in ("lock", "start", "resume", "set", "requirement", "question")
    ),
)


def possible(goal: GoalState, fix: str) -> str:
    """The command, or the one that has to come first."""
    if not fix.startswith(_REFUSED.get(goal.status, ())):
        return _after_imports(goal, fix)
    if goal.status != "locked":
        return shell.brain("goal resume" if goal.status == "blocked" else "goal lock", goal.id)
    if goal.rules_version and goal.unserved:
        return serve(goal, goal.unserved[0])
    return shell.brain("goal start", goal.id)


def once_ended(goal: str, fix: str) -> str:
    """Nothing changes a goal that has ended, so what is left is to read its receipt."""
    return shell.brain("goal report", goal) if fix.startswith(_NEED_AN_OPEN_GOAL) else fix


def serve(goal: GoalState, criterion: Criterion) -> str:
    return shell.brain("work create", "TITLE", goal=goal.id, serves=criterion.id)


def _after_imports(goal: GoalState, fix: str) -> str:
    """An imported check runs only once the owner has accepted it."""
    words, held = fix.split(), [each for each in goal.criteria if each.awaits_acceptance]
    if fix.startswith("brain verify run "):
        named = [each for each in goal.criteria if each.id in words]
        held = [each for each in held if each in named or not named]
    elif fix == shell.brain("goal complete", goal.id, run=True):
        held = [each for each in held if any(evidence.gaps(goal, each))]
    else:
        return fix
    return shell.brain("verify accept", held[0].id, goal=goal.id, reason="REASON") if held else fix
