"""Ledgers in known states, for the store's tests."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path

from central_brain.ledger import database, driver, migration, sessions, snapshots
from central_brain.surfaces.caller import current_home

WITHOUT_PYSQLITE3 = "import sys; sys.modules['pysqlite3'] = None\n"


def live():
    return Path(current_home().ledger)


def build(path, revision):
    """Make a new, empty ledger as the release with that revision would have."""
    connection = database.connect(path, create=True)
    with closing(connection), sessions.session_on(connection) as session:
        connection.execute("BEGIN IMMEDIATE")
        migration.run_scripts(session.connection(), revision)
        connection.execute("COMMIT")


def filled(revision=None):
    """The scratch ledger, with two rows in every table and a value in every column."""
    if revision:
        build(str(live()), revision)
    else:
        sessions.create(str(live()))
    with closing(driver.connect(str(live()))) as connection:
        connection.execute("BEGIN")
        connection.execute("PRAGMA defer_foreign_keys = ON")
        for table in snapshots.record_tables(connection):
            kinds = [column[2] for column in connection.execute(f"PRAGMA table_info({table})")]
            for n in (1, 2):
                values = [{"TEXT": f"缓存 é\n{n}", "JSON": "[]"}.get(kind, n) for kind in kinds]
                connection.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(values))})", values)
            if table == "team_conflicts":
                connection.execute("UPDATE team_conflicts SET kind = 'entries'")  # It names a table.
        connection.execute("COMMIT")
    return live()


def rows(path):
    with closing(driver.connect(str(path))) as connection:
        connection.row_factory = driver.Row
        return {
            table: [dict(row) for row in connection.execute(f"SELECT * FROM {table} ORDER BY 1, 2")]
            for table in snapshots.record_tables(connection)
        }


def schema(path):
    """Everything that affects behaviour, without column order, which adding a column changes."""
    with closing(driver.connect(str(path))) as connection:

        def pragma(name, subject):
            return connection.execute(f"PRAGMA {name}({subject})").fetchall()

        shape = {"owner": connection.execute("PRAGMA application_id").fetchone()}
        for kind, name, text in connection.execute("SELECT type, name, sql FROM sqlite_master").fetchall():
            if kind == "table" and "VIRTUAL" not in text:
                words = text.split()
                shape[name] = (
                    {column[1:] for column in pragma("table_info", name)},
                    {key[2:] for key in pragma("foreign_key_list", name)},
                    {
                        (*index[2:], *(column[2] for column in pragma("index_info", index[1])))
                        for index in pragma("index_list", name)
                    },
                    {words[n + 1] for n, word in enumerate(words) if word == "CONSTRAINT"},
                    "AUTOINCREMENT" in text,
                )
            elif text:
                shape[name] = text.split()
        return shape | {"revision": database.revision(connection, str(path))}


def damage(path, offset):
    with open(path, "r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 4096)


def python(code, *arguments):
    return subprocess.Popen(
        [sys.executable, "-c", code, *map(str, arguments)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
