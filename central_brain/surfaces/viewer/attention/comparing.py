"""What the files say of one open goal. It runs git, so no page waits for it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.findings import Finding, blocking
from central_brain.core.text import some
from central_brain.goals import status
from central_brain.goals.approval import currency
from central_brain.goals.rules import doubts, edited_tests, evidence
from central_brain.goals.rules.state import Criterion, GoalState
from central_brain.ledger.reading import reading
from central_brain.surfaces import dispatch
from central_brain.surfaces.viewer import judging
from central_brain.surfaces.viewer.attention.needs import Reason


class Comparison(NamedTuple):
    steps: Mapping[str, str] | None
    """What each required criterion's evidence is worth. None if the files could not be read."""
    reasons: tuple[Reason, ...]


def compare(call: Call, goal_id: int) -> Comparison:
    try:
        state, findings, folder = judging.judged(call, goal_id)
        with reading(call) as reader:
            unfiled = list(status.unfiled_doubts(reader, goal_id, state))
    except Exception as error:  # One goal's fault is shown on the board, and stops no other.
        problem = dispatch.error_result(call.home, error, "ui")["error"]
        return Comparison(None, (Reason("unreadable", problem["message"], problem["fix"]),))
    assessed = doubts.assess(state)
    clearable = currency.clearable(state).values()
    reasons = [
        *_weakened(state, findings),
        *_stale(state, findings),
        *(Reason("weak", each["message"], each["fix"]) for each in unfiled),
        *(Reason("weak", each["message"]) for each in assessed["doubts"] if each not in clearable),
    ]
    if state.status == "blocked" or not folder:
        # They would be refused, or would judge other files.
        reasons = [each._replace(command=None) for each in reasons]
    reasons += [Reason("unreadable", f.message, f.fix) for f in findings if f.kind == judging.UNREADABLE]
    steps = {each.id: _worth(state, each) for each in state.required}
    return Comparison(steps if state.files_read else None, tuple(reasons))


def _worth(state: GoalState, criterion: Criterion) -> str:
    verdict = criterion.evidence[-1].verdict if criterion.evidence else ""
    if verdict != "verified":
        return verdict
    if edited_tests.weakenings(state, criterion):
        return "weakened"
    gap = next(evidence.gaps(state, criterion), None)
    return "verified" if gap is None else "stale" if gap.kind == "stale_evidence" else "partial"


def _weakened(state: GoalState, findings: list[Finding]) -> Iterator[Reason]:
    criteria = {each.id: each for each in state.criteria}
    for finding in (each for each in blocking(findings) if each.kind == "check_weakened"):
        edits = edited_tests.weakenings(state, criteria[finding.subject])
        changes = some([each.text.partition("\n")[0].rstrip(".") for each in edits], 3, "; ")
        if finding.fix in edited_tests.fixes_a_run_could_spare(state):
            why = f"{changes}. A run clears this if the locked tests still pass."
            yield Reason("weakened", why, shell.brain("verify run", goal=state.id))
        else:
            yield Reason("weakened", f"{changes}. Undo this, or accept it.", finding.fix)


def _stale(state: GoalState, findings: list[Finding]) -> Iterator[Reason]:
    """One run renews all the criteria that have checks."""
    stale = [each for each in blocking(findings) if each.kind == "stale_evidence"]
    checked = {each.id for each in state.criteria if each.check}
    if run := [each for each in stale if each.subject in checked]:
        labels = [each.subject for each in run]
        others = f" Also stale: {some(labels[1:])}." if labels[1:] else ""
        yield Reason("stale", run[0].message + others, shell.brain("verify run", *labels, goal=state.id))
    yield from (Reason("stale", each.message, each.fix) for each in stale if each not in run)
