"""What the database itself enforces, tried by members with plain SQL."""

from contextlib import closing

import pytest

from central_brain.core.errors import BrainError
from central_brain.team.remotes import postgres
from central_brain.team.remotes.interface import ReadOnly, Rewritten, Unavailable
from tests.team.logs import batch, everything, names
from tests.team.postgres_server import ADMIN, SUPERUSER, connect, run_sql

psycopg = pytest.importorskip("psycopg")
APPEND = "SELECT central_brain.append(1, %s, NULL, false, 5, %s, %s, %s, %s)"
ONE_LINE = (["{}"], [1], ["entries/1"], ["{}"])
TABLES = {
    "version": "current",
    "projects": "name",
    "grants": "writable",
    "batches": "writer",
    "lines": "text",
}


@pytest.fixture
def server(postgresql_server):
    return postgresql_server


@pytest.fixture
def payroll(server):
    """The position of a batch in a project that only `other` has."""
    other = server.role("other")
    postgres.grant(server.admin, "other", "payroll", False)
    return server.remote(other, "payroll").append([batch("salaries")], None).positions[0]


def state(url, statement, *parameters):
    with pytest.raises(psycopg.Error) as raised:
        run_sql(url, statement, *parameters)
    return raised.value.sqlstate


def assert_no_table_is_open_to(url):
    for name, column in TABLES.items():
        table = f"central_brain.{name}"
        for statement in (
            f"SELECT count(*) FROM {table}",
            f"INSERT INTO {table} DEFAULT VALUES",
            f"UPDATE {table} SET {column} = NULL",
            f"DELETE FROM {table}",
            f"TRUNCATE {table} CASCADE",
            f"DROP TABLE {table} CASCADE",
            f"BEGIN; LOCK {table}",
        ):
            assert state(url, statement) == "42501", statement


def test_a_member_cannot_touch_a_table_or_a_function(server):
    server.open("first").append([batch("a")], None)
    member, before = server.via("first"), server.dump()
    tables = run_sql(server.admin, "SELECT tablename FROM pg_tables WHERE schemaname = 'central_brain'")
    assert {name for (name,) in tables} == set(TABLES)
    assert_no_table_is_open_to(member)
    for statement in (
        "SELECT central_brain.grants_of('other')",
        "SELECT central_brain.number_at(1, NULL)",
        "SELECT last_value FROM central_brain.projects_id_seq",
        "CREATE TABLE central_brain.mine ()",
        "DROP FUNCTION central_brain.read",
        "ALTER FUNCTION central_brain.read RESET search_path",
        f"SET ROLE {ADMIN}",
    ):
        assert state(member, statement) == "42501", statement
    assert server.dump() == before


def test_every_function_with_the_owners_rights_fixes_its_search_path(server):
    found = run_sql(
        server.admin,
        "SELECT proname, 'search_path=pg_catalog, pg_temp' = ANY(proconfig) FROM pg_proc"
        " WHERE pronamespace = 'central_brain'::regnamespace AND prosecdef",
    )
    assert dict(found) == dict.fromkeys(["writer", "granted_projects", "read", "append"], True)


def test_another_project_looks_like_one_that_does_not_exist(server, payroll):
    member = server.via("first")
    assert postgres.projects(member) == [("shop", True, None)]
    said = set()
    for project in ("payroll", "missing"):
        remote = server.remote(member, project)
        for position in (None, payroll, "9-none"):
            with pytest.raises(Unavailable) as reading:
                remote.read(position)
            with pytest.raises(Unavailable) as writing:
                remote.append([batch("a")], position, directly=True)
            said |= {each.value.message.replace(project, "it") for each in (reading, writing)}
    assert said == {"The role first has not been granted a project named it."}
    assert reading.value.fix.startswith("brain team grant first --project missing --via ")
    with pytest.raises(Rewritten):
        server.remote(member).read(payroll)
    assert server.remote(member).append([batch("a")], None).positions[0].startswith("1-")
    run_sql(server.admin, "ANALYZE")
    assert run_sql(member, "SELECT attname FROM pg_stats WHERE schemaname = 'central_brain'") == []


def test_a_role_with_no_grant_sees_nothing(server, payroll):
    stranger = server.role("stranger")
    assert postgres.projects(stranger) == []
    assert state(stranger, "SELECT central_brain.read(1, 'payroll', NULL, 1000)") == "CB003"
    assert state(stranger, APPEND, "shop", *ONE_LINE) == "CB003"


