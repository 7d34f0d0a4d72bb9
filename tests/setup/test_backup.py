from contextlib import closing
from pathlib import Path

import pytest

from central_brain.ledger import database, driver, snapshots
from tests.ledger.ledgers import damage, filled, live, python, rows
from tests.support import sql

RENAME = "UPDATE projects SET name = ? WHERE id = 1"
NAME = "SELECT name FROM projects WHERE id = 1"


@pytest.fixture(params=["wal", "delete"])
def journal(request, monkeypatch):
    monkeypatch.setattr(driver, "wal_is_safe", lambda: request.param == "wal")


def test_a_backup_holds_commits_that_are_still_in_the_write_ahead_log(brain):
    with closing(driver.connect(str(filled()))) as connection:
        connection.execute(RENAME, ("A",))
        result = brain("backup")
        assert rows(result["path"]) == rows(live())
    assert result["records"]["projects"] == 2
    assert Path(result["path"]).stat().st_mode & 0o777 == 0o600
    assert list((live().parent / "backups").iterdir()) == [Path(result["path"])]


def test_the_destination_is_a_file_or_a_folder_and_is_never_overwritten(brain):
    filled()
    assert brain("backup", dest="a b/c?#%41'.db")["path"] == str(Path.cwd() / "a b/c?#%41'.db")
    assert Path(brain("backup", dest="new/")["path"]).parent == Path.cwd() / "new"
    assert brain("backup", dest="new")["path"] != brain("backup", dest="new")["path"]
    Path("notes").write_text("mine")
    for taken in ("notes", str(live()), f"{live()}-journal"):
        assert brain.error("backup", dest=taken)["code"] == "conflict"
    assert brain.error("backup", dest="notes/copy.db")["code"] == "storage"
    assert Path("notes").read_text() == "mine"


def test_a_missing_or_damaged_ledger_gives_no_backup(brain):
    assert brain.error("backup", dest="copy.db")["code"] == "not_found"
    damage(filled(), 4096)
    assert "damaged" in brain.error("backup", dest="copy.db")["message"]
    assert not list(Path.cwd().iterdir())


def test_restore_is_seen_by_an_open_connection_and_keeps_what_it_replaces(brain, journal):
    filled()
    sql(RENAME, "A")
    backup = brain("backup")["path"]
    other = python(
        "from central_brain.ledger import driver; from central_brain.surfaces.caller import current_home\n"
        f"c = driver.connect(current_home().ledger); "
        f"c.execute({RENAME!r}, ('B',)); print(flush=True); input()\n"
        f"print(c.execute({NAME!r}).fetchone()[0]); c.execute({RENAME!r}, ('C',))"
    )
    other.stdout.readline()
    result = brain("restore", backup=backup)
    assert rows(live()) == rows(backup)
    assert other.communicate("\n")[0] == "A\n"
    assert rows(result["snapshot"])["projects"][0]["name"] == "B"
    assert sql(NAME) == [("C",)]
    assert brain("doctor")["ok"]


def test_no_commit_can_fall_between_keeping_and_replacing(brain, journal, monkeypatch):
    filled()
    backup, take = brain("backup")["path"], snapshots._take

    def take_then_write(*arguments):
        kept = take(*arguments)
        with (
            closing(driver.connect(str(live()), timeout=0)) as other,
            pytest.raises(driver.Error, match="locked"),
        ):
            other.execute(RENAME, ("lost",))
        return kept

    monkeypatch.setattr(snapshots, "_take", take_then_write)
    assert brain("restore", backup=backup)["snapshot"]


def test_restore_under_a_held_lock_is_busy(brain, journal, monkeypatch):
    filled()
    backup = brain("backup")["path"]
    sql(RENAME, "B")
    monkeypatch.setattr(driver, "BUSY_SECONDS", 0.05)
    with closing(driver.connect(str(live()))) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert brain.error("restore", backup=backup)["code"] == "busy"
    assert sql(NAME) == [("B",)]


@pytest.mark.parametrize("offset", [0, 100, 4096, 8192])
def test_restore_keeps_a_damaged_ledger(brain, journal, offset):
    filled()
    backup = brain("backup")["path"]
    damage(live(), offset)
    damaged = live().read_bytes()
    kept = Path(brain("restore", backup=backup)["snapshot"])
    assert kept.read_bytes() == damaged
    assert rows(live()) == rows(backup)
    assert brain("doctor")["ok"]
    assert live().stat().st_mode & 0o777 == 0o600


def test_restore_onto_a_new_machine_does_not_migrate(brain, journal, tmp_path, monkeypatch):
    filled(database.REVISIONS[0])
    backup = brain("backup")["path"]
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "other"))
    result = brain("restore", backup=backup)
    assert (result["snapshot"], result["next"]) == (None, "brain migrate")
    assert rows(live()) == rows(backup)
    assert database.revision_at(str(live())) == database.REVISIONS[0]


def test_a_bad_backup_changes_nothing(brain):
    original = filled().read_bytes()
    damage(brain("backup", dest="damaged")["path"], 4096)
    Path("cut").write_bytes(original[: len(original) // 2])
    Path("text").write_text("Not a database. " * 20)
    Path("empty").touch()
    with closing(driver.connect("foreign", create=True)) as connection:
        connection.execute("CREATE TABLE songs (name)")
    with closing(driver.connect(brain("backup", dest="newer")["path"])) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    codes = {"newer": "schema_newer", "absent": "not_found", str(live()): "invalid_input"}
    for name in ("damaged", "cut", "text", "empty", "foreign", *codes):
        error = brain.error("restore", backup=name)
        assert error["code"] == codes.get(name, "storage")
        assert str(Path.cwd() / name) in error["message"]
    assert live().read_bytes() == original


def test_an_agent_cannot_restore(brain, monkeypatch):
    filled()
    backup = brain("backup")["path"]
    sql(RENAME, "B")
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    assert brain.error("restore", backup=backup)["code"] == "refused"
    assert sql(NAME) == [("B",)]
