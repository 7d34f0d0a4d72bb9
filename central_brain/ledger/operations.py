"""Operations on projects, and the log."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional
from central_brain.core.fields import Page, ScopedPage
from central_brain.core.inputs import GoalId, Text


@operation("project add", "write", "brain project add billing")
class Add(Request):
    """Register a project under a name. A repository needs no such step: its first write registers it."""

    name: Text = positional("A unique name.")
    path: Text | None = option("Its folder, which may be one within a repository.", path=True)

    def perform(self, call: Call) -> Result:
        from central_brain.ledger import projects

        return projects.add(call, name=self.name, path=self.path)


@operation("project list", "read", "brain project list")
class List(Page):
    """List projects."""

    def perform(self, call: Call) -> Result:
        from central_brain.ledger import project_list

        return project_list.list_projects(call, limit=self.limit, offset=self.offset)


@operation("project relink", "write", "brain project relink billing", owner=True)
class Relink(Request):
    """Point a project at the folder that it moved to. Anything already stored for that folder joins it."""

    name: Text = positional("The project.")
    path: Text = option("Its new folder.", ".", path=True)

    def perform(self, call: Call) -> Result:
        from central_brain.ledger import joining

        return joining.relink(call, name=self.name, path=self.path)


@operation("project join", "write", "brain project join billing", owner=True)
class Join(Request):
    """Make a second clone part of a project. What was stored for either is kept, under the project's name."""

    name: Text = positional("The project.")
    path: Text = option("The clone.", ".", path=True)
    force: bool = option("Even with another first commit and origin.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.ledger import joining

        return joining.join(call, name=self.name, path=self.path, force=self.force)


@operation("project scan", "write", "brain project scan ~/code", owner=True)
class Scan(Request):
    """Register every git repository in a folder, up to four levels down."""

    dir: Text = positional("The folder.", path=True)

    def perform(self, call: Call) -> Result:
        from central_brain.ledger import projects

        return projects.scan(call, dir=self.dir)


class _OneProject(Request):
    project: Text | None = option("Default: this project.")


@operation("project mute", "write", "brain project mute", owner=True)
class Mute(_OneProject):
    """Mark a project as muted: Brain volunteers nothing there and captures nothing. Commands still work."""

    def perform(self, call: Call) -> Result:
        from central_brain.ledger import projects

        return projects.mute(call, project=self.project)


@operation("project unmute", "write", "brain project unmute", owner=True)
class Unmute(_OneProject):
    """Undo `project mute`."""

    def perform(self, call: Call) -> Result:
        from central_brain.ledger import projects

        return projects.unmute(call, project=self.project)


@operation("log", "read", "brain log --goal G1")
class Log(ScopedPage):
    """Show the append-only event log, newest first."""

    goal: GoalId | None = option("Only this goal's events.", short="-g")

    def perform(self, call: Call) -> Result:
        from central_brain.ledger import log

        return log.show(
            call,
            limit=self.limit,
            offset=self.offset,
            project=self.project,
            all_projects=self.all_projects,
            goal=self.goal,
        )
