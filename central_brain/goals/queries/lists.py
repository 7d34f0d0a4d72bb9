"""Pages of goals and of failures, newest first."""

import json
from typing import NamedTuple, TypedDict

from central_brain.core import refs
from central_brain.core.text import one_line
from central_brain.goals.queries import current
from central_brain.goals.rules import doubts
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rows import Listing, marks, page
from central_brain.proof.rules.assurance import Doubt


class ListedGoal(TypedDict):
    id: str
    ref: str
    title: str
    status: str
    completion: str | None
    assurance: str | None
    doubts: list[Doubt]
    regressed: list[str]
    project: str | None
    active_at: str
    stale: bool
    human: str
    agent: str | None


class ListedFailure(TypedDict):
    id: str
    ref: str
    message: str
    status: str
    resolved: bool
    goal: str | None
    human: str
    agent: str | None


class _Goal(NamedTuple):
    id: int
    title: str
    status: str
    completion: str | None
    assurance: str | None
    ending: str | None
    regressed: str | None
    project: str | None
    active_at: str
    uuid: str
    human: str
    agent: str | None


class _Failure(NamedTuple):
    id: int
    message: str
    resolved: int
    goal: str | None
    uuid: str
    human: str
    agent: str | None


def goals(
    reader: Reader, *, status: str | None, project: str | None, all_projects: bool, limit: int, offset: int
) -> Listing[ListedGoal]:
    """The goals linked to this project, or the named one, and those that have no project."""
    where = ["1"]
    values: list[str | int | None] = []
    if not all_projects:
        projects = f"({reader.project_named(project):d})" if project else current.at_hand(reader)
        linked = f"SELECT goal_id FROM goal_projects WHERE project_id IN {projects}"
        where.append(f"(project_id IS NULL OR id IN ({linked}))")
    if status and status != "all":
        statuses = OPEN_STATUSES if status == "open" else (status,)
        where.append(f"status IN ({marks(len(statuses))})")
        values += statuses
    query = (
        "SELECT id, title, status, completion, assurance, ending, regressed, active_at, uuid, human, agent, "
        "(SELECT name FROM projects p WHERE p.id = g.project_id) AS project "
        f"FROM goals g WHERE {' AND '.join(where)} ORDER BY id DESC"
    )
    found = page(reader.db, _Goal, query, *values, limit=limit, offset=offset)
    fresh_since = current.fresh_since(reader.call.env)
    items = [
        ListedGoal(
            id=f"G{goal.id}",
            ref=refs.of("G", goal.uuid),
            title=goal.title,
            status=goal.status,
            completion=goal.completion,
            assurance=goal.assurance,
            doubts=doubts.ended_with(f"G{goal.id}", json.loads(goal.ending or "null")),
            regressed=json.loads(goal.regressed or "[]"),
            project=goal.project,
            active_at=goal.active_at,
            stale=goal.status in OPEN_STATUSES and goal.active_at <= fresh_since,
            human=goal.human,
            agent=goal.agent,
        )
        for goal in found["items"]
    ]
    return {"items": items, "total": found["total"]}


def failures(
    db: Connection, scope: str, *, status: str | None, limit: int, offset: int
) -> Listing[ListedFailure]:
    """The failures that meet the SQL condition `scope`."""
    chosen = {"open": "NOT resolved", "resolved": "resolved"}.get(status or "all", "1")
    query = (
        "SELECT id, message, resolved, 'G' || goal_id AS goal, uuid, human, agent FROM failures "
        f"WHERE {scope} AND {chosen} ORDER BY id DESC"
    )
    found = page(db, _Failure, query, limit=limit, offset=offset)
    items = [
        ListedFailure(
            id=f"F{failure.id}",
            ref=refs.of("F", failure.uuid),
            message=one_line(failure.message, 200),
            status="resolved" if failure.resolved else "open",
            resolved=bool(failure.resolved),
            goal=failure.goal,
            human=failure.human,
            agent=failure.agent,
        )
        for failure in found["items"]
    ]
    return {"items": items, "total": found["total"]}
