"""`brain check`: a contract's checks, run with no ledger."""

import os
from typing import Literal, NotRequired, TypedDict, final

from central_brain.core import check_secrets, config, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.proof import before, ci_changes, ci_failures, guards, rehearsal, verdicts
from central_brain.proof.ci_changes import AcceptedChange, Guarded, TestChange, Weakening
from central_brain.proof.guards.trees import Folder
from central_brain.proof.rehearsal import already_failing
from central_brain.proof.rules import assurance
from central_brain.proof.rules.rehearsed import (
    BeforeVerdict,
    Rehearsed,
    is_rehearsed,
)
from central_brain.workspace import fingerprint, places

_NAMES_SHOWN = 50


class Criterion(TypedDict):
    claim: str
    verify: str | None
    check: str | None
    expect: str | None
    cwd: str | None
    timeout: float | None
    project: str | None
    guard: list[str]
    optional: bool | None
    results: NotRequired[str | None]
    rehearse: NotRequired[bool | None]


class Contract(TypedDict):
    """The keys of a validated contract that are read here."""

    title: str
    criteria: list[Criterion]
    refactor: NotRequired[bool | None]
    changes_tests: NotRequired[list[str] | None]
    accepted: NotRequired[list[AcceptedChange]]


class _Heading(TypedDict):
    criterion: str
    claim: str
    optional: bool


class _Before(TypedDict):
    before: BeforeVerdict | None
    """None if the check failed."""
    fixed_tests: list[str]


class Ran(_Heading, verdicts.Outcome, _Before):
    command: str
    already_failing: list[str]


@final
class NotStarted(_Heading, _Before):
    command: str
    verdict: Literal["failed"]
    problem: str


class NotRun(_Heading):
    reason: str


class Checked(TypedDict):
    title: str
    passed: bool
    summary: str
    assurance: assurance.Assurance | None
    doubts: list[assurance.Doubt]
    results: list[Ran | NotStarted]
    not_run: list[NotRun]
    failures: list[ci_failures.Failure]
    base: str | None
    base_commit: str | None
    commit: str | None
    """HEAD. None with no base."""
    weakened: list[Weakening]
    test_changes: list[TestChange]
    fingerprint: str | None


