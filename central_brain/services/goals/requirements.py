"""The lines of a contract: criteria, scope, exclusions, constraints and assumptions."""

from typing import Any

from sqlalchemy import func, select

from central_brain.context import goals
from central_brain.context.caller import Call
from central_brain.rules import limits
from central_brain.rules.errors import BrainError
from central_brain.services.goals import waivers
from central_brain.services.proof import guarding
from central_brain.services.transactions import Query, Transaction, transaction
from central_brain.store.schema import Goal, GoalProject, Requirement

# A criterion's settings: the column behind each contract key.
_COLUMNS = {
    "verify": "verify",
    "check": "command",
    "expect": "expect",
    "cwd": "cwd",
    "timeout": "timeout",
    "watch": "watch",
    "guard": "guard",
    "optional": "optional",
}


def add(
    call: Call, *, goal: int | None, text: str, type: str, reason: str | None, **settings: Any
) -> dict[str, Any]:
    with transaction(call) as tx:
        record = tx.goal(goal)
        line = append(tx, record, type, text, settings)
        waivers.change_contract(tx, record, line, reason, {}, _wording(tx, line))
        result = goals.summary(tx.db, record.id) | {"requirement": {"id": line.label, **_wording(tx, line)}}
    if record.rules_version is not None:
        guarding.extend(call, record.id, line.label)
    return result


def edit(
    call: Call,
    *,
    goal: int | None,
    id: str,
    text: str | None,
    reason: str | None,
    clear: list[str],
    **settings: Any,
) -> dict[str, Any]:
    with transaction(call) as tx:
        record = tx.goal(goal)
        line = find(tx, record, id)
        before = _wording(tx, line)
        line.text = text or line.text
        for key in clear:
            setattr(line, _COLUMNS.get(key, "project_id"), [] if key in ("watch", "guard") else None)
        _configure(tx, record, line, settings)
        after = _wording(tx, line)
        if after == before:
            raise BrainError("invalid_input", f"Nothing given changes {line.label}.")
        line.changed_seq = waivers.change_contract(tx, record, line, reason, before, after)
        result = goals.summary(tx.db, record.id) | {"requirement": {"id": line.label, **after}}
    if record.rules_version is not None:
        guarding.extend(call, record.id, line.label)
    return result


def remove(call: Call, *, goal: int | None, id: str, reason: str | None) -> dict[str, Any]:
    with transaction(call) as tx:
        record = tx.goal(goal)
        line = find(tx, record, id)
        line.removed = True
        waivers.change_contract(tx, record, line, reason, _wording(tx, line), {})
        return goals.summary(tx.db, record.id) | {"requirement": {"id": line.label, **_wording(tx, line)}}


def append(tx: Transaction, goal: Goal, type: str, text: str, settings: dict[str, Any]) -> Requirement:
    is_criterion = type == "criterion"
    siblings = select(func.count()).where(
        Requirement.goal_id == goal.id,
        Requirement.type == "criterion" if is_criterion else Requirement.type != "criterion",
    )
    number = (tx.session.scalar(siblings) or 0) + 1
    if is_criterion and (tx.session.scalar(siblings.where(~Requirement.removed)) or 0) >= limits.CRITERIA:
        raise BrainError(
            "too_large", f"A goal has at most {limits.CRITERIA} criteria. Split it into several goals."
        )
    line = Requirement(goal_id=goal.id, label=f"{'C' if is_criterion else 'R'}{number}", type=type, text=text)
    _configure(tx, goal, line, settings)
    return tx.add(line)


def find(q: Query, goal: Goal, label: str) -> Requirement:
    if line := q.session.scalar(select(Requirement).filter_by(goal_id=goal.id, label=label, removed=False)):
        return line
    raise BrainError("not_found", f"G{goal.id} has no {label}.", f"brain goal show G{goal.id}")


def criterion(q: Query, goal: Goal, label: str) -> Requirement:
    line = find(q, goal, label)
    if line.type != "criterion":
        raise BrainError("invalid_input", f"{label} is not a criterion.", f"brain goal show G{goal.id}")
    return line


def _configure(tx: Transaction, goal: Goal, line: Requirement, settings: dict[str, Any]) -> None:
    given = {key: value for key, value in settings.items() if value is not None and value != []}
    if line.type != "criterion" and (misplaced := [key for key, value in given.items() if value]):
        raise BrainError("invalid_input", f"Only a criterion takes {', '.join(misplaced)}.")
    if name := given.pop("project", None):
        line.project_id = tx.project_named(name)
        tx.session.merge(GoalProject(goal_id=goal.id, project_id=line.project_id))
    for key, value in given.items():
        setattr(line, _COLUMNS[key], value)
    if not line.command and (line.expect or line.cwd or line.timeout):
        raise BrainError(
            "invalid_input", f"{line.label}: expect, cwd and timeout belong to a check, and it has none."
        )


def _wording(q: Query, line: Requirement) -> dict[str, Any]:
    settings = {key: getattr(line, column) for key, column in _COLUMNS.items()}
    settings["project"] = q.project_name(line.project_id)
    return {"type": line.type, "text": line.text} | {key: value for key, value in settings.items() if value}
