"""The operation that shows what an agent is told."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option
from central_brain.core.inputs import Count, Text


@operation("context get", "read", "brain context get")
class Get(Request):
    """Get the briefing: current goal, standing rules and assigned work. Hooks inject the same."""

    prompt: Text | None = option("Give what this prompt would be given instead.")
    budget: Count = option("Most bytes.", 6000)

    def perform(self, call: Call) -> Result:
        from central_brain.conversation import preview

        return preview.get(call, prompt=self.prompt, budget=self.budget)
