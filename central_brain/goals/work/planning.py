"""Creating work units."""

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import refusals
from central_brain.goals.queries import heads, work
from central_brain.ledger import registering
from central_brain.ledger.plain_writes import plain_write
from central_brain.ledger.writing import Writer


def create(
    call: Call,
    *,
    title: str,
    goal: int | None,
    serves: list[str],
    depends_on: list[int],
    assignee: str | None,
    details: str | None,
    standalone: bool,
    project: str | None,
) -> work.UnitResult:
    if standalone and (goal or serves):
        raise BrainError("invalid_input", "A standalone unit has no goal and serves no criterion.")
    if project and not standalone:
        raise BrainError(
            "invalid_input", "--project belongs to --standalone. A goal's work is in the goal's project."
        )
    with plain_write(call) as tx:
        record = None if standalone else heads.goal(tx, goal)
        if record:
            refusals.require(record, "add work")
        # A new unit can depend only on older ones, so no cycle can form.
        for number in depends_on:
            tx.require("work", number)
        project_id = record.project_id if record else registering.for_write(tx, project)
        unit = plan(tx, record, project_id, title=title, serves=serves, assignee=assignee, details=details)
        for number in dict.fromkeys(depends_on):
            tx.insert("work_dependencies", work_id=unit, depends_on_id=number)
        return work.result(tx, unit)


def plan(
    tx: Writer,
    goal: heads.Head | None,
    project_id: int | None,
    *,
    title: str,
    serves: list[str],
    assignee: str | None,
    details: str | None,
) -> int:
    goal_id = goal.id if goal else None
    unit = tx.insert_record(
        "work", goal_id=goal_id, project_id=project_id, title=title, details=details, assignee=assignee
    )
    if goal:
        for label in dict.fromkeys(serves):
            criterion = heads.line_id(tx, goal.id, label, is_criterion=True)
            tx.insert("work_serves", work_id=unit, requirement_id=criterion)
    data = {"title": title, "assignee": assignee}
    tx.append_event("work.created", f"W{unit}", data, project_id=project_id, goal_id=goal_id)
    return unit
