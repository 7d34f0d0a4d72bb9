"""What a criterion's evidence is worth now."""

from central_brain.rules.findings import Finding, Severity
from central_brain.rules.snapshot import Criterion, Evidence, Snapshot
from central_brain.rules.text import one_line


def verify_command(goal: Snapshot, criterion: Criterion) -> str:
    method = criterion.verify or "manual"
    return f"brain verify add {criterion.id} -g {goal.id} --verdict verified --type {method} --actual OUTPUT"


def verdict_gap(goal: Snapshot, criterion: Criterion) -> Finding | None:
    """The finding if the latest evidence is not a `verified`."""
    if not criterion.evidence:
        return _finding(goal, criterion, "missing_evidence", "CRITICAL", "has no evidence")
    verdict = criterion.evidence[-1].verdict
    if verdict == "failed":
        return _finding(
            goal, criterion, "contradicting_evidence", "CRITICAL", "failed its latest verification"
        )
    if verdict != "verified":
        return _finding(goal, criterion, "partial_evidence", "HIGH", "is only partly verified")
    return None


def gaps(goal: Snapshot, criterion: Criterion) -> list[Finding]:
    """Everything that keeps the criterion from being met."""
    if gap := verdict_gap(goal, criterion):
        return [gap]
    if cause := _stale_because(goal, criterion, criterion.evidence[-1]):
        return [_finding(goal, criterion, "stale_evidence", "HIGH", f"was verified before {cause}")]
    return []


def _stale_because(goal: Snapshot, criterion: Criterion, latest: Evidence) -> str | None:
    if latest.seq < criterion.changed_seq:
        return "it was amended"
    later = [unit.id for unit in goal.work if unit.done_seq is not None and unit.done_seq > latest.seq]
    return f"{', '.join(later)} finished" if later else None


def _finding(goal: Snapshot, criterion: Criterion, kind: str, severity: Severity, problem: str) -> Finding:
    message = f"{criterion.id} ({one_line(criterion.claim)}) {problem}."
    fix = verify_command(goal, criterion)
    return Finding(kind, "MEDIUM" if criterion.optional else severity, criterion.id, message, fix)
