"""Filing an agent's waiver for the owner, once, and closing the proposals that events overtake."""

import json
from collections.abc import Collection, Sequence

from sqlalchemy import select

from central_brain.core.text import TITLE_LENGTH, one_line
from central_brain.goals.approval import currency
from central_brain.goals.queries import states, waiver_proposals
from central_brain.goals.queries.waiver_proposals import Filed
from central_brain.goals.rules.state import GoalState
from central_brain.ledger.rules.proposal_change import Keyed, WaiverFields, WaiverKind
from central_brain.ledger.schema import Entry, Goal, Proposal, Requirement
from central_brain.ledger.transactions import Transaction
from central_brain.memory.proposals import deciding, queue


def describe(
    tx: Transaction,
    goal: Goal,
    kind: WaiverKind,
    subject: str,
    before: dict[str, object],
    after: dict[str, object],
    edits: Sequence[Keyed] = (),
) -> WaiverFields:
    """The waiver as a proposal holds it."""
    of_a_line, record = kind == "amendment" and subject != f"G{goal.id}", None
    if of_a_line:
        record = tx.session.scalar(select(Requirement.uuid).filter_by(goal_id=goal.id, label=subject))
    elif kind == "exception":
        record = tx.get(Entry, int(subject[1:])).uuid
    elif kind == "forced_completion":
        before = {"findings": currency.unmet(before["findings"])}
    return WaiverFields(
        goal=goal.uuid,
        worktree=tx.place.worktree,
        kind=kind,
        subject=subject,
        record=record,
        of_a_line=of_a_line,
        amendments=0,
        before=before,
        after={} if edits else after,
        edits=list(edits),
        made=[],
        doubts=[],
    )


def request(tx: Transaction, goal: Goal, asked: WaiverFields, reason: str, state: GoalState | None) -> Filed:
    """File a waiver that was not made, in place of earlier requests about the same thing."""
    earlier = waiver_proposals.of_goal(tx.db, goal.uuid)
    if asked["doubts"] and state:
        return _request_approval(tx, goal, asked, reason, state, earlier)
    if asked["of_a_line"] and not asked["before"]:
        asked = asked | {"record": None}  # The line was not added.
    requests = [each for each in earlier if not currency.is_in_force(each.waiver)]
    for each in reversed(requests):
        if _identity(each.waiver) == _identity(asked) and not _was_amended(tx, each.waiver):
            return each
    for each in requests:
        if _gives_way(each.waiver, asked, state):
            _withdraw(tx, each)
    return _file(tx, goal, asked, reason)


def review(tx: Transaction, goal: Goal, made: WaiverFields, reason: str, state: GoalState | None) -> Filed:
    """File a waiver that is in force. It takes in the unapproved ones that it changes."""
    approved = states.load(tx, goal.id).approved
    overtaken = [
        each
        for each in waiver_proposals.of_goal(tx.db, goal.uuid)
        if not approved.issuperset(each.waiver["made"]) and _is_changed_by(each.waiver, made, state)
    ]
    for each in reversed(overtaken):
        old = each.waiver
        if made["of_a_line"]:
            made = made | {"before": old["before"]}
        elif made["kind"] == "amendment":
            made = made | {"before": made["before"] | old["before"], "after": old["after"] | made["after"]}
    return _file(tx, goal, _taking_in(tx, goal, made, overtaken, state), reason)


def settle(tx: Transaction, goal: Goal, made: WaiverFields, approved: Collection[str]) -> None:
    """Close the proposals for what has just been done, and the requests that it puts out of date."""
    for each in waiver_proposals.of_goal(tx.db, goal.uuid):
        old = each.waiver
        if each.status != "pending":
            continue
        if currency.is_in_force(old):
            if all(key in approved for key in currency.approves(old)):
                deciding.close(tx, tx.get(Proposal, each.id), "applied")
        elif _keys(old) <= _keys(made) if old["edits"] else _identity(old) == _identity(made):
            deciding.close(tx, tx.get(Proposal, each.id), "applied" if tx.call.is_owner else "withdrawn")
        elif _was_amended(tx, old):
            _withdraw(tx, each)


def close_for(tx: Transaction, goal: Goal, status: str) -> None:
    """As a goal ends. What a completed one rests on can still be reviewed."""
    for each in waiver_proposals.of_goal(tx.db, goal.uuid):
        if status == "cancelled" or not currency.is_in_force(each.waiver):
            _withdraw(tx, each)


