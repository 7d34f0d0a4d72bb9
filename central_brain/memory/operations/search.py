"""The operation that searches memory."""

from typing import Literal

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.inputs import Count, Text


@operation(
    "search",
    "read",
    'brain search "why postgres?"',
    listing="always",
)
class Search(Request):
    """Find decisions, failures, fixes, goals and work before you decide or debug."""

    query: Text = positional("A question, error or id.")
    project: Text | None = option("Default: this project.")
    all_projects: bool = option("Every project.", False)
    kind: Literal["entry", "failure", "goal", "work"] | None = option("Default: all.")
    limit: Count = option("Rows to return.", 10)
    offset: Count = option("Rows to skip.", 0)
    full: bool = option("Add whole texts.", False)
    explain: bool = option("Add why it ranks.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.memory import searching

        return searching.search(
            call,
            query=self.query,
            project=self.project,
            all_projects=self.all_projects,
            kind=self.kind,
            limit=self.limit,
            offset=self.offset,
            full=self.full,
            explain=self.explain,
        )
