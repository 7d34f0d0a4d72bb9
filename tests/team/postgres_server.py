"""A scratch PostgreSQL cluster for each worker, and a database in it for each test."""

import itertools
import os
import pwd
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

import pytest

from central_brain.team.remotes import postgres
from central_brain.team.remotes.interface import SECONDS

ADMIN = "team_admin"
"""It owns each database, and has no other privilege."""
SUPERUSER = "postgres"
QUICK = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off", "shared_buffers": "32MB"}
# The server ends when this process closes the pipe, so also when it is killed.
_UNTIL_TOLD = 'signal=$1; shift; "$@" & read -r _; kill -s "$signal" $!; wait'


def programs():
    """The folder of the server's programs, or None. Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = shutil.which("initdb") or (debian and debian[-1])
    return Path(initdb).resolve().parent if initdb else None


def require(found, what):
    if not found:
        give_up = pytest.fail if os.environ.get("REQUIRE_POSTGRES") else pytest.skip
        give_up(f"This needs {what}.")
    return found


def connect(url):
    import psycopg

    return psycopg.connect(url, autocommit=True)


def run_sql(url, statement, *parameters):
    with closing(connect(url)) as connection:
        cursor = connection.execute(statement, parameters or None)
        return cursor.fetchall() if cursor.description else None


def wait_until(condition, log=None):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, log.read_text() if log else "It never happened."
        time.sleep(0.01)


class Cluster:
    """It listens on a socket in a private folder, where every role is trusted."""

    def __init__(self, folder, port):
        self.folder, self.port = folder, port
        self.data = folder / "data"
        self._names = itertools.count()
        # PostgreSQL refuses to run as root.
        nobody = pwd.getpwnam("nobody") if os.geteuid() == 0 else None
        self._user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []} if nobody else {}
        self._options = {"cwd": folder, "env": {"PATH": os.defpath, "LC_ALL": "C"}, **self._user}
        self._own(folder)

    def url(self, role=SUPERUSER, database="postgres", port=None):
        return f"postgresql://{quote(role, safe='')}@/{database}?host={self.folder}&port={port or self.port}"

    def sql(self, statement, *parameters):
        return run_sql(self.url(), statement, *parameters)

    def add_role(self, name):
        if not self.sql("SELECT 1 FROM pg_roles WHERE rolname = %s", name):
            self.sql('CREATE ROLE "{}" LOGIN'.format(name.replace('"', '""')))

    def add_database(self, template="template0", name=None):
        name = name or f"team_{next(self._names)}"
        self.sql(f"CREATE DATABASE {name} OWNER {ADMIN} TEMPLATE {template}")
        return name

    def drop_database(self, name):
        self.disconnect(name)
        self.sql(f"DROP DATABASE {name} WITH (FORCE)")

    def disconnect(self, database):
        ending = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
        with closing(connect(self.url())) as connection:
            wait_until(lambda: not connection.execute(ending, [database]).fetchall())

    def write(self, name, text):
        """A file that only the server's user can read."""
        path = self.folder / name
        path.write_text(text)
        path.chmod(0o600)
        self._own(path)
        return path

    def run(self, program, *words):
        done = subprocess.run([programs() / program, *words], capture_output=True, text=True, **self._options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @contextmanager
    def serving(self, command, url, signal):
        """Runs a server until the block ends. The block starts once `url` answers."""
        import psycopg

        def answers():
            try:
                return run_sql(url, "SELECT 1")
            except psycopg.OperationalError:
                assert "could not bind" not in log.read_text(), log.read_text()
                return False

        log = self.folder / f"server_{next(self._names)}.log"
        with (
            log.open("w") as output,
            subprocess.Popen(
                ["sh", "-c", _UNTIL_TOLD, "sh", signal, *command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,
                **self._options,
            ) as keeper,
        ):
            try:
                wait_until(answers, log)
                yield
            finally:
                keeper.communicate(b"\n")

    def started(self, data, port, settings):
        fixed = {"listen_addresses": "", "unix_socket_directories": self.folder, "port": port}
        words = [f"--{name}={value}" for name, value in {**fixed, **settings}.items()]
        return self.serving([programs() / "postgres", "-D", data, *words], self.url(port=port), "QUIT")

    def _own(self, path):
        if self._user:
            os.chown(path, self._user["user"], self._user["group"])


@contextmanager
def scratch_cluster(settings=None, *, port=5432, parent=None, files=None):
    """A running `Cluster` with room for 100 connections. `settings` replace the server's defaults."""
    with tempfile.TemporaryDirectory(prefix="pg", dir=parent or "/tmp") as folder:
        cluster = Cluster(Path(folder), port)
        cluster.run("initdb", "-D", cluster.data, "-U", SUPERUSER, "-A", "trust", "-E", "UTF8", "--no-sync")
        for name, text in (files or {}).items():
            cluster.write(f"data/{name}", text)
        with cluster.started(cluster.data, port, {"max_connections": 110, **(settings or {})}):
            cluster.add_role(ADMIN)
            yield cluster


class PostgresServer:
    """A database with the project `shop`. Roles belong to the cluster, so they outlive it."""

    kind = "postgresql"

    def __init__(self, cluster, template=None):
        self.cluster = cluster
        self._cleanup = ExitStack()
        self._members = set()
        self.database = self._add_database(template or "template0")
        self.admin = cluster.url(ADMIN, self.database)
        if not template:
            postgres.init(self.admin)
            run_sql(self.admin, "INSERT INTO central_brain.projects (name) VALUES ('shop')")

    def role(self, person):
        self.cluster.add_role(person)
        return self.cluster.url(person, self.database)

    def via(self, person):
        url = self.role(person)
        if person not in self._members:
            postgres.grant(self.admin, person, "shop", False)
            self._members.add(person)
        return url

    def open(self, person, seconds=SECONDS):
        return self.remote(self.via(person), seconds=seconds)

    def remote(self, url, project="shop", seconds=SECONDS):
        return self._cleanup.enter_context(closing(postgres.PostgresRemote(url, project, seconds=seconds)))

    def fresh(self):
        return self.cluster.url(ADMIN, self._add_database("template0"))

    @contextmanager
    def down(self):
        self.cluster.sql(f"ALTER DATABASE {self.database} ALLOW_CONNECTIONS false")
        try:
            self.cluster.disconnect(self.database)
            yield
        finally:
            self.cluster.sql(f"ALTER DATABASE {self.database} ALLOW_CONNECTIONS true")

    @contextmanager
    def slow(self):
        """Every call reads the schema's version first, and so waits for this lock."""
        with closing(connect(self.admin)) as holder:
            holder.execute("BEGIN; LOCK central_brain.version")
            yield
            holder.execute("ROLLBACK")

    @contextmanager
    def read_only(self, person):
        self.via(person)
        postgres.grant(self.admin, person, "shop", True)
        try:
            yield
        finally:
            postgres.grant(self.admin, person, "shop", False)

    def backup(self):
        with self.down():
            return self._add_database(self.database)

    def restore(self, token):
        """Those who joined since the backup are granted the project again."""
        self.cluster.drop_database(self.database)
        self.cluster.add_database(token, self.database)
        for person in self._members:
            postgres.grant(self.admin, person, "shop", False)

    def dump(self):
        tables = run_sql(self.admin, "SELECT tablename FROM pg_tables WHERE schemaname = 'central_brain'")
        rows = [row for (name,) in tables for row in run_sql(self.admin, f"TABLE central_brain.{name}")]
        return "\n".join(sorted("\t".join(map(str, row)) for row in rows))

    def close(self):
        self._cleanup.close()

    def _add_database(self, template):
        name = self.cluster.add_database(template)
        self._cleanup.callback(self.cluster.drop_database, name)
        return name


@contextmanager
def shared_server(settings, **options):
    """For a fixture of many tests. That starts before any has a scratch HOME, and libpq reads from HOME."""
    in_memory = "/dev/shm" if os.environ.get("PYTEST_DEBUG_TEMPROOT") == "/dev/shm" else None
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as home:
            patch.setenv("HOME", home)
            server = PostgresServer(
                stack.enter_context(scratch_cluster(settings, parent=in_memory, **options))
            )
        yield server


@pytest.fixture(scope="session")
def postgresql_template():
    require(find_spec("psycopg"), "psycopg: pip install '.[team]'")
    require(programs(), "a PostgreSQL server's programs: apt-get install postgresql")
    with pytest.MonkeyPatch.context() as patch:
        # libpq's variables could send a connection to another server.
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        with shared_server(QUICK) as server:
            yield server


@pytest.fixture
def postgresql_server(postgresql_template):
    with closing(PostgresServer(postgresql_template.cluster, postgresql_template.database)) as server:
        yield server
