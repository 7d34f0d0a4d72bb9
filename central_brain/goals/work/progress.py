"""Claiming, finishing, abandoning and cancelling work units."""

from central_brain.core import assignees, config, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.goals import refusals
from central_brain.goals.queries import states, work
from central_brain.goals.rules.holders import Holder
from central_brain.goals.rules.state import UNFINISHED_WORK
from central_brain.goals.work import refused_claims
from central_brain.ledger.schema import Goal, Work
from central_brain.ledger.transactions import Transaction, transaction
from central_brain.memory.entries import credit


class Claimed(work.UnitResult):
    lapses_after_minutes: float


class Finished(work.UnitResult):
    """The last unit, with all of them in `items`."""

    items: list[work.ShortUnit]
    total: int
    credited: list[str]


def take(tx: Transaction, *, id: int | None, goal: int | None, grant: str | None = None) -> Claimed:
    """Claim a unit. `grant` marks a claim that a team's remote decides. It is the same for one caller."""
    call, unit = tx.call, tx.get(Work, id) if id else _next_ready(tx, goal)
    its_goal = _unfinished(tx, unit, "claim", named=goal, needs_active_goal=True)
    _require_no_waiting(tx, unit, set())
    _require_assignee(call, unit)
    caller, holder = states.caller(tx), states.holder(tx, unit.id)
    if holder and not (caller.is_same(holder) or (grant and unit.claimed_in.get("grant") == grant)):
        if caller.may_succeed(holder):
            refused_claims.note(call.home, unit.uuid, caller)
        raise _held_by_another(call.home, unit, holder, caller)
    unit.status, unit.claimed_at, unit.claimed_by = "claimed", tx.now, call.actor
    unit.claimed_in = caller.as_stored() | ({"grant": grant} if grant else {})
    tx.log("work.claimed", f"W{unit.id}", goal=its_goal, of=unit)
    return {**work.result(tx, unit.id), "lapses_after_minutes": config.load(call.home).claim_minutes}


def done(call: Call, *, ids: list[int], result: str | None, used: list[int]) -> Finished:
    with transaction(call) as tx:
        units = [tx.get(Work, number) for number in dict.fromkeys(ids)]
        for unit in units:
            if unit.status == "done":  # A retry must not make evidence stale.
                _goal_of(tx, unit)
                unit.result = unit.result or result
                continue
            its_goal = _unfinished(tx, unit, "finish", needs_active_goal=True)
            _require_no_waiting(tx, unit, {f"W{number}" for number in ids})
            _require_not_held(tx, unit, finishing=True)
            if its_goal is None:
                _require_assignee(call, unit)
            unit.status, unit.result = "done", result
            unit.done_seq = tx.log("work.done", f"W{unit.id}", goal=its_goal, of=unit, result=result)
        credited = [label for unit in units for label in _credit(tx, unit, used)]
        items = work.short(tx, [unit.id for unit in units])
        return {**work.result(tx, units[-1].id), "items": items, "total": len(items), "credited": credited}


def _credit(tx: Transaction, unit: Work, used: list[int]) -> list[str]:
    if unit.goal_id is None:
        return credit.grant(tx, credit.named(tx, used), f"work:{unit.uuid}")
    credit.note_use(tx, tx.get(Goal, unit.goal_id), used)
    return []


def abandon(call: Call, *, id: int, reason: str) -> work.UnitResult:
    return _release(call, id, reason, "abandon", "open", "work.abandoned")


def cancel(call: Call, *, id: int, reason: str) -> work.UnitResult:
    return _release(call, id, reason, "cancel", "cancelled", "work.cancelled")


def _release(call: Call, number: int, reason: str, verb: str, status: str, event: str) -> work.UnitResult:
    with transaction(call) as tx:
        unit = tx.get(Work, number)
        its_goal = _unfinished(tx, unit, verb, needs_active_goal=False)
        _require_not_held(tx, unit, finishing=False)
        unit.status, unit.reason = status, reason
        unit.claimed_by, unit.claimed_in, unit.claimed_at = None, {}, None
        tx.log(event, f"W{unit.id}", goal=its_goal, of=unit, reason=reason)
        return work.result(tx, unit.id)


def _next_ready(tx: Transaction, goal: int | None) -> Work:
    if number := work.next_ready(tx, goal):
        return tx.get(Work, number)
    raise BrainError("not_found", "No work unit is ready for you here.", "brain work list")


def _unfinished(
    tx: Transaction, unit: Work, verb: str, *, needs_active_goal: bool, named: int | None = None
) -> Goal | None:
    """Refuse a unit that has ended or whose goal is not under way, and return its goal."""
    if unit.status not in UNFINISHED_WORK:
        raise BrainError("refused", f"Cannot {verb} W{unit.id}: it is {unit.status}.", "brain work list")
    goal = _goal_of(tx, unit, named)
    if goal and needs_active_goal:
        refusals.require(goal, f"{verb} W{unit.id}", ["active"])
    return goal


def _goal_of(tx: Transaction, unit: Work, named: int | None = None) -> Goal | None:
    """The unit's goal, if the caller can have meant it."""
    goal = tx.get(Goal, unit.goal_id) if unit.goal_id else None
    if goal and goal.id != named:
        refusals.require_meant(tx, goal, f"W{unit.id}", "work list")
    return goal


def _require_no_waiting(tx: Transaction, unit: Work, finishing: set[str]) -> None:
    if waiting := [label for label in states.waits_for(tx.db, unit.id) if label not in finishing]:
        message = f"W{unit.id} depends on unfinished work: {', '.join(waiting)}."
        raise BrainError("refused", message, shell.brain("work done", waiting[0]))


def _require_not_held(tx: Transaction, unit: Work, *, finishing: bool) -> None:
    """An agent leaves another's unit alone. A person may step in."""
    caller, holder = states.caller(tx), states.holder(tx, unit.id)
    if tx.call.is_owner or holder is None or caller.is_same(holder):
        return
    # A conversation that tried to claim the unit for itself is not going on with the holder's work.
    if not caller.may_succeed(holder) or (
        finishing and refused_claims.was_refused(tx.call.home, unit.uuid, caller)
    ):
        raise _held_by_another(tx.call.home, unit, holder, caller)


def _require_assignee(call: Call, unit: Work) -> None:
    if not call.is_owner and not assignees.is_for(unit.assignee, call.actor, call.human):
        raise BrainError("conflict", f"W{unit.id} is assigned to {unit.assignee}.", "brain work list --ready")


def _held_by_another(home: Home, unit: Work, holder: Holder, caller: Holder) -> BrainError:
    message = (
        f"W{unit.id} was claimed by {holder.in_words()} at {unit.claimed_at}. "
        f"A claim lapses after {config.load(home).claim_minutes} minutes unless it is repeated."
    )
    if caller.may_succeed(holder):
        release = shell.brain("work abandon", f"W{unit.id}", "REASON")
        message += f" That was another conversation. If it has ended, release the unit: {release}"
    return BrainError("conflict", message, "brain work list --ready")
