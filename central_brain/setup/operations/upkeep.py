"""Operations on the ledger file itself."""

from central_brain.core.declare import operation, option, positional
from central_brain.core.inputs import Input


@operation("init", "write", "setup.migrating:init", "brain init", owner=True)
class Init(Input):
    """Create the ledger, readable only by you.

    The first write would create it too. An existing ledger is left as it is.
    """


@operation("doctor", "read", "setup.doctor.examining:run", "brain doctor", passes="ok")
class Doctor(Input):
    """Check the ledger, the archive, the settings and SQLite, and give a command that cures each problem.

    Run it after a `storage` or `busy` error. It changes nothing. `ok` is false if any check fails.
    """


@operation("backup", "write", "setup.backups:backup", "brain backup")
class Backup(Input):
    """Take a consistent snapshot of the ledger and verify it by reopening it.

    It is safe while other agents write, and never overwrites a snapshot. Copying `brain.db` is not a backup.
    With a destination, the transcript archive is also copied, to `brain-archive/` there, and re-hashed.
    """

    dest: str | None = positional(
        "A new file, or a folder. By default, `backups/` in BRAIN_HOME.", None, path=True, over_mcp=False
    )


@operation("restore", "destructive", "setup.backups:restore", "brain restore ~/brain-backup.db", owner=True)
class Restore(Input):
    """Replace the ledger with a backup, keeping the one it replaces.

    The backup is verified first and is not migrated. An agent cannot run this.
    """

    backup: str = positional("A file made by `brain backup`.", path=True)


@operation("migrate", "write", "setup.migrating:migrate", "brain migrate --check", owner=True)
class Migrate(Input):
    """Bring the ledger's schema up to date, after taking a snapshot.

    Either all of it happens or none does. No other command changes the schema.
    """

    check: bool = option("Migrate a copy instead, and show that every record is unchanged.", False)
