"""Recording the files that define each check, and accepting changes to them."""

import json
from collections.abc import Collection, Iterable
from functools import cache, partial
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from sqlalchemy import update

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, refusals, waivers
from central_brain.goals.evidence import checks, file_changes
from central_brain.goals.queries import current, files, folders, goals, states
from central_brain.goals.rules import evidence
from central_brain.ledger.schema import Blob, Goal, Requirement
from central_brain.ledger.transactions import Query, Transaction, query, transaction
from central_brain.proof import guards
from central_brain.workspace import fingerprint

if TYPE_CHECKING:
    from central_brain.proof.verdicts import CheckRun


class Recording(NamedTuple):
    check: checks.Check
    baseline: guards.Baseline
    texts: dict[str, str]


class AtLock(NamedTuple):
    revisions: dict[str, int]
    recordings: list[Recording]
    manifest: str | None
    uncommitted_tests: list[str]


class Accepted(goals.Summary):
    accepted: list[str]


def record(call: Call, chosen: Iterable[checks.Check]) -> list[Recording]:
    """Read what defines these checks. What was guarded before stays guarded as it was."""
    taken: dict[object, tuple[guards.Baseline, dict[str, str]]] = {}
    recordings = []
    for check in chosen:
        job = check.job
        if job.command or check.guard:
            key = _guarded_by(check)
            if key not in taken:
                taken[key] = guards.record(
                    call.env, job.root, job.command, job.cwd, check.guard, check.baseline
                )
            recordings.append(Recording(check, *taken[key]))
    return recordings


def after_run(
    call: Call, goal_id: int, labels: Collection[str], run: "CheckRun", began_ns: int
) -> list[Recording]:
    """The baselines with a run's output files and test count added. A failing run also adds its tests."""
    noted: dict[tuple[str, bool], guards.Baseline] = {}
    recordings = []
    with query(call) as q:
        # Another run may have added to the baselines while this one took its time.
        group = [check for check in checks.of_goal(q, goal_id) if check.label in labels]
        due = (check for check in group if check.baseline is None or not run.passed(check.is_test))
        taken = {each.check.label: each for each in record(call, due)}
        for check in group:
            fresh = taken.get(check.label)
            baseline, texts = (fresh.baseline, fresh.texts) if fresh else (check.baseline, {})
            if not baseline:
                continue
            root, passed = check.job.root, run.passed(check.is_test)
            if (key := (json.dumps(baseline), passed)) not in noted:
                noted[key] = guards.note_outputs(call.env, root, baseline, began_ns)
                if run.tests is not None:
                    count = (run.tests, int(not passed), run.skipped)
                    noted[key] = guards.note_count(
                        call.env, root, noted[key], partial(_text, q, texts), run.command, count
                    )
            if noted[key] != check.baseline:
                recordings.append(Recording(check, noted[key], texts))
    return recordings


def _text(q: Query, unsaved: dict[str, str], digest: str) -> str | None:
    return unsaved[digest] if digest in unsaved else files.blob(q.db, digest)


def save(tx: Transaction, recordings: Iterable[Recording]) -> None:
    for recording in recordings:
        document = json.dumps(recording.baseline, sort_keys=True)
        digest = sha256(document.encode()).hexdigest()
        for key, content in (recording.texts | {digest: document}).items():
            if files.blob(tx.db, key) is None:
                tx.session.add(Blob(digest=key, content=content))
        tx.session.get_one(Requirement, recording.check.row_id).baseline = digest


def read_for_amendment(call: Call, goal_id: int, planned: list[checks.Check]) -> list[Recording]:
    for check in (check for check in planned if check.watch):
        checks.warn_of_watch(
            call, goal_id, check, fingerprint.scan(call.home, call.env, check.job.root).unmatched(check.watch)
        )
    return record(call, planned)


def save_amendment(tx: Transaction, goal: Goal, line: Requirement, recordings: list[Recording]) -> None:
    """Guard a criterion that is added or amended after lock, in the transaction that changes it."""
    if goal.rules_version is None or not (line.command or line.guard):
        return
    check = checks.of_line(tx, line)
    if [_guarded_by(each.check) for each in recordings] != [_guarded_by(check)]:
        message = f"G{goal.id} changed while {line.label} was being amended. Nothing was stored; try again."
        raise BrainError("conflict", message, shell.brain("goal show", f"G{goal.id}"))
    save(tx, [each._replace(check=check) for each in recordings])


