"""Questions that must be answered before a goal locks."""

from sqlalchemy import func, select

from central_brain.core import limits, shell
from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals import records, refusals
from central_brain.goals.operations.contracts import Review
from central_brain.goals.queries import goals
from central_brain.goals.rules.questions import ADVICE, REVIEW_QUESTIONS
from central_brain.ledger.schema import Goal, Question
from central_brain.ledger.transactions import Transaction, transaction


class QuestionResult(goals.Summary):
    question: goals.Question
    questions: list[goals.Question]
    """Those still open."""


class AddedQuestion(QuestionResult):
    advice: str


def add_review_questions(tx: Transaction, goal: Goal, answers: Review | None) -> None:
    for key, text in REVIEW_QUESTIONS.items():
        tx.add(
            Question(goal_id=goal.id, label=f"review:{key}", text=text, answer=getattr(answers, key, None))
        )


def add(call: Call, *, goal: int | None, text: str, recommended: str | None) -> AddedQuestion:
    with transaction(call) as tx:
        record = records.goal(tx, goal)
        refusals.require(record, "add a question after lock", ["draft"])
        own = select(func.count()).where(Question.goal_id == record.id, Question.label.startswith("Q"))
        if not call.is_owner and not recommended:
            raise BrainError("invalid_input", "Give the answer that you recommend, with --recommended.")
        if (
            not call.is_owner
            and (tx.session.scalar(own.where(Question.agent.is_not(None))) or 0) >= limits.AGENT_QUESTIONS
        ):
            message = f"An agent may add {limits.AGENT_QUESTIONS} questions. Record the rest as assumptions."
            raise BrainError(
                "refused",
                message,
                shell.brain("goal requirement add", "TEXT", goal=f"G{record.id}", type="assumption"),
            )
        label = f"Q{(tx.session.scalar(own) or 0) + 1}"
        tx.add(Question(goal_id=record.id, label=label, text=text, recommended=recommended))
        tx.log("question.added", label, goal=record)
        return {**_result(tx, record, label), "advice": ADVICE}


def answer(call: Call, *, goal: int | None, id: str, answer: str | None, accept: bool) -> QuestionResult:
    if bool(answer) == accept:
        raise BrainError(
            "invalid_input", "Give either an answer or --accept, which takes the recommended one."
        )
    with transaction(call) as tx:
        record = records.goal(tx, goal)
        question = tx.session.scalar(select(Question).filter_by(goal_id=record.id, label=id))
        if question is None:
            raise BrainError(
                "not_found",
                f"G{record.id} has no question {id}.",
                shell.brain("goal intake", f"G{record.id}"),
            )
        refusals.require(record, "answer a question")
        if question.answer is not None:
            refusals.require(record, "change an answer after lock", ["draft"])
        if accept and not question.recommended:
            fix = shell.brain("goal question answer", id, "ANSWER", goal=f"G{record.id}")
            raise BrainError("invalid_input", f"{id} has no recommended answer to accept.", fix)
        question.answer = answer or question.recommended
        tx.log("question.answered", id, goal=record, answer=question.answer)
        return _result(tx, record, id)


def _result(tx: Transaction, goal: Goal, label: str) -> QuestionResult:
    questions = goals.questions(tx.db, goal.id)
    return {
        **goals.summary(tx, goal.id),
        "question": next(question for question in questions if question["id"] == label),
        "questions": [question for question in questions if question["answer"] is None],
    }
