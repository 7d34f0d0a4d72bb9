"""Creating a goal from a contract, and changing its heading."""

from collections.abc import Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from sqlalchemy import select

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.findings import blocking
from central_brain.goals import lifecycle, records, refusals, waivers
from central_brain.goals.contract import questions, requirements
from central_brain.goals.contract.principles import acknowledge_all
from central_brain.goals.evidence import before_states
from central_brain.goals.operations.contracts import Criterion, Principle, Review, Unit
from central_brain.goals.queries import current, folders, goals, states
from central_brain.goals.rules import gates
from central_brain.goals.rules.questions import NOT_REVIEWED
from central_brain.goals.work import planning
from central_brain.ledger import registering
from central_brain.ledger.schema import Goal, GoalProject, Requirement, WorkDependency
from central_brain.ledger.transactions import Transaction, query, transaction
from central_brain.workspace import git

_REFUSED = "goal.start_refused"


def create(
    call: Call,
    *,
    title: str,
    criteria: Sequence[Criterion],
    objective: str | None = None,
    scope: Sequence[str] = (),
    paths: Sequence[str] = (),
    exclusions: Sequence[str] = (),
    constraints: Sequence[str] = (),
    assumptions: Sequence[str] = (),
    review: Review | None = None,
    principles: Sequence[Principle] = (),
    work: Sequence[Unit] = (),
    since: str | None = None,
    refactor: bool = False,
    changes_tests: Sequence[str] = (),
    project: str | None = None,
    start: bool = False,
    brief: Literal["before", "after"] | None = None,
) -> goals.Summary:
    """The title of a `brief` contract stands in for what it leaves out."""
    if brief:
        objective, scope = objective or title, scope or [title]
        review = review or Review(behaviour=NOT_REVIEWED, coverage=NOT_REVIEWED)
        work = [Unit(title=title, serves=["C1"] if criteria else [])]
    lines = {"scope": scope, "exclusion": exclusions, "constraint": constraints, "assumption": assumptions}
    with transaction(call) as tx:
        project_id = registering.for_write(tx, project, plain_folder=True)
        goal = Goal(
            project_id=project_id, title=title, objective=objective, paths=list(paths), active_at=tx.now
        )
        goal.brief = brief
        goal.since, goal.refactor, goal.changes_tests = since, refactor or None, list(changes_tests) or None
        _note_who_chose(call, goal, [key for key in ("since", "changes_tests") if getattr(goal, key)])
        tx.add(goal)
        if changes_tests:
            before_states.require_single_files(folders.folder(tx, goal.id, None), changes_tests)
        if project_id:
            tx.session.add(GoalProject(goal_id=goal.id, project_id=project_id))
        tx.log("goal.created", f"G{goal.id}", goal=goal, title=title)
        for kind, texts in lines.items():
            for text in texts:
                requirements.append(tx, goal, kind, text)
        for criterion in criteria:
            requirements.append(tx, goal, "criterion", criterion.claim, criterion)
        questions.add_review_questions(tx, goal, review)
        awaited = acknowledge_all(tx, goal, principles)
        _plan(tx, goal, work)
        if not (start or awaited):
            return goals.summary(tx, goal.id)
        draft = states.load(tx, goal.id)
        findings = gates.lock(draft) + gates.start(draft)
        if blocking(findings):
            tx.log(_REFUSED, f"G{goal.id}", goal=goal)
        attempts = _refused_attempts(tx, goal)
    if awaited:
        raise awaited
    refusals.enforce(f"G{goal.id} is kept as a draft, but cannot start", findings)
    try:
        started = lifecycle.lock_and_start(call, goal.id)
    except BrainError as error:
        if not (isinstance(error, git.GitError) or error.code == "invalid_input"):
            raise
        with transaction(call) as tx:
            tx.log(_REFUSED, f"G{goal.id}", goal=records.goal(tx, goal.id))
        raise BrainError(error.code, f"G{goal.id} is kept as a draft. {error.message}", error.fix) from error
    if attempts:
        _cancel_attempts(call, goal)
    return started


def _refused_attempts(tx: Transaction, goal: Goal) -> list[int]:
    """This worktree's drafts with the same title, which nobody has touched since their start was refused."""
    return current.drafts_last_logged_as(tx, _REFUSED, goal.title)


