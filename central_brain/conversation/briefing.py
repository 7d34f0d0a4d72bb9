"""What an agent is told when a conversation starts."""

import os
from collections.abc import Sequence

from central_brain.conversation import lesson_briefing, queries
from central_brain.core import authors, shell
from central_brain.core.fencing import Section, room_after
from central_brain.core.text import one_line
from central_brain.goals.queries import current
from central_brain.goals.standing import glance
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.memory.queries import assigned_work, briefing_lines
from central_brain.memory.rules import trust
from central_brain.workspace import places

_MOST_RULES = 60
_WITH_CHECKS = (
    "This project has standing checks. After you change files, run `brain check` in place of its tests, "
    'before you say that you are done. `brain prove "TITLE"` does that too, and gives a receipt.'
)


def sections(reader: Reader, goal_id: int | None, budget: int) -> list[Section]:
    """Most important first."""
    scopes = reader.scopes
    rules = briefing_lines.rules(reader, scopes, _MOST_RULES)
    notes = [
        line
        for kind in ("topic", "thread")
        for line in briefing_lines.of_category(reader, kind, scopes, 5, width=500)
    ]
    stale = [
        f"{goal['id']}{authors.note(reader.call.human, goal['human'], goal['agent'])} "
        f"{one_line(goal['title'], 80)}, idle since {goal['active_at'][:10]}"
        for goal in current.stale(reader, 5)
    ]
    elsewhere = [f"G{number} on {branch}" for number, branch in current.on_other_branches(reader).items()]
    unread_rules = (
        queries.count_entries(reader.db, trust.CATEGORIES_IN_EVERY_BRIEFING, scopes) - _MOST_RULES
        if len(rules) == _MOST_RULES
        else 0
    )
    unread_notes = (
        queries.count_entries(reader.db, ("topic", "thread"), scopes) - len(notes) if len(notes) >= 5 else 0
    )
    first = [
        *_the_work(reader, goal_id),
        Section("", _another_clone(reader)),
        Section("Standing rules:", rules, 0.3, unread_rules),
        Section(assigned_work.HEADING, assigned_work.lines(reader, scopes, 10), 0.1),
        Section("Goals on other branches:", elsewhere, 0.03),
        Section("Stale goals (`brain goal resume ID` or `brain goal cancel ID REASON`):", stale, 0.07),
        Section("Completed goals whose checks now fail:", _regressed(reader), 0.05),
        Section("", _waiting_proposals(reader.db, scopes)),
        Section("Topics and open threads, as leads to check:", notes, 0.2, unread_notes),
    ]
    # Where the first sections would fill the budget, each is held to its share, and lessons get the rest.
    return [*first, *lesson_briefing.sections(reader, max(room_after(first, budget), budget // 2))]


def _the_work(reader: Reader, goal_id: int | None) -> list[Section]:
    if goal_id:
        from central_brain.conversation import goal_briefing

        return goal_briefing.sections(reader, goal_id)
    has_checks = os.path.isfile(os.path.join(places.on_disk(reader.place.worktree), glance.NAME))
    return [Section("", [_WITH_CHECKS])] if has_checks else []


def _another_clone(reader: Reader) -> list[str]:
    """Only until the first write here, which says it once more."""
    if reader.project_id or not reader.place.inode:
        return []
    from central_brain.ledger.queries import clones

    if not (name := clones.original_of(reader.db, reader.place)):
        return []
    join = shell.brain("project join", name)
    return [f"This looks like a clone of the project {name}. The user can share its memory with: {join}"]


def _regressed(reader: Reader) -> list[str]:
    return [
        f"{id}{authors.note(reader.call.human, human, agent)} {one_line(title, 80)} regressed: "
        + shell.brain("goal recheck", id)
        for id, title, human, agent in queries.regressed_goals(reader.db, reader.scopes, 5)
    ]


def _waiting_proposals(db: Connection, scopes: Sequence[int]) -> list[str]:
    count = queries.count_pending_proposals(db, scopes)
    return [f"Proposals waiting for the owner: {count} (`brain proposal list`)."] if count else []
