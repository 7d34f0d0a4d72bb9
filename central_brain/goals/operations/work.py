"""Operations on work units."""

from typing import Annotated, Literal

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.fields import NOT_EMPTY, InGoal, ScopedPage
from central_brain.core.inputs import EntryId, GoalId, Label, Text, WorkId


@operation(
    "work create",
    "write",
    'brain work create "Token bucket" --serves C1',
    listing="core",
)
class Create(InGoal):
    """Add a unit of work to a goal. A standalone unit with an assignee hands work to another agent."""

    title: Text = positional("What to do.")
    serves: list[Label] = option("Criteria that it serves.", [])
    depends_on: list[WorkId] = option("Units to finish first.", [])
    assignee: Text | None = option("An agent such as codex, a person, or PERSON/AGENT.")
    details: Text | None = option("What its doer needs to know.")
    standalone: bool = option("It belongs to no goal.", False)
    project: Text | None = option("For a standalone unit.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals.work import planning

        return planning.create(
            call,
            goal=self.goal,
            title=self.title,
            serves=self.serves,
            depends_on=self.depends_on,
            assignee=self.assignee,
            details=self.details,
            standalone=self.standalone,
            project=self.project,
        )


@operation("work list", "read", "brain work list --ready")
class List(ScopedPage):
    """List the project's open units, or all of one goal's."""

    goal: GoalId | None = option("Only this goal's.", short="-g")
    ready: bool = option("Only units that can be claimed now.", False)
    assignee: Text | None = option("A name, or `me`.")
    status: Literal["open", "done", "cancelled", "all"] | None = option("Only these.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals import listing

        return listing.list_work(
            call,
            limit=self.limit,
            offset=self.offset,
            project=self.project,
            all_projects=self.all_projects,
            goal=self.goal,
            ready=self.ready,
            assignee=self.assignee,
            status=self.status,
        )


@operation("work show", "read", "brain work show W1")
class Show(Request):
    """Show a unit with its details, result, tags, old ids and links."""

    id: WorkId = positional("The unit.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals import showing

        return showing.show_work(call, id=self.id)


@operation(
    "work done",
    "write",
    "brain work done W1",
    listing="always",
)
class Done(Request):
    """Finish units, claimed or not. Verify afterwards: this makes evidence stale."""

    ids: Annotated[list[WorkId], NOT_EMPTY] = positional("The units.")
    result: Text | None = option("What came of it.")
    used: list[EntryId] = option("Entries that helped.", [])

    def perform(self, call: Call) -> Result:
        from central_brain.goals.work import progress

        return progress.done(call, ids=self.ids, result=self.result, used=self.used)


@operation("work abandon", "write", 'brain work abandon W1 "Needs Redis access"')
class Abandon(Request):
    """Give a unit back. It reopens, and the next agent sees your reason."""

    id: WorkId = positional("The unit.")
    reason: Text = positional("What you tried, and why you stopped.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals.work import progress

        return progress.abandon(call, id=self.id, reason=self.reason)


@operation("work cancel", "write", 'brain work cancel W2 "Covered by W1"')
class Cancel(Request):
    """Drop a unit that is no longer needed. It then serves no criterion."""

    id: WorkId = positional("The unit.")
    reason: Text = positional("Why.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals.work import progress

        return progress.cancel(call, id=self.id, reason=self.reason)
