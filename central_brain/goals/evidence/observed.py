"""Running a goal's checks, and recording what was seen."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.text import some
from central_brain.goals import records, refusals, related_memory, showing
from central_brain.goals.evidence import checks, file_changes, guarding
from central_brain.goals.queries import evidence_order, goals, states
from central_brain.goals.rules import evidence
from central_brain.ledger.rows import Row
from central_brain.ledger.schema import Evidence, Requirement
from central_brain.ledger.transactions import Transaction, query, transaction
from central_brain.proof import verdicts
from central_brain.workspace import fingerprint, places


class _Runs(NamedTuple):
    results: list[Row]
    source_written: list[str]


def run(call: Call, *, goal: int | None, criteria: list[str]) -> Row:
    checks.require_permission(call, shell.brain("verify run", *criteria, goal=f"G{goal}" if goal else None))
    goal_id, chosen = _load(call, goal, criteria)
    if (criteria and not all(check.job.command for check in chosen)) or not any(
        c.job.command for c in chosen
    ):
        labels = ", ".join(check.label for check in chosen if not check.job.command)
        message = f"There is no check to run for {labels}. Report what you saw instead."
        raise BrainError("refused", message, "brain verify add --help")
    results, source = _run_all(call, goal_id, chosen)
    _tell_of_source(call, source)
    _, judged = showing.judged(call, goal_id)
    tails = "\n".join(dict.fromkeys(result["tail"] for result in results if "tail" in result))
    related = related_memory.for_failure(call, tails) if tails else []
    with query(call) as q:
        return goals.summary(q, goal_id, judged) | {
            "passed": all(result["verdict"] == "verified" for result in results),
            "results": results,
            "related_failures": related,
            **showing.verdict(judged),
        }


def refresh(call: Call, goal_id: int) -> list[Row]:
    """Run the checks of the criteria whose evidence is not good as it stands."""
    first = _run_due(call, goal_id)
    if not first.source_written or any(row["verdict"] != "verified" for row in first.results):
        return first.results
    # A check that generates source leaves it as it is the second time.
    second = _run_due(call, goal_id)
    _tell_of_source(call, second.source_written)
    results = {row["criterion"]: row for row in first.results}
    for row in second.results:
        earlier = results.get(row["criterion"], {"runs": 0})
        results[row["criterion"]] = row | {"runs": earlier["runs"] + row["runs"]}
    return list(results.values())


def _run_due(call: Call, goal_id: int) -> _Runs:
    _, judged = showing.judged(call, goal_id)
    due = [each.id for each in judged.criteria if evidence.needs_a_run(judged, each)]
    return _run_all(call, *_load(call, goal_id, due)) if due else _Runs([], [])


def _tell_of_source(call: Call, paths: list[str]) -> None:
    if paths:
        call.notices.append(
            f"Source files were written while a check ran, so it may not have seen them: {some(paths)}. "
            "Run it again. If it rewrites them each time, have git ignore them."
        )


def _load(call: Call, goal: int | None, labels: Sequence[str]) -> tuple[int, list[checks.Check]]:
    with query(call, for_writing=True) as q:
        record = records.goal(q, goal)
        refusals.require(record, "run checks", ["locked", "active"])
        return record.id, checks.of_goal(q, record.id, labels)


def _run_all(call: Call, goal_id: int, chosen: list[checks.Check]) -> _Runs:
    checks.require_runnable(goal_id, chosen)
    groups: dict[checks.Job, list[checks.Check]] = {}
    for check in chosen:
        if check.job.command:
            groups.setdefault(check.job, []).append(check)
    results: dict[str, Row] = {}
    source: set[str] = set()
    for group in groups.values():
        for count in range(1, evidence.PASSES_AFTER_A_FLAKE + 1):
            once, owed = _run_once(call, goal_id, group)
            results.update({row["criterion"]: row | {"runs": count} for row in once.results})
            source.update(once.source_written)
            if not owed:
                break
    return _Runs([results[check.label] for check in chosen if check.label in results], sorted(source))


def _run_once(call: Call, goal_id: int, group: list[checks.Check]) -> tuple[_Runs, bool]:
    """One run for criteria that share a job. Also says whether a pass must be repeated."""
    job, began_ns = group[0].job, time.time_ns()
    with query(call) as q:
        ignore = file_changes.written_by_checks(q.db, goal_id)
    # The evidence is of the files as the check found them, so an edit made while it runs leaves it stale.
    before = fingerprint.scan(call.home, call.env, job.root)
    prints = {check.watch: before.cover(check.watch, ignore) for check in group}
    seen = checks.execute(call, job)
    written = fingerprint.scan(call.home, call.env, job.root).written_since(before, ignore)
    if written.outputs:
        ignore = fingerprint.Outputs(ignore.entries.union(written.outputs))
        prints = {watch: before.cover(watch, ignore) for watch in prints}
    for check in group:
        checks.warn_of_watch(call, goal_id, check, prints[check.watch].unmatched)
    while True:
        recordings = guarding.after_run(call, goal_id, [check.label for check in group], seen, began_ns)
        with transaction(call) as tx:
            if not guarding.are_current(tx, recordings):
                continue
            for check in group:
                _store(tx, goal_id, check, _evidence(check, seen, prints[check.watch]), written.outputs)
            guarding.save(tx, recordings)
            passed = {check.label for check in group if seen.passed(check.is_test)}
            criteria = states.load(tx, goal_id).criteria
        rows = [checks.outcome(check, seen) | {"fingerprint": prints[check.watch].digest} for check in group]
        owed = any(evidence.passes_owed(each) for each in criteria if each.id in passed)
        return _Runs(rows, written.source), owed


def _store(tx: Transaction, goal_id: int, check: checks.Check, record: Evidence, written: list[str]) -> None:
    goal = records.goal(tx, goal_id)
    refusals.require(goal, "record evidence")
    if tx.session.get_one(Requirement, check.row_id).changed_seq != check.changed_seq:
        message = f"{check.label} was amended while its check ran, so the run is no evidence."
        raise BrainError("conflict", message, shell.brain("verify run", goal=f"G{goal_id}"))
    record.written, record.follows = written or None, evidence_order.known(tx.db, check.row_id)
    record.seq = tx.log("evidence.added", check.label, goal=goal, source="observed", verdict=record.verdict)
    tx.add(record)


def _evidence(check: checks.Check, seen: verdicts.CheckRun, files: fingerprint.Cover) -> Evidence:
    return Evidence(
        requirement_id=check.row_id,
        source="observed",
        verdict="verified" if seen.passed(check.is_test) else "failed",
        type="test" if check.is_test else "command",
        actual=seen.output,
        worktree=places.storable(check.job.root),
        fingerprint=files.digest,
        manifest=files.manifest,
        command=check.job.command,
        exit_code=seen.exit_code,
        timed_out=seen.timed_out,
        duration=round(seen.duration, 2),
        tests=seen.tests,
        problem=seen.problem(check.is_test),
        output_bytes=seen.output_bytes,
        output_sha256=seen.output_sha256,
    )
