"""The operation that tidies memory."""

from central_brain.core.declare import operation, option
from central_brain.core.inputs import Count, Input, Text


@operation("lint", "write", "memory.lint:lint", "brain lint --all-projects")
class Lint(Input):
    """Find untidy memory, and propose the clear fixes. It changes no entry."""

    project: Text | None = option("Default: this project.")
    all_projects: bool = option("Every project.", False)
    limit: Count = option("Findings to return.", 20)
    offset: Count = option("Findings to skip.", 0)
