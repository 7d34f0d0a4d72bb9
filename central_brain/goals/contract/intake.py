"""What to settle before a goal locks."""

from typing import Any

from central_brain.core.call import Call
from central_brain.goals import related_memory
from central_brain.goals.contract.questions import ADVICE
from central_brain.goals.queries import current, goals, states
from central_brain.goals.rules import gates
from central_brain.ledger.reading import reading


def intake(call: Call, *, goal: int | None) -> dict[str, Any]:
    with reading(call) as reader:
        goal_id = current.or_named(reader, goal)
        state = states.load(reader, goal_id)
        gaps = gates.lock(state)
        questions = [
            question for question in goals.questions(reader.db, goal_id) if question["answer"] is None
        ]
        summary = goals.summary(reader, goal_id, state)
        about = [summary["title"], state.objective, *(each.claim for each in state.criteria)]
        result = summary | {
            "gaps": [gap._asdict() for gap in gaps],
            "principles": states.principles(reader.db, goal_id),
            "questions": questions,
            "advice": ADVICE if questions else None,
            **related_memory.for_goal(reader, goal_id, "\n".join(filter(None, about))),
        }
        return result | {"next": gaps[0].fix} if gaps and state.status == "draft" else result
