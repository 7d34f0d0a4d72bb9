"""Awkward use that crosses several parts: encodings, time zones, repetition and odd arguments."""

import json
import os
import shlex
import subprocess
import sys
import time
from datetime import datetime, timedelta, timezone
from select import select

import pytest

from central_brain.core import clock
from central_brain.surfaces import caller, dispatch, registry
from tests.goals.steps import finish, start, verify
from tests.history import keepsakes
from tests.support import cli, contract, git, kinds, make_repository, write
from tests.surfaces.hook.test_hook import hook, stop, told

TEXT = "Đường → 完了"


def test_text_survives_a_windows_code_page(repo, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    entry = json.dumps({"text": TEXT, "category": "convention"}, ensure_ascii=False)
    assert cli("knowledge", "add", "--from", "-", stdin=entry)[0] == 0
    assert cli("knowledge", "show", "K1")[1]["text"] == TEXT
    assert TEXT in told("SessionStart")


@pytest.fixture(params=["JST-9", "PST8"])
def zone(request):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", request.param)
        time.tzset()
        yield
    time.tzset()


@pytest.mark.usefixtures("zone")
def test_times_are_compared_as_instants_in_any_zone(brain):
    assert abs(datetime.fromisoformat(clock.now()).timestamp() - time.time()) < 3600
    for hours, offset in ((-1, 9), (1, -8)):
        expires = datetime.now(timezone(timedelta(hours=offset))) + timedelta(hours=hours)
        brain("knowledge add", text=f"Offset {offset}", expires=expires.isoformat())
    assert [item["title"] for item in brain("knowledge list")["items"]] == ["Offset -8"]


@pytest.mark.usefixtures("zone")
def test_older_evidence_that_spells_a_later_time_opens_no_gate(brain, repo, tmp_path, monkeypatch):
    start(brain)
    with monkeypatch.context() as patch:
        patch.setattr(clock, "now", lambda *_, **__: "2026-03-01T23:00:00Z")
        verify(brain)
        patch.setattr(clock, "now", lambda *_, **__: "2026-03-01T23:30:00Z")
        finish(brain, "W1")
    brain("export", path=str(path := tmp_path / "brain.jsonl"))
    assert "2026-03-01T23:00:00Z" in path.read_text()
    assert "stale_evidence" in kinds(brain("goal converge", goal="G1"))
    path.write_text(path.read_text().replace("2026-03-01T23:00:00Z", "2026-03-02T08:00+09:00"))
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "other"))
    assert brain("import", path=str(path))["problems"] == []
    assert "stale_evidence" in kinds(brain.error("goal complete", goal="G1"))
    assert brain("goal show", goal="G1")["status"] == "active"


def test_a_trivial_report_does_not_pass_a_locked_check(brain, repo):
    start(brain, criteria=[{"claim": "It builds", "verify": "command", "check": "false"}])
    brain("work done", ids=["W1"])
    brain("verify add", criterion="C1", verdict="verified", type="command", actual="$ echo ok\nok")
    assert "unobserved_evidence" in kinds(brain.error("goal complete"))


def test_arguments_sent_as_strings_are_read_as_their_fields_ask(brain):
    brain("knowledge add", text="One", title="[1]", tags='["a","b"]')
    brain("knowledge add", text="Two")
    entry = brain("knowledge show", id="K1")
    assert (entry["title"], entry["tags"]) == ("[1]", ["a", "b"])
    assert len(brain("knowledge list", limit="1")["items"]) == 1


def test_ten_stops_are_blocked_once_though_the_host_never_flags_a_repeat(brain, repo, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "s1")
    start(brain)
    blocked = ["decision" in (stop(stop_hook_active=False) or {}) for _ in range(10)]
    assert blocked == [True] + [False] * 9


def test_compaction_brings_back_only_what_is_open(brain, repo):
    start(brain, title="Abandoned plan", constraints=["Keep the old queue"])
    brain("goal cancel", goal="G1", reason="Not needed")
    criteria = [{"claim": claim, "verify": "test"} for claim in ("Already shown", "Still open")]
    start(
        brain,
        criteria=criteria,
        constraints=["No new service"],
        work=[{"title": "Do", "serves": ["C1", "C2"]}],
    )
    brain("verify add", criterion="C1", verdict="verified", type="test", actual="1 passed")
    briefing = told("SessionStart", source="compact")
    assert all(part in briefing for part in ("G2", "No new service", "Still open"))
    assert not any(part in briefing for part in ("Abandoned", "old queue", "Already shown"))


@pytest.mark.parametrize("path", [None, "/nowhere/gone.jsonl"])
def test_a_hook_needs_no_transcript(brain, repo, home, path):
    start(brain)
    assert "G1" in told("SessionStart", transcript_path=path)
    assert hook("Stop", transcript_path=path) is None
    assert not (home / ".central-brain/logs/hooks.log").exists()