def _cancel_attempts(call: Call, goal: Goal) -> None:
    """A corrected contract is sent again. Its earlier draft would become current when this goal ends."""
    with transaction(call) as tx:
        for number in _refused_attempts(tx, goal):
            lifecycle.end(tx, tx.get(Goal, number), "cancelled", f"G{goal.id} took its place.")
            call.notices.append(f"G{number}, the refused draft of this goal, is cancelled.")


@waivers.TwoSteps
def set_fields(
    call: Call,
    *,
    goal: int | None,
    title: str | None,
    objective: str | None,
    paths: list[str],
    since: str | None,
    refactor: bool | None,
    changes_tests: list[str],
    reason: str | None,
) -> waivers.Write[goals.FullGoal]:
    given: dict[str, object] = {"title": title, "objective": objective, "paths": paths, "since": since}
    given = {key: value for key, value in (given | {"changes_tests": changes_tests}).items() if value}
    if refactor is not None:
        given["refactor"] = refactor or None
    if not given:
        raise BrainError("invalid_input", "Give a title, an objective, paths or another key to set.")
    with query(call, for_writing=True) as q:
        goal_id = records.goal(q, goal).id
        root = folders.folder(q, goal_id, None)
    before_states.require_single_files(root, changes_tests)
    named = before_states.take(call, root, since) if since else None

    def write(tx: Transaction) -> goals.FullGoal:
        record = records.goal(tx, goal_id)
        after = {key: value for key, value in given.items() if value != getattr(record, key)}
        before = {key: getattr(record, key) for key in after}
        for key, value in after.items():
            setattr(record, key, value)
        if after:
            _note_who_chose(call, record, after)
            seq = waivers.change_contract(tx, record, record, reason, before, after)
            if record.rules_version is not None and after.keys() & {"since", "refactor"}:
                _outdate_checks(tx, record, seq)
                if named and "since" in after:
                    record.before, record.old_since = named[0], named[1] or None
        return goals.full(tx, record.id)

    return write


def _note_who_chose(call: Call, goal: Goal, keys: Iterable[str]) -> None:
    chosen, earlier = {"since", "changes_tests"}.intersection(keys), set(goal.agent_choices or ())
    goal.agent_choices = sorted(earlier - chosen if call.is_owner else earlier | chosen) or None


def _outdate_checks(tx: Transaction, goal: Goal, seq: int) -> None:
    """Their rehearsals answered another question, so each needs a new run."""
    for line in tx.session.scalars(select(Requirement).filter_by(goal_id=goal.id, removed=False)).all():
        if line.command:
            line.changed_seq = seq


def link_project(call: Call, *, goal: int, project: str) -> goals.FullGoal:
    with transaction(call) as tx:
        record = records.goal(tx, goal)
        refusals.require(record, "link a project")
        project_id = tx.project_named(project)
        if requirements.link(tx, record.id, project_id):
            tx.log("goal.linked", f"G{record.id}", goal=record, project=tx.project_name(project_id))
        return goals.full(tx, record.id)


def _plan(tx: Transaction, goal: Goal, units: Sequence[Unit]) -> None:
    """Store a contract's units. They have no ids yet, so they name each other by title or by position."""
    positions = {unit.title.casefold(): index for index, unit in enumerate(units)}
    positions |= {name: index for index in range(len(units)) for name in (f"{index + 1}", f"w{index + 1}")}
    graph = {}
    for index, unit in enumerate(units):
        if unknown := [name for name in unit.depends_on if name.casefold() not in positions]:
            message = f"`{unit.title}` depends on `{unknown[0]}`, which is no unit of this contract."
            raise BrainError("invalid_input", f"{message} Give a unit's title or its position, such as W1.")
        graph[index] = {positions[name.casefold()] for name in unit.depends_on}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        cycle = " → ".join(units[index].title for index in error.args[1])
        raise BrainError(
            "invalid_input", f"The work units depend on each other in a cycle: {cycle}."
        ) from error
    stored = [
        planning.plan(
            tx,
            goal,
            goal.project_id,
            title=unit.title,
            serves=unit.serves,
            assignee=unit.assignee,
            details=unit.details,
        )
        for unit in units
    ]
    for index, needs in graph.items():
        tx.session.add_all(
            WorkDependency(work_id=stored[index], depends_on_id=stored[need]) for need in needs
        )
