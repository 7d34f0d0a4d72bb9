"""Creating and upgrading the schema `central_brain`, in one transaction."""

from contextlib import closing
from pathlib import Path
from typing import TypedDict

from central_brain.core.errors import BrainError
from central_brain.team.remotes.postgres.database import UPGRADE, VERSION, Database

_SQL = Path(__file__).parent / "sql"
_OLDEST_SERVED = 1
"""A release that calls this version, or a later one, still works with the functions of `VERSION`."""
_OLDEST_SERVER = 13
_INIT_LOCK = int.from_bytes(b"brain")


class Initialised(TypedDict):
    url: str
    owner: str
    """The role that owns the schema, and so may grant and revoke."""
    version: int
    previous_version: int
    """0 if there was no schema."""


def init(url: str) -> Initialised:
    """Repeating it keeps every record and grant, and takes back any privilege on the tables."""
    with closing(Database(url)) as database:
        database.run(
            "BEGIN ISOLATION LEVEL READ COMMITTED;"
            "SET LOCAL search_path = pg_catalog, pg_temp;"
            f"SET LOCAL lock_timeout = {round(database.seconds * 800)};"
            f"SELECT pg_advisory_xact_lock({_INIT_LOCK})"
        )
        _check_server(database)
        owner = _become_owner(database)
        previous = _version(database)
        if previous > VERSION:
            raise BrainError(
                "schema_newer",
                f"The database's schema is version {previous}, and this release knows only {VERSION}.",
                UPGRADE,
            )
        revisions = [f"revision_{number}" for number in range(previous + 1, VERSION + 1)]
        for name in [*revisions, "functions", "privileges"]:
            database.run((_SQL / f"{name}.sql").read_text(encoding="utf-8"))
        database.run(
            "UPDATE central_brain.version SET current = %s, oldest_served = %s", VERSION, _OLDEST_SERVED
        )
        database.run("COMMIT")
    return Initialised(url=database.shown, owner=owner, version=VERSION, previous_version=previous)


def _check_server(database: Database) -> None:
    [(major, encoding)] = database.run(
        "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')"
    )
    if major < _OLDEST_SERVER:
        raise BrainError(
            "refused", f"The server is PostgreSQL {major}. Brain needs {_OLDEST_SERVER} or newer."
        )
    if encoding != "UTF8":
        raise BrainError("refused", f"The database's encoding is {encoding}. Brain needs one in UTF8.")


def _become_owner(database: Database) -> str:
    """The functions run as their owner, so one role must own them and every table, whoever upgrades."""
    found = database.run(
        "SELECT pg_get_userbyid(nspowner), pg_has_role(nspowner, 'USAGE') FROM pg_namespace"
        " WHERE nspname = 'central_brain'"
    )
    if not found:
        [(role, may_create)] = database.run(
            "SELECT current_user, has_database_privilege(current_database(), 'CREATE')"
        )
        if not may_create:
            raise BrainError(
                "refused", f"The role {role} may not create a schema. Connect as the database's owner."
            )
        database.run("CREATE SCHEMA central_brain")
        return str(role)
    [(owner, is_owner)] = found
    if not is_owner:
        raise BrainError("refused", f"The schema central_brain belongs to {owner}. Connect as that role.")
    database.run("SELECT set_config('role', %s, true)", owner)
    return str(owner)


def _version(database: Database) -> int:
    [(is_empty,)] = database.run("SELECT to_regclass('central_brain.version') IS NULL")
    return 0 if is_empty else int(database.run("SELECT current FROM central_brain.version")[0][0])
