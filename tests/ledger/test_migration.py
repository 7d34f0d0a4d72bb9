import shutil
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from central_brain.core import shipped
from central_brain.ledger import database, driver, migration, sessions
from central_brain.ledger.schema import Base
from central_brain.surfaces.caller import current_home
from tests.ledger.ledgers import build, filled, live, python, rows, schema
from tests.support import sql

OLD = database.REVISIONS[:-1]


def test_the_list_of_revisions_matches_the_scripts():
    assert (
        tuple(script.revision for script in migration.scripts().walk_revisions())[::-1] == database.REVISIONS
    )


@pytest.mark.parametrize("revision", OLD)
def test_an_old_ledger_keeps_its_rows_and_gets_the_schema_of_a_new_one(brain, tmp_path, revision):
    before = rows(filled(revision))
    result = brain("migrate")
    assert (result["from"], result["to"], result["migrated"]) == (revision, database.REVISIONS[-1], True)
    after = rows(live())
    for table, old in before.items():
        assert [{column: row[column] for column in old[0]} for row in after[table]] == old
    assert rows(result["snapshot"]) == before
    assert database.revision_at(result["snapshot"]) == revision
    sessions.create(str(tmp_path / "fresh.db"))
    assert schema(live()) == schema(tmp_path / "fresh.db")
    with sessions.session_on(driver.connect(str(live()))) as session:
        options = {"include_name": migration.is_ours, "compare_server_default": True}
        context = MigrationContext.configure(session.connection(), opts=options)
        assert compare_metadata(context, Base.metadata) == []


@pytest.mark.parametrize("revision", OLD)
def test_a_downgrade_gives_the_old_schema(tmp_path, revision):
    build(str(tmp_path / "old.db"), revision)
    sessions.create(str(live()))
    with sessions.session_on(driver.connect(str(live()))) as session:
        migration.run_scripts(session.connection(), revision)
    assert schema(live()) == schema(tmp_path / "old.db")


@pytest.mark.parametrize("revision", database.REVISIONS)
def test_check_compares_every_record_and_leaves_the_ledger_alone(brain, revision):
    original = filled(revision).read_bytes()
    result = brain("migrate", check=True)
    assert result["records"] == dict.fromkeys(rows(live()), 2)
    assert not result["migrated"]
    assert result["next"] == ("brain migrate" if revision in OLD else None)
    assert live().read_bytes() == original
    assert list(live().parent.iterdir()) == [live()]


def test_migrating_a_current_or_missing_ledger_does_nothing(brain):
    assert brain("migrate")["next"] == "brain init"
    assert not live().exists()
    brain("init")
    result = brain("migrate")
    assert (result["migrated"], result["snapshot"]) == (False, None)


def test_nothing_else_migrates(brain):
    original = filled(OLD[0]).read_bytes()
    for error in (
        brain.error("init"),
        brain.error("goal list"),
        brain.error("knowledge add", text="Port 80"),
    ):
        assert (error["code"], error["fix"]) == ("schema_pending", "brain migrate")
    brain("doctor")
    assert database.revision_at(brain("backup")["path"]) == OLD[0]
    assert live().read_bytes() == original


def test_a_newer_ledger_gets_no_writes(brain):
    brain("init")
    sql("UPDATE alembic_version SET version_num = '9999'")
    original = live().read_bytes()
    for error in (brain.error("init"), brain.error("migrate"), brain.error("knowledge add", text="Port 80")):
        assert error["code"] == "schema_newer"
    assert live().read_bytes() == original


def scripts_ending_with(tmp_path, statement):
    """A copy of the migrations whose last upgrade goes on to run `statement`."""
    folder = shutil.copytree(shipped.path("migrations"), tmp_path / "migrations")
    with next(folder.glob(f"versions/{database.REVISIONS[-1]}_*.py")).open("a") as script:
        script.write(f"\nfirst = upgrade\ndef upgrade():\n    first()\n    {statement}\n")
    return str(folder)


@pytest.mark.parametrize("check", [False, True])
@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("raise RuntimeError('a bug')", "a bug"),
        ("op.execute('DROP TABLE absent')", "no such table"),
        ("op.execute('UPDATE entries SET text = 1 WHERE id = 2')", "changed records in entries"),
        ("op.execute('DELETE FROM entries WHERE id = 2')", "changed records in entries"),
        ("op.execute('INSERT INTO goal_projects VALUES (7, 7)')", "refer to missing"),
    ],
)
def test_a_failed_migration_leaves_the_ledger_as_it_was(
    brain, tmp_path, monkeypatch, statement, cause, check
):
    original = filled(OLD[0]).read_bytes()
    folder = scripts_ending_with(tmp_path, statement)
    monkeypatch.setattr(shipped, "path", lambda name: folder)
    error = brain.error("migrate", check=check)
    assert error["code"] == "storage"
    assert cause in error["message"]
    assert live().read_bytes() == original


@pytest.mark.parametrize("mode", ["wal", "delete"])
def test_a_killed_migration_leaves_the_ledger_as_it_was(brain, tmp_path, mode):
    before = rows(filled(OLD[0])), schema(live())
    sql(f"PRAGMA journal_mode = {mode}")
    # More than the page cache holds, so that uncommitted pages reach the disk.
    spill = "op.execute('CREATE TABLE big AS SELECT zeroblob(5000000)')"
    folder = scripts_ending_with(tmp_path, f"{spill}; import os; os.kill(os.getpid(), 9)")
    process = python(
        "import sys; from central_brain import api; from central_brain.core import shipped\n"
        "shipped.path = lambda name: sys.argv[1]; api.call('migrate')",
        folder,
    )
    process.communicate()
    assert process.returncode == -signal.SIGKILL
    assert (rows(live()), schema(live())) == before
    assert brain("migrate")["migrated"]


def test_no_migration_runs_without_its_snapshot(brain):
    original = filled(OLD[0]).read_bytes()
    Path(current_home().path("backups")).write_text("in the way")
    assert brain.error("migrate")["code"] == "storage"
    assert live().read_bytes() == original


def test_autogenerate_numbers_the_revision_ignores_search_tables_and_opens_no_ledger(tmp_path):
    scripts_ending_with(
        tmp_path, "op.execute('CREATE VIRTUAL TABLE search_x USING fts5(a)'); op.drop_table('solutions')"
    )
    shutil.copy(Path(shipped.path("migrations")).with_name("alembic.ini"), tmp_path)
    command = [sys.executable, "-m", "alembic", "revision", "--autogenerate", "-m", "Next"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    script = (tmp_path / f"migrations/versions/{len(database.REVISIONS) + 1:04}_next.py").read_text()
    assert "create_table('solutions'" in script
    assert "search_x" not in script
    assert not Path(current_home().path()).exists()


@pytest.mark.parametrize("revision", [None, *database.REVISIONS])
@pytest.mark.parametrize("statement", ["UPDATE events SET kind = 'x'", "DELETE FROM events"])
def test_the_log_is_append_only(revision, statement):
    with (
        closing(driver.connect(str(filled(revision)))) as connection,
        pytest.raises(driver.Error, match="append-only"),
    ):
        connection.execute(statement)
