"""Recording the files that define each check."""

import json
from collections.abc import Collection, Iterable
from functools import cache, partial
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, refusals
from central_brain.goals.evidence import before_states, checks, file_changes
from central_brain.goals.queries import files, folders
from central_brain.goals.standing import joining
from central_brain.ledger.schema import Blob, Goal, Requirement
from central_brain.ledger.transactions import Query, Transaction, query
from central_brain.proof import before, guards
from central_brain.proof.guards.baselines import guards_no_test
from central_brain.workspace import fingerprint
from central_brain.workspace.fingerprint import advice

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
    since: str | None
    before: before.Before
    old_since: bool
    elsewhere: dict[int, before.Before]
    """For each criterion that runs in another project, by its row's id."""
    standing: joining.Joining


def record(call: Call, chosen: Iterable[checks.Check], *, at_lock: bool = False) -> list[Recording]:
    """Read what defines these checks. What was guarded before stays guarded as it was."""
    taken: dict[object, tuple[guards.Baseline, dict[str, str]]] = {}
    recordings = []
    for check in chosen:
        if check.job.command or check.guard:
            key = _guarded_by(check)
            if key not in taken:
                taken[key] = _record_one(call, check, at_lock)
            recordings.append(Recording(check, *taken[key]))
    return recordings


def _record_one(call: Call, check: checks.Check, at_lock: bool) -> tuple[guards.Baseline, dict[str, str]]:
    job, earlier = check.job, check.baseline
    old_texts: dict[str, str] = {}
    if check.since and not earlier:
        earlier, old_texts = before.Earlier(call, job.root, check.since).baseline(
            job.command, job.cwd, check.guard
        )
    baseline, texts = guards.record(call.env, job.root, job.command, job.cwd, check.guard, earlier)
    # A rehearsal needs each version unmasked. The state from before has those that git lists at lock.
    unkept = {
        path: version
        for path, entry in baseline["files"].items()
        if (version := entry["versions"][-1]) and version in texts
        if earlier or not (at_lock and entry["listed"])
    }
    before.keep_guarded(call, job.root, unkept)
    return baseline, old_texts | texts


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
                        call.env, root, noted[key], partial(_text, q, texts), run.command, count, call.home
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
    recordings = record(call, planned)
    for each in recordings:
        _warn_if_unguarded(call, goal_id, each)
    return recordings


def _warn_if_unguarded(call: Call, goal_id: int, recording: Recording) -> None:
    check = recording.check
    if check.is_test and guards_no_test(recording.baseline):
        fix = shell.brain(
            "goal requirement edit", check.label, goal=f"G{goal_id}", guard="GLOB", reason="REASON"
        )
        call.notices.append(
            f"The check of {check.label} guards no test, so an edit to its tests would not be noticed. "
            f"If they exist already, name their files: {fix}"
        )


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
        root, goal = folders.folder(q, goal_id, None), records.goal(q, goal_id)
        refusals.require(goal, "lock", ["draft"])
        since, is_done = goal.since, goal.brief == "after"
        before_states.require_single_files(root, goal.changes_tests or ())
    revisions = {check.label: check.revision for check in chosen}
    standing = joining.read(call, root)
    with query(call) as q:
        chosen += [checks.of_line(q, line) for line in standing.lines(q, goal_id)]
    own, old_since = before_states.take(call, root, since, is_done=is_done)
    capture = cache(partial(before.capture, call))
    elsewhere = {each.row_id: capture(each.job.root) for each in chosen if not each.in_goals_project}
    if since or is_done:
        chosen = [each._replace(since=own) if each.in_goals_project else each for each in chosen]
    recordings = record(call, chosen, at_lock=True)
    scan = fingerprint.scans(call.home, call.env)
    at_lock = scan(root).fingerprint()
    advice.tell_once(call, scan(root))
    for check in chosen:
        checks.warn_of_watch(call, goal_id, check, scan(check.job.root).unmatched(check.watch))
    for each in recordings:
        _warn_if_unguarded(call, goal_id, each)
    distinct = {id(each.baseline): each for each in recordings}.values()
    uncommitted = [
        change
        for each in (() if is_done else distinct)
        for change in guards.uncommitted(call.env, each.check.job.root, each.baseline)
    ]
    sentences = list(
        dict.fromkeys(file_changes.describe(change._replace(detail="")) for change in uncommitted)
    )
    manifest = at_lock.manifest if at_lock else None
    return AtLock(revisions, recordings, manifest, sentences, since, own, old_since, elsewhere, standing)


def save_at_lock(tx: Transaction, goal: Goal, read: AtLock) -> None:
    revisions = {check.label: check.revision for check in checks.of_goal(tx, goal.id)}
    if (read.revisions, read.since) != (revisions, goal.since):
        message = f"G{goal.id}'s contract changed while it was being locked."
        raise BrainError("conflict", message, shell.brain("goal lock", f"G{goal.id}"))
    if shared := read.standing.shared(tx, goal.id):
        shared.standing = True
    joined = {line.label: checks.of_line(tx, tx.add(line)) for line in read.standing.lines(tx, goal.id)}
    save(tx, [each._replace(check=joined.get(each.check.label, each.check)) for each in read.recordings])
    goal.standing_file = read.standing.file
    goal.lock_manifest, goal.uncommitted_tests = read.manifest, read.uncommitted_tests
    goal.before, goal.old_since = read.before, read.old_since or None
    for row_id, state in read.elsewhere.items():
        tx.session.get_one(Requirement, row_id).before = state
