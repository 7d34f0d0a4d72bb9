"""Operations on projects."""

from central_brain.operations.declare import operation, option, positional
from central_brain.operations.fields import Page
from central_brain.operations.inputs import Input, Text


@operation("project add", "write", "projects:add", "brain project add billing")
class Add(Input):
    """Register a project under a name. A repository needs no such step: its first write registers it."""

    name: Text = positional("A unique name.")
    path: Text | None = option("Its folder; without one it has none.", path=True)


@operation("project list", "read", "projects:list_projects", "brain project list")
class List(Page):
    """List projects."""


@operation("project relink", "write", "projects:relink", "brain project relink billing", owner=True)
class Relink(Input):
    """Point a project at the folder that it moved to. Anything already stored for that folder joins it."""

    name: Text = positional("The project.")
    path: Text = option("Its new folder.", ".", path=True)


@operation("project scan", "write", "projects:scan", "brain project scan ~/code", owner=True)
class Scan(Input):
    """Register every git repository in a folder, up to four levels down."""

    dir: Text = positional("The folder.", path=True)


class _OneProject(Input):
    project: Text | None = option("Default: this project.")


@operation("project mute", "write", "projects:mute", "brain project mute", owner=True)
class Mute(_OneProject):
    """Mark a project as muted: Brain volunteers nothing there and captures nothing. Commands still work."""


@operation("project unmute", "write", "projects:unmute", "brain project unmute", owner=True)
class Unmute(_OneProject):
    """Undo `project mute`."""
