"""The lines of a contract: criteria, scope, exclusions, constraints and assumptions."""

from collections.abc import Sequence

from sqlalchemy import func, select

from central_brain.core import limits, refs
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, waivers
from central_brain.goals.evidence import checks, guarding
from central_brain.goals.operations.contracts import CriterionSettings
from central_brain.goals.queries import goals, sharing
from central_brain.goals.rules.state import OPEN_STATUSES
from central_brain.ledger.schema import Goal, GoalProject, Requirement
from central_brain.ledger.transactions import Query, Transaction, query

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
    "results": "results",
    "rehearse": "rehearse",
}


class RequirementResult(goals.Summary):
    requirement: dict[str, object]
    """Its id, ref, type and text, with the settings that it has."""


@waivers.TwoSteps
def add(
    call: Call, *, goal: int | None, text: str, type: str, reason: str | None, settings: CriterionSettings
) -> waivers.Write[RequirementResult]:
    with query(call, for_writing=True) as q:
        record = records.goal(q, goal)
        goal_id = record.id
        line = Requirement(goal_id=record.id, label=_next_label(q, record, type), type=type)
        planned = _as_amended(q, record, line, [], settings)
    recordings = guarding.read_for_amendment(call, record.id, planned)

    def write(tx: Transaction) -> RequirementResult:
        record = records.goal(tx, goal_id)
        line = append(tx, record, type, text, settings)
        waivers.change_contract(tx, record, line, reason, {}, _wording(tx, line))
        guarding.save_amendment(tx, record, line, recordings)
        return _result(tx, line)

    return write


@waivers.TwoSteps
def edit(
    call: Call,
    *,
    goal: int | None,
    id: str,
    text: str | None,
    reason: str | None,
    clear: Sequence[str],
    settings: CriterionSettings,
) -> waivers.Write[RequirementResult]:
    with query(call, for_writing=True) as q:
        record = records.goal(q, goal)
        goal_id = record.id
        planned = _as_amended(q, record, records.requirement(q, record, id), clear, settings)
    recordings = guarding.read_for_amendment(call, record.id, planned)

    def write(tx: Transaction) -> RequirementResult:
        record = records.goal(tx, goal_id)
        line = records.requirement(tx, record, id)
        before, project_id = _wording(tx, line), line.project_id
        line.text = text or line.text
        _configure(tx, line, clear, settings)
        _link_project(tx, line)
        if line.project_id != project_id:
            line.before = None
        after = _wording(tx, line)
        if after == before:
            raise BrainError("invalid_input", f"Nothing given changes {line.label}.")
        line.changed_seq = waivers.change_contract(tx, record, line, reason, before, after)
        guarding.save_amendment(tx, record, line, recordings)
        return _result(tx, line)

    return write


def _as_amended(
    q: Query, goal: Goal, line: Requirement, clear: Sequence[str], settings: CriterionSettings
) -> list[checks.Check]:
    """The check that a change after lock will give, so that its files are read before the write begins."""
    if goal.rules_version is None or goal.status not in OPEN_STATUSES or line.type != "criterion":
        return []
    copy = Requirement(**{column.key: getattr(line, column.key) for column in Requirement.__table__.columns})
    _configure(q, copy, clear, settings)
    return [checks.of_line(q, copy)]


@waivers.TwoSteps
def remove(call: Call, *, goal: int | None, id: str, reason: str | None) -> waivers.Write[RequirementResult]:

    def write(tx: Transaction) -> RequirementResult:
        record = records.goal(tx, goal)
        line = records.requirement(tx, record, id)
        line.removed = True
        waivers.change_contract(tx, record, line, reason, _wording(tx, line), {})
        return _result(tx, line)

    return write


def _result(tx: Transaction, line: Requirement) -> RequirementResult:
    names = {"id": line.label, "ref": refs.of("C" if line.type == "criterion" else "R", line.uuid)}
    return {**goals.summary(tx, line.goal_id), "requirement": {**names, **_wording(tx, line)}}


def append(
    tx: Transaction, goal: Goal, type: str, text: str, settings: CriterionSettings | None = None
) -> Requirement:
    kept = (
        select(func.count())
        .select_from(Requirement)
        .filter_by(goal_id=goal.id, type=type, removed=False, standing=None)
    )
    if type == "criterion" and (tx.session.scalar(kept) or 0) >= limits.CRITERIA:
        raise BrainError(
            "too_large", f"A goal has at most {limits.CRITERIA} criteria. Split it into several goals."
        )
    line = Requirement(goal_id=goal.id, label=_next_label(tx, goal, type), type=type, text=text)
    if settings:
        _configure(tx, line, [], settings)
    _link_project(tx, line)
    return tx.add(line)


def _next_label(q: Query, goal: Goal, type: str) -> str:
    is_criterion = type == "criterion"
    siblings = select(func.count()).where(
        Requirement.goal_id == goal.id,
        Requirement.type == "criterion" if is_criterion else Requirement.type != "criterion",
    )
    return f"{'C' if is_criterion else 'R'}{(q.session.scalar(siblings) or 0) + 1}"


def _link_project(tx: Transaction, line: Requirement) -> None:
    if line.project_id:
        link(tx, line.goal_id, line.project_id)


def link(tx: Transaction, goal_id: int, project_id: int) -> bool:
    """Whether the link is new. A goal that spans projects is not shared, so one that a team has cannot."""
    if tx.session.get(GoalProject, (goal_id, project_id)):
        return False
    if sharing.has_left(tx.db, goal_id):
        message = (
            f"G{goal_id} is shared with a team, so it cannot take in another project. Give that its own goal."
        )
        raise BrainError("refused", message, "brain goal create --help")
    tx.session.add(GoalProject(goal_id=goal_id, project_id=project_id))
    return True


def _configure(q: Query, line: Requirement, clear: Sequence[str], settings: CriterionSettings) -> None:
    for key in clear:
        setattr(line, _COLUMNS.get(key, "project_id"), [] if key in ("watch", "guard") else None)
    values = {key: getattr(settings, key) for key in CriterionSettings.model_fields}
    given = {key: value for key, value in values.items() if value is not None and value != []}
    if line.type != "criterion" and (misplaced := [key for key, value in given.items() if value]):
        raise BrainError("invalid_input", f"Only a criterion takes {', '.join(misplaced)}.")
    if name := given.pop("project", None):
        line.project_id = q.project_named(name)
    for key, value in given.items():
        setattr(line, _COLUMNS[key], value)
    if not line.command and (line.expect or line.cwd or line.timeout or line.results):
        raise BrainError(
            "invalid_input",
            f"{line.label}: expect, cwd, timeout and results belong to a check, and it has none.",
        )


def _wording(q: Query, line: Requirement) -> dict[str, object]:
    settings = {key: getattr(line, column) for key, column in _COLUMNS.items()}
    settings["project"] = q.project_name(line.project_id)
    given = {key: value for key, value in settings.items() if value or (key, value) == ("rehearse", False)}
    return {"type": line.type, "text": line.text} | given
