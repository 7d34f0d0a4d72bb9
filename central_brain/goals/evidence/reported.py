"""Evidence that an agent or a person reports."""

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, refusals
from central_brain.goals.evidence import checks
from central_brain.goals.queries import evidence_order, files, goals
from central_brain.ledger.schema import Evidence, Requirement
from central_brain.ledger.transactions import query, transaction
from central_brain.workspace import fingerprint, places


class Reported(goals.Summary):
    criterion: str
    verdict: str
    source: str
    fingerprint: str | None


def add(
    call: Call, *, goal: int | None, criterion: str, verdict: str, type: str | None, actual: str | None
) -> Reported:
    with query(call, for_writing=True) as q:
        record = records.goal(q, goal)
        records.criterion(q, record, criterion)
        goal_id, (check,) = record.id, checks.of_goal(q, record.id, [criterion])
        ignore = fingerprint.Outputs(files.written_by_checks(q.db, goal_id))
    cover = fingerprint.scan(call.home, call.env, check.job.root).cover(check.watch, ignore)
    checks.warn_of_watch(call, goal_id, check, cover.unmatched)
    with transaction(call) as tx:
        record = records.goal(tx, goal_id)
        refusals.require(record, "record evidence", ["locked", "active"])
        line = records.criterion(tx, record, criterion)
        if verdict == "verified":
            _require_substance(line, type, actual)
        report = Evidence(
            requirement_id=line.id, source="reported", verdict=verdict, type=type, actual=actual
        )
        report.seq = tx.log("evidence.added", criterion, goal=record, source="reported", verdict=verdict)
        report.worktree, report.follows = (
            places.storable(check.job.root),
            evidence_order.known(tx.db, line.id),
        )
        report.fingerprint, report.manifest = cover.digest, cover.manifest
        tx.add(report)
        return {
            **goals.summary(tx, goal_id),
            "criterion": criterion,
            "verdict": verdict,
            "source": "reported",
            "fingerprint": report.fingerprint,
        }


def _require_substance(line: Requirement, type: str | None, actual: str | None) -> None:
    fix = shell.brain(
        "verify add",
        line.label,
        goal=f"G{line.goal_id}",
        verdict="verified",
        type=line.verify,
        actual="OUTPUT",
    )
    if not actual:
        raise BrainError("refused", "A verified report needs the real output that you saw, in --actual.", fix)
    if line.verify and type != line.verify:
        message = f"{line.label} is verified by `{line.verify}`, so a verified report must have that --type."
        raise BrainError("refused", message, fix)
