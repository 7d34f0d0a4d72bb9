"""Operations on a whole goal."""

from typing import Literal

from central_brain.core.declare import from_file, operation, option, positional
from central_brain.core.fields import AMENDING, OfGoal, ScopedPage
from central_brain.core.inputs import EntryId, GoalId, Input, Text
from central_brain.goals.operations.contracts import Criterion, Principle, RelativePath, Review, Unit


@operation(
    "goal create",
    "write",
    "goals.contract.creating:create",
    "brain goal create --from goal.yaml --start",
    listing="always",
)
class Create(Input):
    """Create a goal from a contract that fixes what counts as finished.

    To start it needs an objective, scope, criteria of one claim each with a verify method, both review
    answers, and work that serves every required criterion. A refused start keeps the draft.
    """

    title: Text = positional("A short name.")
    objective: Text | None = option("What is true when it is done.", short="-o")
    scope: list[Text] = option("What it covers.", [])
    paths: list[RelativePath] = option("Globs; changes elsewhere are reported.", [], flag="--path")
    exclusions: list[Text] = option("What it leaves out.", [], flag="--exclusion")
    constraints: list[Text] = option("Limits on how.", [], flag="--constraint")
    assumptions: list[Text] = option("What is taken as given.", [], flag="--assumption")
    criteria: list[Criterion] = from_file("They become C1, C2...", [])
    review: Review | None = from_file("Answers to the two standing questions.")
    principles: list[Principle] = from_file("Each principle that applies.", [])
    work: list[Unit] = from_file("The plan.", [])
    project: Text | None = option("Default: this project.")
    start: bool = option("Lock and start it too.", False)


@operation(
    "goal set",
    "write",
    "goals.contract.creating:set_fields",
    'brain goal set --objective "No client can starve another"',
)
class Set(OfGoal):
    """Change a goal's title, objective or paths. After lock this is an amendment, kept on record."""

    title: Text | None = option("A new title.")
    objective: Text | None = option("A new objective.", short="-o")
    paths: list[RelativePath] = option("New globs, replacing the old.", [], flag="--path")
    reason: Text | None = option(AMENDING)


@operation("goal intake", "read", "goals.contract.intake:intake", "brain goal intake G1", listing="core")
class Intake(OfGoal):
    """See what to settle before locking: related memory, gaps, principles and open questions.

    Put all the open questions to the user together.
    """


@operation("goal lock", "write", "goals.lifecycle:lock", "brain goal lock G1", listing="core")
class Lock(OfGoal):
    """Fix the contract. From here on a change needs a reason and goes on record.

    Refused while the contract is incomplete, a question is open, a criterion is compound or has no verify
    method, or a principle is unacknowledged.
    """


@operation("goal start", "write", "goals.lifecycle:start", "brain goal start G1", listing="core")
class Start(OfGoal):
    """Start work on a locked goal. Refused until a work unit serves each required criterion."""


@operation("goal converge", "read", "goals.showing:converge", "brain goal converge", listing="always")
class Converge(OfGoal):
    """List what stands between a goal and completion. Converged means no CRITICAL or HIGH finding."""


@operation(
    "goal complete",
    "write",
    "goals.completion:complete",
    "brain goal complete --run",
    listing="always",
    runs=True,
)
class Complete(OfGoal):
    """Complete a goal. Refused unless it converges. If you cannot finish, use `goal block`."""

    run: bool = option("First run the checks that lack fresh evidence.", False)
    force: bool = option("Complete anyway; marked as forced for good.", False)
    reason: Text | None = option("Why it is forced.")
    used: list[EntryId] = option("Entries that helped.", [])


@operation(
    "goal block",
    "write",
    "goals.lifecycle:block",
    'brain goal block G1 "Needs a staging key"',
    listing="core",
)
class Block(Input):
    """Hand a goal back honestly when you cannot finish it. `goal resume` takes it up again."""

    goal: GoalId = positional("The goal.")
    reason: Text = positional("What is in the way.")


@operation("goal resume", "write", "goals.lifecycle:resume", "brain goal resume G1", listing="core")
class Resume(OfGoal):
    """Take up a goal here, unblocking it. Returns all that you need to go on with no history."""


@operation("goal cancel", "destructive", "goals.lifecycle:cancel", 'brain goal cancel G1 "No longer wanted"')
class Cancel(Input):
    """End a goal without finishing it. This is permanent, and cancels its open work."""

    goal: GoalId = positional("The goal.")
    reason: Text = positional("Why.")


@operation(
    "goal recheck",
    "write",
    "goals.evidence.recheck:recheck",
    "brain goal recheck --all",
    passes="passed",
    runs=True,
)
class Recheck(Input):
    """Rerun a completed goal's checks, and mark it if it regressed. It is not reopened."""

    goal: GoalId | None = positional("Default: the last one completed here.", None)
    all: bool = option("Every completed goal of this project.", False)


@operation("goal current", "read", "goals.showing:current", "brain goal current", listing="core")
class Current(Input):
    """Show the open goal last worked on in this worktree, else in this project. `id` is null if none is."""


@operation("goal list", "read", "goals.listing:list_goals", "brain goal list --status active")
class List(ScopedPage):
    """List goals, newest first."""

    status: (
        Literal["open", "draft", "locked", "active", "blocked", "completed", "cancelled", "all"] | None
    ) = option("Only these.")


@operation("goal show", "read", "goals.showing:show", "brain goal show G1")
class Show(OfGoal):
    """Show a goal's whole contract, with its work, evidence, failures and waivers."""


@operation(
    "goal link-project", "write", "goals.contract.creating:link_project", "brain goal link-project G1 billing"
)
class LinkProject(Input):
    """Link a goal to another project, whose principles then apply."""

    goal: GoalId = positional("The goal.")
    project: Text = positional("The project's name.")
