"""The folder in which a goal's commands run, and what comes first if its files are not there."""

import os
from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.home import Env
from central_brain.goals.queries import folders
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger.reading import Reader
from central_brain.surfaces.viewer.queries import goal as queries
from central_brain.workspace import branches, git, places


class Step(NamedTuple):
    why: str
    command: str | None


class Whereabouts(NamedTuple):
    folder: str | None
    """None if no checkout of the project is known on this machine."""
    detour: Step | None = None
    """Until it is taken, any other command would judge files that are not the goal's."""


def existing(stored: str | None) -> str | None:
    return folder if stored and os.path.isdir(folder := places.on_disk(stored)) else None


def checkout(root: str | None) -> str | None:
    return existing(folders.checkout_at(root)) if root else None


def of_goal(reader: Reader, goal_id: int) -> Whereabouts:
    goal, env = queries.placed(reader.db, goal_id), reader.call.env
    worktree, is_open = existing(goal.worktree), goal.status in OPEN_STATUSES
    folder = worktree or checkout(goal.root)
    if not (is_open or goal.is_regressed):
        return Whereabouts(folder)
    known, since = queries.last_branches(reader.db, goal_id)
    has_branch = folder and known and not branches.is_gone(folder, known)
    is_away = has_branch and not (worktree and branches.carries_on(worktree, known, since))
    # Once a completed goal is merged, it is rechecked where it was merged.
    if folder and is_away and (is_open or not git.head_contains(env, folder, f"refs/heads/{known[-1]}")):
        return _to_branch(env, folder, goal, known[-1])
    if is_open and not worktree:
        why = "It has no worktree on this machine. To carry on with it in a checkout of its project:"
        return Whereabouts(folder, Step(why, shell.brain("goal resume", goal.id)))
    return Whereabouts(folder)


def _to_branch(env: Env, folder: str, goal: queries.Placed, branch: str) -> Whereabouts:
    """Git checks a branch out in one worktree at a time."""
    holder = git.worktree_on(env, folder, branch)
    if there := existing(holder):
        operation = "goal resume" if goal.status in OPEN_STATUSES else "goal recheck"
        why = f"Its branch, {branch}, is checked out in another folder. To carry on there:"
        return Whereabouts(there, Step(why, shell.brain(operation, goal.id)))
    force = ["--force"] if holder else []  # Git still lists a worktree that was deleted by hand.
    if existing(goal.worktree):
        why = "Its worktree has left its branch, so the files there are not the goal's. To go back:"
        ignore = ["--ignore-other-worktrees"] if holder else []
        return Whereabouts(folder, Step(why, shell.join("git", "switch", *ignore, branch)))
    add = shell.join("git", "worktree", "add", *force, places.on_disk(goal.worktree or ""), branch)
    return Whereabouts(
        folder, Step(f"Its branch, {branch}, is still there. To bring its worktree back:", add)
    )
