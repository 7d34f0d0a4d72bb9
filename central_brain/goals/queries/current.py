"""The current goal: the open one last worked on in this worktree and branch, unless it has gone stale."""

import os
from collections.abc import Iterator
from typing import NamedTuple, TypedDict

from central_brain.core import authors, clock, config, shell
from central_brain.core.errors import BrainError
from central_brain.core.home import Env
from central_brain.core.text import one_line
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import select
from central_brain.workspace import places

OPEN = "('draft', 'locked', 'active', 'blocked')"


class StaleGoal(TypedDict):
    id: str
    ref: str
    title: str
    active_at: str
    human: str
    agent: str | None


class Elsewhere(NamedTuple):
    """Where a goal is that was never worked on in this worktree."""

    goal: str
    worktree: str | None
    """None if it was not worked on with this ledger at all."""

    @property
    def folder(self) -> str | None:
        """Its worktree, if that is still there."""
        path = places.on_disk(self.worktree or "")
        return path if os.path.isdir(path) else None

    @property
    def where(self) -> str:
        if self.worktree is None:
            return f"{self.goal} came by import or sync, and no worktree here has taken it up."
        if self.folder is None:
            return f"{self.goal} was last worked on in {self.worktree}, which is gone."
        return f"{self.goal} is being worked on in another worktree, {self.worktree}."

    @property
    def in_words(self) -> str:
        return f"{self.where} Only if you mean to take it up here: {shell.brain('goal resume', self.goal)}"


class _Here:
    def __init__(self, id: int, title: str, branch: str, is_on_branch: bool) -> None:
        self.id, self.title, self.branch, self.is_on_branch = id, title, branch, is_on_branch


def fresh_since(env: Env) -> str:
    return clock.now(days_ago=config.stale_days(env))


def in_worktree(reader: Reader) -> int | None:
    """In a submodule with no goal of its own, it is that of the repository around it."""
    return next((goal.id for goal in _worked_on_here(reader) if goal.is_on_branch), None)


def on_other_branches(reader: Reader) -> dict[int, str]:
    """This worktree's open goals that the branch does not carry on, each with its own branch."""
    return {goal.id: goal.branch for goal in _worked_on_here(reader) if not goal.is_on_branch}


def _worked_on_here(reader: Reader) -> Iterator[_Here]:
    """The latest first, but another folder's project's, and those whose branch is gone, last."""
    for checkout in reader.checkouts:
        found = reader.db.execute(
            "SELECT g.id, g.title, g.project_id, w.branches, w.branch_since FROM goal_worktrees w "
            f"CROSS JOIN goals g ON g.id = w.goal_id WHERE w.worktree = ? AND g.status IN {OPEN} "
            "AND g.active_at > ? ORDER BY w.seq DESC",
            (checkout.place.worktree, fresh_since(reader.call.env)),
        )
        folder = places.on_disk(checkout.place.worktree)
        ranked: list[tuple[tuple[bool, bool], _Here]] = []
        siblings = set(checkout.projects) - set(checkout.scopes) if len(checkout.scopes) > 1 else set()
        for number, title, project_id, names, since in found.fetchall():
            from central_brain.workspace import branches

            known = (names or "").split()
            is_own = not known or branches.carries_on(folder, known, since)
            goal = _Here(number, title, "".join(known[-1:]), is_own or branches.is_gone(folder, known))
            ranked.append(((project_id in siblings, not is_own), goal))
        yield from (goal for _, goal in sorted(ranked, key=lambda each: each[0]))


def last_completed(db: Connection, worktree: str) -> int | None:
    row = db.execute(
        "SELECT g.id FROM goal_worktrees w CROSS JOIN goals g ON g.id = w.goal_id "
        "WHERE w.worktree = ? AND g.status = 'completed' ORDER BY g.ended_at DESC, w.seq DESC LIMIT 1",
        (worktree,),
    ).fetchone()
    return row[0] if row else None


def completed_in_project(reader: Reader) -> list[int]:
    """In the order in which they ended."""
    found = reader.db.execute(
        "SELECT id FROM goals WHERE status = 'completed' "
        f"AND id IN (SELECT goal_id FROM goal_projects WHERE project_id IN {at_hand(reader)}) "
        "ORDER BY ended_at, id"
    )
    return [number for (number,) in found]


