"""Everything that needs the owner, from the ledger and from the comparisons that are at hand."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from central_brain.core import clock, config, shell
from central_brain.core.text import one_line, some
from central_brain.goals import status
from central_brain.goals.approval import currency
from central_brain.goals.queries import current, states
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger.reading import Reader
from central_brain.surfaces.viewer import goal_commands, whereabouts
from central_brain.surfaces.viewer.attention.comparing import Comparison
from central_brain.surfaces.viewer.attention.comparisons import Comparisons
from central_brain.surfaces.viewer.attention.needs import Need, Reason
from central_brain.surfaces.viewer.queries import attention as queries
from central_brain.team import queries as team_queries
from central_brain.team import status as team

_DAYS_TO_CLEAR_A_DOUBT = 30
_WITH_PAGES = ("goals", "entries", "work", "failures", "proposals")
_NOT_YET = "not yet checked against its files"


class Attention(NamedTuple):
    needs: list[Need]
    """The most pressing first."""
    checked: dict[str, Comparison]
    """The goals that were compared with their files."""
    unchecked: dict[str, str]
    """By goal, why it was not."""
    teams: list[team.Summary]
    memory_proposals: int

    @property
    def pending(self) -> int:
        return sum(why == _NOT_YET for why in self.unchecked.values())


def gather(reader: Reader, comparisons: Comparisons, project_id: int | None) -> Attention:
    days = max(_DAYS_TO_CLEAR_A_DOUBT, config.stale_days(reader.call.env))
    goals = queries.goals(reader.db, weak_since=clock.now(days_ago=days))
    locked = {goal.id: goal.event for goal in goals if goal.status in OPEN_STATUSES and goal.is_locked}
    regressed = {goal.id: goal.event for goal in goals if goal.regressed}
    compared, recently = comparisons.of(locked | regressed), current.fresh_since(reader.call.env)
    found = Attention([], {}, {}, [], queries.memory_proposals(reader.db, project_id))
    for goal in (each for each in goals if project_id is None or each.is_of(project_id)):
        name, comparison = f"G{goal.id}", compared.get(goal.id)
        if comparison and comparison.steps is not None:
            found.checked[name] = comparison
        elif goal.id in locked:
            found.unchecked[name] = _why_unchecked(goal, comparison)
        of_record = (
            _of_open(goal, comparison, recently)
            if goal.status in OPEN_STATUSES
            else _of_ended(reader, goal, recently)
        )
        if reasons := sorted([*of_record, *(comparison.reasons if comparison else ())], key=lambda r: r.rank):
            folder, detour = whereabouts.of_goal(reader, goal.id)
            found.needs.append(Need(name, goal.title, goal.project, folder, reasons, detour))
    for waiver in queries.waivers(reader.db, project_id):
        why = f"{waiver.asker} gives this reason: {one_line(waiver.reason, 300)}"
        reason = Reason("waiver", why, shell.brain("proposal show", waiver.id))
        found.needs.append(Need(waiver.id, waiver.title, waiver.project, None, [reason]))
    for share in (each for each in team_queries.shares(reader.db) if project_id in (None, each.project_id)):
        found.teams.append(team.summary(reader.db, share))
        found.needs.extend(_of_a_team(reader, share))
    found.needs.sort(key=lambda need: need.reasons[0].rank)
    return found


def _why_unchecked(goal: queries.Goal, comparison: Comparison | None) -> str:
    if not goal.worktree:
        return "not checked: it was not worked on here"
    if not whereabouts.existing(goal.worktree):
        return "not checked: its worktree is gone"
    if comparison and any(each.kind == "unreadable" for each in comparison.reasons):
        return "not checked: its files could not be read"
    return _NOT_YET


def _of_open(goal: queries.Goal, comparison: Comparison | None, recently: str) -> Iterator[Reason]:
    resume = shell.brain("goal resume", f"G{goal.id}")
    if goal.status == "blocked":
        yield Reason("blocked", one_line(goal.reason or "No reason was given.", 300), resume)
    elif goal.active_at <= recently:
        yield Reason("idle", f"Last worked on {_ago(goal.active_at)}. Resume it, or cancel it.", resume)
    if goal.worktree and not whereabouts.existing(goal.worktree):
        yield Reason("gone", f"It was last worked on in {goal.worktree}, which is gone.")
    if goal.claimed_at and (goal.claimed_seq or 0) >= (comparison.converged_at if comparison else 0):
        why = f"An agent said it was done {_ago(goal.claimed_at)}, without proof. See what it lacks."
        yield Reason("unproved", why, shell.brain("goal converge", f"G{goal.id}"))


def _of_ended(reader: Reader, goal: queries.Goal, recently: str) -> Iterator[Reason]:
    if goal.regressed:
        why = f"{goal.regressed} failed a recheck after it was completed. Mend it, and check again."
        yield Reason("regressed", why, goal_commands.recheck(f"G{goal.id}"))
    doubts = goal.doubts
    if any(each["kind"] in currency.CLEARABLE for each in doubts):
        unfiled = status.unfiled_doubts(reader, goal.id, states.load(reader, goal.id))
        yield from (Reason("weak", each["message"], each["fix"]) for each in unfiled)
    lasting = [each["message"] for each in doubts if each["kind"] not in currency.CLEARABLE]
    if lasting and (goal.ended_at or "") > recently:
        yield Reason("weak", f"Completed {_ago(goal.ended_at or '')}. {some(lasting, 2, ' ')}")


def _of_a_team(reader: Reader, share: team_queries.Share) -> Iterator[Need]:
    def need(record: str | None, title: str, kind: str, why: str, operation: str) -> Need:
        reason = Reason(kind, why, shell.brain(operation, project=share.project))
        return Need(record, title, share.project, whereabouts.checkout(share.root), [reason])

    if share.problem:
        yield need(None, "The last sync failed", "sync_failed", share.problem, "team sync")
    for conflict in team.open_conflicts(reader.db, share.project_id):
        record = conflict.id if conflict.table in _WITH_PAGES else None
        yield need(record, "A teammate's change conflicts", "sync_conflict", conflict.message, "team status")
    for held in team_queries.held(reader.db, share.project_id, ["bad", "newer"], listed=True):
        yield need(None, "A teammate's record was not merged", "sync_held", held.message, "team status")


def _ago(instant: str) -> str:
    try:
        days = (datetime.fromisoformat(clock.now()).date() - datetime.fromisoformat(instant).date()).days
    except ValueError:
        return "some time ago"
    return "today" if days < 1 else "yesterday" if days == 1 else f"{days} days ago"
