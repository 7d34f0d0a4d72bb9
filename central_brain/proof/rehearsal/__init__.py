"""Rehearsals: a check run in a scratch copy, to learn what its passing is worth.

Whatever goes wrong with a copy gives an unknown with its reason. Only an interrupt or a cancel is raised.
"""

from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress

from central_brain.core.call import Call
from central_brain.proof import guards
from central_brain.proof.before import Before, other_checkout
from central_brain.proof.rehearsal import old_code, scratch_runs, work
from central_brain.proof.rehearsal.locked_files import LockedFiles
from central_brain.proof.rehearsal.locked_tests import LockedTests
from central_brain.proof.rehearsal.scratch_runs import TROUBLE, CannotTell, ScratchRuns
from central_brain.proof.rehearsal.subject import Subject
from central_brain.proof.rules import cases
from central_brain.proof.rules.rehearsed import OnOldCode, RedRun, Rehearsed
from central_brain.proof.verdicts import CheckRun

__all__ = ["Subject", "prepare", "red_run", "rehearse", "vanished"]

_NOT_ALLOWED = (
    "The check is not rehearsed: it has `rehearse: false`, or is no `test` and lacks `rehearse: true`."
)
_MOST_PREPARED = 8
"""More parses than this would not be kept."""
_COULD_NOT_START = (126, 127)


def prepare(call: Call, subject: Subject, before: Before | None) -> None:
    """Parses what `rehearse` will ask for. It only reads, so it may go on beside the real run."""
    if subject.baseline and subject.is_test:
        guards.inspect(call.env, subject.root, subject.baseline, subject.load_text)
        if before:
            changed = work.Changed(call, subject, before)
            changed.work()
            for path in changed.tests[:_MOST_PREPARED]:
                guards.changed_tests(path, changed.earlier(path), changed.today(path))


def red_run(call: Call, subject: Subject, before: Before | None, run: CheckRun) -> RedRun | None:
    """A failing run as a stand-in for a rehearsal, if it failed on the product's code from before."""
    if before is None or run.passed(subject.is_test) or run.timed_out or run.exit_code in _COULD_NOT_START:
        return None
    if subject.is_test and not cases.broken(run.cases) and (run.cases is not None or run.tests == 0):
        return None  # No test failed.
    with suppress(*TROUBLE):
        changed = work.Changed(call, subject, before)
        if changed.only_tests and not other_checkout(call, subject.root, subject.command, run.loaded):
            unbuilt = [case for case in run.cases or () if case.status == "unbuilt"]
            return {
                "tests_digest": changed.tests_digest,
                "failed": sorted(cases.named(run.cases, "failed")),
                "unbuilt": sorted({case.name for case in unbuilt}),
            }
    return None


def rehearse(
    call: Call,
    subject: Subject,
    before: Before | None,
    run: CheckRun,
    *,
    changes: Sequence[guards.Change],
    red_runs: Sequence[RedRun] = (),
    allowed: bool = True,
    refactor: bool = False,
) -> Rehearsed:
    """What a passing run is worth. Unless it is `allowed`, nothing runs."""
    changed, elsewhere, done = None, None, work.unknown(before)
    on_old_code = old_code.verdict("unknown", "The state from before was not kept.")
    try:
        elsewhere = other_checkout(call, subject.root, subject.command, run.loaded)
        if before:
            changed = work.Changed(call, subject, before)
            done = changed.work()
    except TROUBLE as error:
        changed, on_old_code = None, old_code.verdict("unknown", scratch_runs.reason(error))
    refusal = None if allowed else _NOT_ALLOWED
    on_locked_tests = None
    changing = {*(changed.paths if changed else ()), *(change.path for change in changes)}
    with ExitStack() as stack:
        stack.enter_context(suppress(OSError))  # A copy that cannot be removed is swept later.
        runs = ScratchRuns(call, subject, run, stack, changing)
        try:
            if changed:
                not_run = "A refactor is not run on the old code." if refactor else refusal
                on_old_code = _on_old_code(runs, subject, changed, run, red_runs, not_run)
        except TROUBLE as error:
            on_old_code = old_code.verdict("unknown", scratch_runs.reason(error))
        if changes:
            locked = LockedTests(runs, LockedFiles(call, subject, changed), run, subject.is_test)
            on_locked_tests = locked.judge(changes, refusal)
    found: Rehearsed = {
        "work": done,
        "old_code": on_old_code,
        "locked_tests": on_locked_tests,
        "other_checkout": elsewhere,
    }
    if run.reported_failure:
        found["hidden_failures"] = run.outcome(subject.is_test).get("failed_tests", [])
    return found


def _on_old_code(
    runs: ScratchRuns,
    subject: Subject,
    changed: work.Changed,
    run: CheckRun,
    red_runs: Sequence[RedRun],
    refusal: str | None,
) -> OnOldCode:
    if not changed.paths or (changed.only_tests and subject.is_test):
        return old_code.verdict("passed")  # The real run was on the old code.
    red = None if changed.only_tests else old_code.from_red_runs(changed, run, red_runs)
    # A failure that an edit to a comment ended was more likely a flake, or a service that was down.
    if red and subject.is_test and not changed.product_changed:
        red = None
    # An import can also fail for a package that has been installed since.
    if red and (refusal or not red["fixed_tests"] or red["fixed_tests"] != red["unbuilt_tests"]):
        return red
    if refusal:
        raise CannotTell(refusal)
    if changed.only_tests:
        return old_code.verdict("passed")
    try:
        return old_code.rehearse(runs, subject, changed, run, bool(red_runs))
    except TROUBLE:
        if red:
            return red
        raise


def vanished(earlier: Collection[str], run: CheckRun) -> list[str]:
    """The tests of an earlier run that this one lacks. One with no names lacks none that can be named."""
    return [] if run.cases is None else cases.lacking(earlier, [case.name for case in run.cases])
