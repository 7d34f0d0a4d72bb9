"""Running a goal's checks, and recording what was seen."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.core.text import some
from central_brain.goals import records, refusals, related_memory, showing
from central_brain.goals.evidence import before_states, checks, guarding, rehearsing
from central_brain.goals.evidence.results import RecordedResult, of_run
from central_brain.goals.queries import evidence_order, files, goals, states
from central_brain.goals.rules import evidence, next_step
from central_brain.ledger.schema import Blob, Evidence, Requirement
from central_brain.ledger.transactions import Transaction, query, transaction
from central_brain.proof import verdicts
from central_brain.workspace import fingerprint, places
from central_brain.workspace.fingerprint import advice


class Verified(showing.Convergence):
    passed: bool
    results: list[RecordedResult]
    related_failures: list[related_memory.RelatedFailure]


class _Judged(NamedTuple):
    """A run as one criterion sees it."""

    run: verdicts.CheckRun
    excused: frozenset[str]
    """The tests that were failing already, which `run` lacks."""


class _Runs(NamedTuple):
    results: list[RecordedResult]
    source_written: list[str]


def run(call: Call, *, goal: int | None, criteria: list[str]) -> Verified:
    call.require_leave_to_run(shell.brain("verify run", *criteria, goal=f"G{goal}" if goal else None))
    goal_id, chosen = _load(call, goal, criteria)
    if (criteria and not all(check.job.command for check in chosen)) or not any(
        c.job.command for c in chosen
    ):
        labels = ", ".join(check.label for check in chosen if not check.job.command)
        message = f"There is no check to run for {labels}. Report what you saw instead."
        raise BrainError("refused", message, "brain verify add --help")
    results, source = _run_all(call, goal_id, chosen)
    _tell_of_source(call, source)
    _, state = showing.read_state(call, goal_id)
    tails = "\n".join(dict.fromkeys(result["tail"] for result in results if "tail" in result))
    related = related_memory.for_failure(call, tails) if tails else []
    with query(call) as q:
        return {
            **goals.summary(q, goal_id, state),
            "passed": all(result["verdict"] == "verified" for result in results),
            "results": results,
            "related_failures": related,
            **showing.verdict(state),
        }


def refresh(call: Call, goal_id: int) -> list[RecordedResult]:
    """Run the checks of the criteria that have a finding which a run could clear, or lack a rehearsal."""
    first = _run_due(call, goal_id)
    if not first.source_written or any(row["verdict"] != "verified" for row in first.results):
        return first.results
    # A check that generates source leaves it as it is the second time.
    second = _run_due(call, goal_id)
    _tell_of_source(call, second.source_written)
    results = {row["criterion"]: row for row in first.results}
    for row in second.results:
        if earlier := results.get(row["criterion"]):
            row["runs"] += earlier["runs"]
        results[row["criterion"]] = row
    return list(results.values())


def _run_due(call: Call, goal_id: int) -> _Runs:
    with query(call) as q:
        state = states.load(q, goal_id)
    if not all(next_step.needs_a_run(state, each) for each in state.criteria if each.check):
        _, state = showing.read_state(call, goal_id)  # Only the files can say whether those are due.
    due = [each.id for each in state.criteria if next_step.needs_a_run(state, each)]
    if lacking := [each.id for each in state.required if each.is_rehearsed and not each.rehearsal]:
        due += [
            check.label
            for check in _load(call, goal_id, lacking)[1]
            if not (check.was_masked or check.imported) and before_states.of_check(call, goal_id, check)
        ]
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
    results: dict[str, RecordedResult] = {}
    source: set[str] = set()
    for group in groups.values():
        rehearser = rehearsing.Rehearser(call, goal_id)
        for count in range(1, evidence.PASSES_AFTER_A_FLAKE + 1):
            once, owed = _run_once(call, goal_id, group, count, rehearser)
            results.update({row["criterion"]: row for row in once.results})
            source.update(once.source_written)
            if not owed:
                break
    return _Runs([results[check.label] for check in chosen if check.label in results], sorted(source))


def _run_once(
    call: Call, goal_id: int, group: list[checks.Check], count: int, rehearser: rehearsing.Rehearser
) -> tuple[_Runs, bool]:
    """Run number `count` for criteria that share a job. Also says whether a pass must be repeated."""
    job, began_ns = group[0].job, time.time_ns()
    with query(call) as q:
        ignore = fingerprint.Outputs(files.written_by_checks(q.db, goal_id))
    # The evidence is of the files as the check found them, so an edit made while it runs leaves it stale.
    before = fingerprint.scan(call.home, call.env, job.root)
    advice.tell_once(call, before)
    covers = {check.watch: before.cover(check.watch, ignore) for check in group}
    with rehearser.preparing(group[0]):
        ran = checks.execute(call, job)
    written = fingerprint.scan(call.home, call.env, job.root).written_since(before, ignore)
    if written.outputs:
        ignore = fingerprint.Outputs(ignore.entries.union(written.outputs))
        covers = {watch: before.cover(watch, ignore) for watch in covers}
    for check in group:
        checks.warn_of_watch(call, goal_id, check, covers[check.watch].unmatched)
    whole = (covers.get(()) or before.cover((), ignore)).digest
    judged = _judge(group, ran, rehearser)
    found = [
        (check, _evidence(check, judged[check.label], ran.exit_code, covers[check.watch], written.outputs))
        for check in group
    ]

    def read_guards() -> list[guarding.Recording]:
        views = {each.excused: each.run for each in judged.values()}
        return [
            recording
            for excused, run in views.items()
            for recording in guarding.after_run(
                call,
                goal_id,
                [label for label, each in judged.items() if each.excused == excused],
                run,
                began_ns,
            )
        ]

    recordings, names = read_guards(), rehearsing.names(ran)
    try:
        for check, record in found:
            run, excused = judged[check.label]
            if run.passed(check.is_test):
                record.lost_tests = rehearsing.lost_tests(call, goal_id, check.label, ran)
            noted = next((each for each in recordings if each.check.label == check.label), None)
            guarded = check._replace(baseline=noted.baseline) if noted else check
            record.rehearsal, record.red_run = rehearser.learn(
                guarded, noted.texts if noted else {}, run, whole, excused
            )
    finally:
        # The run is evidence even if its rehearsal is interrupted.
        while not _save(call, goal_id, found, recordings, names):
            recordings = read_guards()
    rows = [
        RecordedResult(
            **of_run(check, ran, judged[check.label].excused),
            fingerprint=covers[check.watch].digest,
            runs=count,
        )
        for check in group
    ]
    passed = {row["criterion"] for row in rows if row["verdict"] == "verified"}
    with query(call) as q:
        criteria = states.load(q, goal_id).criteria
    owed = any(evidence.passes_owed(each) for each in criteria if each.id in passed)
    return _Runs(rows, written.source), owed


def _judge(
    group: list[checks.Check], ran: verdicts.CheckRun, rehearser: rehearsing.Rehearser
) -> dict[str, _Judged]:
    excused = {check.label: rehearser.already_failing(check, ran) for check in group}
    return {label: _Judged(ran.excusing(names), names) for label, names in excused.items()}


def _save(
    call: Call,
    goal_id: int,
    found: list[tuple[checks.Check, Evidence]],
    recordings: list[guarding.Recording],
    names: tuple[str, str] | None,
) -> bool:
    """False, with nothing stored, if another run has added to a baseline since these were read."""
    with transaction(call) as tx:
        if not guarding.are_current(tx, recordings):
            return False
        if names and files.blob(tx.db, names[0]) is None:
            tx.session.add(Blob(digest=names[0], content=names[1]))
        for check, record in found:
            record.names = names[0] if names else None
            _store(tx, goal_id, check, record)
        guarding.save(tx, recordings)
    return True


def _store(tx: Transaction, goal_id: int, check: checks.Check, record: Evidence) -> None:
    goal = records.goal(tx, goal_id)
    refusals.require(goal, "record evidence")
    if tx.session.get_one(Requirement, check.row_id).changed_seq != check.changed_seq:
        message = f"{check.label} was amended while its check ran, so the run is no evidence."
        raise BrainError("conflict", message, shell.brain("verify run", goal=f"G{goal_id}"))
    record.follows = evidence_order.known(tx.db, check.row_id)
    record.seq = tx.log("evidence.added", check.label, goal=goal, source="observed", verdict=record.verdict)
    tx.add(record)


def _evidence(
    check: checks.Check, judged: _Judged, exit_code: int | None, cover: fingerprint.Cover, written: list[str]
) -> Evidence:
    ran = judged.run
    return Evidence(
        requirement_id=check.row_id,
        source="observed",
        verdict="verified" if ran.passed(check.is_test) else "failed",
        type="test" if check.is_test else "command",
        actual=ran.output,
        worktree=places.storable(check.job.root),
        fingerprint=cover.digest,
        manifest=cover.manifest,
        command=check.job.command,
        exit_code=exit_code,
        timed_out=ran.timed_out,
        duration=round(ran.duration, 2),
        tests=ran.tests,
        skipped=ran.skipped,
        problem=ran.problem(check.is_test),
        written=written or None,
        already_failing=[mask(name)[0] for name in sorted(judged.excused)] or None,
        output_bytes=ran.output_bytes,
        output_sha256=ran.output_sha256,
    )
