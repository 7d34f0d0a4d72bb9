"""Whether a waiver's proposal still describes the goal and its files."""

import os
from collections.abc import Iterable, Mapping
from hashlib import sha256

from central_brain.core.call import Call
from central_brain.core.findings import blocking
from central_brain.goals import showing
from central_brain.goals.queries import states, waiver_proposals
from central_brain.goals.rules import doubts, edited_tests, gates
from central_brain.goals.rules.state import OPEN_STATUSES, Criterion, Edit, GoalState
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import Reader
from central_brain.ledger.rules.proposal_change import Keyed, WaiverFields
from central_brain.proof.rules.assurance import Doubt
from central_brain.proof.rules.change_keys import COUNT_KEY
from central_brain.workspace import places

CLEARABLE = ("own_waiver", "suspect_change", "hidden_failure")


def digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:16]


def is_in_force(waiver: WaiverFields) -> bool:
    """The agent has made it already, so approving it only clears its doubts."""
    return bool(waiver["made"] or waiver["doubts"])


def approves(waiver: WaiverFields) -> list[str]:
    """The keys that an approval records."""
    return list(dict.fromkeys([*waiver["made"], *(each["key"] for each in waiver["doubts"])]))


def edit_key(criterion: Criterion, edit: Edit) -> str:
    """The same for as long as the edit is. A count's own id changes with every run."""
    check, key = edited_tests.identity(criterion, edit)
    return key if check is None else f"{COUNT_KEY}{digest(key)}"


def in_files(edits: Iterable[Keyed]) -> list[Keyed]:
    return [edit for edit in edits if not edit["key"].startswith(COUNT_KEY)]


def gone_edits(waiver: WaiverFields, state: GoalState) -> list[Keyed]:
    """A count that was accepted is no longer seen as an edit, so only the files can be compared."""
    now = {edit_key(each, edit) for each in state.criteria for edit in edited_tests.edits(each)}
    edits = in_files(waiver["edits"]) if is_in_force(waiver) else waiver["edits"]
    return [edit for edit in edits if edit["key"] not in now]


def clearable(state: GoalState) -> dict[str, Doubt]:
    """The doubts that the owner can clear, by key. For a completed goal, among those that it ended with."""
    found = doubts.for_the_owner(state)
    if state.status in OPEN_STATUSES:
        return found
    left = [doubt for doubt in doubts.assess(state)["doubts"] if doubt["kind"] in CLEARABLE]
    known = {key: doubt for key, doubt in found.items() if doubt["message"] in (d["message"] for d in left)}
    told = {doubt["message"] for doubt in known.values()}
    # Only the files of that day could give the others their keys.
    return known | {f"ended:{digest(d['message'])}": d for d in left if d["message"] not in told}


def unmet(findings: object) -> list[object]:
    """What a forced completion passes over, without what only `--strict` adds."""
    listed = findings if isinstance(findings, list) else []
    return [
        each for each in listed if not (isinstance(each, Mapping) and each.get("kind") == "weak_evidence")
    ]


def where_asked(call: Call, waiver: WaiverFields) -> Call:
    """The owner may decide from another checkout than the one that has the agent's edits."""
    folder = places.on_disk(waiver["worktree"])
    return call._replace(cwd=folder) if os.path.isabs(folder) and os.path.isdir(folder) else call


def needs_files(waiver: WaiverFields) -> bool:
    return bool(waiver["edits"] or waiver["doubts"]) or waiver["kind"] == "forced_completion"


def state_for(reader: Reader, goal_id: int, waiver: WaiverFields) -> GoalState:
    return (showing.against_files if needs_files(waiver) else states.load)(reader, goal_id)


def outdated(db: Connection, waiver: WaiverFields, state: GoalState) -> str | None:
    """Why it can no longer be approved, if it cannot."""
    if state.status == "cancelled" or (state.status == "completed" and not is_in_force(waiver)):
        return f"{state.id} is {state.status}"
    if waiver["kind"] == "amendment" and waiver_proposals.amendments(db, waiver) != waiver["amendments"]:
        return "what it amends was amended again"
    if state.status == "completed":
        return None
    if gone := gone_edits(waiver, state):
        return "this edit has changed, or was undone: " + gone[0]["text"].partition("\n")[0].rstrip(".")
    standing = {*clearable(state), *state.approved, edited_tests.list_key(state)}
    if not standing.issuperset(each["key"] for each in waiver["doubts"]):
        return "what was doubted has changed"
    if waiver["kind"] == "forced_completion":
        now = [{"kind": each.kind, "subject": each.subject} for each in blocking(gates.complete(state))]
        if now != unmet(waiver["before"].get("findings")):
            return "the findings that it would pass over have changed"
    if waiver["kind"] == "exception":
        label = f"K{waiver_proposals.principle_id(db, waiver)}"
        if is_in_force(waiver) and label not in (each.id for each in state.exceptions):
            return "the exception was taken back"
        if label not in (each["id"] for each in states.principles(db, int(state.id[1:]))):
            return "the principle no longer applies"
    return None
