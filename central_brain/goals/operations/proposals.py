"""Operations on the proposal queue."""

from typing import Annotated, Literal

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.fields import NOT_EMPTY, ScopedPage
from central_brain.core.inputs import ProposalId


@operation("proposal list", "read", "brain proposal list")
class List(ScopedPage):
    """List the waivers and changes to memory that wait for the owner."""

    status: Literal["pending", "applied", "rejected", "withdrawn", "undone", "all"] = option(
        "Only these.", "pending"
    )

    def perform(self, call: Call) -> Result:
        from central_brain.memory.proposals import showing

        return showing.list_proposals(
            call,
            limit=self.limit,
            offset=self.offset,
            project=self.project,
            all_projects=self.all_projects,
            status=self.status,
        )


@operation("proposal show", "read", "brain proposal show P1")
class Show(Request):
    """Show a proposal as a diff, with any locked tests that fail."""

    id: ProposalId = positional("The proposal.")

    def perform(self, call: Call) -> Result:
        from central_brain.goals.approval import showing

        return showing.show(call, id=self.id)


class _Several(Request):
    ids: Annotated[list[ProposalId], NOT_EMPTY] = positional("The proposals.")


@operation("proposal apply", "write", "brain proposal apply P1 P2", owner=True)
class Apply(_Several):
    """Apply proposals: all of them, or none if one is out of date. An agent is refused."""

    def perform(self, call: Call) -> Result:
        from central_brain.goals.approval import deciding

        return deciding.apply(call, ids=self.ids)


@operation("proposal reject", "write", "brain proposal reject P1", owner=True)
class Reject(_Several):
    """Reject proposals. Brain does not file the same ones again."""

    def perform(self, call: Call) -> Result:
        from central_brain.goals.approval import deciding

        return deciding.reject(call, ids=self.ids)


@operation("proposal undo", "write", "brain proposal undo P1", owner=True)
class Undo(Request):
    """Take back an applied proposal: what it added is hidden, and what it replaced returns.

    A waiver cannot be taken back.
    """

    id: ProposalId = positional("The proposal.")

    def perform(self, call: Call) -> Result:
        from central_brain.memory.proposals import deciding

        return deciding.undo(call, id=self.id)
