"""URLs and passwords, TLS, a pooler, a standby, and a server that goes silent."""

import logging
import os
import selectors
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from central_brain.core.errors import BrainError
from central_brain.team.remotes import postgres
from central_brain.team.remotes.interface import ReadOnly, Unavailable
from tests.team.logs import batch, everything, names
from tests.team.postgres_server import ADMIN, QUICK, require, run_sql, shared_server


@pytest.fixture
def server(postgresql_server):
    return postgresql_server


def all_that_is_said(function, *arguments):
    with pytest.raises(BrainError) as raised:
        function(*arguments)
    return "".join(traceback.format_exception(raised.value)) + str(raised.value.as_result())


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgresql://first:hunter@db:5432/team", "postgresql://first@db:5432/team"),
        ("postgres://first:a:b#c?hunter@db/team?sslmode=require", "postgres://first@db/team?sslmode=require"),
        ("postgresql://:hunter@db", "postgresql://db"),
        ("postgresql://db/team?password=hun@ter/", "postgresql://db/team"),
        ("postgresql://db/?sslpassword=a&user=me@shop&pass%77ord=b", "postgresql://db/?user=me@shop"),
        ("postgresql://a%40b:x%2F@[::1]:1,db:2/team", "postgresql://a%40b@[::1]:1,db:2/team"),
        ("postgresql://first@/team?host=/run/db", "postgresql://first@/team?host=/run/db"),
        ("postgresql://?service=team", "postgresql://?service=team"),
    ],
)
def test_a_url_loses_its_passwords_and_nothing_else(url, shown):
    assert postgres.without_password(url) == postgres.without_password(shown) == shown
    parse = pytest.importorskip("psycopg.conninfo").conninfo_to_dict
    assert parse(shown) == {name: value for name, value in parse(url).items() if "password" not in name}


@pytest.mark.parametrize(
    "url",
    [
        "mysql://first:hunter@db/team",
        "host=db password=hunter",
        "postgresql://first:a@hunter@db/team",
        "postgresql://first:hunter/a@db/team",
        "postgresql://first:12/hunter@db/team",
        "postgresql://first:hunter/team",
        "postgresql://db:5432?password=a@hunter",
        "postgresql://db/team?password=a&hunter",
        "postgresql://db/team\npassword=hunter",
    ],
)
def test_a_url_in_which_a_password_could_pass_for_something_else_is_refused_unquoted(url):
    said = all_that_is_said(postgres.without_password, url)
    assert ("invalid_input" in said, "hunter" in said) == (True, False)


@pytest.mark.parametrize(
    ("ending", "problem"),
    [("&password=hunter%zz", "percent-encoded"), ("&password=hunter&sslmod=require", "sslmod")],
)
def test_what_libpq_cannot_parse_is_named_without_the_password(server, ending, problem):
    said = all_that_is_said(postgres.projects, server.admin + ending)
    assert (problem in said, "invalid_input" in said, "hunter" in said) == (True, True, False)


def test_no_library_is_loaded_before_a_connection_and_a_missing_one_is_named(tmp_path):
    script = f"""
import sys
from central_brain.team.remotes import interface, postgres
remote = postgres.PostgresRemote("postgresql:///team?host={tmp_path}", "shop")
remote.close()
print({{"psycopg", "sqlalchemy"}} & set(sys.modules))
sys.modules["psycopg"] = None
try:
    remote.read(None)
except interface.Unavailable as error:
    print(error.fix)
"""
    loaded, fix = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert (loaded, sys.executable in fix, "psycopg[binary]" in fix) == ("set()", True, True)
    (tmp_path / "pipx_metadata.json").touch()
    script = f"import sys; sys.prefix = {str(tmp_path)!r}{script}"
    assert "pipx inject" in subprocess.check_output([sys.executable, "-c", script], text=True)


