"""A criterion's check as something to run, read out of the ledger so that no transaction stays open."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import select

from central_brain.core import check_secrets, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.text import some
from central_brain.goals.queries import files, folders, states
from central_brain.ledger.schema import Goal, Requirement
from central_brain.ledger.transactions import Query
from central_brain.proof.rules.rehearsed import is_rehearsed
from central_brain.workspace import places

if TYPE_CHECKING:
    from central_brain.proof.before import Before
    from central_brain.proof.guards import Baseline
    from central_brain.proof.verdicts import CheckRun


class Job(NamedTuple):
    """Criteria with equal jobs share one run."""

    root: str
    command: str | None
    cwd: str | None = None
    expect: str | None = None
    timeout: float | None = None
    results: str | None = None


class Check(NamedTuple):
    row_id: int
    label: str
    revision: int
    changed_seq: int
    is_test: bool
    job: Job
    watch: tuple[str, ...]
    guard: tuple[str, ...]
    baseline: "Baseline | None"
    imported: bool
    is_rehearsed: bool
    refactor: bool
    in_goals_project: bool
    before: "Before | None"
    since: "Before | None"
    """The state whose tests are guarded, where the work came before the lock."""
    is_standing: bool
    """And not the goal's own as well, so a test that was failing already does not fail it."""

    @property
    def was_masked(self) -> bool:
        return check_secrets.was_masked(self.job.command, self.job.expect)


def of_goal(q: Query, goal_id: int, labels: Sequence[str] = ()) -> list[Check]:
    """The goal's criteria, or those named, whether or not they have a command."""
    chosen = select(Requirement).filter_by(goal_id=goal_id, type="criterion", removed=False)
    lines = q.session.scalars(chosen.order_by(Requirement.id)).all()
    if unknown := [label for label in labels if label not in {line.label for line in lines}]:
        raise BrainError(
            "not_found", f"G{goal_id} has no criterion {unknown[0]}.", shell.brain("goal show", f"G{goal_id}")
        )
    return [of_line(q, line) for line in lines if not labels or line.label in labels]


def require_runnable(goal_id: int, chosen: Sequence[Check]) -> None:
    for check in chosen:
        if check.was_masked:
            message = f"The check of {check.label} {check_secrets.WAS_MASKED}."
            raise BrainError("refused", message, shell.brain("goal converge", f"G{goal_id}"))
        if check.imported and check.job.command:
            message = (
                f"The check of {check.label} was imported. The owner must accept it: {check.job.command}"
            )
            raise BrainError(
                "refused",
                message,
                shell.brain("verify accept", check.label, goal=f"G{goal_id}", reason="REASON"),
            )


def warn_of_watch(call: Call, goal_id: int, check: Check, unmatched: Sequence[str]) -> None:
    if not unmatched:
        return
    patterns = some([f"`{pattern}`" for pattern in unmatched])
    fix = shell.brain("goal requirement edit", check.label, goal=f"G{goal_id}", watch="GLOB", reason="REASON")
    notice = (
        f"{check.label} cannot be proved while no file matches {patterns} in its watch. "
        f"If that is a typo: {fix}"
    )
    if notice not in call.notices:
        call.notices.append(notice)


def execute(call: Call, job: Job) -> "CheckRun":
    from central_brain.proof import verdicts

    def progress(message: str) -> None:
        call.checkpoint()
        call.progress(message)

    if call.server and places.is_too_wide(call.env, job.root):
        message = (
            f"This server would run the check in {job.root}, which is no project's folder. "
            "Give the tool your project as `folder`, or run the same command in your shell."
        )
        raise BrainError("run_not_allowed", message)
    folder = os.path.join(job.root, job.cwd or "")
    return verdicts.run(
        call.env,
        job.command or "",
        folder,
        timeout=job.timeout,
        expect=job.expect,
        progress=progress,
        root=job.root,
        results=job.results,
    )


def of_line(q: Query, line: Requirement) -> Check:
    root = folders.folder(q, line.goal_id, line.project_id)
    goal = q.session.get_one(Goal, line.goal_id)
    is_own = line.project_id in (None, goal.project_id)
    return Check(
        row_id=line.id,
        label=line.label,
        revision=line.revision,
        changed_seq=line.changed_seq,
        is_test=line.verify == "test",
        job=Job(root, line.command, line.cwd, line.expect, line.timeout, line.results),
        watch=tuple(line.watch or ()),
        guard=tuple(line.guard or ()),
        imported=bool(line.imported),
        baseline=files.baseline(q.db, line.baseline) if line.baseline else None,
        is_rehearsed=is_rehearsed(line.verify, line.rehearse),
        refactor=bool(goal.refactor),
        in_goals_project=is_own,
        before=goal.before if is_own else line.before,
        since=goal.before if is_own and (goal.since or goal.brief == "after") else None,
        is_standing=bool(line.standing) and not states.is_a_briefs_own(q.db, line.id),
    )
