"""Operations on projects, and the log."""

from central_brain.core.declare import operation, option, positional
from central_brain.core.fields import Page, ScopedPage
from central_brain.core.inputs import GoalId, Input, Text


@operation("project add", "write", "ledger.projects:add", "brain project add billing")
class Add(Input):
    """Register a project under a name. A repository needs no such step: its first write registers it."""

    name: Text = positional("A unique name.")
    path: Text | None = option("Its folder; without one it has none.", path=True)


@operation("project list", "read", "ledger.projects:list_projects", "brain project list")
class List(Page):
    """List projects."""


@operation("project relink", "write", "ledger.projects:relink", "brain project relink billing", owner=True)
class Relink(Input):
    """Point a project at the folder that it moved to. Anything already stored for that folder joins it."""

    name: Text = positional("The project.")
    path: Text = option("Its new folder.", ".", path=True)


@operation("project scan", "write", "ledger.projects:scan", "brain project scan ~/code", owner=True)
class Scan(Input):
    """Register every git repository in a folder, up to four levels down."""

    dir: Text = positional("The folder.", path=True)


class _OneProject(Input):
    project: Text | None = option("Default: this project.")


@operation("project mute", "write", "ledger.projects:mute", "brain project mute", owner=True)
class Mute(_OneProject):
    """Mark a project as muted: Brain volunteers nothing there and captures nothing. Commands still work."""


@operation("project unmute", "write", "ledger.projects:unmute", "brain project unmute", owner=True)
class Unmute(_OneProject):
    """Undo `project mute`."""


@operation("log", "read", "ledger.log:show", "brain log --goal G1")
class Log(ScopedPage):
    """Show the append-only event log, newest first."""

    goal: GoalId | None = option("Only this goal's events.", short="-g")
