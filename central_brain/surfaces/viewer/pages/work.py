"""The list of work, and a unit's page."""

from functools import partial

from central_brain.core import shell
from central_brain.goals.rules.state import UNFINISHED_WORK
from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer import id_links, whereabouts
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values, run
from central_brain.surfaces.viewer.queries import work as queries
from central_brain.surfaces.viewer.whereabouts import Step

_LATEST = 10
_HELD_UP = {
    "draft": "Its goal is a draft. It has to be locked and started first.",
    "locked": "Its goal has to be started first.",
    "blocked": "Its goal is blocked. It has to be resumed first.",
}


def work(asked: Asked) -> Values:
    with reading(asked.call) as reader:
        waiting = queries.unfinished(reader, PAGE + 1, asked.offset)
        done = [] if asked.offset else queries.last_done(reader, _LATEST)
    assignees: dict[str | None, list[queries.Unit]] = {}
    for unit in waiting[:PAGE]:
        assignees.setdefault(unit["assignee"] or unit["claimed_by"], []).append(unit)
    past_end = asked.offset and not waiting
    return {"assignees": assignees, "done": done, "more": len(waiting) > PAGE, "past_end": past_end}


def unit(asked: Asked, number: int) -> Values:
    shown = run(asked.call, "work show", id=number)
    with reading(asked.call) as reader:
        (row,) = queries.rows(reader, [number])
        needed = queries.needed_by(reader, number)
        events = queries.events(reader.db, number, PAGE + 1, asked.offset)
        if row["goal"]:
            folder, detour = whereabouts.of_goal(reader, int(row["goal"][1:]))
        else:
            folder, detour = whereabouts.checkout(queries.project_root(reader.db, number)), None
        return {
            "unit": shown | row,
            "served": queries.served(reader.db, number),
            "needed": needed,
            "waiting": queries.waiting_for(reader, number),
            "steps": _steps(row, shown["next"], needed, detour),
            "folder": folder,
            "events": events[:PAGE],
            "more": len(events) > PAGE,
            "past_end": asked.offset and not events,
            "linked": partial(id_links.linked, asked.call, row["id"]),
        }


def _steps(
    unit: queries.Unit, goals_next: str | None, needed: list[queries.Unit], detour: Step | None
) -> list[tuple[str, str | None]]:
    """What a person can do about the unit now, each with a command that will not be refused."""
    if unit["status"] not in UNFINISHED_WORK:
        return []
    if detour:
        return [("Its goal's files are not at hand.", None), detour]
    if held_up := _HELD_UP.get(unit["goal_status"] or ""):
        return [(held_up, goals_next)]
    if any(each["status"] in UNFINISHED_WORK for each in needed):
        return [("The work that it waits for has to end first.", None)]
    finish = ("When it is done:", shell.brain("work done", unit["id"]))
    if unit["claimed_by"]:
        return [finish, ("To release the claim:", shell.brain("work abandon", unit["id"], "REASON"))]
    return [("To take it:", shell.brain("work claim", unit["id"])), finish]
