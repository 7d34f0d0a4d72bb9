"""Evidence that an agent or a person reports."""

from typing import Any

from central_brain.context import goals
from central_brain.context.caller import Call
from central_brain.rules.errors import BrainError
from central_brain.services.goals import requirements, states
from central_brain.services.transactions import transaction
from central_brain.store.schema import Evidence


def add(
    call: Call, *, goal: int | None, criterion: str, verdict: str, type: str | None, actual: str | None
) -> dict[str, Any]:
    with transaction(call) as tx:
        record = tx.goal(goal)
        states.require(record, "record evidence", ["locked", "active"])
        line = requirements.criterion(tx, record, criterion)
        fix = (
            f"brain verify add {criterion} -g G{record.id} --verdict {verdict} --type "
            f"{line.verify} --actual OUTPUT"
        )
        if verdict == "verified" and not actual:
            raise BrainError(
                "refused", "A verified report needs the real output that you saw, in --actual.", fix
            )
        if verdict == "verified" and line.verify and type != line.verify:
            message = (
                f"{criterion} is verified by `{line.verify}`, so a verified report must have that --type."
            )
            raise BrainError("refused", message, fix)
        seq = tx.log("evidence.added", criterion, goal=record, source="reported", verdict=verdict)
        tx.add(
            Evidence(
                requirement_id=line.id, seq=seq, source="reported", verdict=verdict, type=type, actual=actual
            )
        )
        return goals.summary(tx.db, record.id) | {
            "criterion": criterion,
            "verdict": verdict,
            "source": "reported",
        }
