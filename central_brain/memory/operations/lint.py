"""The operation that tidies memory."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option
from central_brain.core.inputs import Count, Text


@operation("lint", "write", "brain lint --all-projects")
class Lint(Request):
    """Find untidy memory, and propose the clear fixes. It changes no entry."""

    project: Text | None = option("Default: this project.")
    all_projects: bool = option("Every project.", False)
    limit: Count = option("Findings to return.", 20)
    offset: Count = option("Findings to skip.", 0)

    def perform(self, call: Call) -> Result:
        from central_brain.memory import lint

        return lint.lint(
            call, project=self.project, all_projects=self.all_projects, limit=self.limit, offset=self.offset
        )
