"""Letting go of the states from before that no goal needs."""

from contextlib import suppress

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.goals.queries import rehearsals
from central_brain.ledger.reading import reading
from central_brain.proof import before


def sweep(call: Call) -> None:
    """Tidying up never fails the call that it follows."""
    with suppress(OSError, BrainError):
        with reading(call) as reader:
            kept, versions = rehearsals.befores_in_use(reader.db), rehearsals.versions_in_use(reader.db)
        before.sweep(call, kept, versions)
