"""The commands that a goal's page offers. Each works as things stand, in the folder that goes with it."""

import os
from typing import NamedTuple

from central_brain.core import shell
from central_brain.goals.approval import currency
from central_brain.goals.queries import folders
from central_brain.goals.queries.goals import FullGoal
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger.driver import Connection
from central_brain.surfaces.viewer.judging import UNREADABLE, Judged
from central_brain.surfaces.viewer.queries import goal as queries
from central_brain.workspace import branches, places

_RUN_CHECKS = ("brain verify run ", "brain goal complete ", "brain goal recheck ")
_LEADS = {"blocked": "Once it can go on:", "cancelled": ""}


class Commands(NamedTuple):
    folder: str | None
    """None if no checkout of the project is known on this machine."""
    next: str | None
    why: str
    fixes: frozenset[str]
    """The other commands of its findings and doubts that can be run now."""
    imports: dict[str, str]
    """For each criterion whose check came from another ledger, the command that lets it run."""


def offered(db: Connection, goal_id: int, goal: FullGoal, seen: Judged) -> Commands:
    imports = {
        each["id"]: shell.brain("verify accept", each["id"], goal=goal["id"], reason="REASON")
        for each in goal["criteria"]
        if each.get("imported") and each["check"] and goal["status"] != "cancelled"
    }
    folder = seen.folder or _checkout(db, goal_id)
    if detour := _detour(db, goal_id, seen):
        return Commands(folder, *detour, frozenset(), imports)
    step, why = _step(goal)
    fixes = _fixes(goal, seen) - {step, *imports.values()}
    masked = [each.fix for each in seen.findings if each.kind == "masked_check"]
    if obstacle := next(iter([*imports.values(), *masked]), None):
        fixes = {each for each in fixes if not each.startswith(_RUN_CHECKS)}
        if step and step.startswith(_RUN_CHECKS):
            step, why = obstacle, "A check cannot run yet. Read it below, and if it is right:"
    return Commands(folder, step, why, frozenset(fixes - {step}), imports)


def _checkout(db: Connection, goal_id: int) -> str | None:
    root = queries.project_root(db, goal_id)
    folder = places.on_disk(folders.checkout_at(root)) if root else None
    return folder if folder and os.path.isdir(folder) else None


def _detour(db: Connection, goal_id: int, seen: Judged) -> tuple[str, str] | None:
    """What comes first when the goal's files are out of reach. Other commands would judge other files."""
    if seen.state.status not in OPEN_STATUSES:
        return None
    if not seen.folder:
        why = "It has no worktree on this machine. To carry on with it in a checkout of its project:"
        return shell.brain("goal resume", seen.state.id), why
    if unreadable := next((each for each in seen.findings if each.kind == UNREADABLE), None):
        return unreadable.fix, "Its files cannot be read. That has to be mended first."
    known, since = queries.last_branches(db, goal_id)
    if (
        known
        and not branches.carries_on(seen.folder, known, since)
        and not branches.is_gone(seen.folder, known)
    ):
        why = "Its worktree has left its branch, so the files there are not the goal's. To go back:"
        return shell.join("git", "switch", known[-1]), why
    return None


def _step(goal: FullGoal) -> tuple[str | None, str]:
    if goal["regressed"]:
        return shell.brain("goal recheck", goal["id"]), "Once it is mended, a recheck clears the mark:"
    if goal["status"] == "completed":
        return shell.brain("goal report", goal["id"]), "For its receipt:"
    if (goal["next"] or "").startswith("brain verify accept "):
        return None, "An edit to its tests needs a decision. The findings show it."
    return goal["next"], _LEADS.get(goal["status"], "The next step:")


def _fixes(goal: FullGoal, seen: Judged) -> set[str]:
    state = seen.state
    if state.status not in OPEN_STATUSES:
        clearable = {each["message"] for each in currency.clearable(state).values()}
        return {each["fix"] for each in goal["doubts"] if each["message"] in clearable}
    waiting = {shell.brain("work done", unit.id) for unit in state.work if unit.waits_for}
    # Running a check again does nothing about its never having failed.
    found = {each.fix for each in seen.findings if each.kind != "never_failed"}
    return found.union(each["fix"] for each in goal["doubts"]) - waiting
