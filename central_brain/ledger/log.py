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
        elif all_projects:
            condition = "1"
        else:
            scopes = reader.scopes_of(project)
            condition = within("project_id", [*scopes, *events.absorbed_into(reader.db, scopes)])
        return events.newest(reader.db, condition, limit, offset)