def drafts_last_logged_as(reader: Reader, event: str, title: str) -> list[int]:
    """This worktree's drafts with the title, whose latest event is of that kind."""
    found = reader.db.execute(
        "SELECT g.id FROM goals g JOIN events e ON e.seq = g.active_seq "
        "JOIN goal_worktrees w ON w.goal_id = g.id "
        "WHERE g.status = 'draft' AND g.title = ? AND e.kind = ? AND w.worktree = ?",
        (title, event, reader.place.worktree),
    )
    return [number for (number,) in found]


def was_touched_in(db: Connection, conversation: str) -> bool:
    """Whether the conversation did anything to any goal."""
    query = "SELECT 1 FROM events WHERE conversation = ? AND +goal_id IS NOT NULL LIMIT 1"
    return bool(db.execute(query, (conversation,)).fetchone())


def with_title(reader: Reader, title: str) -> int | None:
    """This worktree's open goal of that title."""
    return next(
        (goal.id for goal in _worked_on_here(reader) if goal.is_on_branch and goal.title == title), None
    )


def in_project(reader: Reader) -> int | None:
    """A goal that was left on another branch of this worktree is not the project's either."""
    found = reader.db.execute(
        f"SELECT id FROM goals g WHERE {_open_at_hand(reader)} AND active_at > ? ORDER BY active_seq DESC",
        (fresh_since(reader.call.env),),
    ).fetchall()
    left = on_other_branches(reader) if found else {}
    return next((number for (number,) in found if number not in left), None)


def at_hand(reader: Reader) -> str:
    """An SQL list of the projects whose code is here."""
    return f"({', '.join(str(number) for each in reader.checkouts for number in each.projects)})"


def _open_at_hand(reader: Reader) -> str:
    """An SQL condition on `g`. It starts from the open goals, since finished ones only grow in number."""
    linked = f"SELECT 1 FROM goal_projects WHERE goal_id = g.id AND +project_id IN {at_hand(reader)}"
    return f"g.status IN {OPEN} AND EXISTS ({linked})"


def for_reading(reader: Reader) -> int | None:
    return in_worktree(reader) or in_project(reader)


def elsewhere(reader: Reader, goal_id: int) -> Elsewhere | None:
    """None if the goal has been worked on here."""
    query = "SELECT worktree FROM goal_worktrees WHERE goal_id = ? ORDER BY seq DESC"
    used = [worktree for (worktree,) in reader.db.execute(query, (goal_id,)).fetchall()]
    if any(checkout.place.worktree in used for checkout in reader.checkouts):
        return None
    return Elsewhere(f"G{goal_id}", used[0] if used else None)


def or_named(reader: Reader, named: int | None) -> int:
    """The named goal, else the current one."""
    if named is not None:
        return reader.existing_goal(named)
    if found := in_worktree(reader):
        return found
    found = in_project(reader)
    if found is None:
        raise _there_is_none(reader)
    if reader.for_writing and (away := elsewhere(reader, found)):
        message = f"This worktree has no goal. {away.where} Name it only if you mean to take it up here."
        raise BrainError("refused", message, shell.brain("goal resume", away.goal))
    return found


def _there_is_none(reader: Reader) -> BrainError:
    for number, branch in on_other_branches(reader).items():
        message = (
            f"There is no current goal: G{number} is on the branch {branch}. Switch to it, or resume it here."
        )
        return BrainError("not_found", message, shell.brain("goal resume", f"G{number}"))
    if idle := stale(reader, 1):
        message = f"There is no current goal: {idle[0]['id']} has been idle since {idle[0]['active_at']}."
        return BrainError("not_found", message, shell.brain("goal resume", idle[0]["id"]))
    return BrainError(
        "not_found", "There is no current goal here. Name one or create one.", "brain goal list"
    )


def stale(reader: Reader, limit: int = 10) -> list[StaleGoal]:
    """The project's open goals that have been idle too long to be current, latest first."""
    return select(
        reader.db,
        StaleGoal,
        "SELECT 'G' || g.id AS id, ref_of('G', g.uuid) AS ref, g.title, g.active_at, g.human, g.agent "
        f"FROM goals g WHERE {_open_at_hand(reader)} AND g.active_at <= ? ORDER BY g.active_seq DESC LIMIT ?",
        fresh_since(reader.call.env),
        limit,
    )


def headline(reader: Reader, goal_id: int) -> str:
    """The goal in one line, which changes only when the goal moves on."""
    query = "SELECT title, status, human, agent FROM goals WHERE id = ?"
    title, status, *author = reader.db.execute(query, (goal_id,)).fetchone()
    status += ", not taken up here" if elsewhere(reader, goal_id) else ""
    return f"Current goal: G{goal_id}{authors.note(reader.call.human, *author)} {one_line(title)} ({status})"
