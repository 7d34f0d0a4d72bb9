"""What the Stop gate has against one ending, found within its time. What cannot be judged is said."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from central_brain.conversation import acts, stop_gate
from central_brain.conversation.objections import FailedRun, Objection, Unchecked, remarks_on
from central_brain.conversation.rules import messages
from central_brain.core import config, shell
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.core.text import one_line
from central_brain.goals.rules.state import GoalState
from central_brain.goals.standing import glance, outline
from central_brain.goals.starts import notes
from central_brain.ledger.reading import Reader
from central_brain.surfaces.hook import faults
from central_brain.workspace import places

if TYPE_CHECKING:
    from central_brain.workspace.fingerprint import Scans

_MOST_SECONDS = 25
"""The host ends the hook at 30, and the person would be told nothing."""
_WORK = "this conversation's work"


class Judgement:
    def __init__(self, reader: Reader, conversation: str) -> None:
        self._reader, self._call = reader, reader.call._replace(conversation=conversation)
        self._root, self._ends = places.on_disk(reader.place.worktree), time.monotonic() + _MOST_SECONDS
        self._acts = acts.of(reader.call.home, conversation)
        self._standing: outline.Outline | None = None
        self._is_file_changed = False
        self.objections: list[Objection] = []
        self.weak: list[stop_gate.Weak] = []
        self.lines: list[str] = []
        """For the person, on what could not be judged."""
        self.remarks: list[str] = []
        """For the person, once each, on what passes but should be known."""
        self.files: str | None = None
        """The key of the files that the conversation changed, if there are any."""

    @property
    def mode(self) -> str:
        """`block`, `notify` or `off`."""
        return self._project().stop if config.load(self._call.home).stop_gate else "off"

    def judge(self, message: str, worked_on: list[GoalState]) -> None:
        """Git is run only for a goal at stake, or after an edit where there is something to hold it to."""
        is_claim = message in messages.CLAIMS
        goals = [goal for goal in worked_on if is_claim or stop_gate.all_work_done(goal)]
        has_written = bool(self._acts.last_write) and (is_claim or message == "")
        runner = self._acts.failed_runner if message == "success" or (is_claim and has_written) else None
        here = stop_gate.active_here(self._reader) if has_written or runner else []
        if not (goals or runner or (has_written and (here or self._has_file()))) or self.mode == "off":
            return
        unchecked = self._changes(here, message) if has_written and (here or self._project().checks) else None
        own = {goal.id for goal in worked_on}
        goals += [goal for goal in here if self.files and goal.id not in {each.id for each in goals}]
        for goal in goals:
            self._goal(goal, goal.id in own)
        if unchecked:
            self.objections.append(unchecked)
        if runner and not (here or goals or self._project().checks):
            self.objections.append(FailedRun(runner, f"run:{self._acts.last_write}"))
        elif runner and message == "success" and not (self.files or self.objections):
            self.remarks.append(
                f"Brain: the agent says that it works, but its last test run ({runner}) failed."
            )

    @cached_property
    def _scans(self) -> "Scans":
        from central_brain.workspace import fingerprint

        return fingerprint.scans(self._call.home, self._call.env)

    def _has_file(self) -> bool:
        return glance.today(self._root) is not None or notes.had_standing_checks(self._call, self._root)

    def _project(self) -> outline.Outline:
        if self._standing is None:
            self._standing = outline.Outline()
            with self._step(_WORK, "brain check"):
                if self._has_file():
                    self._standing, self._is_file_changed = stop_gate.standing(self._call, self._root)
        return self._standing

    def _changes(self, here: list[GoalState], message: str) -> Unchecked | None:
        """A check that has joined an active goal is judged with that goal."""
        with self._step(_WORK, "brain check"):
            from central_brain.conversation.own_changes import OwnChanges

            changes = OwnChanges(self._call, self._root, self._acts, self._scans)
            self.files = changes.key if changes.paths else None
            joined = {each.check for goal in here for each in goal.criteria if each.standing}
            checks = [each for each in self._project().checks if each.run not in joined]
            due = [(each.name, changes.unchecked_by(each)) for each in checks]
            if self._is_file_changed and glance.NAME in changes.paths:
                self.remarks.append(
                    f"Brain: the agent changed {glance.NAME}, which sets this project's checks."
                )
            for check, (_, unchecked) in zip(checks, due, strict=True):
                if changes.paths and not unchecked and (found := changes.last_pass(check)):
                    self.remarks += remarks_on(
                        found["doubts"], found["already_failing"] * (message == "success")
                    )
            if paths := sorted({path for _, found in due for path in found}):
                return Unchecked([name for name, found in due if found], paths, changes.key)
        return None

    def _goal(self, goal: GoalState, is_own: bool) -> None:
        with self._step(goal.id, shell.brain("goal converge", goal.id)):
            found = stop_gate.judge(self._reader, goal, self._scans)
            if isinstance(found, stop_gate.Weak):
                self.weak.append(found)
            elif found:
                self.objections.append(found._replace(is_own=is_own))

    @contextmanager
    def _step(self, subject: str, fix: str) -> Iterator[None]:
        seconds = min(config.load(self._call.home).stop_seconds, self._ends - time.monotonic())
        try:
            with faults.deadline(max(seconds, 0.001)):
                yield
        except (faults.OutOfTime, Exception) as error:
            faults.log(self._call.home, "error", "Stop", f"{subject} was not checked: {faults.cause(error)}")
            if (line := not_checked(subject, error, fix)) not in self.lines:
                self.lines.append(line)


def not_checked(subject: str, error: BaseException, usual_fix: str) -> str:
    fix = error.fix if isinstance(error, BrainError) and error.fix else usual_fix
    cause = one_line(mask(faults.cause(error))[0], 600).rstrip(".")
    return f"Brain: {subject} was not checked. {cause}. Run `{mask(fix)[0]}`."
