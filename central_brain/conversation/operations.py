"""The operation that shows what an agent is told."""

from central_brain.core.declare import operation, option
from central_brain.core.inputs import Count, Input, Text


@operation("context get", "read", "conversation.preview:get", "brain context get")
class Context(Input):
    """Get the briefing: current goal, standing rules and assigned work. Hooks inject the same."""

    prompt: Text | None = option("Give what this prompt would be given instead.")
    budget: Count = option("Most bytes.", 6000)