def _request_approval(
    tx: Transaction, goal: Goal, asked: WaiverFields, reason: str, state: GoalState, earlier: list[Filed]
) -> Filed:
    """Only the doubts that no proposal holds yet are filed."""
    keys = set(currency.approves(asked))
    holding = [each for each in earlier if keys.intersection(currency.approves(each.waiver))]
    stale = [each for each in holding if currency.outdated(tx.db, each.waiver, state)]
    current = [each for each in holding if each not in stale]
    held = {key for each in current for key in currency.approves(each.waiver)}
    if rest := [each for each in asked["doubts"] if each["key"] not in held]:
        return _file(tx, goal, _taking_in(tx, goal, asked | {"doubts": rest}, stale, state), reason)
    return min(current, key=lambda each: each.status != "pending")


def _taking_in(
    tx: Transaction, goal: Goal, new: WaiverFields, earlier: list[Filed], state: GoalState | None
) -> WaiverFields:
    """An edit that is gone stops being accepted, or it could return under an approval that never saw it."""
    gone = {edit["key"] for each in earlier if state for edit in currency.gone_edits(each.waiver, state)}
    for line in tx.session.scalars(select(Requirement).filter_by(goal_id=goal.id)).all() if gone else ():
        if gone.intersection(line.accepted or ()):
            line.accepted = [key for key in line.accepted or () if key not in gone]
    for each in earlier:
        _withdraw(tx, each)
    all_of_them = [*(each.waiver for each in earlier), new]
    edits = {edit["key"]: edit for each in all_of_them for edit in each["edits"] if edit["key"] not in gone}
    made = dict.fromkeys(uuid for each in all_of_them for uuid in each["made"])
    return new | {"edits": list(edits.values()), "made": list(made)}


def _gives_way(old: WaiverFields, new: WaiverFields, state: GoalState | None) -> bool:
    if old["kind"] == new["kind"] == "accepted_change" and _keys(old) <= _keys(new):
        return True
    return _is_changed_by(old, new, state)


def _is_changed_by(old: WaiverFields, new: WaiverFields, state: GoalState | None) -> bool:
    if old["edits"] and new["edits"]:
        return bool(state and currency.gone_edits(old, state))
    if (old["kind"], old["of_a_line"]) != (new["kind"], new["of_a_line"]):
        return False
    if new["kind"] == "amendment" and not new["of_a_line"]:
        return not old["after"].keys().isdisjoint(new["after"])
    return new["kind"] == "forced_completion" or (bool(new["record"]) and old["record"] == new["record"])


def _was_amended(tx: Transaction, waiver: WaiverFields) -> bool:
    is_amendment = waiver["kind"] == "amendment"
    return is_amendment and waiver_proposals.amendments(tx.db, waiver) != waiver["amendments"]


def _keys(waiver: WaiverFields) -> set[str]:
    return {edit["key"] for edit in waiver["edits"]}


def _identity(waiver: WaiverFields) -> str:
    """Equal for equal changes. A line that is added has no UUID until it is."""
    record = None if waiver["of_a_line"] and not waiver["before"] else waiver["record"]
    change = [waiver["before"], waiver["after"], sorted(_keys(waiver)), currency.approves(waiver)]
    return currency.digest(json.dumps([waiver["kind"], record, change], sort_keys=True))


def _withdraw(tx: Transaction, filed: Filed) -> None:
    if filed.status == "pending":
        deciding.close(tx, tx.get(Proposal, filed.id), "withdrawn")


def _file(tx: Transaction, goal: Goal, waiver: WaiverFields, reason: str) -> Filed:
    waiver = waiver | {"amendments": waiver_proposals.amendments(tx.db, waiver)}
    title = one_line(f"{_heading(waiver)}: {goal.title}", TITLE_LENGTH)
    proposal = Proposal(
        project_id=goal.project_id, kind="waiver", origin="waiver", title=title, reason=reason
    )
    proposal.key, proposal.change = f"{goal.uuid}:{_identity(waiver)}", {"replaces": [], "waiver": waiver}
    return Filed(queue.add(tx, proposal).id, "pending", waiver)


def _heading(waiver: WaiverFields) -> str:
    subject, before, after = waiver["subject"], waiver["before"], waiver["after"]
    if waiver["of_a_line"]:
        return (
            f"Add a line ({after['type']})"
            if after and not before
            else (f"{'Amend' if after else 'Remove'} {subject}")
        )
    return {
        "amendment": f"Amend the contract's {', '.join(after)}",
        "accepted_change": f"Change the tests of {subject}",
        "exception": "Make an exception to a principle",
        "forced_completion": "Force completion",
        "approval": "Clear doubts",
    }[waiver["kind"]]
