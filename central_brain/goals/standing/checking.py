"""`brain check` with no contract."""

from typing import Literal, TypedDict, cast

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.text import some
from central_brain.goals.standing import file, passes, versions
from central_brain.goals.starts import states
from central_brain.proof import before, ci
from central_brain.proof.rules.expected_changes import name_of
from central_brain.workspace import fingerprint, places
from central_brain.workspace.fingerprint import advice

_FOR_THE_OWNER = ("own_waiver", "suspect_change", "hidden_failure")


class Version(TypedDict):
    source: Literal["before", "today"]
    """Which version counted."""
    changed: bool


class Checked(ci.Checked):
    standing: Version
    in_conversation: bool
    """Before was the files as this conversation found them, or as its last proved goal left them."""


def check(
    call: Call, *, base: str | None, accept: str | None, strict: bool, is_pull_request: bool = False
) -> Checked:
    root = places.on_disk(places.locate(call.cwd).worktree)
    earlier = None if base else states.of_work(call, root)
    if earlier:
        base, found = earlier["commit"], versions.here(call, root)
    else:
        base = base or before.default_base(call, root)
        found = versions.at_commit(call, root, before.at_commit(call, root, base)["commit"] if base else None)
    counted = file.counted(call, found)
    if counted is None:
        message = f"This project has no {file.NAME}. Make one, or name a contract."
        raise BrainError("invalid_input", message, shell.brain("setup"))
    checks = counted.standing.checks
    contract = ci.Contract(title="Standing checks", criteria=list(map(_criterion, checks)))
    files = fingerprint.scan(call.home, call.env, root)
    advice.tell_once(call, files)
    for each in checks:
        files.unmatched(each.watch)  # Reads what git ignores, before a check can write it.
    checked = ci.check(
        call,
        contract=contract,
        base=base,
        accept=accept,
        strict=strict,
        is_standing=True,
        earlier=earlier,
        is_pull_request=is_pull_request,
    )
    if earlier or not base or states.holds_all_work(call, root, before.at_commit(call, root, base)):
        _note(call, root, checks, checked, files)
    else:
        call.notices.append(
            f"{base} is later than this conversation's start, so Stop will ask for a plain check."
        )
    standing = Version(source=counted.source, changed=found.changed)
    return {**checked, "standing": standing, "in_conversation": earlier is not None}


def _note(
    call: Call, root: str, checks: list[file.StandingCheck], checked: ci.Checked, files: fingerprint.Scan
) -> None:
    """A pass is of the files as the checks found them, and a weakened check has not passed."""
    outputs = fingerprint.Outputs(fingerprint.scan(call.home, call.env, root).written_since(files).outputs)
    weakened = {label for each in checked["weakened"] for label in each["criteria"]}
    doubts = [each["message"] for each in checked["doubts"] if each["kind"] in _FOR_THE_OWNER]
    for check, result in zip(checks, checked["results"], strict=True):
        subject = passes.Subject(root, check.run, check.cwd, check.watch)
        cover = files.cover(check.watch, outputs)
        if cover.unmatched:
            call.notices.append(f"No file matches `{cover.unmatched[0]}`, which `{check.name}` watches.")
        if result["verdict"] == "verified" and result["criterion"] not in weakened:
            found = passes.Pass(
                digest=cover.digest,
                manifest=cover.manifest,
                outputs=sorted(outputs.entries),
                already_failing=result.get("already_failing", []),
                doubts=doubts,
            )
            passes.note(call, subject, found)
        else:
            failure = passes.Failure(
                digest=cover.digest,
                manifest=cover.manifest,
                outputs=sorted(outputs.entries),
                problem=_problem(checked, result),
            )
            passes.note_failure(call.home, subject, failure)


def _problem(checked: ci.Checked, result: ci.Ran | ci.NotStarted) -> str:
    if result["verdict"] == "verified":
        edits = (each for each in checked["weakened"] if result["criterion"] in each["criteria"])
        return f"Weakened: {some([name_of(each['path'], each['test']) for each in edits])}"
    failed = cast(list[str], result.get("failed_tests"))
    return f"Failed: {some(failed)}" if failed else result["problem"]


def _criterion(check: file.StandingCheck) -> ci.Criterion:
    return ci.Criterion(
        claim=check.name,
        verify=check.verify,
        check=check.run,
        expect=None,
        cwd=check.cwd,
        timeout=check.timeout,
        project=None,
        guard=check.guard,
        optional=False,
        results=check.results,
        rehearse=check.rehearse,
    )
