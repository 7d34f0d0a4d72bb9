"""`goal report`."""

import json
from typing import NotRequired, TypedDict

from central_brain.core.call import Call
from central_brain.core.masking import mask
from central_brain.goals.queries import current, files, goals, rehearsals, work
from central_brain.goals.reports import junit, markdown, receipt, saving
from central_brain.goals.reports.receipt import MASKED_NOTE, MaskedGoal
from central_brain.goals.showing import read_state
from central_brain.ledger.driver import Connection
from central_brain.ledger.reading import reading
from central_brain.proof.guards.baselines import guards_no_test
from central_brain.proof.rules.assurance import Assurance, Doubt

Report = TypedDict(
    "Report",
    {
        "id": str,
        "ref": str,
        "status": str,
        "completion": str | None,
        "assurance": Assurance | None,
        "doubts": list[Doubt],
        "masked": int,
        "as": str,
        "report": str,
        "path": NotRequired[str],
    },
)


def report(call: Call, *, goal: int | None, as_: str, out: str | None) -> Report:
    with reading(call) as reader:
        # A receipt is wanted most just after completion, when no goal is current.
        worktree = reader.place.worktree
        goal = goal or current.in_worktree(reader) or current.last_completed(reader.db, worktree)
        if not goal:
            goal = current.or_named(reader, None)
            if away := current.elsewhere(reader, goal):
                call.notices.append(f"{away.where} This report judges it against the files here.")
    record, document = _contract(call, goal) if as_ == "contract" else _receipt(call, goal, as_)
    if record["masked"]:
        call.notices.append(MASKED_NOTE)
    result: Report = {
        "id": record["id"],
        "ref": record["ref"],
        "status": record["status"],
        "completion": record["completion"],
        "assurance": record["assurance"],
        "doubts": record["doubts"],
        "masked": record["masked"],
        "as": as_,
        "report": document,
    }
    if out:
        result["path"] = saving.save(call, out, document, "brain goal report --out receipt.md")
    return result


def _receipt(call: Call, goal: int, as_: str) -> tuple[MaskedGoal, str]:
    goal_id, state = read_state(call, goal)
    with reading(call) as reader:
        record = _masked(goals.full(reader, goal_id, state))
        latest = rehearsals.latest(reader.db, goal_id)
        unguarded = _unguarded(reader.db, goal_id, record)
    render = junit.render if as_ == "junit" else markdown.render
    return record, render(receipt.build(record, state, latest, unguarded))


def _unguarded(db: Connection, goal_id: int, goal: MaskedGoal) -> list[str]:
    tests = {each["id"] for each in goal["criteria"] if each["verify"] == "test"}
    stored = ((each.label, files.blob(db, each.baseline or "")) for each in files.criteria(db, goal_id))
    return [label for label, text in stored if label in tests and text and guards_no_test(json.loads(text))]


def _contract(call: Call, goal: int) -> tuple[MaskedGoal, str]:
    from central_brain.goals.reports import accepted_changes, contract

    with reading(call) as reader:
        goal_id = current.or_named(reader, goal)
        record = _masked(goals.full(reader, goal_id))
        accepted = accepted_changes.present(reader, goal_id, record["waivers"])
        units = [work.full(reader, int(unit["id"][1:])) for unit in record["work"]]
    if excused := [each["id"] for each in contract.exported_criteria(record) if each.get("already_failing")]:
        call.notices.append(
            f"Tests in {', '.join(excused)} were already failing, which a contract does not excuse."
        )
    return record, contract.render(record, units, accepted)


def _masked(goal: goals.FullGoal) -> MaskedGoal:
    counts = []

    def hide(text: str) -> str:
        masked, count = mask(text)
        counts.append(count)
        return masked

    for criterion in goal["criteria"]:
        if criterion["check"]:
            criterion["check"] = hide(criterion["check"])
        if "expect" in criterion:
            criterion["expect"] = hide(criterion["expect"])
    for waiver in goal["waivers"]:
        for wording in (waiver["before"], waiver["after"]):
            for key in ("check", "expect"):
                if isinstance(wording.get(key), str):
                    wording[key] = hide(wording[key])
    return {**goal, "masked": sum(counts)}
