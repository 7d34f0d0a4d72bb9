"""`brain check`: a contract's checks, run with no ledger."""

import os
from typing import Any

from central_brain.core import check_secrets
from central_brain.core.call import Call
from central_brain.core.home import Env
from central_brain.core.masking import mask
from central_brain.ledger.rows import Row
from central_brain.proof import guards, verdicts
from central_brain.workspace import places


def check(call: Call, *, contract: Row, base: str | None) -> dict[str, Any]:
    root = places.locate(call.cwd).worktree
    criteria = [each | {"id": f"C{number}"} for number, each in enumerate(contract["criteria"], 1)]
    runnable = [each for each in criteria if not _obstacle(each)]
    # Compared first, so that a wrong ref costs no run and a check cannot put the tests back.
    weakened = _weakened(call.env, root, base, runnable) if base else []
    results = _run_all(call, root, runnable)
    not_run = [_heading(each) | {"reason": _obstacle(each)} for each in criteria if _obstacle(each)]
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


def _obstacle(criterion: Row) -> str | None:
    if not criterion["check"]:
        return "It has no check."
    if criterion["project"]:
        return f"Its check runs in another project, {mask(criterion['project'])[0]}."
    return None


def _heading(criterion: Row) -> Row:
    return {
        "criterion": criterion["id"],
        "claim": mask(criterion["claim"])[0],
        "optional": bool(criterion["optional"]),
    }


def _run_all(call: Call, root: str, criteria: list[Row]) -> list[Row]:
    runs: dict[tuple[Any, ...], verdicts.CheckRun] = {}
    results = []
    for each in criteria:
        folder = os.path.normpath(os.path.join(root, each["cwd"] or ""))
        result = _heading(each) | {"command": mask(each["check"])[0]}
        if problem := _cannot_start(each, folder):
            results.append(result | {"verdict": "failed", "problem": problem})
            continue
        key = (each["check"], folder, each["timeout"], each["expect"])
        if key not in runs:
            call.progress(f"{each['id']}: {result['command']}")
            runs[key] = verdicts.run(
                call.env,
                each["check"],
                folder,
                timeout=each["timeout"],
                expect=each["expect"],
                progress=call.progress,
            )
        results.append(result | dict(runs[key].outcome(each["verify"] == "test")))
    return results


def _cannot_start(criterion: Row, folder: str) -> str | None:
    if check_secrets.was_masked(criterion["check"], criterion["expect"]):
        return f"The check {check_secrets.WAS_MASKED}."
    return None if os.path.isdir(folder) else f"The folder {criterion['cwd']} does not exist."


def _weakened(env: Env, root: str, base: str, criteria: list[Row]) -> list[Row]:
    """Each change once, with the criteria whose checks it touches."""
    compared: dict[tuple[Any, ...], list[guards.Change]] = {}
    found: dict[str, Row] = {}
    for each in criteria:
        key = (each["check"], each["cwd"], tuple(each["guard"]))
        if key not in compared:
            compared[key] = guards.compare_to_commit(env, root, base, *key)
        for change in compared[key]:
            row = {"path": change.path, "test": change.test, "what": change.what, "detail": change.detail}
            found.setdefault(change.key, row | {"criteria": []})["criteria"].append(each["id"])
    return list(found.values())


def _summary(results: list[Row], not_run: list[Row], weakened: list[Row]) -> str:
    if not results:
        return "Nothing ran: no criterion has a check that can run here."
    passed = sum(each["verdict"] == "verified" for each in results)
    counts = {"failed": len(results) - passed, "not run": len(not_run), "weakened": len(weakened)}
    return (
        ", ".join([f"{passed} passed", *(f"{count} {word}" for word, count in counts.items() if count)]) + "."
    )
