"""Today's tests on the code from before: does any of them depend on the work?"""

import re
from collections.abc import Collection, Sequence

from central_brain.core.text import some
from central_brain.proof import before, guards
from central_brain.proof.rehearsal import inline_tests, reached_tests
from central_brain.proof.rehearsal.scratch_runs import CannotTell, Files, ScratchRuns
from central_brain.proof.rehearsal.subject import Subject
from central_brain.proof.rehearsal.work import Changed
from central_brain.proof.rules import cases, clearing
from central_brain.proof.rules.rehearsed import BeforeVerdict, OnOldCode, RedRun
from central_brain.proof.rules.results import CaseResult
from central_brain.proof.verdicts import CheckRun

_OLD = "today's tests on the old code"


def verdict(found: BeforeVerdict, reason: str | None = None) -> OnOldCode:
    return {
        "before": found,
        "reason": reason,
        "fixed_tests": [],
        "unbuilt_tests": [],
        "assert_nothing": False,
    }


def from_red_runs(changed: Changed, real: CheckRun, red_runs: Sequence[RedRun]) -> OnOldCode | None:
    """What real runs showed, if they had today's tests."""
    for red in reversed(red_runs):
        if red["tests_digest"] != changed.tests_digest:
            continue
        if not (real.cases or red["failed"] or red["unbuilt"]):
            return verdict("failed")
        failed = cases.passed(real.cases).intersection(red["failed"])
        files = set(red["unbuilt"])
        unbuilt = {
            case.name
            for case in real.cases or ()
            if case.status == "passed" and not files.isdisjoint((case.name, case.file))
        }
        if failed or unbuilt:
            return _failed(changed, real, failed, unbuilt)
    return None


def rehearse(
    runs: ScratchRuns, subject: Subject, changed: Changed, real: CheckRun, was_red: bool
) -> OnOldCode:
    """The new and changed tests go first, and the others only if none of those is shown to be fixed.

    `was_red` is that the check was seen to fail on the old code, and then no test is left out.
    """
    old_code = _OldCode(runs, subject, changed, real)
    if only := _changed_tests(changed, real):
        ran = runs.run(_OLD, old_code.files, only)
        if not ran.selected:
            return old_code.judge_whole(ran if runs.was_whole(ran) else runs.run(_OLD, old_code.files))
        if found := old_code.fixed_in(ran, only):
            return found
    may_narrow = subject.is_test and subject.expect is None and not was_red
    reached = reached_tests.select(changed, real) if may_narrow else []
    ran = runs.run(_OLD, old_code.files, sorted({*reached, *only}) if reached else ())
    if ran.selected and not (ran.passed(subject.is_test) or cases.failed_before(ran.cases, real.cases or ())):
        ran = runs.run(_OLD, old_code.files)
    return old_code.judge_whole(ran)


