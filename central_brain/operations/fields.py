"""Fields that several operations share."""

from typing import Literal

from pydantic import Field

from central_brain.operations.declare import option, positional
from central_brain.operations.inputs import Count, GoalId, Input, Text

NOT_EMPTY = Field(min_length=1)
Method = Literal["test", "command", "api", "inspection", "manual"]
Verdict = Literal["verified", "partial", "failed"]


class OfGoal(Input):
    goal: GoalId | None = positional("Default: the current goal.", None)


class InGoal(Input):
    goal: GoalId | None = option("Default: the current goal.", short="-g")


class Page(Input):
    limit: Count = option("Rows to return.", 50)
    offset: Count = option("Rows to skip.", 0)


class ScopedPage(Page):
    project: Text | None = option("Default: this project.")
    all_projects: bool = option("Every project.", False)