def test_passes_over_an_unchanged_transcript_store_it_once(brain, home):
    def stored():
        return sum(path.stat().st_size for path in (home / ".central-brain").rglob("*") if path.is_file())

    keepsakes.append(keepsakes.converse(home), keepsakes.row("word " * 200_000))
    brain("history record")
    once = stored()
    for _ in range(100):
        brain("history record")
    assert 1_000_000 < once <= stored() + 1000 < once + 100_000


def test_a_muted_folder_covers_its_subfolders_in_a_bulk_pass(brain, home, tmp_path, monkeypatch):
    monkeypatch.chdir(make_repository(tmp_path / "client", {"sub/a": ""}))
    brain("project mute")
    make_repository(tmp_path / "client2", {"a": ""})
    for name, folder in (("muted", "client/sub"), ("heard", "client2")):
        row = json.loads(keepsakes.row("Hello", name)) | {"cwd": str(tmp_path / folder)}
        write(home / ".claude/projects" / name, {f"{name}.jsonl": json.dumps(row) + "\n"})
    brain("history record")
    assert [path.stem for path in home.glob(".central-brain/archive/*/**/*.jsonl")] == ["heard"]


NOISY_SERVER = """
import sys, warnings
from central_brain.__main__ import main
from central_brain.core import clock

def noisy(*arguments, now=clock.now, **options):
    warnings.warn("A library warns")
    print("A library prints", flush=True)
    return now(*arguments, **options)

clock.now = noisy
sys.argv[1:] = ["serve", "--allow-run"]
sys.exit(main())
"""


def test_a_server_keeps_stdout_clean_and_leaves_no_check_running(repo, tmp_path):
    def send(**message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

    os.mkfifo(alive := tmp_path / "alive")
    check_output = os.open(alive, os.O_RDONLY | os.O_NONBLOCK)
    check = {"claim": "It waits", "verify": "command", "check": f"(echo up; sleep 100) > {alive}"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "x", "version": "1"}}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", NOISY_SERVER], text=True, **pipes) as server:
        try:
            send(id=1, method="initialize", params=hello)
            server.stdout.readline()
            send(method="notifications/initialized")
            goal = contract(criteria=[check], start=True)
            send(id=2, method="tools/call", params={"name": "brain_goal_create", "arguments": goal})
            assert json.loads(server.stdout.readline())["result"]["structuredContent"]["id"] == "G1"
            send(id=3, method="tools/call", params={"name": "brain_verify_run", "arguments": {}})
            assert select([check_output], [], [], 30)[0]
            assert os.read(check_output, 3) == b"up\n"
            _, noise = server.communicate(timeout=30)
            # The pipe reaches its end only when no process of the check holds it.
            assert select([check_output], [], [], 30)[0]
            assert os.read(check_output, 1) == b""
            assert all(part in noise for part in ("warns", "prints"))
        finally:
            server.kill()
            os.close(check_output)


@pytest.mark.parametrize("host", ["claude", "claude-code", "codex", "cursor"])
def test_install_use_and_uninstall_leave_the_repository_clean_and_the_data_kept(brain, repo, host):
    brain("install", host=host)
    goal = start(brain, criteria=[{"claim": "It has a README", "verify": "command", "check": "ls README.md"}])
    finish(brain, "W1")
    brain("goal complete", run=True)
    brain("uninstall", host=host)
    assert git(repo, "status", "--porcelain", "--ignored") == ""
    assert brain("goal show", goal=goal)["completion"] == "proved"


def test_a_secret_reaches_no_export(brain, repo, tmp_path):
    token = "ghp_" + "a1B2" * 9
    nested = [{"claim": f"{token} is refused", "verify": "command", "check": "cat token.txt"}]
    write(repo, {"token.txt": token})
    start(brain, criteria=nested)
    brain("verify run")
    brain("knowledge add", text=f"Use $API_KEY, never {token}")
    brain("export", path=str(tmp_path / "out/brain.jsonl"))
    brain("export", path=str(tmp_path / "out/vault"), **{"as": "vault"})
    exported = "".join(p.read_text("utf-8") for p in (tmp_path / "out").rglob("*") if p.is_file())
    assert (token in exported, "$API_KEY" in exported) == (False, True)


def test_the_command_for_a_check_that_a_tool_may_not_run_keeps_what_was_used(brain, repo):
    brain("knowledge add", text="Billing uses Postgres")
    start(brain, criteria=[{"claim": "It has a README", "verify": "command", "check": "ls README.md"}])
    finish(brain, "W1")
    as_tool = caller.from_mcp("server", "codex", None)
    fix = dispatch.run(registry.find("goal complete"), {"run": True, "used": ["K1"]}, as_tool)["error"]["fix"]
    assert cli(*shlex.split(fix)[1:])[1]["credited"] == ["K1"]


def test_restore_sends_an_export_to_import(brain, tmp_path):
    brain("knowledge add", text="Billing uses Postgres")
    path = brain("export", path=str(tmp_path / "brain.jsonl"))["path"]
    assert brain.error("restore", backup=path)["fix"] == f"brain import {path}"
