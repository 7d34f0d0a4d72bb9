"""Reading one goal, work unit or failure. Nothing here loads the ORM or changes the ledger."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict, TypeVar, cast

from central_brain.core.call import Call
from central_brain.core.findings import Finding, blocking
from central_brain.goals.queries import current, goals, states, work
from central_brain.goals.rules import gates
from central_brain.goals.rules.state import GoalState
from central_brain.ledger.reading import Reader, reading
from central_brain.memory.queries import linking

_RECENT_EVENTS = 20
_WITH_NO_GOAL = "brain goal create --help"


class ShownUnit(work.UnitResult):
    links: list[linking.Link]
    backlinks: list[linking.Backlink]


class ShownFinding(TypedDict):
    kind: str
    severity: str
    subject: str
    message: str
    fix: str


class Verdict(TypedDict):
    converged: bool
    findings: list[ShownFinding]


class Convergence(goals.Summary, Verdict):
    pass


class Placed(TypedDict):
    elsewhere: NotRequired[str]
    """Where the goal is, if the command named none and fell back to one that is not this worktree's."""


_Answer = TypeVar("_Answer", bound=Placed)


class PlacedConvergence(Convergence, Placed):
    pass


class ShownGoal(goals.FullGoal, Placed):
    pass


class CurrentGoal(ShownGoal):
    stale_goals: list[current.StaleGoal]


class NoCurrentGoal(TypedDict):
    id: None
    next: str
    stale_goals: list[current.StaleGoal]


class Handover(goals.FullGoal, Verdict):
    gaps: list[ShownFinding]
    recent: list[goals.Event]


def show(call: Call, *, goal: int | None) -> ShownGoal:
    with reading(call) as reader:
        goal_id = current.or_named(reader, goal)
        return _whole(reader, goal_id, None if goal else current.elsewhere(reader, goal_id))


def _whole(reader: Reader, goal_id: int, away: current.Elsewhere | None) -> ShownGoal:
    whole = cast(ShownGoal, goals.full(reader, goal_id))
    return _placed(whole, away)


def _placed(answer: _Answer, away: current.Elsewhere | None) -> _Answer:
    """Another worktree's goal says where it is, and has no next step for here."""
    return cast(_Answer, {**answer, "elsewhere": away.in_words, "next": _WITH_NO_GOAL}) if away else answer


def show_current(call: Call) -> CurrentGoal | NoCurrentGoal:
    with reading(call) as reader:
        stale = current.stale(reader)
        if found := current.for_reading(reader):
            return {**_whole(reader, found, current.elsewhere(reader, found)), "stale_goals": stale}
        return NoCurrentGoal(id=None, next=_WITH_NO_GOAL, stale_goals=stale)


def show_work(call: Call, *, id: int) -> ShownUnit:
    with reading(call) as reader:
        reader.require("work", id)
        unit = work.result(reader, id)
        return {
            **unit,
            "links": linking.links_in(reader.db, work.project_of(reader, id), unit["details"] or ""),
            "backlinks": linking.backlinks(reader.db, unit["id"], unit["aliases"]),
        }


def show_failure(call: Call, *, id: int) -> goals.Failure:
    with reading(call) as reader:
        reader.require("failures", id)
        return goals.failure(reader.db, id)


def converge(call: Call, *, goal: int | None) -> PlacedConvergence:
    with reading(call) as reader:
        goal_id = current.or_named(reader, goal)
        state, away = against_files(reader, goal_id), None if goal else current.elsewhere(reader, goal_id)
        found = cast(PlacedConvergence, {**goals.summary(reader, goal_id, state), **verdict(state)})
        return _placed(found, away)


def handover(call: Call, goal_id: int) -> Handover:
    """All that an agent with no history needs to go on."""
    with reading(call) as reader:
        state = against_files(reader, goal_id)
        return {
            **goals.full(reader, goal_id, state),
            **verdict(state),
            "gaps": shown(gates.lock(state)) if state.status == "draft" else [],
            "recent": goals.latest_events(reader.db, goal_id, _RECENT_EVENTS),
        }


def read_state(call: Call, goal: int | None) -> tuple[int, GoalState]:
    """The named or current goal against the files, in a read of its own."""
    with reading(call) as reader:
        goal_id = current.or_named(reader, goal)
        return goal_id, against_files(reader, goal_id)


def against_files(reader: Reader, goal_id: int) -> GoalState:
    """The goal against the files as they are now. A goal that has ended stays as it ended."""
    state = states.load(reader, goal_id)
    if state.status not in ("locked", "active", "blocked"):
        return state
    from central_brain.goals.evidence import file_changes

    return file_changes.read(reader, goal_id).applied_to(state)


def verdict(state: GoalState) -> Verdict:
    findings = gates.complete(state)
    return {"converged": not blocking(findings), "findings": shown(findings)}


def shown(findings: Iterable[Finding]) -> list[ShownFinding]:
    return [
        ShownFinding(kind=kind, severity=severity, subject=subject, message=message, fix=fix)
        for kind, severity, subject, message, fix in findings
    ]