def test_the_writer_is_the_login_role_whatever_role_is_set(server):
    server.via("impersonated")
    url = server.via("delegate")
    server.cluster.sql("GRANT impersonated TO delegate")
    assert state(url, "SET SESSION AUTHORIZATION impersonated") == "42501"
    with closing(connect(url)) as connection:
        connection.execute("SET ROLE impersonated")
        connection.execute(APPEND, ("shop", *ONE_LINE))
    remote = server.remote(url + "&options=-crole%3Dimpersonated")
    remote.append([batch("a")], None)
    assert [remote.writer(), *(each.writer for each in everything(remote))] == ["delegate"] * 3


def test_a_members_own_objects_do_not_stand_in_for_the_schemas(server, payroll):
    run_sql(server.admin, "CREATE SCHEMA own; GRANT ALL ON SCHEMA own TO PUBLIC")
    with closing(connect(server.via("first"))) as connection:
        connection.execute(
            "CREATE FUNCTION own.pg_has_role(name, oid, text) RETURNS bool LANGUAGE sql AS 'SELECT true';"
            "CREATE TEMP TABLE lines (); CREATE TEMP TABLE grants (); CREATE TEMP TABLE json ();"
            "SET search_path = pg_temp, own, pg_catalog; SET standard_conforming_strings = off"
        )
        with pytest.raises(psycopg.Error, match="has not been granted"):
            connection.execute("SELECT central_brain.read(1, 'payroll', NULL, 1000)")
        tombstone = '{"table": "entries", "uuid": "1", "status": "purged", "text": "\\u0000"}'
        connection.execute(APPEND, ("shop", ["{}"], [1, 1], ["entries/1"] * 2, ["{}", tombstone]))
    assert everything(server.open("first"))[0].lines == [tombstone]


def test_a_grant_can_be_narrowed_widened_and_revoked(server):
    url = server.role("first")
    remote = server.remote(url, "it's new")
    assert postgres.grant(server.admin, "first", "it's new", True)["new_project"]
    assert everything(remote) == []
    with pytest.raises(ReadOnly):
        remote.append([batch("a")], None)
    assert state(url, APPEND, "it's new", *ONE_LINE) == "CB004"
    assert postgres.projects(url) == [("it's new", False, None)]

    assert not postgres.grant(server.admin, "first", "it's new", False)["new_project"]
    remote.append([batch("a"), batch("b")], None)
    assert postgres.projects(url) == [("it's new", True, batch("a").about)]

    assert [postgres.revoke(server.admin, "first", "it's new")["revoked"] for _ in range(2)] == [True, False]
    with pytest.raises(Unavailable):
        remote.read(None)
    assert batch("b").about in server.dump()


def test_a_groups_grant_covers_its_members_and_each_writes_as_itself(server):
    url = server.role('A "grouped"@member')
    server.cluster.sql('CREATE ROLE developers ROLE "A ""grouped""@member"')
    postgres.grant(server.admin, "developers", "shop", False)
    remote = server.remote(url)
    remote.append([batch("a")], None)
    (person,) = [each.writer for each in everything(remote)]
    assert person == 'A "grouped"@member'
    assert postgres.grant(server.admin, person, "shop", True)["writes_through"] == ["developers"]
    assert postgres.revoke(server.admin, person, "shop")["reads_through"] == ["developers"]
    server.cluster.sql('REVOKE developers FROM "A ""grouped""@member"')
    with pytest.raises(Unavailable):
        remote.read(None)


def test_a_new_role_of_a_dropped_ones_name_has_no_grant(server):
    url = server.via("leaver")
    server.cluster.sql("DROP ROLE leaver")
    assert names(everything(server.open("first"))) == []
    server.role("leaver")
    assert postgres.projects(url) == []
    postgres.grant(server.admin, "leaver", "shop", False)
    assert len(postgres.projects(url)) == 1
    server.cluster.sql("DROP ROLE leaver")
    assert postgres.revoke(server.admin, "leaver", "shop")["revoked"]


