"""Reading the event log."""

from central_brain.core.call import Call
from central_brain.ledger.queries import events
from central_brain.ledger.reading import reading
from central_brain.ledger.rows import Listing, within


def show(
    call: Call, *, goal: int | None, project: str | None, all_projects: bool, limit: int, offset: int
) -> Listing[events.LoggedEvent]:
    with reading(call) as reader:
        if goal:
            condition = f"goal_id = {reader.existing_goal(goal):d}"
        else:
            condition = reader.scope("project_id", project, all_projects)
            if not all_projects and (former := events.absorbed_into(reader.db, reader.scopes_of(project))):
                condition = within("project_id", [*reader.scopes_of(project), *former])
        return events.newest(reader.db, condition, limit, offset)
