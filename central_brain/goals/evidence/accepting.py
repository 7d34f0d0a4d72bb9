"""`verify accept`: a change to the tests, an imported check, or a doubt that the owner clears."""

from sqlalchemy import update

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, refusals, waivers
from central_brain.goals.evidence import checks, file_changes
from central_brain.goals.queries import current, goals, states
from central_brain.goals.rules import doubts, edited_tests
from central_brain.goals.rules.state import Criterion, GoalState
from central_brain.ledger.schema import Goal, Requirement
from central_brain.ledger.transactions import Transaction, query, transaction


class Accepted(goals.Summary):
    accepted: list[str]


def accept(call: Call, *, goal: int | None, criteria: list[str], reason: str) -> Accepted:
    """It accepts one kind of thing a call, so that accepting an edit never clears a doubt unseen."""
    with query(call, for_writing=True) as q:
        goal_id = current.or_named(q, goal)
        chosen = checks.of_goal(q, goal_id, criteria)
        changed = file_changes.read(q, goal_id)
    if imported := [check for check in chosen if check.imported]:
        return _accept_imports(call, goal_id, imported, reason)
    with transaction(call) as tx:
        record = records.goal(tx, goal_id)
        refusals.require(record, "accept a change", ["locked", "active"])
        state = changed.applied_to(states.load(tx, goal_id))
        named = [each for each in state.criteria if each.id in criteria]
        texts = (
            _accept_edits(tx, record, state, named, reason)
            or (call.is_owner and _approve(tx, record, state, criteria, reason))
            or _accept_cleared(tx, record, state, named, reason)
            or _accepted_with_others(tx, goal_id, criteria)
        )
        if not texts:
            message = f"The check of {', '.join(criteria)} has no change to accept."
            if doubts.for_the_owner(state) and not call.is_owner:
                message += " Only the owner clears a doubt, from their own shell. Ask them."
            raise BrainError("refused", message, shell.brain("goal converge", f"G{goal_id}"))
        state = changed.applied_to(states.load(tx, goal_id))
        return {**goals.summary(tx, goal_id, state), "accepted": texts}


def _accept_edits(
    tx: Transaction, goal: Goal, state: GoalState, named: list[Criterion], reason: str
) -> list[str]:
    """One waiver clears an edit for every criterion that shares it."""
    texts = {
        edited_tests.identity(each, edit): edit.text
        for each in named
        for edit in edited_tests.weakenings(state, each)
    }
    sharing = []
    for each in state.criteria:
        edits = edited_tests.weakenings(state, each)
        if keys := [edit.id for edit in edits if edited_tests.identity(each, edit) in texts]:
            line = records.requirement(tx, goal, each.id)
            line.accepted = [*(line.accepted or []), *keys]
            sharing.append(each.id)
    if texts:
        after: dict[str, object] = {"changes": list(texts.values())}
        if others := [label for label in sharing if label not in {each.id for each in named}]:
            after["shared_with"] = others
        waivers.record(tx, goal, "accepted_change", ",".join(sharing), reason, after=after)
    return list(texts.values())


def _approve(tx: Transaction, goal: Goal, state: GoalState, labels: list[str], reason: str) -> list[str]:
    """Clear these criteria's doubts, and those that belong to no criterion."""
    others = {each.id for each in state.criteria}.difference(labels)
    found = {
        key: doubt["message"]
        for key, doubt in doubts.for_the_owner(state).items()
        if doubt["subject"] not in others
    }
    if edited_tests.awaits_approval(state):
        found[edited_tests.list_key(state)] = f"changes_tests: {', '.join(state.changes_tests)}"
    if found:
        after: dict[str, object] = {"changes": list(found.values()), "approved": list(found)}
        waivers.record(tx, goal, "approval", ",".join(labels), reason, after=after)
    return list(found.values())


def _accept_cleared(
    tx: Transaction, goal: Goal, state: GoalState, named: list[Criterion], reason: str
) -> list[str]:
    """An edit that needs no waiver may still be given a reason. That clears nothing, so it is no doubt."""
    cleared = (
        edit.text
        for each in named
        for edit in edited_tests.edits(each)
        if edited_tests.clearance(state, each, edit) != "accepted"
    )
    if texts := list(dict.fromkeys(cleared)):
        subject = ",".join(each.id for each in named)
        after: dict[str, object] = {"changes": texts, "was_cleared": True}
        waivers.record(tx, goal, "accepted_change", subject, reason, after=after)
    return texts


def _accepted_with_others(tx: Transaction, goal_id: int, labels: list[str]) -> list[str]:
    """A caller may accept a shared edit for each criterion in turn, though the first call was enough."""
    for waiver in reversed(goals.waivers(tx.db, goal_id)):
        shared = waiver["after"].get("shared_with")
        if isinstance(shared, list) and all(label in shared for label in labels):
            return list(map(str, waiver["after"].get("changes", ())))
    return []


def _accept_imports(call: Call, goal_id: int, chosen: list[checks.Check], reason: str) -> Accepted:
    if not call.is_owner:
        raise BrainError("refused", "Only the owner accepts an imported check, from their own shell.")
    with transaction(call) as tx:
        for check in chosen:
            # The mark is this machine's alone, so clearing it is no new revision.
            same = update(Requirement).filter_by(id=check.row_id, command=check.job.command)
            tx.session.execute(same.values(imported=None))
            tx.log("checks.accepted", check.label, goal=records.goal(tx, goal_id), reason=reason)
        texts = [f"The imported check: {check.job.command}" for check in chosen]
        return {**goals.summary(tx, goal_id), "accepted": texts}
