"""Operations that look back."""

from typing import Literal

from central_brain.operations.declare import operation, option, positional
from central_brain.operations.fields import ScopedPage
from central_brain.operations.inputs import Count, GoalId, Input, Text


@operation("search", "read", "search:search", 'brain search "why did we choose postgres?"', listing="always")
class Search(Input):
    """Find past decisions, failures with their fixes, and goals. Use it before deciding or debugging."""

    query: Text = positional("A question, keywords, an error message or an id.")
    project: Text | None = option("Default: this project.")
    all_projects: bool = option("Every project.", False)
    kind: Literal["entry", "failure", "goal"] | None = option("Default: all.")
    limit: Count = option("Rows to return.", 10)
    offset: Count = option("Rows to skip.", 0)
    full: bool = option("Add each whole text.", False)
    explain: bool = option("Add why each ranked there.", False)


@operation("log", "read", "log:show", "brain log --goal G1")
class Log(ScopedPage):
    """Show the append-only event log, newest first."""

    goal: GoalId | None = option("Only this goal's events.", short="-g")


@operation("context get", "read", "context:get", "brain context get")
class Context(Input):
    """Get the briefing: current goal, standing rules and assigned work. Hooks inject the same."""

    prompt: Text | None = option("Give what this prompt would be given instead.")
    budget: Count = option("Most bytes.", 6000)
