from datetime import UTC, datetime

import pytest

from central_brain.setup.hosts import trials
from central_brain.setup.install import installing
from tests.support import sql, write


def checks(brain):
    return {check["name"]: check for check in brain("doctor")["checks"]}


def test_doctor_runs_the_installed_hook_and_server(brain, home, monkeypatch):
    monkeypatch.setenv("BRAIN_HOME", str(home / "my brain"))
    brain("install", host="codex")
    found = checks(brain)
    assert found["codex hook"]["status"] == found["codex server"]["status"] == "ok", found
    assert [name for name, check in found.items() if check["status"] != "ok"] == ["codex trust"]


def test_a_hook_that_reads_another_ledger_is_named(brain, home, monkeypatch):
    brain("install", host="cursor")
    (home / ".cursor/mcp.json").unlink()
    monkeypatch.setenv("BRAIN_DB", str(home / "other.db"))
    found = checks(brain)
    assert "but this shell uses" in found["cursor hook"]["message"]
    assert "not registered" in found["cursor server"]["message"]


@pytest.mark.parametrize("script", [None, "echo Welcome", "exit 0", "sleep 60"])
def test_a_brain_that_is_gone_or_broken_fails_with_the_cure(brain, home, monkeypatch, script):
    if script:
        write(home, {"brain": f"#!/bin/sh\n{script}\n"})
        (home / "brain").chmod(0o755)
    monkeypatch.setattr(trials, "PATIENCE_SECONDS", 0.3)
    monkeypatch.setattr(installing, "program", lambda: [str(home / "brain")])
    brain("install", host="claude", allow_run=True)
    found = checks(brain)
    for name in ("claude hook", "claude server"):
        assert (found[name]["status"], found[name]["fix"]) == ("fail", "brain install claude --allow-run")


def test_settings_that_do_not_parse_are_a_warning(brain, home):
    write(home, {".claude/settings.json": "{"})
    assert "does not parse" in checks(brain)["claude"]["message"]


def test_only_recent_hook_errors_are_shown(brain, home):
    now = f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    log = f"2020-01-01T00:00:00Z error Stop old\n{now} note Stop error free\n{now} error Stop disk full\n"
    write(home, {".central-brain/logs/hooks.log": log})
    assert checks(brain)["hook errors"]["message"].splitlines()[1:] == [f"{now} error Stop disk full"]


def test_the_cure_keeps_the_options_that_were_installed(brain, home):
    brain("install", host="cursor", record=True, harvest=True)
    (home / ".cursor/mcp.json").write_text("{}")
    (server,) = [check for check in brain("doctor")["checks"] if check["name"] == "cursor server"]
    assert server["fix"] == "brain install cursor --harvest --record"


def test_a_hook_that_waits_for_a_migration_is_cured_by_it(brain, home):
    brain("init")
    brain("install", host="cursor")
    (home / ".cursor/mcp.json").unlink()
    sql("UPDATE alembic_version SET version_num = '0012'")
    found = checks(brain)
    assert (found["cursor hook"]["status"], found["cursor hook"]["fix"]) == ("fail", "brain migrate")
    assert found["cursor server"]["fix"] == "brain install cursor"
