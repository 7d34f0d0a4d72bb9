"""Operations on work units."""

from typing import Annotated, Literal

from central_brain.core.declare import operation, option, positional
from central_brain.core.fields import NOT_EMPTY, InGoal, ScopedPage
from central_brain.core.inputs import EntryId, GoalId, Input, Label, Text, WorkId


@operation(
    "work create",
    "write",
    "goals.work.planning:create",
    'brain work create "Token bucket" --serves C1',
    listing="core",
)
class Create(InGoal):
    """Add a unit of work to a goal. A standalone unit with an assignee hands work to another agent."""

    title: Text = positional("What to do.")
    serves: list[Label] = option("Criteria that it serves.", [])
    depends_on: list[WorkId] = option("Units to finish first.", [])
    assignee: Text | None = option("Such as codex, claude or cursor.")
    details: Text | None = option("What its doer needs to know.")
    standalone: bool = option("It belongs to no goal.", False)
    project: Text | None = option("For a standalone unit.")


@operation("work list", "read", "goals.work.planning:list_work", "brain work list --ready")
class List(ScopedPage):
    """List the project's open units, or all of one goal's."""

    goal: GoalId | None = option("Only this goal's.", short="-g")
    ready: bool = option("Only unclaimed units that wait for nothing.", False)
    assignee: Text | None = option("A name, or `me`.")
    status: Literal["open", "done", "cancelled", "all"] | None = option("Only these.")


@operation("work show", "read", "goals.work.planning:show", "brain work show W1")
class Show(Input):
    """Show a unit with its details and result."""

    id: WorkId = positional("The unit.")


@operation("work claim", "write", "goals.work.progress:claim", "brain work claim W1")
class Claim(InGoal):
    """Take a unit so that no other agent does.

    A claim lapses after two hours by default; repeat it to keep it.
    """

    id: WorkId | None = positional("Default: the next ready unit.", None)


@operation(
    "work done",
    "write",
    "goals.work.progress:done",
    'brain work done W1 --result "Added the bucket"',
    listing="always",
)
class Done(Input):
    """Finish units, claimed or not. Verify afterwards: finishing work makes earlier evidence stale."""

    ids: Annotated[list[WorkId], NOT_EMPTY] = positional("The units.")
    result: Text | None = option("What came of it.")
    used: list[EntryId] = option("Entries that helped.", [])


@operation(
    "work abandon", "write", "goals.work.progress:abandon", 'brain work abandon W1 "Needs Redis access"'
)
class Abandon(Input):
    """Give a unit back. It reopens, and the next agent sees your reason."""

    id: WorkId = positional("The unit.")
    reason: Text = positional("What you tried, and why you stopped.")


@operation("work cancel", "write", "goals.work.progress:cancel", 'brain work cancel W2 "Covered by W1"')
class Cancel(Input):
    """Drop a unit that is no longer needed. It then serves no criterion."""

    id: WorkId = positional("The unit.")
    reason: Text = positional("Why.")
