"""Operations on a whole goal."""

from typing import Literal

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, from_file, operation, option, positional
from central_brain.core.errors import BrainError
from central_brain.core.fields import AMENDING, OfGoal, ScopedPage
from central_brain.core.inputs import EntryId, ExactText, GoalId, Text
from central_brain.goals.operations.contracts import (
    AcceptedChange,
    Criterion,
    FileOrTest,
    Principle,
    RelativePath,
    Review,
    Unit,
)


@operation(
    "goal create",
    "write",
    "brain goal create --from goal.yaml --start",
    listing="always",
)
class Create(Request):
    """Create a goal: what counts as finished.

    Give `check`, or objective, scope, one-claim criteria, review and work serving each. A refused
    start keeps the draft.
    """

    title: Text = positional("A short name.")
    check: ExactText | None = option("Its one command.", verbatim=True)
    objective: Text | None = option("What done means.", short="-o")
    scope: list[Text] = option("What it covers.", [])
    paths: list[RelativePath] = option("Globs; other changes are reported.", [], flag="--path")
    exclusions: list[Text] = option("What it leaves out.", [], flag="--exclusion")
    constraints: list[Text] = option("Limits on how.", [], flag="--constraint")
    assumptions: list[Text] = option("Taken as given.", [], flag="--assumption")
    criteria: list[Criterion] = from_file("C1, C2 and so on.", [])
    review: Review | None = from_file("Both answers.")
    principles: list[Principle] = from_file("Each that applies.", [])
    work: list[Unit] = from_file("The plan.", [])
    since: Text | None = option("Commit the work began from.")
    refactor: bool = option("Behaviour must not change.", False)
    changes_tests: list[FileOrTest] = option("Each file or file::test to edit.", [])
    accepted: list[AcceptedChange] = from_file("Only `check` reads these.", [], over_mcp=False)
    project: Text | None = option("Default: this project.")
    start: bool = option("Lock and start it.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import brief, creating

        if self.check and (self.criteria or self.work):
            raise BrainError(
                "invalid_input",
                "`check` makes the one criterion and unit. Give it, or `criteria` and `work`.",
            )
        if self.accepted:
            call.notices.append("`accepted` was ignored: a new goal starts with no accepted change.")
        return creating.create(
            call,
            title=self.title,
            objective=self.objective,
            scope=self.scope,
            paths=self.paths,
            exclusions=self.exclusions,
            constraints=self.constraints,
            assumptions=self.assumptions,
            criteria=self.criteria or brief.criteria(call, self.title, self.check),
            review=self.review,
            principles=self.principles,
            work=self.work,
            since=self.since,
            refactor=self.refactor,
            changes_tests=self.changes_tests,
            project=self.project,
            start=self.start,
            brief="before" if self.check else None,
        )


@operation(
    "goal set",
    "write",
    'brain goal set --objective "No client can starve another"',
)
class Set(OfGoal):
    """Change a goal's title, objective or other keys. After lock this is an amendment, kept on record."""

    title: Text | None = option("A new title.")
    objective: Text | None = option("A new objective.", short="-o")
    paths: list[RelativePath] = option("New globs, replacing the old.", [], flag="--path")
    since: Text | None = option("The commit that the work began from.")
    refactor: bool | None = option("Behaviour must not change.")
    changes_tests: list[FileOrTest] = option("Files or tests to be changed, replacing the old.", [])
    reason: Text | None = option(AMENDING)

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import creating

        return creating.set_fields(
            call,
            goal=self.goal,
            title=self.title,
            objective=self.objective,
            paths=self.paths,
            since=self.since,
            refactor=self.refactor,
            changes_tests=self.changes_tests,
            reason=self.reason,
        )


@operation("goal intake", "read", "brain goal intake G1", listing="core")
class Intake(OfGoal):
    """See what to settle before locking: related memory, gaps, principles and open questions.

    Put all the open questions to the user together.
    """

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import intake

        return intake.intake(call, goal=self.goal)


@operation("goal lock", "write", "brain goal lock G1", listing="core")
class Lock(OfGoal):
    """Fix the contract. From here on a change needs a reason and goes on record.

    Refused while the contract is incomplete, a question is open, a criterion is compound or has no verify
    method, or a principle is unacknowledged.
    """

    def perform(self, call: Call) -> Result:
        from central_brain.goals import lifecycle

        return lifecycle.lock(call, goal=self.goal)


@operation("goal start", "write", "brain goal start G1", listing="core")
class Start(OfGoal):
    """Start work on a locked goal. Refused until a work unit serves each required criterion."""

    def perform(self, call: Call) -> Result:
        from central_brain.goals import lifecycle

        return lifecycle.start(call, goal=self.goal)


@operation("goal converge", "read", "brain goal converge", listing="always")
class Converge(OfGoal):
    """List what a goal still lacks. CRITICAL and HIGH findings block."""

    def perform(self, call: Call) -> Result:
        from central_brain.goals import showing

        return showing.converge(call, goal=self.goal)


@operation(
    "goal complete",
    "write",
    "brain goal complete --run",
    listing="always",
    runs=True,
)
class Complete(OfGoal):
    """Complete a goal that converges. If you cannot finish, use `goal block`."""

    run: bool = option("First run the checks that lack fresh evidence.", False)
    strict: bool = option("Refuse any doubt.", False)
    force: bool = option("Complete, marked forced.", False)
    reason: Text | None = option("Why it is forced.")
    used: list[EntryId] = option("Entries that helped.", [])

    def perform(self, call: Call) -> Result:
        from central_brain.goals import completion

        return completion.complete(
            call,
            goal=self.goal,
            run=self.run,
            strict=self.strict,
            force=self.force,
            reason=self.reason,
            used=self.used,
        )


@operation(
    "goal block",
    "write",
    'brain goal block G1 "Needs a staging key"',
    listing="core",
)
class Block(Request):
    """Hand a goal back honestly when you cannot finish it. `goal resume` takes it up again."""

    goal: GoalId = positional("The goal.")
    reason: Text = positional("What is in the way.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals import lifecycle

        return lifecycle.block(call, goal=self.goal, reason=self.reason)


@operation("goal resume", "write", "brain goal resume G1", listing="core")
class Resume(OfGoal):
    """Take up a goal here, unblocking it. Returns all that you need to go on with no history."""

    def perform(self, call: Call) -> Result:
        from central_brain.goals import lifecycle

        return lifecycle.resume(call, goal=self.goal)


@operation("goal cancel", "destructive", 'brain goal cancel G1 "No longer wanted"')
class Cancel(Request):
    """End a goal without finishing it. This is permanent, and cancels its open work."""

    goal: GoalId = positional("The goal.")
    reason: Text = positional("Why.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals import lifecycle

        return lifecycle.cancel(call, goal=self.goal, reason=self.reason)


@operation(
    "goal recheck",
    "write",
    "brain goal recheck --all",
    passes="passed",
    runs=True,
)
class Recheck(Request):
    """Rerun a completed goal's checks, and mark it if it regressed. It is not reopened."""

    goal: GoalId | None = positional("Default: the last one completed here.", None)
    all: bool = option("Every completed goal of this project.", False)
    accept: Text | None = option(
        "Owner: count a pass that lacks the tests it fixed, for this reason.", over_mcp=False
    )

    def perform(self, call: Call) -> Result:
        from central_brain.goals.evidence import recheck

        return recheck.recheck(call, goal=self.goal, all=self.all, accept=self.accept)


@operation("goal current", "read", "brain goal current", listing="core")
class Current(Request):
    """Show the open goal last worked on in this worktree, else in this project. `id` is null if none is."""

    def perform(self, call: Call) -> Result:
        from central_brain.goals import showing

        return showing.show_current(call)


@operation("goal list", "read", "brain goal list --status active")
class List(ScopedPage):
    """List goals, newest first."""

    status: (
        Literal["open", "draft", "locked", "active", "blocked", "completed", "cancelled", "all"] | None
    ) = option("Only these.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals import listing

        return listing.list_goals(
            call,
            limit=self.limit,
            offset=self.offset,
            project=self.project,
            all_projects=self.all_projects,
            status=self.status,
        )


@operation("goal show", "read", "brain goal show G1")
class Show(OfGoal):
    """Show a goal's whole contract, with its work, evidence, failures and waivers."""

    def perform(self, call: Call) -> Result:
        from central_brain.goals import showing

        return showing.show(call, goal=self.goal)


@operation("goal link-project", "write", "brain goal link-project G1 billing")
class LinkProject(Request):
    """Link a goal to another project, whose principles then apply."""

    goal: GoalId = positional("The goal.")
    project: Text = positional("The project's name.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals.contract import creating

        return creating.link_project(call, goal=self.goal, project=self.project)
