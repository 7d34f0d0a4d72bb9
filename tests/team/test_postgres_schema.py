"""Creating the schema, and releases that know an older or a newer one."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from central_brain.core.errors import BrainError
from central_brain.team.remotes import postgres
from central_brain.team.remotes.interface import Unavailable
from central_brain.team.remotes.postgres import database, schema
from tests.team.logs import batch, everything, names
from tests.team.postgres_server import ADMIN, SUPERUSER, run_sql


@pytest.fixture
def server(postgresql_server):
    return postgresql_server


def failure(function, *arguments):
    with pytest.raises(BrainError) as raised:
        function(*arguments)
    return raised.value


def test_a_database_that_was_not_set_up_says_how(server):
    url = server.fresh()
    for error in (
        failure(postgres.projects, url),
        failure(postgres.grant, url, ADMIN, "shop"),
        failure(server.remote(url).read, None),
    ):
        assert (error.code, error.fix) == ("unavailable", f"brain team init '{url}'")


def test_of_inits_at_once_one_creates_the_schema(server):
    url = server.fresh()
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(postgres.init, [url] * 3))
    assert sorted(each["previous_version"] for each in results) == [0, 1, 1]


def test_init_again_keeps_everything_and_its_owner(server):
    remote = server.open("first")
    remote.append([batch("a")], None)
    before = server.dump()
    for role in (ADMIN, SUPERUSER):
        url = server.admin.replace(ADMIN, role)
        assert postgres.init(url) == {"url": url, "owner": ADMIN, "version": 1, "previous_version": 1}
    assert (server.dump(), names(everything(remote))) == (before, ["a"])


@pytest.mark.parametrize(
    "leave", ["GRANT CREATE ON DATABASE {} TO helper", "CREATE SCHEMA central_brain AUTHORIZATION helper"]
)
def test_init_needs_only_leave_to_create_the_schema_or_an_empty_one(server, leave):
    server.role("helper")
    admin = server.fresh()
    url = admin.replace(ADMIN, "helper")
    assert failure(postgres.init, url).code == "refused"
    [(name,)] = run_sql(admin, "SELECT current_database()")
    run_sql(admin.replace(ADMIN, SUPERUSER), leave.format(name))
    assert postgres.init(url)["owner"] == "helper"
    postgres.grant(url, ADMIN, "shop")
    assert server.remote(admin).append([batch("a")], None).positions


def test_a_database_that_cannot_hold_every_character_is_refused(server):
    server.cluster.sql(f"CREATE DATABASE latin OWNER {ADMIN} ENCODING 'LATIN1' TEMPLATE template0")
    assert "LATIN1" in failure(postgres.init, server.cluster.url(ADMIN, "latin")).message


def test_an_older_release_works_with_an_upgraded_schema_while_it_is_served(server, tmp_path, monkeypatch):
    remote = server.open("first")
    remote.append([batch("a")], None)
    scripts = shutil.copytree(schema._SQL, tmp_path / "sql")
    with monkeypatch.context() as newer:
        newer.setattr(schema, "_SQL", scripts)
        newer.setattr(schema, "VERSION", 2)
        newer.setattr(database, "VERSION", 2)
        (scripts / "revision_2.sql").write_text("ALTER TABLE central_brain.batches ADD note text; SELECT 1/0")
        assert "division" in failure(postgres.init, server.admin).message
        assert failure(remote.read, None).fix.startswith("brain team init ")
        (scripts / "revision_2.sql").write_text("ALTER TABLE central_brain.batches ADD note text")
        assert postgres.init(server.admin)["previous_version"] == 1

    assert failure(postgres.init, server.admin).code == "schema_newer"
    remote.append([batch("b")], None)
    assert names(everything(remote)) == ["a", "b"]
    run_sql(server.admin, "UPDATE central_brain.version SET oldest_served = 2")
    with pytest.raises(Unavailable, match="no longer serves this release"):
        remote.append([batch("c")], None)


def test_a_log_and_its_grants_survive_pg_dump(server):
    end = server.open("first").append([batch("a", 3)], None).positions[0]
    archive, copy = server.cluster.folder / f"{server.database}.dump", server.fresh()
    server.cluster.run("pg_dump", "--format=custom", "--file", archive, server.admin)
    server.cluster.run("pg_restore", "--exit-on-error", "--dbname", copy, archive)
    restored = server.remote(copy.replace(ADMIN, "first"))
    assert restored.append([batch("b")], end, directly=True).follows == end
    assert [len(each.lines) for each in everything(restored)] == [3, 1]
