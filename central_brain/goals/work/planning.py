"""Creating and listing work units."""

from typing import Any

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.orm import aliased

from central_brain.core import agents
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.goals import records, refusals
from central_brain.goals.contract import requirements
from central_brain.goals.queries import current, states, work
from central_brain.goals.rules import next_step
from central_brain.goals.rules.state import UNFINISHED_WORK
from central_brain.ledger import projects
from central_brain.ledger.schema import Goal, Work, WorkDependency, WorkServes
from central_brain.ledger.transactions import Query, Transaction, query, transaction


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
) -> dict[str, Any]:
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
        return result(tx, unit)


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
            tx.session.add(
                WorkServes(work_id=unit.id, requirement_id=requirements.criterion(tx, goal, label).id)
            )
    tx.log("work.created", f"W{unit.id}", goal=goal, of=unit, title=title, assignee=assignee)
    return unit


def show(call: Call, *, id: int) -> dict[str, Any]:
    with query(call) as q:
        return result(q, q.get(Work, id))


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
) -> dict[str, Any]:
    with query(call) as q:
        where = (
            [Work.goal_id == current.or_named(q, goal)]
            if goal
            else q.in_scope(Work.project_id, project, all_projects)
        )
        status = status or ("all" if goal else "open")
        if status != "all":
            where.append(Work.status.in_(UNFINISHED_WORK if status == "open" else [status]))
        if ready:
            where.append(is_ready(call.home))
        if assignee:
            where.append(assigned_to(call.actor if assignee == "me" else assignee))
        found, total = q.page(select(Work.id).where(*where).order_by(Work.id), limit, offset)
        return {"items": work.short(q, found), "total": total}


def is_ready(home: Home) -> ColumnElement[bool]:
    """Nobody holds the unit, and nothing that it depends on is unfinished."""
    need = aliased(Work)
    waiting = exists().where(
        WorkDependency.work_id == Work.id,
        need.id == WorkDependency.depends_on_id,
        need.status.in_(UNFINISHED_WORK),
    )
    lapsed = (Work.status == "claimed") & (Work.claimed_at <= states.claims_lapse_before(home))
    return ((Work.status == "open") | lapsed) & ~waiting


def assigned_to(name: str) -> ColumnElement[bool]:
    return func.lower(Work.assignee).in_(agents.spellings(name)) | (Work.assignee == name)


def result(q: Query, unit: Work) -> dict[str, Any]:
    following = next_step.next_command(states.load(q, unit.goal_id)) if unit.goal_id else None
    return work.full(q, unit.id) | {"next": following}