def _guarded_by(check: checks.Check) -> tuple[checks.Job, tuple[str, ...], str]:
    """All that a recording depends on, besides the files."""
    return check.job, check.guard, json.dumps(check.baseline)


def are_current(tx: Transaction, recordings: list[Recording]) -> bool:
    """False if another run has added to a baseline since these were read. Saving them would undo that."""
    now = (checks.of_line(tx, tx.session.get_one(Requirement, each.check.row_id)) for each in recordings)
    return [check.baseline for check in now] == [each.check.baseline for each in recordings]


def read_at_lock(call: Call, goal_id: int) -> AtLock:
    with query(call) as q:
        chosen = checks.of_goal(q, goal_id)
        root = folders.folder(q, goal_id, None)
    recordings = record(call, chosen)
    scan = cache(partial(fingerprint.scan, call.home, call.env))
    at_lock = scan(root).fingerprint()
    for check in chosen:
        checks.warn_of_watch(call, goal_id, check, scan(check.job.root).unmatched(check.watch))
    distinct = {id(each.baseline): each for each in recordings}.values()
    uncommitted = [
        change
        for each in distinct
        for change in guards.uncommitted(call.env, each.check.job.root, each.baseline)
    ]
    sentences = list(
        dict.fromkeys(file_changes.describe(change._replace(detail="")) for change in uncommitted)
    )
    revisions = {check.label: check.revision for check in chosen}
    return AtLock(revisions, recordings, at_lock.manifest if at_lock else None, sentences)


def save_at_lock(tx: Transaction, goal: Goal, read: AtLock) -> None:
    if read.revisions != {check.label: check.revision for check in checks.of_goal(tx, goal.id)}:
        message = f"G{goal.id}'s criteria changed while it was being locked."
        raise BrainError("conflict", message, shell.brain("goal lock", f"G{goal.id}"))
    save(tx, read.recordings)
    goal.lock_manifest, goal.uncommitted_tests = read.manifest, read.uncommitted_tests


def accept(call: Call, *, goal: int | None, criterion: str, reason: str) -> Accepted:
    with query(call, for_writing=True) as q:
        goal_id = current.or_named(q, goal)
        (check,) = checks.of_goal(q, goal_id, [criterion])
        changed = file_changes.read(q, goal_id)
    if check.imported:
        return _accept_import(call, goal_id, check, reason)
    with transaction(call) as tx:
        record = records.goal(tx, goal_id)
        refusals.require(record, "accept a change", ["locked", "active"])
        state = changed.applied_to(states.load(tx, goal_id))
        changes = evidence.weakenings(next(each for each in state.criteria if each.id == criterion))
        if not changes:
            message = f"The check of {criterion} has no change to accept."
            raise BrainError("refused", message, shell.brain("goal converge", f"G{goal_id}"))
        texts = [change.text for change in changes]
        waivers.record(tx, record, "accepted_change", criterion, reason, after={"changes": texts})
        line = tx.session.get_one(Requirement, check.row_id)
        line.accepted = [*(line.accepted or []), *(change.id for change in changes)]
        state = changed.applied_to(states.load(tx, goal_id))
        return {**goals.summary(tx, goal_id, state), "accepted": texts}


def _accept_import(call: Call, goal_id: int, check: checks.Check, reason: str) -> Accepted:
    if not call.is_owner:
        raise BrainError("refused", "Only the owner accepts an imported check, from their own shell.")
    with transaction(call) as tx:
        # The mark is this machine's alone, so clearing it is no new revision.
        same = update(Requirement).filter_by(id=check.row_id, command=check.job.command)
        tx.session.execute(same.values(imported=None))
        tx.log("checks.accepted", check.label, goal=records.goal(tx, goal_id), reason=reason)
        return {**goals.summary(tx, goal_id), "accepted": [f"The imported check: {check.job.command}"]}
