"""The current goal's part of the briefing."""

from central_brain.conversation import queries
from central_brain.core import authors
from central_brain.core.fencing import Section
from central_brain.core.text import one_line
from central_brain.goals.queries import current, states
from central_brain.goals.rules import evidence, next_step
from central_brain.goals.rules.state import UNFINISHED_WORK
from central_brain.ledger.reading import Reader

_WIDTH = 240


def sections(reader: Reader, goal_id: int) -> list[Section]:
    goal = states.load(reader, goal_id)
    head = [current.headline(reader, goal_id), f"Next: {next_step.next_command(goal)}"]
    if away := current.elsewhere(reader, goal_id):
        head[1] = one_line(away.in_words, 2 * _WIDTH)
    for label, text in (
        ("Objective", goal.objective),
        ("Blocked by", queries.blocked_by(reader.db, goal_id)),
    ):
        if text is not None:
            head.append(one_line(f"{label}: {text}", _WIDTH))
    human = reader.call.human
    others = queries.other_authors(reader.db, goal_id, human)

    def named(id: str) -> str:
        return id + authors.note(human, *others[id]) if id in others else id

    limits = [
        authors.note(human, writer, agent, "(from {}) ")
        + one_line(f"Out of scope: {text}" if kind == "exclusion" else text, _WIDTH)
        for kind, text, writer, agent in queries.limits(reader.db, goal_id)
    ]
    unmet = [
        f"{named(each.id)} {one_line(each.claim, 200)}"
        for each in goal.required
        if any(evidence.gaps(goal, each))
    ]
    tried = [
        one_line(f"{id}{authors.note(human, writer, agent)} {text}", _WIDTH)
        for id, text, writer, agent in queries.failed_attempts(reader.db, goal_id)
    ]
    failures = [f"{named(failure.id)} {one_line(failure.text, 160)}" for failure in goal.open_failures]
    units = [
        f"{named(unit.id)} {one_line(unit.title)}" for unit in goal.work if unit.status in UNFINISHED_WORK
    ]
    return [
        Section("", head),
        Section("Constraints:", limits, 0.1),
        Section("Unmet criteria:", unmet, 0.15),
        Section("Open failures:", failures, 0.05),
        Section("Tried without success:", tried, 0.07),
        Section("Open work:", units, 0.05),
    ]