def test_a_connection_that_the_server_ended_is_replaced(server):
    remote = server.open("first")
    remote.append([batch("a")], None)
    server.cluster.disconnect(server.database)
    assert names(everything(remote)) == ["a"]


def test_a_database_that_refuses_writes_is_read_only(server):
    server.open("first").append([batch("a")], None)
    run_sql(server.admin, f"ALTER DATABASE {server.database} SET default_transaction_read_only = on")
    remote = server.open("first")
    with pytest.raises(ReadOnly):
        remote.append([batch("b")], None)
    assert names(everything(remote)) == ["a"]


class Relay:
    """A socket in front of the cluster's. It goes silent once clients have sent `allowance` bytes."""

    def __init__(self, cluster, folder):
        self.allowance = float("inf")
        self._target = f"{cluster.folder}/.s.PGSQL.{cluster.port}"
        self._listener = socket.create_server(f"{folder}/.s.PGSQL.{cluster.port}", family=socket.AF_UNIX)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._sockets = [self._listener]
        self._is_closing = False
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    def close(self):
        self._is_closing = True
        self._thread.join()
        for each in (*self._sockets, self._selector):
            each.close()

    def _run(self):
        while not self._is_closing:
            for key, _ in self._selector.select(0.02):
                if key.data:
                    self._pass_on(key.fileobj, *key.data)
                else:
                    self._accept()

    def _accept(self):
        client, server = self._listener.accept()[0], socket.socket(socket.AF_UNIX)
        server.connect(self._target)
        self._sockets += [client, server]
        self._selector.register(client, selectors.EVENT_READ, (server, True))
        self._selector.register(server, selectors.EVENT_READ, (client, False))

    def _pass_on(self, source, target, is_client):
        with suppress(OSError):
            data = source.recv(65536)
            self.allowance -= len(data) * is_client
            if data and self.allowance >= 0:
                return target.sendall(data)
        return self._selector.unregister(source)


@pytest.mark.parametrize(
    "allowance", [0, 130, 100_000], ids=["while connecting", "just after connecting", "during an append"]
)
def test_a_server_that_goes_silent_is_unavailable_until_it_speaks(server, allowance):
    with tempfile.TemporaryDirectory(dir="/tmp") as folder, closing(Relay(server.cluster, folder)) as relay:
        url = server.via("first").replace(str(server.cluster.folder), folder)
        relay.allowance = allowance
        with pytest.raises(Unavailable, match=r"no answer within 0\.3 s"):
            (remote := server.remote(url, seconds=0.3)).append([batch("unsent", padding=4 << 20)], None)
        relay.allowance = float("inf")
        for _ in range(100):  # A busy machine can miss so short a limit.
            with suppress(Unavailable):
                assert everything(remote) == []
                return
        pytest.fail("It never connected again.")


def test_a_transaction_pooler_with_one_connection_serves_everyone(server):
    program = require(shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin"), "pgbouncer")
    cluster, direct = server.cluster, server.fresh()
    server.role("first")
    users = cluster.write("pooled_users", f'"first" ""\n"{ADMIN}" ""\n')
    settings = cluster.write(
        "pooler.ini",
        f"[databases]\n* = host={cluster.folder} port={cluster.port}\n"
        f"[pgbouncer]\nunix_socket_dir = {cluster.folder}\nlisten_port = 6432\n"
        f"auth_type = trust\nauth_file = {users}\npool_mode = transaction\ndefault_pool_size = 1\n",
    )
    admin = direct.replace(f"port={cluster.port}", "port=6432")
    member = admin.replace(ADMIN, "first")
    with cluster.serving([program, settings], admin, "KILL"):
        postgres.init(admin)
        postgres.grant(admin, "first", "shop")

        def work(remote):
            for _ in range(8):  # psycopg would prepare a statement at its sixth use.
                remote.read(remote.append([batch("a")], None).follows)

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, [server.remote(member) for _ in range(4)]))
        assert [each.writer for each in everything(server.remote(member))] == ["first"] * 32
        left = (
            "SELECT name FROM pg_prepared_statements"
            " UNION SELECT mode FROM pg_locks WHERE locktype = 'advisory'"
            " UNION SELECT name FROM pg_settings WHERE source = 'session' AND name <> ALL(%s)"
        )
        set_by_the_pooler = ["application_name", "client_encoding"]
        assert [run_sql(url, left, set_by_the_pooler) for url in (admin, member)] == [[], []]


