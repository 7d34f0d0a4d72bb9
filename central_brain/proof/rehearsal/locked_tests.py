"""The locked tests and runner settings on today's code: does an edit to them hide anything?"""

from collections.abc import Sequence

from central_brain.core.text import some
from central_brain.proof import guards
from central_brain.proof.rehearsal import locked_selection, scratch_runs
from central_brain.proof.rehearsal.locked_files import LockedFiles
from central_brain.proof.rehearsal.scratch_runs import CannotTell, Files, ScratchRuns
from central_brain.proof.rules import cases, clearing
from central_brain.proof.rules.clearing import Edit
from central_brain.proof.rules.rehearsed import OnLockedTests
from central_brain.proof.rules.results import CaseResult
from central_brain.proof.verdicts import CheckRun

_LOCKED = "the locked tests on today's code"
_NAMES_KEPT = 50


class LockedTests:
    """Every edit starts as one to clear, and each run can only take edits away."""

    def __init__(self, runs: ScratchRuns, files: LockedFiles, real: CheckRun, is_test: bool) -> None:
        self._runs, self._files, self._real, self._is_test = runs, files, real, is_test
        self._all: list[Edit] = []
        self._edits: list[Edit] = []
        self._flagged: set[str] = set()
        self._failing: dict[str, str] = {}
        self._vanished: set[str] = set()
        self._skipped: set[str] = set()
        self._emptied: list[CaseResult] = []
        self._failed = False
        self._reason: str | None = None

    def judge(self, changes: Sequence[guards.Change], refusal: str | None) -> OnLockedTests:
        """With a `refusal` nothing runs, and that is the reason."""
        try:
            self._all = self._edits = self._files.edits(changes)
            self._flagged = {edit.path for edit in self._edits}
            self._emptied = [
                CaseResult(name, path, "passed")
                for path in sorted(self._flagged)
                for name in self._files.emptied(path)
            ]
            if refusal:
                raise CannotTell(refusal)
            for versions in self._files.rounds(self._all) if self._all else ():
                self._round(versions)
            if len(self._all) < len(changes) and not (self._failed or self._reason):
                self._reason = (
                    "A change that is not to the text of a test file or its settings cannot be run."
                )
        except scratch_runs.TROUBLE as error:
            self._edits, self._reason = [], scratch_runs.reason(error)
        return {
            "all_pass": False if self._failed else None if self._reason else True,
            "reason": self._reason,
            "cleared": [edit.key for edit in self._edits if not edit.removes],
            "failing": [{"name": n, "message": m} for n, m in sorted(self._failing.items())[:_NAMES_KEPT]],
            "vanished": sorted(self._vanished),
            "skipped": sorted(self._skipped),
            "emptied": [case.name for case in self._emptied],
        }

    def _round(self, versions: dict[str, str | None]) -> None:
        """A file that cannot be imported stops the others, so they run again with that one as it is today."""
        while self._edits or not self._failed:
            files = self._files.of_round(versions, self._flagged)
            if files.keys().isdisjoint(versions):
                return  # The real run has passed these.
            ran, today = self._run(files, versions)
            self._runs.require_own_files(ran, files)
            if not (ran.cases and self._real.cases):
                self._by_count(ran)
                return
            if not (blamed := self._by_name(ran, today, files, versions)):
                return
            versions = {path: version for path, version in versions.items() if path not in blamed}

    def _run(self, files: Files, edited: dict[str, str | None]) -> tuple[CheckRun, Sequence[CaseResult]]:
        """The locked run, and the part of today's that it answers to."""
        today = self._real.cases or ()
        edits = [edit for edit in self._all if edit.path in edited]
        if only := locked_selection.select(self._files, edits, edited, today):
            ran = self._runs.run(_LOCKED, files, only)
            if ran.selected and ran.cases:
                return ran, [case for case in today if locked_selection.chooses(only, case)]
            if self._runs.was_whole(ran):
                return ran, today
        return self._runs.run(_LOCKED, files), today

    def _by_name(
        self, ran: CheckRun, today: Sequence[CaseResult], files: Files, edited: dict[str, str | None]
    ) -> set[str]:
        """Returns the files to leave out of another run, if the remaining edits need one."""
        locked = ran.cases or ()
        faults = clearing.faults(locked, today, self._flagged)
        failing = self._confirmed(faults.failing)
        self._failed |= bool(failing)
        self._failing |= {case.name: case.message for case in failing}
        self._vanished.update(case.name for case in faults.vanished)
        self._skipped.update(case.name for case in faults.skipped)
        bad = [*failing, *faults.vanished, *faults.skipped, *(c for c in self._emptied if c.file in edited)]

        unseen = clearing.unseen(locked, today, files)
        cut_short = bool(failing and unseen) or any(case.status == "unbuilt" for case in failing)
        failing_files = {case.file for case in failing}
        lenders = {
            path
            for path in edited
            if failing and failing_files & locked_selection.users_of(self._files, {path})
        }
        blamed = clearing.to_blame([e for e in self._all if e.path in edited], bad, not cut_short, lenders)
        self._drop(blamed)
        waiting = [edit for edit in self._edits if edit.path in edited]
        unproved = [
            edit
            for edit in waiting
            if self._files.holds(edit, edited[edit.path]) and not clearing.was_seen_to_pass(edit, locked)
        ]
        elsewhere = any(case.file and case.file not in edited for case in bad)
        if cut_short or elsewhere or (failing and unproved):
            left_out = {edit.path for edit in blamed}
            self._drop([edit for edit in waiting if edit.path in left_out])
            return left_out if any(edit.path not in left_out for edit in waiting) else set()
        if unproved:
            names = sorted({f"{edit.path}::{edit.test}" if edit.test else edit.path for edit in unproved})
            self._reason = self._runs.with_gaps(f"The locked version of {some(names)} was not seen to run.")
            self._drop(unproved)
        self._note_gaps(ran, [case for case in faults.failing if case not in failing], unseen)
        return set()

    def _note_gaps(self, ran: CheckRun, unsound: list[CaseResult], unseen: list[str]) -> None:
        """An edit that can bear on any test is cleared only by a run in which every test had its say."""
        if unsound:
            names = some(sorted(case.name for case in unsound))
            self._reason = self._runs.with_gaps(f"In a copy, {names} did not pass with today's tests either.")
            self._drop([edit for edit in self._edits if edit.path in {case.file for case in unsound}])
        elif cases.broken(ran.cases):
            return
        elif problem := ran.problem(self._is_test):
            self._reason = f"No locked test failed, but the check did. {problem}"
        elif unseen:
            self._reason = f"With the locked files, {some(unseen)} did not run."
        else:
            return
        self._drop([edit for edit in self._edits if edit.shared])

    def _confirmed(self, failing: list[CaseResult]) -> list[CaseResult]:
        """Those that are not the copy's fault. They are, if they also fail there with today's files."""
        if not failing:
            return []
        files = {case.file for case in failing}
        near = [case for case in self._real.cases or () if None in files or case.file in files]
        names = {case.name for case in failing}
        same = [case for case in near if case.name in names]
        control = self._runs.control(cases.selection(same if len(same) == len(names) else near))
        if control.selected and not (control.cases and names.isdisjoint(cases.broken(control.cases))):
            # It may pass today only because another test or file bends it.
            control = self._runs.control()
        if not control.cases:
            raise CannotTell(
                self._runs.with_output("In a copy, no test runs with today's files either.", control)
            )
        broken = cases.broken(control.cases)
        return [case for case in failing if case.name not in broken]

    def _by_count(self, ran: CheckRun) -> None:
        """With no names, all edits stand or fall together."""
        real = self._real
        if problem := ran.problem(self._is_test):
            if not (control := self._runs.control()).passed(self._is_test):
                raise CannotTell(
                    self._runs.with_output("In a copy, the check fails with today's files too.", control)
                )
            self._failed, self._edits = True, []
            broken = cases.broken(ran.cases)
            self._failing |= {case.name: case.message for case in ran.cases or () if case.name in broken}
            self._reason = f"With the locked files, the check fails. {problem}"
        elif ran.cases or real.cases:
            raise CannotTell("Only one of the locked run and today's run named its tests.")
        elif not ran.tests or not real.tests or ran.reported_failure:
            raise CannotTell("The check gives no names and no count of its tests.")
        elif real.tests < ran.tests or real.skipped != ran.skipped:
            raise CannotTell(
                f"The locked run had {ran.tests} tests and skipped {ran.skipped}. "
                f"Today's has {real.tests} and skips {real.skipped}."
            )
        elif self._emptied or any(edit.removes for edit in self._edits):
            self._edits = []

    def _drop(self, edits: Sequence[Edit]) -> None:
        self._edits = [edit for edit in self._edits if edit not in edits]
