"""What an agent is told when a conversation starts."""

import os

from central_brain.conversation import queries
from central_brain.core import shell
from central_brain.core.fencing import Section
from central_brain.core.text import one_line
from central_brain.goals.queries import current, states
from central_brain.goals.rules import evidence, next_step
from central_brain.goals.rules.state import UNFINISHED_WORK
from central_brain.goals.standing import glance
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.memory.queries import briefing_lines
from central_brain.memory.rules import trust
from central_brain.workspace import places

_MOST_RULES = 60
_WIDTH = 240
_WITH_CHECKS = (
    "This project has standing checks. After you change files, run `brain check` in place of its tests, "
    'before you say that you are done. `brain prove "TITLE"` does that too, and gives a receipt.'
)


def sections(reader: Reader) -> list[Section]:
    """Most important first."""
    project_id = reader.project_id
    goal_id = current.for_reading(reader)
    rules = briefing_lines.rules(reader.db, project_id, _MOST_RULES)
    notes = [
        line
        for kind in ("topic", "thread")
        for line in briefing_lines.of_category(reader.db, kind, project_id, 5, width=500)
    ]
    stale = [
        f"{goal['id']} {one_line(goal['title'], 80)}, idle since {goal['active_at'][:10]}"
        for goal in current.stale(reader, 5)
    ]
    unread_rules = (
        queries.count_entries(reader.db, trust.CATEGORIES_IN_EVERY_BRIEFING, project_id) - _MOST_RULES
        if len(rules) == _MOST_RULES
        else 0
    )
    unread_notes = (
        queries.count_entries(reader.db, ("topic", "thread"), project_id) - len(notes)
        if len(notes) >= 5
        else 0
    )
    return [
        *(_goal(reader, goal_id) if goal_id else [Section("", _short_way(reader))]),
        Section("Standing rules:", rules, 0.3, unread_rules),
        Section(
            "Work assigned to you (`brain work show ID`):",
            briefing_lines.assigned(reader.db, project_id, reader.call.actor, 10),
            0.1,
        ),
        Section("Stale goals (`brain goal resume ID` or `brain goal cancel ID REASON`):", stale, 0.07),
        Section("Completed goals whose checks now fail:", _regressed(reader.db, project_id), 0.05),
        Section("", _waiting_proposals(reader.db, project_id)),
        Section("Topics and open threads, as leads to check:", notes, unread=unread_notes),
    ]


def _short_way(reader: Reader) -> list[str]:
    has_checks = os.path.isfile(os.path.join(places.on_disk(reader.place.worktree), glance.NAME))
    return [_WITH_CHECKS] if has_checks else []


def _goal(reader: Reader, goal_id: int) -> list[Section]:
    goal = states.load(reader, goal_id)
    head = [current.headline(reader.db, goal_id), f"Next: {next_step.next_command(goal)}"]
    if current.in_worktree(reader) != goal_id:
        resume = shell.brain("goal resume", goal.id)
        head[1] = f"It is being worked on in another worktree. To take it up here: {resume}"
    for label, text in (
        ("Objective", goal.objective),
        ("Blocked by", queries.blocked_by(reader.db, goal_id)),
    ):
        if text is not None:
            head.append(one_line(f"{label}: {text}", _WIDTH))
    limits = [
        one_line(f"Out of scope: {text}" if kind == "exclusion" else text, _WIDTH)
        for kind, text in queries.limits(reader.db, goal_id)
    ]
    unmet = [
        f"{each.id} {one_line(each.claim, 200)}" for each in goal.required if any(evidence.gaps(goal, each))
    ]
    tried = [one_line(f"{id} {text}", _WIDTH) for id, text in queries.failed_attempts(reader.db, goal_id)]
    failures = [f"{failure.id} {one_line(failure.text, 160)}" for failure in goal.open_failures]
    units = [f"{unit.id} {one_line(unit.title)}" for unit in goal.work if unit.status in UNFINISHED_WORK]
    return [
        Section("", head),
        Section("Constraints:", limits, 0.1),
        Section("Unmet criteria:", unmet, 0.15),
        Section("Open failures:", failures, 0.05),
        Section("Tried without success:", tried, 0.07),
        Section("Open work:", units, 0.05),
    ]


def _regressed(db: Connection, project_id: int | None) -> list[str]:
    return [
        f"{id} {one_line(title, 80)} regressed: " + shell.brain("goal recheck", id)
        for id, title in queries.regressed_goals(db, project_id, 5)
    ]


def _waiting_proposals(db: Connection, project_id: int | None) -> list[str]:
    count = queries.count_pending_proposals(db, project_id)
    return [f"Proposals waiting for the owner: {count} (`brain proposal list`)."] if count else []
