"""Proposals, and the reports of harvest and dream."""

from central_brain.memory.proposals import run_reports
from central_brain.surfaces.viewer.asking import PAGE, Asked, Values, run

_LATEST = 10


def proposals(asked: Asked) -> Values:
    found = run(asked.call, "proposal list", all_projects=True, limit=PAGE, offset=asked.offset)
    reports = run_reports.latest(asked.call.home, _LATEST)
    return {"waiting": found["items"], "more": found["total"] > asked.offset + PAGE, "reports": reports}


def proposal(asked: Asked, number: int) -> Values:
    return {"proposal": run(asked.call, "proposal show", id=number)}
