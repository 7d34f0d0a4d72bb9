"""What the files say of one goal. It runs git, so no page waits for it."""

from collections.abc import Iterator, Mapping
from math import inf
from typing import NamedTuple

from central_brain.core.call import Call
from central_brain.core.findings import blocking
from central_brain.core.text import some
from central_brain.goals import status
from central_brain.goals.approval import currency
from central_brain.goals.queries import goals
from central_brain.goals.rules import edited_tests
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger.reading import reading
from central_brain.surfaces import dispatch
from central_brain.surfaces.viewer import goal_story, judging
from central_brain.surfaces.viewer.attention.needs import Reason
from central_brain.surfaces.viewer.goal_commands import Commands
from central_brain.surfaces.viewer.judging import Judged
from central_brain.surfaces.viewer.whereabouts import Step


class Comparison(NamedTuple):
    steps: Mapping[str, str] | None
    """What each required criterion's evidence is worth. None if no files were read."""
    reasons: tuple[Reason, ...]
    obstacles: tuple[str, ...] = ()
    converged_at: float = 0
    """A claim of completion whose event is older than this has been made good."""
    detour: Step | None = None
    """Here so that the board is redrawn when a worktree changes its branch."""


def compare(call: Call, goal_id: int) -> Comparison:
    try:
        seen = judging.judged(call, goal_id)
        with reading(call) as reader:
            goal = goals.full(reader, goal_id, state := seen.state)
            commands = Commands(reader, goal_id, goal, seen)
            unfiled = list(status.unfiled_doubts(reader, goal_id, state))
    except Exception as error:  # One goal's fault is shown on the board, and stops no other.
        problem = dispatch.error_result(call.home, error, "ui")["error"]
        return Comparison(None, (Reason("unreadable", problem["message"], problem["fix"]),))
    if state.status not in OPEN_STATUSES:
        return Comparison(None, (), detour=commands.detour)
    clearable = {each["message"] for each in currency.clearable(state).values()}
    reasons = (
        *_weakened(seen, commands),
        *_stale(seen, commands),
        *(Reason("weak", each["message"], commands.to_approve(each["fix"])) for each in unfiled),
        *(Reason("weak", each["message"]) for each in goal["doubts"] if each["message"] not in clearable),
        *(Reason("unreadable", f.message, f.fix) for f in seen.findings if f.kind == judging.UNREADABLE),
    )
    results = goal_story.results(goal, state)
    steps = {each.id: results[each.id] for each in state.required} if state.files_read else None
    return Comparison(steps, reasons, goal_story.obstacles(seen), _converged_at(seen), commands.detour)


def _converged_at(seen: Judged) -> float:
    """Evidence that has gone stale since does not bring an older claim back."""
    findings = blocking(seen.findings)
    if not seen.state.files_read or any(each.kind != "stale_evidence" for each in findings):
        return 0
    stale = {each.subject for each in findings}
    return min((each.evidence[-1].seq for each in seen.state.criteria if each.id in stale), default=inf)


def _weakened(seen: Judged, commands: Commands) -> Iterator[Reason]:
    criteria = {each.id: each for each in seen.state.criteria}
    for finding in (each for each in blocking(seen.findings) if each.kind == "check_weakened"):
        edits = edited_tests.weakenings(seen.state, criteria[finding.subject])
        changes = some([each.text.partition("\n")[0].rstrip(".") for each in edits], 3, "; ")
        if commands.a_run_could_clear(finding):
            why = f"{changes}. A run clears this if the locked tests still pass."
            yield Reason("weakened", why, commands.run)
        else:
            yield Reason("weakened", f"{changes}. Undo this, or accept it.", commands.for_finding(finding))


def _stale(seen: Judged, commands: Commands) -> Iterator[Reason]:
    """One run renews all the criteria that have checks."""
    stale = [each for each in blocking(seen.findings) if each.kind == "stale_evidence"]
    checked = {each.id for each in seen.state.criteria if each.check}
    if run := [each for each in stale if each.subject in checked]:
        others = f" Also stale: {some([each.subject for each in run[1:]])}." if run[1:] else ""
        yield Reason("stale", run[0].message + others, commands.run)
    yield from (
        Reason("stale", each.message, commands.for_finding(each)) for each in stale if each not in run
    )
