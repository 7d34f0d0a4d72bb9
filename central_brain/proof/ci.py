"""`brain check`: a contract's checks, run with no ledger."""

import os
from typing import Literal, TypedDict

from central_brain.core import check_secrets
from central_brain.core.call import Call
from central_brain.core.home import Env
from central_brain.core.masking import mask
from central_brain.proof import guards, verdicts
from central_brain.workspace import places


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


class Contract(TypedDict):
    """The keys of a validated contract that are read here."""

    title: str
    criteria: list[Criterion]


class _Heading(TypedDict):
    criterion: str
    claim: str
    optional: bool


class Ran(_Heading, verdicts.Outcome):
    command: str


class NotStarted(_Heading):
    command: str
    verdict: Literal["failed"]
    problem: str


class NotRun(_Heading):
    reason: str


class Weakening(TypedDict):
    path: str
    test: str | None
    what: str
    detail: str
    criteria: list[str]


class Checked(TypedDict):
    title: str
    passed: bool
    summary: str
    results: list[Ran | NotStarted]
    not_run: list[NotRun]
    base: str | None
    weakened: list[Weakening]


def check(call: Call, *, contract: Contract, base: str | None) -> Checked:
    root = places.locate(call.cwd).worktree
    criteria = {f"C{number}": each for number, each in enumerate(contract["criteria"], 1)}
    runnable = {label: each for label, each in criteria.items() if not _obstacle(each)}
    # Compared first, so that a wrong ref costs no run and a check cannot put the tests back.
    weakened = _weakened(call.env, root, base, runnable) if base else []
    results = _run_all(call, root, runnable)
    not_run: list[NotRun] = [
        {**_heading(label, each), "reason": reason}
        for label, each in criteria.items()
        if (reason := _obstacle(each))
    ]
    failed = [each for each in results if each["verdict"] == "failed" and not each["optional"]]
    return {
        "title": mask(contract["title"])[0],
        "passed": bool(results) and not failed and not weakened,
        "summary": _summary(results, not_run, weakened),
        "results": results,
        "not_run": not_run,
        "base": base,
        "weakened": weakened,
    }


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


def _run_all(call: Call, root: str, criteria: dict[str, Criterion]) -> list[Ran | NotStarted]:
    """Criteria with the same check share one run."""
    runs: dict[tuple[str, str, float | None, str | None], verdicts.CheckRun] = {}
    results: list[Ran | NotStarted] = []
    for label, each in criteria.items():
        command, timeout, expect = each["check"] or "", each["timeout"], each["expect"]
        folder = os.path.normpath(os.path.join(root, each["cwd"] or ""))
        heading, shown = _heading(label, each), mask(command)[0]
        if problem := _cannot_start(each, folder):
            results.append({**heading, "command": shown, "verdict": "failed", "problem": problem})
            continue
        key = (command, folder, timeout, expect)
        if key not in runs:
            call.progress(f"{label}: {shown}")
            runs[key] = verdicts.run(
                call.env, command, folder, timeout=timeout, expect=expect, progress=call.progress
            )
        ran: Ran = {**heading, "command": shown, **runs[key].outcome(each["verify"] == "test")}
        results.append(ran)
    return results


def _cannot_start(criterion: Criterion, folder: str) -> str | None:
    if check_secrets.was_masked(criterion["check"], criterion["expect"]):
        return f"The check {check_secrets.WAS_MASKED}."
    return None if os.path.isdir(folder) else f"The folder {criterion['cwd']} does not exist."


def _weakened(env: Env, root: str, base: str, criteria: dict[str, Criterion]) -> list[Weakening]:
    """Each change once, with the criteria whose checks it touches."""
    compared: dict[tuple[str | None, str | None, tuple[str, ...]], list[guards.Change]] = {}
    found: dict[str, Weakening] = {}
    for label, each in criteria.items():
        key = (each["check"], each["cwd"], tuple(each["guard"]))
        if key not in compared:
            compared[key] = guards.compare_to_commit(env, root, base, *key)
        for change in compared[key]:
            new = Weakening(
                path=change.path, test=change.test, what=change.what, detail=change.detail, criteria=[]
            )
            found.setdefault(change.key, new)["criteria"].append(label)
    return list(found.values())


def _summary(results: list[Ran | NotStarted], not_run: list[NotRun], weakened: list[Weakening]) -> str:
    if not results:
        return "Nothing ran: no criterion has a check that can run here."
    passed = sum(each["verdict"] == "verified" for each in results)
    counts = {"failed": len(results) - passed, "not run": len(not_run), "weakened": len(weakened)}
    return (
        ", ".join([f"{passed} passed", *(f"{count} {word}" for word, count in counts.items() if count)]) + "."
    )
