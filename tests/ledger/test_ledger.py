import json
import sqlite3
from contextlib import closing

import pytest

from central_brain.ledger import driver, sessions
from tests.ledger.ledgers import WITHOUT_PYSQLITE3, filled, live, python
from tests.support import sql

WRITER = """
import json, os, sys
from central_brain import api
from central_brain.ledger import sessions
api.call("goal list")
sys.stdout.flush()
gate, opener = os.pipe()
for writer in range(16):
    if os.fork() == 0:
        os.close(opener)
        os.read(gate, 1)
        for n in range(3):
            for result in (
                api.call("knowledge add", {"text": f"Note {n} of writer {writer}"}),
                api.call("goal create", {"title": f"Goal {n} of writer {writer}"}),
            ):
                os.write(1, (json.dumps(result.get("id") or result) + "\\n").encode())
        os._exit(0)
os.close(opener)
for writer in range(16):
    os.wait()
"""


@pytest.mark.parametrize("preamble", ["", WITHOUT_PYSQLITE3], ids=["default", "standard library"])
def test_sixteen_processes_writing_to_a_new_ledger_lose_nothing(preamble):
    results = [json.loads(line) for line in python(preamble + WRITER).communicate()[0].splitlines()]
    assert sorted(results, key=str) == sorted(f"{kind}{n}" for kind in "GK" for n in range(1, 49))
    assert sql("SELECT count(DISTINCT text) FROM entries") == [(48,)]
    assert sql("SELECT count(DISTINCT title) FROM goals") == [(48,)]
    assert sql("PRAGMA integrity_check") == [("ok",)]


def test_the_standard_library_driver_uses_wal_only_where_it_is_safe(brain):
    brain("init")
    code = (
        "import json; from central_brain import api\n"
        "api.call('knowledge add', {'text': 'A'}); backup = api.call('backup')['path']\n"
        "api.call('knowledge add', {'text': 'B'}); api.call('restore', {'backup': backup})\n"
        "print(json.dumps(api.call('doctor')))"
    )
    result = json.loads(python(WITHOUT_PYSQLITE3 + code).communicate()[0])
    assert (result["ok"], result["driver"]) == (True, "sqlite3")
    assert result["journal_mode"] == ("wal" if driver.wal_is_safe(sqlite3.sqlite_version_info) else "delete")
    assert sql("SELECT text FROM entries") == [("A",)]


def test_wal_is_chosen_only_for_versions_with_the_checkpoint_fix():
    assert all(map(driver.wal_is_safe, [(3, 44, 6), (3, 50, 7), (3, 51, 3), (3, 54, 1)]))
    assert not any(map(driver.wal_is_safe, [(3, 40, 1), (3, 44, 5), (3, 45, 0), (3, 50, 6), (3, 51, 2)]))


@pytest.mark.parametrize("wal", [True, False])
def test_under_a_held_lock_reads_work_and_writes_are_busy(brain, monkeypatch, wal):
    monkeypatch.setattr(driver, "wal_is_safe", lambda: wal)
    monkeypatch.setattr(driver, "BUSY_SECONDS", 0.05)
    brain("knowledge add", text="Port 80")
    with closing(driver.connect(str(live()))) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert brain("knowledge list")["total"] == 1
        assert brain("backup")["records"]["entries"] == 1
        assert brain.error("knowledge add", text="Port 81")["code"] == "busy"


def test_a_write_is_durable_checks_references_and_rolls_back_whole():
    filled()

    def write():
        with sessions.writing(str(live())) as (_, connection):
            assert connection.execute("PRAGMA synchronous").fetchone() == (2,)
            connection.execute("DELETE FROM solutions")
            connection.execute("INSERT INTO goal_projects VALUES (7, 7)")

    with pytest.raises(driver.Error, match="FOREIGN KEY"):
        write()
    assert sql("SELECT count(*) FROM solutions") == [(2,)]


@pytest.mark.parametrize("variable", ["BRAIN_HOME", "BRAIN_DB"])
def test_any_path_works_and_is_owner_only(brain, tmp_path, monkeypatch, variable):
    monkeypatch.setenv(variable, str(tmp_path / "My Tools (é)" / "a?mode=ro #1 %41"))
    assert brain("init")["created"]
    assert not brain("init")["created"]
    brain("restore", backup=brain("backup")["path"])
    assert brain("doctor")["ok"]
    assert live().stat().st_size
    assert (live().stat().st_mode & 0o777, live().parent.stat().st_mode & 0o777) == (0o600, 0o700)


def foreign_database(statements):
    """Its writer exits without closing, so a write-ahead log stays behind."""
    code = (
        "import os, sqlite3, sys; c = sqlite3.connect(sys.argv[1]); c.executescript(sys.argv[2]); os._exit(0)"
    )
    return lambda path: python(code, path, statements).communicate()


FOREIGN = {
    "text": lambda path: path.write_text("Not a database. " * 20),
    "one byte": lambda path: path.write_text("\n"),
    "tables": foreign_database("CREATE TABLE songs (name)"),
    "no tables": foreign_database("PRAGMA application_id = 7"),
    "alembic": foreign_database("CREATE TABLE alembic_version AS SELECT '0001' AS version_num"),
    "write-ahead log": foreign_database("PRAGMA journal_mode = WAL; CREATE TABLE songs (name)"),
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_a_file_that_is_not_ours_stays_byte_identical(brain, tmp_path, monkeypatch, kind):
    brain("init")
    backup = brain("backup")["path"]
    monkeypatch.setenv("BRAIN_DB", str(tmp_path / "theirs.db"))
    FOREIGN[kind](live())
    original = live().read_bytes()
    for operation in ("init", "migrate", "backup", "goal list"):
        assert brain.error(operation)["code"] == "storage"
    assert brain.error("knowledge add", text="Port 80")["code"] == "storage"
    assert not brain("doctor")["ok"]
    if original.startswith(b"SQLite"):
        assert brain.error("restore", backup=backup)["code"] == "storage"
    assert live().read_bytes() == original


def test_words_in_a_path_do_not_decide_the_cause():
    error = driver.explain(PermissionError(13, "Permission denied", "/it is locked/malformed"), "brain.db")
    assert error.code == "storage"
    assert "read-only" in error.message
