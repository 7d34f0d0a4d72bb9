"""Lists of goals, work units and failures. Nothing here loads the ORM."""

from central_brain.core import assignees
from central_brain.core.call import Call
from central_brain.goals.queries import lists, work
from central_brain.ledger.reading import Reader, reading
from central_brain.ledger.rows import Listing


def list_goals(
    call: Call, *, status: str | None, project: str | None, all_projects: bool, limit: int, offset: int
) -> Listing[lists.ListedGoal]:
    with reading(call) as reader:
        return lists.goals(
            reader, status=status, project=project, all_projects=all_projects, limit=limit, offset=offset
        )


def list_work(
    call: Call,
    *,
    goal: int | None,
    ready: bool,
    assignee: str | None,
    status: str | None,
    project: str | None,
    all_projects: bool,
    limit: int,
    offset: int,
) -> Listing[work.ShortUnit]:
    with reading(call) as reader:
        return work.page(
            reader,
            _scope(reader, goal, project, all_projects),
            status=status or ("all" if goal else "open"),
            ready=ready,
            assignee_keys=_assignee_keys(call, assignee),
            limit=limit,
            offset=offset,
        )


def list_failures(
    call: Call,
    *,
    goal: int | None,
    status: str | None,
    project: str | None,
    all_projects: bool,
    limit: int,
    offset: int,
) -> Listing[lists.ListedFailure]:
    with reading(call) as reader:
        scope = _scope(reader, goal, project, all_projects)
        return lists.failures(reader.db, scope, status=status, limit=limit, offset=offset)


def _assignee_keys(call: Call, assignee: str | None) -> list[str]:
    if assignee == "me":
        return assignees.keys(call.actor, call.human)
    return [assignees.key(assignee)] if assignee else []


def _scope(reader: Reader, goal: int | None, project: str | None, all_projects: bool) -> str:
    """The SQL condition for the named goal's rows, else for the project's."""
    if goal:
        return f"goal_id = {reader.existing_goal(goal):d}"
    return reader.scope("project_id", project, all_projects)