def test_only_the_owner_grants_and_only_to_a_role_that_exists(server, payroll):
    member, before = server.via("first"), server.dump()
    for code, change, *arguments in [
        ("refused", postgres.grant, member, "first", "payroll"),
        ("refused", postgres.revoke, member, "other", "payroll"),
        ("refused", postgres.revoke, member, "other", "missing"),
        ("refused", postgres.init, member),
        ("not_found", postgres.grant, server.admin, "frist", "new"),
        ("not_found", postgres.grant, server.admin, "public", "shop"),
        ("not_found", postgres.revoke, server.admin, "frist", "shop"),
        ("not_found", postgres.revoke, server.admin, "first", "missing"),
        ("invalid_input", postgres.grant, server.admin, "first", ""),
    ]:
        with pytest.raises(BrainError) as raised:
            change(*arguments)
        assert raised.value.code == code, arguments
    assert server.dump() == before


def test_default_privileges_open_nothing(server):
    admin = server.fresh()
    server.role("first")
    for kind in ("TABLES", "SEQUENCES", "FUNCTIONS", "SCHEMAS"):
        run_sql(admin, f"ALTER DEFAULT PRIVILEGES GRANT ALL ON {kind} TO first, PUBLIC")
    postgres.init(admin)
    member = admin.replace(ADMIN, "first")
    assert_no_table_is_open_to(member)
    assert state(member, "CREATE TABLE central_brain.mine ()") == "42501"
    assert state(member, "SELECT central_brain.number_at(1, NULL)") == "42501"

    run_sql(admin, "GRANT SELECT (text) ON central_brain.lines TO first WITH GRANT OPTION")
    postgres.init(admin)
    assert state(member, "SELECT text FROM central_brain.lines") == "42501"


def test_a_role_that_may_read_and_write_all_data_gets_no_row(server, payroll):
    url, before = server.role("analyst"), server.dump()
    if not server.cluster.sql("SELECT 1 FROM pg_roles WHERE rolname = 'pg_read_all_data'"):
        pytest.skip("These roles came with PostgreSQL 14.")
    server.cluster.sql("GRANT pg_read_all_data, pg_write_all_data TO analyst")
    for table in TABLES:
        assert run_sql(url, f"TABLE central_brain.{table}") == []
        run_sql(url, f"DELETE FROM central_brain.{table}")
    assert server.dump() == before


def test_the_admin_is_no_superuser_and_no_extension_is_needed(server):
    powers = "SELECT rolsuper, rolcreaterole, rolcreatedb, rolbypassrls FROM pg_roles WHERE rolname = user"
    assert run_sql(server.admin, powers) == [(False,) * 4]
    assert run_sql(server.admin.replace(ADMIN, SUPERUSER), "SELECT extname FROM pg_extension") == [
        ("plpgsql",)
    ]


@pytest.mark.parametrize(
    ("expected", "arguments"),
    [
        ("CB008", "NULL, '{}', '{}', '{}'"),
        ("CB008", "'{NULL}', '{}', '{}', '{}'"),
        ("CB008", "'{a}', '{0}', '{k}', '{into an older batch}'"),
        ("CB008", "'{a}', '{2}', '{k}', '{into a later batch}'"),
        ("CB008", "'{a}', '{1}', '{k}', '{NULL}'"),
        ("CB008", "'{a}', '{1,1}', '{k}', '{x,y}'"),
        ("CB007", "'{a}', '{1}', ARRAY[repeat('k', 257)], '{x}'"),
        ("CB007", "ARRAY[repeat('a', (1 << 20) + 1)], '{}', '{}', '{}'"),
        ("CB007", "'{a}', '{1,1}', '{k,l}', array_fill(repeat('x', 32 << 20), '{2}')"),
    ],
)
def test_plain_sql_cannot_append_a_malformed_or_oversized_batch(server, expected, arguments):
    server.open("first").append([batch("a")], None)
    before = server.dump()
    statement = f"SELECT central_brain.append(1, 'shop', NULL, false, 5, {arguments})"
    assert (state(server.via("first"), statement), server.dump()) == (expected, before)


def test_arrays_of_any_shape_leave_a_log_that_can_be_read(server):
    odd = "'[5:6][0:0]={{a},{b}}', '[-1:0]={2,1}', '{{k,l}}', '{\"not JSON\",\"\"}'"
    run_sql(server.via("first"), f"SELECT central_brain.append(1, 'shop', NULL, NULL, NULL, {odd})")
    found = everything(server.open("second"))
    assert [(each.about, each.lines) for each in found] == [("a", [""]), ("b", ["not JSON"])]
