"""Proposals, and the reports of harvest and dream."""

from functools import partial

from central_brain.ledger.reading import reading
from central_brain.memory.proposals import run_reports
from central_brain.surfaces.viewer import id_links
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values, run
from central_brain.surfaces.viewer.queries import proposals as queries

_LATEST = 10


def proposals(asked: Asked) -> Values:
    status = asked.query.get("status", "pending")
    found = run(
        asked.call, "proposal list", all_projects=True, status=status, limit=PAGE, offset=asked.offset
    )
    with reading(asked.call) as reader:
        projects = queries.projects(reader.db, [int(each["id"][1:]) for each in found["items"]])
    return {
        "status": status,
        "listed": found["items"],
        "total": found["total"],
        "projects": projects,
        "more": found["total"] > asked.offset + PAGE,
        "reports": run_reports.latest(asked.call.home, _LATEST),
    }


def proposal(asked: Asked, number: int) -> Values:
    shown = run(asked.call, "proposal show", id=number)
    with reading(asked.call) as reader:
        outcome = queries.outcome(reader.db, number) if shown["status"] == "applied" else None
    return {
        "proposal": shown,
        "outcome": outcome,
        "linked": partial(id_links.linked, asked.call, shown["id"]),
    }
