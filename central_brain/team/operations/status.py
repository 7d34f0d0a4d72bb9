"""The operation that says where things stand."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation


@operation("status", "read", "brain status")
class Status(Request):
    """Show the current goal, what blocks it, and what waits for the owner."""

    def perform(self, call: Call) -> Result:
        from central_brain.team import overall_status

        return overall_status.status(call)
