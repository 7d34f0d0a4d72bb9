"""`goal report`."""

import os
from typing import Any

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.masking import mask
from central_brain.goals.queries import current, goals, work
from central_brain.goals.reports import junit, markdown, receipt
from central_brain.goals.reports.receipt import MASKED_NOTE
from central_brain.goals.showing import judged
from central_brain.ledger.reading import reading
from central_brain.ledger.rows import Row


def report(call: Call, *, goal: int | None, as_: str, out: str | None) -> dict[str, Any]:
    with reading(call) as reader:
        # A receipt is wanted most just after completion, when no goal is current.
        worktree = reader.place.worktree
        goal = goal or current.in_worktree(reader) or current.last_completed(reader.db, worktree)
    record, document = _contract(call, goal) if as_ == "contract" else _receipt(call, goal, as_)
    if record["masked"]:
        call.notices.append(MASKED_NOTE)
    result = {key: record[key] for key in ("id", "status", "completion", "masked")}
    result |= {"as": as_, "report": document}
    return result | {"path": _save(call, out, document)} if out else result


def _receipt(call: Call, goal: int | None, as_: str) -> tuple[Row, str]:
    goal_id, state = judged(call, goal)
    with reading(call) as reader:
        record = _masked(goals.full(reader, goal_id, state))
    render = junit.render if as_ == "junit" else markdown.render
    return record, render(receipt.build(record, state))


def _contract(call: Call, goal: int | None) -> tuple[Row, str]:
    from central_brain.goals.reports import contract

    with reading(call) as reader:
        record = _masked(goals.full(reader, current.or_named(reader, goal)))
        record["work"] = [work.full(reader, int(unit["id"][1:])) for unit in record["work"]]
    return record, contract.render(record)


def _masked(goal: Row) -> Row:
    """The goal as it may leave this machine, with the number of secrets that its checks lost."""
    count = 0
    wordings = [waiver[side] for waiver in goal["waivers"] for side in ("before", "after")]
    for holder in (*goal["criteria"], *wordings):
        for key in holder.keys() & {"check", "expect"}:
            if isinstance(holder[key], str):
                holder[key], found = mask(holder[key])
                count += found
    return goal | {"masked": count}


def _save(call: Call, out: str, document: str) -> str:
    path = os.path.abspath(call.path(out))
    fix = "brain goal report --out receipt.md"
    if os.path.realpath(path).startswith(os.path.realpath(call.home.ledger)):
        raise BrainError("invalid_input", f"{out} is the ledger's own file.", fix)
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "w", encoding="utf-8") as file:
            file.write(document)
    except OSError as error:
        raise BrainError("invalid_input", f"{out} cannot be written: {error.strerror}.", fix) from None
    return path
