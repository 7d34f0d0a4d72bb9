"""The list of work, and a unit's page."""

from central_brain.ledger.reading import reading
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values, run
from central_brain.surfaces.viewer.queries import work as queries

_LATEST = 10


def work(asked: Asked) -> Values:
    with reading(asked.call) as reader:
        waiting = queries.units(reader, False, PAGE + 1, asked.offset)
        done = queries.units(reader, True, _LATEST, 0)
    assignees: dict[str | None, list[queries.Unit]] = {}
    for unit in waiting[:PAGE]:
        assignees.setdefault(unit["assignee"] or unit["claimed_by"], []).append(unit)
    return {"assignees": assignees, "done": done, "more": len(waiting) > PAGE}


def unit(asked: Asked, number: int) -> Values:
    return {"unit": run(asked.call, "work show", id=number)}