def certificate(folder, name):
    key, public = folder / f"{name}.key", folder / f"{name}.crt"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost"
    subprocess.run(
        ["openssl", *request.split(), "-keyout", key, "-out", public], check=True, capture_output=True
    )
    return key, public


@pytest.fixture(scope="module")
def managed(postgresql_template, tmp_path_factory):
    """A server that, on the loopback address, takes only TLS and a password."""
    require(shutil.which("openssl"), "openssl")
    key, public = certificate(tmp_path_factory.mktemp("tls"), "server")
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    access = "local all,replication all trust\nhostssl all all 127.0.0.1/32 scram-sha-256\n"
    files = {"server.key": key.read_text(), "server.crt": public.read_text(), "pg_hba.conf": access}
    settings = {**QUICK, "listen_addresses": "127.0.0.1", "ssl": "on", "password_encryption": "scram-sha-256"}
    with shared_server(settings, port=port, files=files) as server:
        yield server


def test_tls_is_verified_and_a_password_comes_from_libpqs_places(managed, home, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG, "psycopg")
    caplog.set_level(logging.DEBUG, "sqlalchemy")
    managed.via("first")
    managed.cluster.sql("ALTER ROLE first PASSWORD 'hunter@1'")
    plain = f"postgresql://first@localhost:{managed.cluster.port}/{managed.database}?hostaddr=127.0.0.1"
    verifying = f"{plain}&sslmode=verify-full&sslrootcert="
    url = f"{verifying}{managed.cluster.data}/server.crt"

    def with_password(url, password="hunter%401"):
        return url.replace("first@", f"first:{password}@")

    for refused, why in [
        (url, "no password supplied"),
        (with_password(url, "hunter2"), "password authentication failed"),
        (with_password(f"{plain}&sslmode=disable"), "pg_hba.conf"),
        (with_password(f"{verifying}{certificate(home, 'other')[1]}"), "certificate verify failed"),
        (with_password(url.replace("localhost", "other.invalid")), "does not match host name"),
    ]:
        said = all_that_is_said(postgres.projects, refused)
        assert (why in said, "unavailable" in said, "hunter" in said) == (True, True, False), said

    assert managed.remote(with_password(url)).writer() == "first"
    with monkeypatch.context() as patch:
        patch.setenv("PGPASSWORD", "hunter@1")
        assert managed.remote(url).writer() == "first"
    (home / ".pgpass").touch(0o600)
    (home / ".pgpass").write_text("*:*:*:first:hunter@1\n")
    remote = managed.remote(url)
    (start,) = remote.append([batch("a")], None).positions
    remote.append([batch("large", padding=3 << 20)], start)
    assert names(everything(remote, start)) == ["large"]
    assert "hunter" not in caplog.text


def test_a_hot_standby_is_read_only(managed):
    cluster, port = managed.cluster, managed.cluster.port + 1
    last = managed.open("second").append([batch("a")], None)
    standby = cluster.folder / "standby"
    cluster.run("pg_basebackup", "-d", cluster.url(), "-D", standby, "-R", "--no-sync", "--checkpoint=fast")
    with cluster.started(standby, port, {**QUICK, "max_connections": 110}):
        remote = managed.remote(cluster.url("second", managed.database, port))
        with pytest.raises(ReadOnly):
            remote.append([batch("b")], None)
        assert names(everything(remote, last.follows)) == ["a"]
