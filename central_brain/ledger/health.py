"""What `brain doctor` asks of SQLite. Nothing here changes the ledger."""

from contextlib import closing

from central_brain.ledger import database, driver, snapshots

PATIENCE_SECONDS = 2.0


def loads_extensions() -> bool:
    with closing(driver.dbapi.connect(":memory:")) as connection:
        try:
            connection.enable_load_extension(True)
        except (AttributeError, driver.Error):
            return False
    return True


def journal_mode(path: str) -> str:
    with closing(database.connect(path, timeout=PATIENCE_SECONDS)) as connection:
        return str(connection.execute("PRAGMA journal_mode").fetchone()[0])


def orphaned_tables(path: str) -> list[str]:
    """Read every page, raising on damage. Returns the tables with rows that refer to missing ones."""
    with closing(database.connect(path, timeout=PATIENCE_SECONDS)) as connection:
        snapshots.require_intact(connection)
        return sorted({row[0] for row in connection.execute("PRAGMA foreign_key_check")})


def is_damaged(path: str) -> bool:
    """For an index file. One that is missing, busy or unreadable is not known to be damaged."""
    try:
        with closing(driver.connect(path, timeout=PATIENCE_SECONDS, read_only=True)) as connection:
            snapshots.require_intact(connection)
    except driver.Error as error:
        return driver.is_damage(error)
    return False


def last_write(path: str) -> str:
    """The time on the latest event, or nothing."""
    with closing(database.connect(path, timeout=PATIENCE_SECONDS)) as connection:
        row = connection.execute("SELECT datetime(at) FROM events ORDER BY seq DESC LIMIT 1").fetchone()
        return f"{row[0].replace(' ', 'T')}Z" if row and row[0] else ""


def try_writing(path: str) -> None:
    """Begin a real write and roll it back."""
    with closing(database.connect(path, timeout=PATIENCE_SECONDS)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        connection.execute("UPDATE alembic_version SET version_num = ''")
        connection.execute("ROLLBACK")
