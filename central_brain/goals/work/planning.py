"""Creating work units."""

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, refusals
from central_brain.goals.queries import work
from central_brain.ledger import projects
from central_brain.ledger.schema import Goal, Work, WorkDependency, WorkServes
from central_brain.ledger.transactions import Transaction, transaction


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
    with transaction(call) as tx:
        record = None if standalone else records.goal(tx, goal)
        if record:
            refusals.require(record, "add work")
        # A new unit can depend only on older ones, so no cycle can form.
        needs = [tx.get(Work, number) for number in dict.fromkeys(depends_on)]
        project_id = record.project_id if record else projects.for_write(tx, project)
        unit = plan(tx, record, project_id, title=title, serves=serves, assignee=assignee, details=details)
        tx.session.add_all(WorkDependency(work_id=unit.id, depends_on_id=need.id) for need in needs)
        return work.result(tx, unit.id)


def plan(
    tx: Transaction,
    goal: Goal | None,
    project_id: int | None,
    *,
    title: str,
    serves: list[str],
    assignee: str | None,
    details: str | None,
) -> Work:
    unit = Work(goal_id=goal.id if goal else None, project_id=project_id, title=title, details=details)
    unit.assignee = assignee
    tx.add(unit)
    if goal:
        for label in dict.fromkeys(serves):
            tx.session.add(WorkServes(work_id=unit.id, requirement_id=records.criterion(tx, goal, label).id))
    tx.log("work.created", f"W{unit.id}", goal=goal, of=unit, title=title, assignee=assignee)
    return unit
