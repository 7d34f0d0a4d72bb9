"""Operations that share a project."""

from central_brain.core.call import Call
from central_brain.core.declare import REQUIRED, Request, Result, operation, option, positional
from central_brain.core.inputs import Text


class _OfProject(Request):
    project: Text | None = option("Default: this project.")


@operation("team share", "write", "brain team share --dry-run", owner=True)
class Share(_OfProject):
    """Share this project with a team, or join the team that shares it, and sync.

    Whoever can read the remote can read what is shared. The first share is the owner's alone.
    """

    via: Text | None = option(
        "`git` for the repository's own remote (default), or a PostgreSQL URL.", path=True
    )
    name: Text | None = option("The project's name in the database, if Brain cannot tell.")
    trust_checks: bool = option("Let teammates' checks run here without being accepted.", False)
    dry_run: bool = option("Say what would be shared, and change nothing.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.team import sharing

        return sharing.share(
            call,
            via=self.via,
            name=self.name,
            project=self.project,
            trust_checks=self.trust_checks,
            dry_run=self.dry_run,
        )


@operation("team sync", "write", "brain team sync")
class Sync(_OfProject):
    """Fetch the team's changes, and send this ledger's. Hooks do it in the background."""

    def perform(self, call: Call) -> Result:
        from central_brain.team import sharing

        return sharing.sync(call, project=self.project)


@operation("team status", "read", "brain team status")
class Status(_OfProject):
    """Show who synced when, what is unsent, and conflicts."""

    def perform(self, call: Call) -> Result:
        from central_brain.team import status

        return status.status(call, project=self.project)


@operation("team dismiss", "write", "brain team dismiss", owner=True)
class Dismiss(_OfProject):
    """Stop listing today's conflicts and invalid records. The values that lost stay in the ledger."""

    def perform(self, call: Call) -> Result:
        from central_brain.team import sharing

        return sharing.dismiss(call, project=self.project)


@operation("team leave", "write", "brain team leave", owner=True)
class Leave(_OfProject):
    """Stop sharing this project. The ledger keeps every record."""

    def perform(self, call: Call) -> Result:
        from central_brain.team import sharing

        return sharing.leave(call, project=self.project)


@operation("team init", "write", "brain team init postgresql://admin@db.example.com/brain", owner=True)
class Init(Request):
    """Prepare a PostgreSQL database for teams, or upgrade it. It needs no superuser and no extension."""

    url: Text = positional("As the role that will be the admin.", path=True)

    def perform(self, call: Call) -> Result:
        from central_brain.team import administering

        return administering.init(call, url=self.url)


class _OfRole(Request):
    role: Text = positional("An existing role.")
    project: Text = option("The project's name in the database.", REQUIRED)
    via: Text = option("The database's URL, as the admin.", REQUIRED, path=True)


@operation(
    "team grant",
    "write",
    "brain team grant member --project shop --via postgresql://admin@db.example.com/brain",
    owner=True,
)
class Grant(_OfRole):
    """Let a PostgreSQL role read a project, and append to it."""

    read_only: bool = option("It may only read.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.team import administering

        return administering.grant(
            call, role=self.role, project=self.project, via=self.via, read_only=self.read_only
        )


@operation(
    "team revoke",
    "write",
    "brain team revoke member --project shop --via postgresql://admin@db.example.com/brain",
    owner=True,
)
class Revoke(_OfRole):
    """Take a project away from a PostgreSQL role. Its ledgers keep what they have."""

    def perform(self, call: Call) -> Result:
        from central_brain.team import administering

        return administering.revoke(call, role=self.role, project=self.project, via=self.via)
