"""Completing a goal. The files are read first, and the gate is judged inside the transaction that acts."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.findings import blocking
from central_brain.goals import lifecycle, records, refusals, showing, waivers
from central_brain.goals.evidence import file_changes, observed, sweeping
from central_brain.goals.evidence.results import RecordedResult
from central_brain.goals.queries import folders, goals, states
from central_brain.goals.rules import doubts, gates
from central_brain.goals.rules.state import OPEN_STATUSES, Ending
from central_brain.goals.standing import joining
from central_brain.goals.starts import notes
from central_brain.goals.starts import states as starts
from central_brain.goals.work import progress
from central_brain.ledger.schema import Goal
from central_brain.ledger.transactions import Transaction, query
from central_brain.memory.entries import credit


class Completed(goals.Summary):
    credited: list[str]
    shown: list[credit.Shown] | None
    """The entries that its conversation was shown. None if that cannot be read."""
    findings: list[showing.ShownFinding]
    results: list[RecordedResult]


def complete(
    call: Call, *, goal: int | None, run: bool, strict: bool, force: bool, reason: str | None, used: list[int]
) -> Completed:
    if reason and not force:
        raise BrainError("invalid_input", "--reason belongs to --force.")
    with query(call, for_writing=True) as q:
        as_read = records.goal(q, goal)
        credit.named(q, used)
    if run:
        why, entries = (reason or "REASON") if force else None, [f"K{number}" for number in used]
        in_shell = shell.brain(
            "goal complete", f"G{as_read.id}", run=True, strict=strict, force=force, reason=why, used=entries
        )
        call.require_leave_to_run(in_shell)
    results = run_checks(call, as_read.id) if run and as_read.status in ("locked", "active") else []
    return finish(call, as_read.id, results, strict=strict, force=force, reason=reason, used=used)


def run_checks(call: Call, goal_id: int) -> list[RecordedResult]:
    """A brief goal's unit is finished first, since that would make their evidence stale."""
    with query(call) as q:
        state = states.load(q, goal_id)
    if state.status == "active" and state.brief_unit:
        progress.done(call, ids=[int(state.brief_unit.id[1:])], result=None, used=[])
    return observed.refresh(call, goal_id)


def finish(
    call: Call,
    goal_id: int,
    results: list[RecordedResult],
    *,
    strict: bool,
    force: bool = False,
    reason: str | None = None,
    used: Sequence[int] = (),
) -> Completed:
    with query(call) as q:
        files = file_changes.read(q, goal_id)
    with waivers.transaction(call) as tx:
        completed = conclude(
            tx, goal_id, files, strict=strict, force=force, reason=reason, used=used, results=results
        )
    if not force:
        with suppress(BrainError, OSError):  # The goal is complete. At worst, Stop asks for another run.
            _note_for_stop(call, goal_id, completed)
    sweeping.sweep(call)
    return completed


def _note_for_stop(call: Call, goal_id: int, completed: Completed) -> None:
    """A goal says nothing of what its conversation changed before the goal's own state from before."""
    with query(call) as q:
        root, goal = folders.folder(q, goal_id, None), q.session.get_one(Goal, goal_id)
        judged, locked_at = goal.before, goal.locked_at
    began = notes.began_ns(call)
    is_older = began and locked_at and datetime.fromisoformat(locked_at).timestamp() + 1 <= began / 1e9
    if is_older or (judged and starts.holds_all_work(call, root, judged)):
        joining.note_passes(call, goal_id)
        if completed["assurance"] and all(each["kind"] == "own_waiver" for each in completed["doubts"]):
            starts.note_proved(call, root)


def conclude(
    tx: Transaction,
    goal_id: int,
    files: file_changes.FileChanges,
    *,
    force: bool,
    reason: str | None,
    strict: bool = False,
    used: Sequence[int] = (),
    results: Sequence[RecordedResult] = (),
) -> Completed:
    record = records.goal(tx, goal_id)
    refusals.require(record, "complete", OPEN_STATUSES if force else ["draft", "locked", "active"])
    state = files.applied_to(states.load(tx, record.id))
    findings = gates.complete(state, strict=strict)
    if force:
        unmet = [{"kind": finding.kind, "subject": finding.subject} for finding in blocking(findings)]
        waivers.record(tx, record, "forced_completion", f"G{record.id}", reason, before={"findings": unmet})
    else:
        refusals.enforce(f"G{record.id} is not done", findings, _failed_output(results))
        refusals.require(record, "complete", ["active"])
    record.completion = "forced" if force else gates.completion(state)
    found = doubts.at_completion(state, (reason or "") if force else None)
    record.assurance = found["assurance"]
    record.ending = Ending(goal=state.id, doubts=found["doubts"], test_changes=found["test_changes"])
    record.out_of_scope = list(state.out_of_scope)
    record.standing_file = state.standing_file
    credit.note_use(tx, record, list(used))
    credited = [] if force else credit.settle(tx, record)
    summary = lifecycle.end(tx, record, "completed", reason)
    shown = credit.shown_for(tx, record)
    if not force and any(each["id"] not in credited for each in shown or ()):
        command = shell.brain("knowledge credit", "ID", goal=f"G{record.id}")
        tx.call.notices.append(f"If an entry in `shown` helped, name it: {command}")
    return {
        **summary,
        "credited": credited,
        "shown": shown,
        "findings": showing.shown(gates.once_ended(state.id, findings)),
        "results": list(results),
    }


def _failed_output(results: Sequence[RecordedResult]) -> str:
    failed = {row["command"]: row for row in results if row["verdict"] == "failed"}
    return "".join(
        f"\n{row['criterion']}: {row['problem']}\n{row['tail']}".rstrip() for row in failed.values()
    )