def check(
    call: Call,
    *,
    contract: Contract,
    base: str | None,
    accept: str | None,
    strict: bool,
    is_standing: bool = False,
    earlier: before.Before | None = None,
    is_pull_request: bool = False,
) -> Checked:
    """In a standing check, a test that failed before too does not fail the job.

    `earlier` is the state from before, where that is not simply the commit `base`. Every edit in a pull
    request is its own, even one that an upstream branch has too.
    """
    if accept and not may_accept(call):
        message = 'With waivers = "owner", only the owner accepts a change to tests. Ask them.'
        raise BrainError(
            "refused", f"{message} `prove` files the request.", shell.brain("prove", "TITLE", accept=accept)
        )
    root = places.on_disk(places.locate(call.cwd).worktree)
    criteria = {f"C{number}": each for number, each in enumerate(contract["criteria"], 1)}
    runnable = {label: each for label, each in criteria.items() if not _obstacle(each)}
    refactor = bool(contract.get("refactor"))
    # Compared first, so that a wrong ref costs no run and a check cannot put the tests back.
    earlier = earlier or (before.at_commit(call, root, base) if base else None)
    old = before.Earlier(call, root, earlier) if earlier else None
    guarded = _guarded(call, root, old, runnable, is_pull_request) if old else {}
    files = fingerprint.scan(call.home, call.env, root)
    runs = _run_all(call, root, runnable)
    subjects: dict[str, rehearsal.Subject] = {}
    if earlier:
        written = fingerprint.scan(call.home, call.env, root).written_since(files).outputs
        outputs = frozenset(fingerprint.Outputs(written).versions)
        for label, run in runs.items():
            subject, each = _subject(root, criteria[label], guarded[label], outputs), criteria[label]
            if is_standing and subject.is_test and is_rehearsed(each["verify"], each.get("rehearse")):
                subject = subject._replace(excused=already_failing.find(call, subject, earlier, run))
            subjects[label] = subject
    judged = {
        label: run.excusing(subjects[label].excused) if subjects else run for label, run in runs.items()
    }
    passing = {label: run for label, run in judged.items() if run.passed(_is_test(criteria[label]))}
    rehearsed = (
        _rehearse_all(call, earlier, criteria, subjects, passing, guarded, refactor) if earlier else {}
    )
    results = [
        _result(root, label, each, runs.get(label), subjects.get(label), rehearsed.get(label))
        for label, each in runnable.items()
    ]
    not_run: list[NotRun] = [
        {**_heading(label, each), "reason": reason}
        for label, each in criteria.items()
        if (reason := _obstacle(each))
    ]
    today = Folder(call.env, root)
    allowed = ci_changes.Allowed(contract.get("changes_tests") or [], contract.get("accepted", []), accept)
    weakened, test_changes, doubts = ci_changes.sort(call, today, guarded, rehearsed, allowed)
    required = [
        assurance.Judged(
            label,
            label in passing,
            rehearsed.get(label),
            label in passing and bool(_is_test(each) or passing[label].tests),
        )
        for label, each in runnable.items()
        if not each["optional"]
    ]
    assured, doubts = assurance.judge(required, refactor=refactor, other_doubts=doubts)
    found = files.fingerprint()
    is_too_weak = strict and assured == "weak"
    return {
        "title": mask(contract["title"])[0],
        "passed": bool(results) and all(each.passed for each in required) and not (weakened or is_too_weak),
        "summary": _summary(results, not_run, weakened) + " The evidence is weak." * is_too_weak,
        "assurance": None if weakened else assured,
        "doubts": doubts,
        "results": results,
        "not_run": not_run,
        "failures": ci_failures.locate(
            today, {key: run for key, run in judged.items() if key not in passing}
        ),
        "base": base,
        "base_commit": earlier["commit"] if earlier else None,
        "commit": earlier["head"] if earlier else None,
        "weakened": weakened,
        "test_changes": test_changes,
        "fingerprint": found.digest if found else None,
    }


def may_accept(call: Call) -> bool:
    return call.is_owner or config.load(call.home).waivers != "owner"


def _is_test(criterion: Criterion) -> bool:
    return criterion["verify"] == "test"


def _obstacle(criterion: Criterion) -> str | None:
    if not criterion["check"]:
        return "It has no check."
    if criterion["project"]:
        return f"Its check runs in another project, {mask(criterion['project'])[0]}."
    return None


def _heading(label: str, criterion: Criterion) -> _Heading:
    return {
        "criterion": label,
        "claim": mask(criterion["claim"])[0],
        "optional": bool(criterion["optional"]),
    }


def _folder(root: str, criterion: Criterion) -> str:
    return os.path.normpath(os.path.join(root, criterion["cwd"] or ""))


def _run_all(call: Call, root: str, criteria: dict[str, Criterion]) -> dict[str, verdicts.CheckRun]:
    """Those that can start. Criteria with the same check share one run."""
    shared: dict[tuple[str, str, float | None, str | None, str | None], verdicts.CheckRun] = {}
    runs = {}
    for label, each in criteria.items():
        if _cannot_start(root, each):
            continue
        key = (each["check"] or "", _folder(root, each), each["timeout"], each["expect"], each.get("results"))
        command, folder, timeout, expect, results = key
        if key not in shared:
            call.progress(f"{label}: {mask(command)[0]}")
            shared[key] = verdicts.run(
                call.env,
                command,
                folder,
                timeout=timeout,
                expect=expect,
                progress=call.progress,
                root=root,
                results=results,
            )
        runs[label] = shared[key]
    return runs


def _cannot_start(root: str, criterion: Criterion) -> str | None:
    if check_secrets.was_masked(criterion["check"], criterion["expect"]):
        return f"The check {check_secrets.WAS_MASKED}."
    return (
        None if os.path.isdir(_folder(root, criterion)) else f"The folder {criterion['cwd']} does not exist."
    )


