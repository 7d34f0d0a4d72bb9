"""A run of a check, as a row of `results`."""

from collections.abc import Collection

from central_brain.goals.evidence.checks import Check
from central_brain.proof.verdicts import CheckRun, Outcome

_NAMES_SHOWN = 50


class CheckResult(Outcome):
    criterion: str
    command: str
    already_failing: list[str]


class RecordedResult(CheckResult):
    """Of a run that became evidence."""

    fingerprint: str | None
    runs: int


def of_run(check: Check, run: CheckRun, excused: Collection[str] = ()) -> CheckResult:
    """The tests that are `excused` do not fail it."""
    outcome = run.excusing(excused).outcome(check.is_test)
    outcome["exit_code"] = run.exit_code
    failing = sorted(case.name for case in run.named if case.status == "failed" and case.name in excused)
    return {
        "criterion": check.label,
        "command": run.command,
        **outcome,
        "already_failing": failing[:_NAMES_SHOWN],
    }
