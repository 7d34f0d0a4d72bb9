"""Operations that look back."""

from central_brain.operations.declare import operation, option
from central_brain.operations.fields import ScopedPage
from central_brain.operations.inputs import GoalId


@operation("log", "read", "log:show", "brain log --goal G1")
class Log(ScopedPage):
    """Show the append-only event log, newest first."""

    goal: GoalId | None = option("Only this goal's events.", short="-g")
