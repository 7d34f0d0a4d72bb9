"""`verify accept`: a change to the tests, an imported check, or a doubt that the owner clears."""

from collections.abc import Collection, Sequence

from sqlalchemy import update

from central_brain.core import shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, refusals, waivers
from central_brain.goals.approval import currency, filing
from central_brain.goals.evidence import checks, file_changes
from central_brain.goals.queries import current, goals, states
from central_brain.goals.rules import edited_tests
from central_brain.goals.rules.state import OPEN_STATUSES, Criterion, GoalState
from central_brain.ledger.rules.proposal_change import Keyed, WaiverFields
from central_brain.ledger.schema import Goal, Requirement
from central_brain.ledger.transactions import Transaction, query, transaction


class Accepted(goals.Summary):
    accepted: list[str]


def accept(call: Call, *, goal: int | None, criteria: list[str], reason: str) -> Accepted:
    """It accepts one kind of thing a call, so that accepting an edit never clears a doubt unseen."""
    with query(call, for_writing=True) as q:
        goal_id = current.or_named(q, goal)
        chosen = checks.of_goal(q, goal_id, criteria)
        is_open = goals.heading(q.db, goal_id)["status"] in OPEN_STATUSES
        changed = file_changes.read(q, goal_id) if is_open else None
    if imported := [check for check in chosen if check.imported]:
        return _accept_imports(call, goal_id, imported, reason)

    def load(tx: Transaction) -> GoalState:
        state = states.load(tx, goal_id)
        return changed.applied_to(state) if changed else state

    with waivers.transaction(call) as tx:
        record, state = records.goal(tx, goal_id), load(tx)
        doubted = _doubted(state, criteria)
        is_review = record.status == "completed" and bool(doubted)
        if not is_review:
            refusals.require(record, "accept a change", ["locked", "active"])
        named = [each for each in state.criteria if each.id in criteria and not is_review]
        subject = ",".join(criteria)
        texts = accept_edits(tx, record, state, named, reason)
        if call.is_owner and not texts:
            texts = approve(tx, record, state, subject, doubted, reason)
        asked = _asking(tx, record, subject, doubted) if doubted and not texts else None
        if not (texts or waivers.are_the_owners(call)):
            texts = _accept_cleared(tx, record, state, named, reason)
        if not (texts or is_review):
            texts = _accepted_with_others(tx, goal_id, criteria)
        message = f"The check of {', '.join(criteria)} has no change to accept."
        if asked:
            only = "Only the owner clears a doubt."
            refusal = waivers.OwnersToMake(
                only if texts else f"{message} {only}", goal_id, asked, reason, state
            )
            if not texts:
                raise refusal
            call.notices.append(refusal.filed(tx).message)
        if not texts:
            raise BrainError("refused", message, shell.brain("goal converge", f"G{goal_id}"))
        return {**goals.summary(tx, goal_id, load(tx)), "accepted": texts}


def _asking(tx: Transaction, goal: Goal, subject: str, doubted: dict[str, str]) -> WaiverFields:
    doubts = [Keyed(key=key, text=text) for key, text in doubted.items()]
    return filing.describe(tx, goal, "approval", subject, {}, {}) | {"doubts": doubts}


def accept_edits(
    tx: Transaction,
    goal: Goal,
    state: GoalState,
    named: Sequence[Criterion],
    reason: str,
    only: Collection[str] | None = None,
) -> list[str]:
    """One waiver clears an edit for every criterion that shares it. `only` has the keys of a proposal."""
    chosen = {
        edited_tests.identity(each, edit): (key, edit)
        for each in named
        for edit in (edited_tests.weakenings(state, each) if only is None else edited_tests.edits(each))
        if (key := currency.edit_key(each, edit)) and (only is None or key in only)
    }
    sharing = []
    for each in state.criteria:
        edits = (edit for edit in edited_tests.edits(each) if edit.id not in each.accepted)
        if only is None:
            edits = (edit for edit in edits if not edited_tests.clearance(state, each, edit))
        if keys := [edit.id for edit in edits if edited_tests.identity(each, edit) in chosen]:
            line = records.requirement(tx, goal, each.id)
            line.accepted = [*(line.accepted or []), *keys]
            sharing.append(each.id)
    texts = [edit.text for _, edit in chosen.values()]
    if texts:
        after: dict[str, object] = {"changes": texts}
        if others := [label for label in sharing if label not in {each.id for each in named}]:
            after["shared_with"] = others
        subject = ",".join(sharing or (each.id for each in named))
        accepted = [Keyed(key=key, text=edit.whole or edit.text) for key, edit in chosen.values()]
        waivers.record(tx, goal, "accepted_change", subject, reason, after=after, edits=accepted, state=state)
    return texts


def _doubted(state: GoalState, labels: list[str]) -> dict[str, str]:
    """These criteria's doubts that the owner can clear, and those that belong to no criterion."""
    others = {each.id for each in state.criteria}.difference(labels)
    clearable = currency.clearable(state)
    found = {key: doubt["message"] for key, doubt in clearable.items() if doubt["subject"] not in others}
    if edited_tests.awaits_approval(state):
        found[edited_tests.list_key(state)] = f"changes_tests: {', '.join(state.changes_tests)}"
    return found


def approve(
    tx: Transaction, goal: Goal, state: GoalState, subject: str, found: dict[str, str], reason: str
) -> list[str]:
    """Clear the doubts in `found`, which has each one's message by its key."""
    if found:
        after: dict[str, object] = {"changes": list(found.values()), "approved": list(found)}
        waivers.record(tx, goal, "approval", subject, reason, after=after)
    if state.ending and state.status == "completed":
        left = list(state.ending["doubts"])
        for message in (message for key, message in found.items() if key not in state.approved):
            if cleared := next((doubt for doubt in left if doubt["message"] == message), None):
                left.remove(cleared)
        if left != state.ending["doubts"]:
            goal.ending = state.ending | {"doubts": left}
            if goal.assurance == "weak" and not left:
                goal.assurance = "preserved" if goal.refactor else "demonstrated"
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
