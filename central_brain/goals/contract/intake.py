"""What to settle before a goal locks."""

from central_brain.core.call import Call
from central_brain.goals import related_memory, showing
from central_brain.goals.queries import current, goals, states
from central_brain.goals.rules import gates
from central_brain.goals.rules.questions import ADVICE
from central_brain.ledger.reading import reading


class Intake(goals.Summary, related_memory.RelatedMemory):
    gaps: list[showing.ShownFinding]
    principles: list[states.Principle]
    questions: list[goals.Question]
    advice: str | None


def intake(call: Call, *, goal: int | None) -> Intake:
    with reading(call) as reader:
        goal_id = current.or_named(reader, goal)
        state = states.load(reader, goal_id)
        gaps = gates.lock(state)
        questions = [
            question for question in goals.questions(reader.db, goal_id) if question["answer"] is None
        ]
        summary = goals.summary(reader, goal_id, state)
        about = [summary["title"], state.objective, *(each.claim for each in state.criteria)]
        if gaps and state.status == "draft":
            summary["next"] = gaps[0].fix
        return {
            **summary,
            "gaps": showing.shown(gaps),
            "principles": states.principles(reader.db, goal_id),
            "questions": questions,
            "advice": ADVICE if questions else None,
            **related_memory.for_goal(reader, goal_id, "\n".join(filter(None, about))),
        }
