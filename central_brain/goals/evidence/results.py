"""A run of a check, as a row of `results`."""

from central_brain.goals.evidence.checks import Check
from central_brain.proof.verdicts import CheckRun, Outcome


class CheckResult(Outcome):
    criterion: str
    command: str


class RecordedResult(CheckResult):
    """Of a run that became evidence."""

    fingerprint: str | None
    runs: int


def of_run(check: Check, run: CheckRun) -> CheckResult:
    return {"criterion": check.label, "command": run.command, **run.outcome(check.is_test)}
