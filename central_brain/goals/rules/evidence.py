"""What a criterion's evidence is worth now."""

from collections.abc import Iterator, Sequence

from central_brain.core import check_secrets, shell
from central_brain.core.findings import Finding, Severity
from central_brain.core.text import one_line, some
from central_brain.goals.rules.state import (
    OPEN_STATUSES,
    Criterion,
    Edit,
    Evidence,
    GoalState,
    Rehearsal,
    Unit,
)
from central_brain.proof.rules.change_keys import COUNT_KEY

PASSES_AFTER_A_FLAKE = 3


def verify_command(goal: GoalState, criterion: Criterion) -> str:
    if criterion.check:
        return shell.brain("verify run", criterion.id, goal=goal.id)
    method = criterion.verify or "manual"
    return shell.brain(
        "verify add", criterion.id, goal=goal.id, verdict="verified", type=method, actual="OUTPUT"
    )


def verdict_gap(goal: GoalState, criterion: Criterion) -> Finding | None:
    """The finding if the latest evidence is not a `verified`."""
    if not criterion.evidence:
        return _finding(goal, criterion, "missing_evidence", "CRITICAL", "has no evidence")
    verdict = criterion.evidence[-1].verdict
    if verdict == "failed":
        problem = "failed its latest verification"
        if cause := criterion.evidence[-1].problem:
            problem += f". {one_line(cause, 300).removesuffix('.')}"
        return _finding(goal, criterion, "contradicting_evidence", "CRITICAL", problem)
    if verdict != "verified":
        return _finding(goal, criterion, "partial_evidence", "HIGH", "is only partly verified")
    return None


def gaps(goal: GoalState, criterion: Criterion) -> Iterator[Finding]:
    """The findings that new evidence would clear."""
    if gap := verdict_gap(goal, criterion):
        yield gap
        return
    latest = criterion.evidence[-1]
    if cause := _stale_because(goal, criterion, latest):
        yield _finding(goal, criterion, "stale_evidence", "HIGH", f"was verified before {cause}")
    if criterion.check and latest.source != "observed":
        yield _finding(goal, criterion, "unobserved_evidence", "HIGH", "has a check, but was only reported")
    elif owed := passes_owed(criterion):
        problem = f"failed and then passed on the same files, and must pass {owed} more in a row"
        yield _finding(goal, criterion, "flaky_evidence", "HIGH", problem)


def check_findings(goal: GoalState, criterion: Criterion) -> Iterator[Finding]:
    """The findings about the check itself."""
    if goal.status in OPEN_STATUSES and check_secrets.was_masked(criterion.check, criterion.expect):
        message = f"The check of {criterion.id} {check_secrets.WAS_MASKED}."
        severity: Severity = "MEDIUM" if criterion.optional else "CRITICAL"
        yield Finding("masked_check", severity, criterion.id, message, _amend_command(goal, criterion))
    runs = _runs(criterion)
    failed_before = criterion.rehearsal and criterion.rehearsal["old_code"]["before"] == "failed"
    is_exempt = failed_before or goal.refactor or not criterion.is_own
    if runs and not is_exempt and all(run.verdict == "verified" for run in runs):
        message = f"The check of {criterion.id} was never seen to fail, so it may not test the change."
        yield Finding("never_failed", "LOW", criterion.id, message, verify_command(goal, criterion))
    if not criterion.check and criterion.verify in ("test", "command"):
        message = f"{criterion.id} has no check for Brain to run."
        yield Finding("no_check", "LOW", criterion.id, message, _amend_command(goal, criterion))


def _amend_command(goal: GoalState, criterion: Criterion) -> str:
    return shell.brain(
        "goal requirement edit",
        criterion.id,
        goal=goal.id,
        check="COMMAND" if not criterion.check or check_secrets.was_masked(criterion.check) else None,
        expect="TEXT" if check_secrets.was_masked(criterion.expect) else None,
        reason="REASON",
    )


def fresh_rehearsal(goal: GoalState, criterion: Criterion) -> Rehearsal | None:
    """What was rehearsed after the latest run, if that passed and still holds."""
    if not criterion.rehearsal or verdict_gap(goal, criterion):
        return None
    return None if _stale_because(goal, criterion, criterion.evidence[-1]) else criterion.rehearsal


def fullest_run(criterion: Criterion) -> Evidence | None:
    """The latest of the runs with the most tests, since a fall in their count was last accepted."""
    runs = _runs(criterion)
    accepted = [n for n, run in enumerate(runs) if f"{COUNT_KEY}{run.uuid}" in criterion.accepted]
    return max(reversed(runs[max(accepted, default=0) :]), key=lambda run: run.tests or 0, default=None)


def fewer_tests(criterion: Criterion) -> Edit | None:
    """A pass with fewer tests than an earlier run.

    A failing run may have stopped early, so it is not judged.
    """
    runs, fullest = _runs(criterion), fullest_run(criterion)
    if not fullest or runs[-1].verdict != "verified" or criterion.removed_upstream:
        return None
    most, now = fullest.tests or 0, runs[-1].tests or 0
    if now >= most:
        return None
    return Edit(f"{COUNT_KEY}{runs[-1].uuid}", f"Fewer tests ran: {now}, where an earlier run had {most}.")


def passes_owed(criterion: Criterion) -> int:
    """How many more passes in a row clear a failure on the files of the latest run."""
    runs = [run for run in _runs(criterion) if not run.timed_out]
    if not runs or runs[-1].fingerprint is None:
        return 0
    verdicts = [run.verdict for run in reversed(runs) if run.fingerprint == runs[-1].fingerprint]
    return max(0, PASSES_AFTER_A_FLAKE - verdicts.index("failed")) if "failed" in verdicts else 0


def is_proof(criterion: Criterion) -> bool:
    latest = criterion.evidence[-1]
    counted = criterion.verify != "test" or bool(latest.tests)
    return latest.source == "observed" and latest.fingerprint is not None and counted


def _runs(criterion: Criterion) -> Sequence[Evidence]:
    return [run for run in criterion.evidence if run.source == "observed" and run.command == criterion.check]


def outdates(unit: Unit, criterion: Criterion, earlier: Evidence) -> bool:
    """Whether finishing the unit makes that evidence stale, even if no file changed."""
    if earlier.fingerprint is None:
        return True
    if earlier.source == "observed" and criterion.verify == "test":
        return False
    return criterion.id in unit.serves or not unit.serves


def _stale_because(goal: GoalState, criterion: Criterion, latest: Evidence) -> str | None:
    if latest.set_aside:
        return "its ledger knew of changes made in another"
    if latest.seq < criterion.changed_seq:
        return "it was amended"
    if criterion.changed_files:
        return f"these changed: {some(criterion.changed_files)}"
    later = [
        unit.id
        for unit in goal.work
        if (unit.done_seq or 0) > latest.seq and outdates(unit, criterion, latest)
    ]
    return f"{some(later)} finished" if later else None


def _finding(goal: GoalState, criterion: Criterion, kind: str, severity: Severity, problem: str) -> Finding:
    message = f"{criterion.id} ({one_line(criterion.claim)}) {problem}."
    if criterion.awaits_acceptance:
        message += " Its check was imported, and runs only once the owner accepts it."
    fix = verify_command(goal, criterion)
    return Finding(kind, "MEDIUM" if criterion.optional else severity, criterion.id, message, fix)
