"""`brain check` as a CI job runs it: on the pull request's terms, leaving a receipt and annotations."""

from collections.abc import Callable
from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals.reports import annotations, check_receipt, saving
from central_brain.proof.ci import Checked
from central_brain.proof.pull_requests import forges, merge_base
from central_brain.workspace import places

Check = Callable[[str | None, str | None, bool], Checked]
"""Runs the checks, given the base, the reason to accept changes to tests and whether it is a pull request."""
_FIX = "brain check --help"


class Job(NamedTuple):
    forge: forges.Forge | None
    label: str
    allow_author: bool
    receipt: str | None
    annotations: str | None


def run(call: Call, job: Job, check: Check, *, base: str | None, accept: str | None) -> Checked:
    """An error is written to both files too, so that neither is left to say that all is well."""
    if job.annotations and not job.forge:
        raise BrainError("invalid_input", "--annotations needs --ci, which says whose form they take.", _FIX)
    if job.receipt and job.receipt.endswith((".yaml", ".yml", ".json", ".toml")):
        message = f"--receipt would replace {job.receipt} with Markdown. Name a file such as receipt.md."
        raise BrainError("invalid_input", message, _FIX)
    for out in filter(None, (job.receipt, job.annotations)):
        saving.destination(call, out, _FIX)
    try:
        checked = _check(call, job, check, base, accept)
    except BrainError as error:
        _save(call, job, check_receipt.of_error(error), annotations.of_error(error))
        raise
    if job.receipt or job.annotations:
        _save(call, job, check_receipt.render(checked, call.notices), annotations.of_check(checked))
    return checked


def _check(call: Call, job: Job, check: Check, base: str | None, accept: str | None) -> Checked:
    pull = forges.read(call.env, job.forge, job.label, job.allow_author) if job.forge else None
    if pull is None:
        if job.forge and not base:
            message = "This job does not run for a pull request, so it must be given its base."
            raise BrainError("invalid_input", message, "brain check --base REF")
        return check(base, accept, False)
    # Asked even where a base is given, since it refuses a checkout that the label was not put on.
    found = merge_base.find(call, places.on_disk(places.locate(call.cwd).worktree), pull)
    checked = check(base or found, accept or pull.accepted, True)
    if checked["weakened"] or any(doubt["kind"] == "own_waiver" for doubt in checked["doubts"]):
        call.notices.append(pull.advice)
    return checked


def _save(call: Call, job: Job, receipt: str, notes: list[annotations.Annotation]) -> None:
    if job.receipt:
        saving.save(call, job.receipt, receipt, _FIX)
    if job.annotations:
        render = annotations.for_github if job.forge == "github" else annotations.for_gitlab
        saving.save(call, job.annotations, render(notes), _FIX)
