"""Completing a goal. The files are read first, and the gate is judged inside the transaction that acts."""

from typing import Any

from central_brain.context import snapshots, survey
from central_brain.context.caller import Call
from central_brain.rules import gates, shell
from central_brain.rules.errors import BrainError
from central_brain.rules.findings import blocking
from central_brain.rules.snapshot import OPEN_STATUSES
from central_brain.services.goals import lifecycle, states, waivers
from central_brain.services.knowledge import credit
from central_brain.services.proof import checks, observed
from central_brain.services.transactions import query, transaction


def complete(
    call: Call, *, goal: int | None, run: bool, force: bool, reason: str | None, used: list[int]
) -> dict[str, Any]:
    if reason and not force:
        raise BrainError("invalid_input", "--reason belongs to --force.")
    with query(call, for_writing=True) as q:
        draft = q.goal(goal)
        credit.named(q, used)
    if run:
        why, entries = (reason or "REASON") if force else None, [f"K{number}" for number in used]
        in_shell = shell.brain(
            "goal complete", f"G{draft.id}", run=True, force=force, reason=why, used=entries
        )
        checks.require_permission(call, in_shell)
    results = observed.refresh(call, draft.id) if run and draft.status in ("locked", "active") else []
    with query(call) as q:
        files = survey.take(q.db, draft.id, q.viewpoint)
    with transaction(call) as tx:
        record = tx.goal(draft.id)
        states.require(record, "complete", OPEN_STATUSES if force else ["draft", "locked", "active"])
        snapshot = files.over(snapshots.load(tx.db, record.id, tx.viewpoint))
        findings = gates.complete(snapshot)
        if force:
            unmet = [{"kind": finding.kind, "subject": finding.subject} for finding in blocking(findings)]
            waivers.record(
                tx, record, "forced_completion", f"G{record.id}", reason, before={"findings": unmet}
            )
        else:
            states.enforce(f"G{record.id} is not done", findings, _failed_output(results))
            states.require(record, "complete", ["active"])
        record.completion = "forced" if force else gates.completion(snapshot)
        record.out_of_scope = list(snapshot.out_of_scope)
        credit.note_use(tx, record, used)
        credited = [] if force else credit.settle(tx, record)
        result = lifecycle.end(tx, record, "completed", reason) | {"credited": credited}
        return result | {"findings": [finding._asdict() for finding in findings], "results": results}


def _failed_output(results: list[dict[str, Any]]) -> str:
    failed = {row["command"]: row for row in results if row["verdict"] == "failed"}
    return "".join(
        f"\n{row['criterion']}: {row['problem']}\n{row['tail']}".rstrip() for row in failed.values()
    )
