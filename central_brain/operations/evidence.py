"""Operations on evidence and failures."""

from typing import Literal

from central_brain.operations.declare import operation, option, positional
from central_brain.operations.fields import InGoal, Method, ScopedPage, Verdict
from central_brain.operations.inputs import FailureId, GoalId, Input, Label, Text


@operation(
    "verify add",
    "write",
    "evidence:add",
    'brain verify add C2 --verdict verified --type inspection --actual "README line 12: 100 a minute"',
    listing="always",
)
class Add(InGoal):
    """Report evidence for a criterion. The latest decides, and `partial` never passes.

    `verified` needs the real output and a type equal to the criterion's method.
    """

    criterion: Label = positional("Such as C1.")
    verdict: Verdict = option("What you found.", ...)
    type: Method | None = option("How you checked.")
    actual: Text | None = option("The output that you saw.")


@operation(
    "failure add", "write", "failures:add", 'brain failure add "Redis times out under load"', listing="core"
)
class AddFailure(InGoal):
    """Record something that broke. Its goal cannot complete until it has a verified solution."""

    message: Text = positional("The symptom, with the error's text.")
    standalone: bool = option("It belongs to no goal.", False)


@operation(
    "failure solution add",
    "write",
    "failures:add_solution",
    'brain failure solution add F1 "Raised the pool size" --verdict verified '
    '--reproduction "Reran the load test"',
    listing="core",
)
class AddSolution(Input):
    """Record a fix that was tried, whether or not it worked.

    A failure resolves only by a verified solution with a reproduction note; without the note it is stored as
    partial. A green suite alone is no reproduction.
    """

    failure: FailureId = positional("The failure.")
    text: Text = positional("What was tried.")
    verdict: Verdict = option("Whether it worked.", "verified")
    reproduction: Text | None = option("How the original symptom was tried again.")


@operation("failure list", "read", "failures:list_failures", "brain failure list --status open")
class ListFailures(ScopedPage):
    """List failures, newest first."""

    goal: GoalId | None = option("Only this goal's.", short="-g")
    status: Literal["open", "resolved"] | None = option("Only these.")


@operation("failure show", "read", "failures:show", "brain failure show F1")
class ShowFailure(Input):
    """Show a failure with every solution that was tried."""

    id: FailureId = positional("The failure.")
