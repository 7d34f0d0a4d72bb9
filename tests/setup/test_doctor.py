from contextlib import closing

import pytest

from central_brain.ledger import database, driver, health
from tests.ledger.ledgers import damage, filled, live
from tests.support import cli, configure, sql


def sound():
    """A value in every column would include the cause of a failed sync, of which doctor warns."""
    path = filled()
    sql("UPDATE team_shares SET problem = NULL")
    return path


def problem(brain, status="fail"):
    result = brain("doctor")
    (check,) = [check for check in result["checks"] if check["status"] == status]
    assert result["ok"] == (status != "fail")
    return f"{check['name']}: {check['message']} -> {check['fix']}"


def test_a_sound_ledger_passes_and_is_not_changed(brain):
    original = sound().read_bytes()
    result = brain("doctor")
    assert result["ok"]
    assert {check["status"] for check in result["checks"]} == {"ok"}
    assert result["sqlite_version"] == sql("SELECT sqlite_version()")[0][0]
    assert result["journal_mode"] == ("wal" if driver.wal_is_safe() else "delete")
    assert result["extension_loading"] == hasattr(driver.Connection, "enable_load_extension")
    assert live().read_bytes() == original


def test_a_missing_ledger_is_a_warning_and_is_not_created(brain):
    assert problem(brain, "warn").endswith("-> brain init")
    assert not live().parent.exists()


def test_a_home_that_is_a_file_is_named(brain):
    live().parent.write_text("mine")
    assert "is not a writable folder" in problem(brain)


def test_a_ledger_that_is_a_folder_is_named(brain):
    live().mkdir(parents=True)
    assert "is a folder" in problem(brain)


def test_a_foreign_database_is_named(brain):
    with closing(driver.connect(str(live()), create=True)) as connection:
        connection.execute("CREATE TABLE songs (name)")
    assert "(tables: songs)" in problem(brain)
    assert "-> export BRAIN_DB=" in problem(brain)


@pytest.mark.parametrize("offset", [0, 4096])
def test_the_cure_for_damage_is_the_backup(brain, offset):
    sound()
    backup = brain("backup")["path"]
    damage(live(), offset)
    assert "damaged" in problem(brain)
    assert problem(brain).endswith(f"-> brain restore {backup}")


def test_a_held_lock_is_named(brain, monkeypatch):
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 0.05)
    with closing(driver.connect(str(sound()))) as holder:
        holder.execute("BEGIN IMMEDIATE")
        assert problem(brain).startswith("writing: Another process held")


def test_a_read_only_ledger_is_named(brain):
    # File modes do not bind root, but SQLite opens a file with an unknown write version read-only.
    with sound().open("r+b") as file:
        file.seek(18)
        file.write(b"\x03\x01")
    assert "read-only" in problem(brain)
    assert "read-only" in brain.error("knowledge add", text="Port 80")["message"]


def test_a_pending_schema_makes_the_command_exit_1():
    filled(database.REVISIONS[0])
    status, result = cli("doctor")
    assert status == 1
    assert [check["fix"] for check in result["checks"] if check["status"] == "fail"] == ["brain migrate"]


def test_a_newer_schema_is_named(brain):
    sound()
    sql("UPDATE alembic_version SET version_num = '9999'")
    assert "newer Central Brain" in problem(brain)


@pytest.mark.parametrize(
    ("text", "cause"), [("waiver = 'owner'", "`waiver` is not"), ("waivers =", "config.toml")]
)
def test_a_bad_config_is_named(brain, text, cause):
    configure(text)
    assert cause in problem(brain)
    assert problem(brain).startswith("config:")


def test_a_ledger_that_others_can_read_is_a_warning(brain):
    sound().chmod(0o644)
    assert problem(brain, "warn").endswith(f"-> chmod go-rwx {live()}")


def test_a_full_text_table_that_cannot_open_is_called_damage(brain):
    brain("knowledge add", text="Kept")
    brain("backup")
    with closing(driver.connect(str(live()))) as db:
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = 'search_text_config'"
        ).fetchone()
    damage(str(live()), (page - 1) * 4096)
    (failed,) = [check for check in brain("doctor")["checks"] if check["status"] == "fail"]
    assert "damaged" in failed["message"]
    assert "brain restore" in failed["fix"]
