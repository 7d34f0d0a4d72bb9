"""Operations on the proposal queue."""

from typing import Annotated, Literal

from central_brain.core.declare import operation, option, positional
from central_brain.core.fields import NOT_EMPTY, ScopedPage
from central_brain.core.inputs import Input, ProposalId


@operation("proposal list", "read", "memory.proposals.queue:list_proposals", "brain proposal list")
class List(ScopedPage):
    """List the changes to memory that wait for the owner."""

    status: Literal["pending", "applied", "rejected", "undone", "all"] = option("Only these.", "pending")


@operation("proposal show", "read", "memory.proposals.queue:show", "brain proposal show P1")
class Show(Input):
    """Show a proposal as a diff."""

    id: ProposalId = positional("The proposal.")


class _Several(Input):
    ids: Annotated[list[ProposalId], NOT_EMPTY] = positional("The proposals.")


@operation(
    "proposal apply", "write", "memory.proposals.deciding:apply", "brain proposal apply P1 P2", owner=True
)
class Apply(_Several):
    """Apply proposals: all of them, or none if one is out of date. An agent is refused."""


@operation(
    "proposal reject", "write", "memory.proposals.deciding:reject", "brain proposal reject P1", owner=True
)
class Reject(_Several):
    """Reject proposals. Brain does not file the same ones again."""


@operation("proposal undo", "write", "memory.proposals.deciding:undo", "brain proposal undo P1", owner=True)
class Undo(Input):
    """Take back an applied proposal: what it added is hidden, and what it replaced returns."""

    id: ProposalId = positional("The proposal.")