def _result(
    root: str,
    label: str,
    criterion: Criterion,
    run: verdicts.CheckRun | None,
    subject: rehearsal.Subject | None,
    rehearsed: Rehearsed | None,
) -> Ran | NotStarted:
    heading, command = _heading(label, criterion), mask(criterion["check"] or "")[0]
    old = _Before(before=None, fixed_tests=[])
    if run is None:
        problem = _cannot_start(root, criterion) or "The check could not start."
        return {**heading, "command": command, "verdict": "failed", "problem": problem, **old}
    excused, exit_code = sorted(subject.excused) if subject else [], run.exit_code
    run = run.excusing(excused)
    if rehearsed:
        found = rehearsed["old_code"]
        old = _Before(before=found["before"], fixed_tests=found["fixed_tests"][:_NAMES_SHOWN])
    elif run.passed(_is_test(criterion)):
        old["before"] = "unknown"
    outcome = run.outcome(_is_test(criterion))
    outcome["exit_code"] = exit_code
    return {**heading, "command": command, **outcome, **old, "already_failing": excused[:_NAMES_SHOWN]}


def _guarded(
    call: Call, root: str, earlier: before.Earlier, criteria: dict[str, Criterion], is_pull_request: bool
) -> dict[str, Guarded]:
    shared: dict[tuple[str | None, str | None, tuple[str, ...]], Guarded] = {}
    found = {}
    for label, each in criteria.items():
        key = (each["check"], each["cwd"], tuple(each["guard"]))
        if key not in shared:
            baseline, texts = earlier.baseline(*key)
            if is_pull_request:
                baseline.pop("start", None)
            shared[key] = Guarded(baseline, texts, guards.inspect(call.env, root, baseline, texts.get)[0])
        found[label] = shared[key]
    return found


def _subject(root: str, criterion: Criterion, guarded: Guarded, outputs: frozenset[str]) -> rehearsal.Subject:
    return rehearsal.Subject(
        root=root,
        command=criterion["check"] or "",
        cwd=criterion["cwd"],
        expect=criterion["expect"],
        timeout=criterion["timeout"],
        results=criterion.get("results"),
        is_test=_is_test(criterion),
        baseline=guarded.baseline,
        load_text=guarded.texts.get,
        outputs=outputs,
    )


def _rehearse_all(
    call: Call,
    earlier: before.Before,
    criteria: dict[str, Criterion],
    subjects: dict[str, rehearsal.Subject],
    runs: dict[str, verdicts.CheckRun],
    guarded: dict[str, Guarded],
    refactor: bool,
) -> dict[str, Rehearsed]:
    """Criteria that share their run and their guards share a rehearsal."""
    shared: dict[tuple[int, int, bool, bool], Rehearsed] = {}
    found = {}
    for label in runs:
        subject = subjects[label]
        allowed = is_rehearsed(criteria[label]["verify"], criteria[label].get("rehearse"))
        key = (id(runs[label]), id(guarded[label]), subject.is_test, allowed)
        if key not in shared:
            changes = guarded[label].changes
            shared[key] = rehearsal.rehearse(
                call, subject, earlier, runs[label], changes=changes, allowed=allowed, refactor=refactor
            )
        found[label] = shared[key]
    return found


def _summary(results: list[Ran | NotStarted], not_run: list[NotRun], weakened: list[Weakening]) -> str:
    if not results:
        return "Nothing ran: no criterion has a check that can run here."
    passed = sum(each["verdict"] == "verified" for each in results)
    counts = {"failed": len(results) - passed, "not run": len(not_run), "weakened": len(weakened)}
    counts["with tests already failing"] = sum(bool(each.get("already_failing")) for each in results)
    return (
        ", ".join([f"{passed} passed", *(f"{count} {word}" for word, count in counts.items() if count)]) + "."
    )
