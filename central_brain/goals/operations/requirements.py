"""Operations on single lines of a contract: requirements, questions and principles."""

from typing import Literal

from central_brain.core.call import Call
from central_brain.core.declare import Result, operation, option, positional
from central_brain.core.fields import AMENDING, InGoal
from central_brain.core.inputs import EntryId, Label, Text
from central_brain.goals.operations.contracts import CriterionSettings, Mode


@operation(
    "goal requirement add",
    "write",
    'brain goal requirement add "A 429 has Retry-After" --verify test',
    listing="core",
)
class AddRequirement(CriterionSettings, InGoal):
    """Add a line to the contract. A criterion makes one claim and says how it is verified."""

    text: Text = positional("The line.")
    type: Literal["criterion", "scope", "exclusion", "constraint", "assumption"] = option(
        "Its kind.", "criterion"
    )
    reason: Text | None = option(AMENDING)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import requirements

        return requirements.add(
            call, goal=self.goal, settings=self, text=self.text, type=self.type, reason=self.reason
        )


@operation(
    "goal requirement edit",
    "write",
    'brain goal requirement edit C1 --text "The 51st request gets 429" --reason "The limit was halved"',
)
class EditRequirement(CriterionSettings, InGoal):
    """Change a line of the contract.

    After lock the old wording is kept, and a criterion needs new evidence.
    """

    id: Label = positional("Such as C1 or R1.")
    text: Text | None = option("The new wording.")
    clear: list[Literal["check", "expect", "cwd", "timeout", "project", "watch", "guard", "results"]] = (
        option("Settings to unset.", [])
    )
    reason: Text | None = option(AMENDING)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import requirements

        return requirements.edit(
            call,
            goal=self.goal,
            settings=self,
            id=self.id,
            text=self.text,
            clear=self.clear,
            reason=self.reason,
        )


@operation(
    "goal requirement remove",
    "write",
    "brain goal requirement remove R2",
)
class RemoveRequirement(InGoal):
    """Remove a line from the contract. After lock this is an amendment, kept on record."""

    id: Label = positional("Such as C1 or R1.")
    reason: Text | None = option(AMENDING)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import requirements

        return requirements.remove(call, goal=self.goal, id=self.id, reason=self.reason)


@operation(
    "goal question add",
    "write",
    'brain goal question add "Per key or per IP?" --recommended Key',
)
class AddQuestion(InGoal):
    """Add a question that must be answered before lock. An agent may add five, each with a recommendation."""

    text: Text = positional("The question.")
    recommended: Text | None = option("The answer you would choose.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import questions

        return questions.add(call, goal=self.goal, text=self.text, recommended=self.recommended)


@operation(
    "goal question answer",
    "write",
    "brain goal question answer Q1 --accept",
    listing="core",
)
class AnswerQuestion(InGoal):
    """Record the user's answer to a question."""

    id: Label = positional("Q1, review:behaviour or review:coverage.")
    answer: Text | None = positional("The answer.", None)
    accept: bool = option("Take the recommended answer.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import questions

        return questions.answer(call, goal=self.goal, id=self.id, answer=self.answer, accept=self.accept)


@operation(
    "principle ack",
    "write",
    "brain principle ack K3 --mode honoured",
    listing="core",
)
class Acknowledge(InGoal):
    """Say that a goal honours a principle, or take an exception, which needs a reason and goes on record."""

    id: EntryId = positional("The principle.")
    mode: Mode = option("How the goal stands to it.", "honoured")
    reason: Text | None = option("Why the exception is right.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import principles

        return principles.ack(call, goal=self.goal, id=self.id, mode=self.mode, reason=self.reason)
