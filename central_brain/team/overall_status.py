"""`brain status`: that of the goals, and how the project's sync stands."""

from collections.abc import Iterator

from central_brain.core.call import Call
from central_brain.goals import status as goals
from central_brain.ledger.reading import reading
from central_brain.team import status as team


class Status(goals.Status):
    team: team.Summary | None


def status(call: Call) -> Status:
    found = goals.status(call)
    with reading(call) as reader:
        share = team.share_at_hand(reader, None)
        summary = team.summary(reader.db, share) if share else None
    waiting = list(_waiting(summary)) if summary else []
    found["waiting"] += waiting
    found["waiting_total"] += len(waiting)
    return {**found, "team": summary}


def _waiting(summary: team.Summary) -> Iterator[goals.Waiting]:
    for kind, message in team.troubles(summary):
        yield goals.Waiting(kind=kind, subject="team", message=message, fix="brain team status")
