"""A goal's page."""

from functools import partial

from central_brain.goals.approval.showing import diff_of_made
from central_brain.goals.queries import goals, rehearsals, waiver_proposals
from central_brain.goals.reports import receipt
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger.reading import reading
from central_brain.memory.queries import proposals
from central_brain.surfaces.viewer import goal_story, id_links
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values
from central_brain.surfaces.viewer.goal_commands import Commands
from central_brain.surfaces.viewer.judging import judged
from central_brain.surfaces.viewer.queries import goal as queries
from central_brain.surfaces.viewer.queries import work


def goal(asked: Asked, number: int) -> Values:
    seen = judged(asked.call, number)
    state = seen.state
    with reading(asked.call) as reader:
        db, shown = reader.db, goals.full(reader, number, state)
        filed = waiver_proposals.of_goal(db, shown["uuid"])
        events = queries.timeline(db, number, PAGE + 1, asked.offset)
        latest, results = rehearsals.latest(db, number), goal_story.results(shown, state)
        return {
            "goal": shown,
            "is_open": state.status in OPEN_STATUSES,
            "seen": seen,
            "worktree": queries.placed(db, number).worktree,
            "branches": queries.last_branches(db, number)[0],
            "assurance": receipt.ASSURANCES[shown["assurance"]],
            "completion": receipt.COMPLETIONS.get(shown["completion"] or ""),
            "results": results,
            "obstacles": goal_story.obstacles(seen),
            "outputs": queries.outputs(db, number),
            "latest": latest,
            "tests": goal_story.tests(shown, results, latest),
            "edits": goal_story.edits(shown, state),
            "waivers": [(each, diff_of_made(each)) for each in shown["waivers"]],
            "waiting": [proposals.short(db, each.id) for each in filed if each.status == "pending"],
            "commands": Commands(reader, number, shown, seen),
            "work": work.of_goal(reader, number),
            "events": events[:PAGE],
            "more": len(events) > PAGE,
            "linked": partial(id_links.linked, asked.call, shown["id"]),
        }
