"""Operations on evidence and failures."""

from typing import Literal

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.fields import InGoal, Method, ScopedPage, Verdict
from central_brain.core.inputs import ExactText, FailureId, GoalId, Label, Labels, Text


@operation(
    "verify add",
    "write",
    'brain verify add C2 --verdict verified --type inspection --actual "README line 12: 100 a minute"',
    listing="core",
)
class Add(InGoal):
    """Report evidence for a criterion. The latest decides, and `partial` never passes.

    `verified` needs the real output and a type equal to the criterion's method. A criterion that has a check
    needs `verify run` instead.
    """

    criterion: Label = positional("Such as C1.")
    verdict: Verdict = option("What you found.", ...)
    type: Method | None = option("How you checked.")
    actual: Text | None = option("The output that you saw.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals.evidence import reported

        return reported.add(
            call,
            goal=self.goal,
            criterion=self.criterion,
            verdict=self.verdict,
            type=self.type,
            actual=self.actual,
        )


@operation(
    "verify run",
    "write",
    "brain verify run C1",
    listing="always",
    passes="passed",
    runs=True,
)
class Run(InGoal):
    """Run locked checks and record what happens. Tests also run on the old code."""

    criteria: list[Label] = positional("Default: all that have a check.", [])

    def perform(self, call: Call) -> Result:
        from central_brain.goals.evidence import observed

        return observed.run(call, goal=self.goal, criteria=self.criteria)


@operation(
    "verify accept",
    "write",
    'brain verify accept C1 --reason "The limit changed"',
)
class Accept(InGoal):
    """Accept the present changes to a check's tests or configuration.

    It is a waiver, shown on the receipt.

    With it the owner also accepts an imported check, approves an agent's waiver and clears a suspect change.
    """

    criterion: Labels = positional("Such as C1, or C1,C2.")
    reason: Text = option("Why the change is right.", ...)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.evidence import accepting

        return accepting.accept(call, goal=self.goal, criteria=self.criterion.split(","), reason=self.reason)


@operation(
    "failure add",
    "write",
    'brain failure add "Redis times out under load"',
    listing="core",
    runs=True,
)
class AddFailure(InGoal):
    """Record something that broke. Its goal cannot complete until it has a verified solution."""

    message: Text = positional("The symptom, with the error's text.")
    check: ExactText | None = option(
        "A command that shows it. A solution is verified when it passes.", verbatim=True
    )
    standalone: bool = option("It belongs to no goal.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.goals import failures

        return failures.add(
            call, goal=self.goal, message=self.message, check=self.check, standalone=self.standalone
        )


@operation(
    "failure solution add",
    "write",
    'brain failure solution add F1 "Raised the pool size" --verdict verified '
    '--reproduction "Reran the load test"',
    listing="core",
    runs=True,
)
class AddSolution(Request):
    """Record a fix that was tried, whether or not it worked.

    A failure resolves only by a verified solution with a reproduction note; without the note it is stored as
    partial. A green suite alone is no reproduction.
    """

    failure: FailureId = positional("The failure.")
    text: Text = positional("What was tried.")
    verdict: Verdict = option("Whether it worked.", "verified")
    reproduction: Text | None = option("How the original symptom was tried again.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals import failures

        return failures.add_solution(
            call, failure=self.failure, text=self.text, verdict=self.verdict, reproduction=self.reproduction
        )


@operation("failure list", "read", "brain failure list --status open")
class ListFailures(ScopedPage):
    """List failures, newest first."""

    goal: GoalId | None = option("Only this goal's.", short="-g")
    status: Literal["open", "resolved", "all"] | None = option("Only these.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals import listing

        return listing.list_failures(
            call,
            limit=self.limit,
            offset=self.offset,
            project=self.project,
            all_projects=self.all_projects,
            goal=self.goal,
            status=self.status,
        )


@operation("failure show", "read", "brain failure show F1")
class ShowFailure(Request):
    """Show a failure with every solution that was tried."""

    id: FailureId = positional("The failure.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals import showing

        return showing.show_failure(call, id=self.id)