class _OldCode:
    def __init__(self, runs: ScratchRuns, subject: Subject, changed: Changed, real: CheckRun) -> None:
        self._runs, self._is_test, self._changed, self._real = runs, subject.is_test, changed, real
        self.files: Files = {path: _old_file(changed, path) for path in changed.product}
        self._doubt: str | None = None
        """Why a failure that was seen on the old code does not count."""

    def fixed_in(self, ran: CheckRun, only: Collection[str]) -> OnOldCode | None:
        """A test is fixed if it fails on the old code twice, and then passes in the same copy on today's."""
        today = self._real.cases or ()
        failed = cases.failed_before(ran.cases, today)
        unbuilt = cases.never_built(ran.cases or (), today)
        if not (failed or unbuilt):
            return None
        if not (only and unbuilt):
            only = cases.selection(case for case in today if case.name in failed | unbuilt)
        if failed:
            again = failed & cases.failed_before(self._runs.run(_OLD, self.files, only).cases, today)
            if not (again or unbuilt):
                self._doubt = f"On the old code, {some(sorted(failed))} failed once and not a second time."
                return None
            failed = again
        controlled = self._runs.control(only)
        control = cases.passed(controlled.cases)
        if control.isdisjoint(failed | unbuilt):
            self._doubt = self._runs.with_output(
                f"In a copy, {some(sorted(failed | unbuilt))} did not pass with today's code either.",
                controlled,
            )
            return None
        return _failed(self._changed, self._real, failed & control, unbuilt & control)

    def judge_whole(self, ran: CheckRun) -> OnOldCode:
        if found := self.fixed_in(ran, ()):
            return found
        if self._doubt:
            raise CannotTell(self._doubt)
        if ran.passed(self._is_test):
            return self._passed(ran)
        if self._real.cases and (others := sorted(cases.broken(ran.cases))):
            raise CannotTell(f"Only tests that do not pass today failed on the old code: {some(others)}.")
        return self._failed_with_no_names(ran)

    def _passed(self, ran: CheckRun) -> OnOldCode:
        self._runs.require_own_files(ran, self.files)
        self._runs.require_own_project(ran)
        if skipped := sorted(cases.named(ran.cases, "skipped") & cases.passed(self._real.cases)):
            raise CannotTell(
                self._runs.with_gaps(f"Tests that pass today were skipped on the old code: {some(skipped)}.")
            )
        if ran.cases is None and ran.skipped > self._real.skipped:
            raise CannotTell("More tests were skipped on the old code than today.")
        return verdict("passed")

    def _failed_with_no_names(self, ran: CheckRun) -> OnOldCode:
        if self._runs.run(_OLD, self.files).passed(self._is_test):
            raise CannotTell("On the old code, the check failed once and passed once.")
        control = self._runs.control()
        if not control.passed(self._is_test):
            raise CannotTell(
                self._runs.with_output("In a copy, the check fails with today's code too.", control)
            )
        if self._real.cases and not ran.cases and control.cases:
            # No test was reached, as when a conftest.py imports a name that is new.
            self._require_a_part_for_the_tests(ran)
            return _failed(self._changed, self._real, set(), cases.passed(control.cases))
        return verdict("failed")

    def _require_a_part_for_the_tests(self, ran: CheckRun) -> None:
        """A step before the tests, such as a linter, fails alike whichever tests there are."""
        if not (tests := dict.fromkeys((*self._changed.tests, *self._changed.mixed), self._changed.old)):
            return
        untouched = self._runs.run("the old tests on the old code", {**self.files, **tests})
        if len({(each.exit_code, re.sub(r"\d+", "0", each.tail)) for each in (ran, untouched)}) == 1:
            raise CannotTell(
                "On the old code, the check failed before any test began, and just so without today's tests. "
                "Commit the fix to that step first, or give a check that only runs the tests."
            )


def _old_file(changed: Changed, path: str) -> bytes | before.OldFiles:
    old, new = (changed.earlier(path), changed.today(path)) if path in changed.mixed else (None, None)
    if old is None or new is None:
        return changed.old
    if (combined := inline_tests.combine(path, old, new)) is None:
        raise CannotTell(f"The tests in {path} cannot be told from its code.")
    return combined


def _changed_tests(changed: Changed, real: CheckRun) -> list[str]:
    """Of the tests that the check runs, those that are new or differ."""
    files = {case.file for case in real.cases or () if case.status == "passed"}
    functions = {cases.function(name) for name in cases.passed(real.cases)}
    only = []
    for path in changed.tests:
        if path not in files:
            continue
        names = guards.changed_tests(path, changed.earlier(path), changed.today(path))
        # An inherited test, or one whose title is computed, runs under another name than the file gives it.
        exact = names is not None and functions.issuperset(names)
        only += names or [] if exact or names == [] else [path]
    return only


def _failed(changed: Changed, real: CheckRun, failed: set[str], unbuilt: set[str]) -> OnOldCode:
    """A file that did not import takes its older tests with it. They are named only if it has no newer."""
    by_name = {case.name: case for case in real.cases or ()}
    unbuilt = _newer(changed, real, [by_name[name] for name in unbuilt]) if unbuilt else unbuilt
    fixed = sorted((failed | unbuilt) & by_name.keys())
    tests = {(by_name[name].file, cases.function(name)) for name in fixed}
    empty = bool(tests) and all(_asserts_nothing(changed, file, name) for file, name in tests)
    return {
        **verdict("failed"),
        "fixed_tests": fixed,
        "unbuilt_tests": sorted(unbuilt - failed),
        "assert_nothing": empty,
    }


def _newer(changed: Changed, real: CheckRun, unbuilt: list[CaseResult]) -> set[str]:
    """The tests that the work wrote or changed, else those of the files that it touched, else all."""
    chosen = set(_changed_tests(changed, real))
    written = [
        (path, test)
        for path in (*changed.tests, *changed.mixed)
        for test in guards.new_or_changed(path, changed.earlier(path), changed.today(path))
    ]
    by_test = {
        case.name
        for case in unbuilt
        if cases.function(case.name) in chosen or any(clearing.comes_from(case, *each) for each in written)
    }
    by_file = {case.name for case in unbuilt if case.file in chosen}
    return by_test or by_file or {case.name for case in unbuilt}


def _asserts_nothing(changed: Changed, file: str | None, name: str) -> bool:
    """Where the runner names no file, the test is looked for in those that changed."""
    return any(
        guards.asserts_nothing(path, changed.today(path) or b"", name)
        for path in ([file] if file else [*changed.tests, *changed.mixed])
    )
