"""The operation that claims work."""

from central_brain.core.call import Call
from central_brain.core.declare import Result, operation, option, positional
from central_brain.core.fields import InGoal
from central_brain.core.inputs import WorkId


@operation("work claim", "write", "brain work claim W1")
class Claim(InGoal):
    """Take a unit so that no other agent does.

    A claim lapses after two hours by default; repeat it to keep it.
    """

    id: WorkId | None = positional("Default: the next ready unit.", None)
    offline: bool = option("In a shared project, do not ask its remote.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.team import claiming

        return claiming.claim(call, goal=self.goal, id=self.id, offline=self.offline)
