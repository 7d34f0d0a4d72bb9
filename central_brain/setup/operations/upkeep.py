"""Operations on the ledger file itself."""

from central_brain.core.call import Call
from central_brain.core.declare import Request, Result, operation, option, positional


@operation("init", "write", "brain init", owner=True)
class Init(Request):
    """Create the ledger, readable only by you.

    The first write would create it too. An existing ledger is left as it is.
    """

    def perform(self, call: Call) -> Result:
        from central_brain.setup import migrating

        return migrating.init(call)


@operation("doctor", "read", "brain doctor", passes="ok")
class Doctor(Request):
    """Check the ledger, the archive, the settings and SQLite, and give a command that cures each problem.

    Run it after a `storage` or `busy` error. It changes nothing. `ok` is false if any check fails.
    """

    def perform(self, call: Call) -> Result:
        from central_brain.setup.doctor import examining

        return examining.run(call)


@operation("backup", "write", "brain backup")
class Backup(Request):
    """Take a consistent snapshot of the ledger and verify it by reopening it.

    It is safe while other agents write, and never overwrites a snapshot. Copying `brain.db` is not a backup.
    With a destination, the transcript archive is also copied, to `brain-archive/` there, and re-hashed.
    """

    dest: str | None = positional(
        "A new file, or a folder. By default, `backups/` in BRAIN_HOME.", None, path=True, over_mcp=False
    )

    def perform(self, call: Call) -> Result:
        from central_brain.setup import backups

        return backups.backup(call, dest=self.dest)


@operation("restore", "destructive", "brain restore ~/brain-backup.db", owner=True)
class Restore(Request):
    """Replace the ledger with a backup, keeping the one it replaces.

    The backup is verified first and is not migrated. An agent cannot run this.
    """

    backup: str = positional("A file made by `brain backup`.", path=True)

    def perform(self, call: Call) -> Result:
        from central_brain.setup import backups

        return backups.restore(call, backup=self.backup)


@operation("migrate", "write", "brain migrate --check", owner=True)
class Migrate(Request):
    """Bring the ledger's schema up to date, after taking a snapshot.

    Either all of it happens or none does. No other command changes the schema.
    """

    check: bool = option("Migrate a copy instead, and show that every record is unchanged.", False)

    def perform(self, call: Call) -> Result:
        from central_brain.setup import migrating

        return migrating.migrate(call, check=self.check)
