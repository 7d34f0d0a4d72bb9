"""Recording by hook and by timer."""

import json
import os
import plistlib
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest

from central_brain.setup.hosts import timers
from tests.support import BRAIN, contract, write

UNITS = ".config/systemd/user"


@pytest.fixture(autouse=True)
def manager(tmp_path, monkeypatch):
    """Stand-ins for the service managers. Returns the file of their calls."""
    calls = tmp_path / "calls"
    calls.touch()
    for name in ("systemctl", "launchctl"):
        write(tmp_path / "bin", {name: f'#!/bin/sh\necho {name} "$@" >> "{calls}"\nexit ${{REFUSE:-0}}\n'})
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{os.environ['PATH']}")
    monkeypatch.setattr(timers, "native", timers.Systemd)
    return calls


def hook(event, *flags, command=None, **fields):
    payload = {"hook_event_name": event, "session_id": "s1", "cwd": os.getcwd(), **fields}
    words = ["/bin/sh", "-c", command] if command else [BRAIN, "hook", *flags]
    done = subprocess.run(words, input=json.dumps(payload), capture_output=True, text=True, check=True)
    assert not done.stderr
    return done.stdout


def passes(home):
    """How many passes were started, once each has printed its result."""
    log = home / ".central-brain/logs/history.log"
    for _ in range(600):
        lines = log.read_text().splitlines() if log.exists() else []
        started = sum(line.endswith("Z brain history record") for line in lines)
        if sum(line.startswith("{") for line in lines) >= started:
            return started
        time.sleep(0.05)
    raise AssertionError(lines)


def test_the_installed_hook_archives_a_transcript(brain, home):
    row = json.dumps({"type": "user", "uuid": "u", "cwd": os.getcwd(), "message": {"content": "Hi"}}) + "\n"
    write(home, {".claude/projects/-p/s1.jsonl": row})
    brain("install", host="claude", record=True)
    settings = json.loads((home / ".claude/settings.json").read_text())
    hook("Stop", command=settings["hooks"]["Stop"][0]["hooks"][0]["command"])
    assert passes(home) == 1
    brain("uninstall", host="claude")
    assert [path.read_text() for path in home.glob(".central-brain/archive/**/s1.jsonl")] == [row]


@pytest.mark.parametrize("event", ["PreCompact", "SessionEnd", "stop"])
def test_an_ending_starts_a_pass(brain, home, event):
    brain("init")
    assert hook(event, "--record") == ""
    assert passes(home) == 1


def test_no_pass_starts_unasked_on_a_prompt_when_off_or_when_muted(brain, home, repo):
    brain("init")
    hook("Stop")
    hook("UserPromptSubmit", "--record", prompt="Hello")
    hook("Stop", command=f"BRAIN_OFF=1 {shlex.quote(BRAIN)} hook --record")
    brain("project mute")
    hook("Stop", "--record")
    hook("PreCompact", "--record")
    assert passes(home) == 0


@pytest.mark.parametrize("flags", [[["--record"], []], [[], ["--record"]]])
def test_a_pass_starts_when_the_gate_blocks_whichever_twin_is_first(brain, home, repo, monkeypatch, flags):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "s1")
    brain("init")
    brain("goal create", **contract(), start=True)
    first, second = (hook("Stop", *each, last_assistant_message="All done.") for each in flags)
    assert (json.loads(first)["decision"], second, passes(home)) == ("block", "", 1)
    assert '"error"' not in (home / ".central-brain/logs/history.log").read_text()


def test_a_pass_starts_when_the_gate_fails(home):
    write(home, {".central-brain/brain.db": "not a database" * 100})
    assert hook("Stop", "--record") == ""
    assert "error Stop" in (home / ".central-brain/logs/hooks.log").read_text()
    assert passes(home) == 1


def test_a_detached_command_has_its_own_session_and_no_inherited_descriptor(home, tmp_path):
    child = tmp_path / "child"
    child.write_text(
        f"#!{sys.executable}\nimport os\n"
        "print({'own': os.getsid(0) == os.getpid(), 'held': os.path.exists('/dev/fd/50'), "
        "'stdin': os.read(0, 9)})"
    )
    child.chmod(0o755)
    script = (
        "import os, sys; from central_brain.surfaces import detached; os.dup2(1, 50); "
        "from central_brain.surfaces.caller import current_home; "
        f"sys.executable = {str(child)!r}; "
        "detached.start(current_home(), ['history', 'record'], 'history.log')"
    )
    subprocess.run([sys.executable, "-c", script], input=b"payload", capture_output=True, check=True)
    assert passes(home) == 1
    log = (home / ".central-brain/logs/history.log").read_text()
    assert "{'own': True, 'held': False, 'stdin': b''}" in log


def test_a_dry_run_shows_the_timer_and_touches_nothing(brain, home, manager):
    diff = brain("install", host="claude", timer=True, dry_run=True)["diff"]
    assert f'+ExecStart="{BRAIN}" "history" "record"' in diff
    assert ([path.name for path in home.iterdir()], manager.read_text()) == ([".gitconfig"], "")


def test_the_timer_goes_with_the_last_host_that_asked_for_it(brain, home, manager, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(home / '100% "a"'))
    brain("install", host="claude", timer=True)
    assert not brain("install", host="claude", timer=True)["changed"]
    monkeypatch.delenv("CLAUDE_CONFIG_DIR")
    brain("install", host="codex", timer=True)
    brain("install", host="cursor")
    service = home / UNITS / "central-brain-record.service"
    assert f'Environment="CLAUDE_CONFIG_DIR={home}/100%% \\"a\\""' in service.read_text()
    assert "systemctl --user enable --now central-brain-record.timer" in manager.read_text()
    assert "central-brain-record.service" in brain("uninstall", host="claude", dry_run=True)["diff"]
    assert brain("uninstall", host="claude")["notices"] == ["The timer stays, for codex."]
    assert "stop" not in manager.read_text()
    brain("uninstall", host="codex")
    assert "systemctl --user stop central-brain-record.timer" in manager.read_text()
    assert not (home / ".config").exists()


def test_a_timer_that_cannot_be_started_gives_the_command(brain, monkeypatch):
    monkeypatch.setenv("REFUSE", "1")
    notes = " ".join(brain("install", host="claude", timer=True)["notices"])
    assert "systemctl --user enable --now central-brain-record.timer`" in notes


def test_a_unit_that_the_user_wrote_is_left_alone(brain, home, manager):
    write(home / UNITS, {"central-brain-record.timer": "[Timer]\n"})
    assert brain.error("install", host="claude", timer=True)["code"] == "invalid_input"
    brain("uninstall", host="claude")
    assert [path.read_text() for path in (home / UNITS).iterdir()] == ["[Timer]\n"]
    assert manager.read_text() == ""


def test_the_launch_agent_is_a_valid_property_list(brain, home, manager, monkeypatch):
    monkeypatch.setattr(timers, "native", timers.Launchd)
    monkeypatch.setenv("CODEX_HOME", str(home / "a---b & <c>"))
    brain("install", host="codex", timer=True)
    path = Path(timers.Launchd(os.environ).paths[0])
    job = plistlib.loads(path.read_bytes())
    assert job["ProgramArguments"] == [BRAIN, "history", "record"]
    assert job["EnvironmentVariables"]["CODEX_HOME"] == str(home / "a---b & <c>")
    assert manager.read_text().endswith(f"launchctl bootstrap gui/{os.getuid()} {path}\n")
    brain("uninstall", host="codex")
    assert manager.read_text().endswith(f"bootout gui/{os.getuid()}/central-brain.record\n")
    assert not (home / "Library").exists()


def test_reinstalling_says_which_options_it_turned_off(brain, home):
    brain("install", host="claude", record=True, timer=True, allow_run=True)
    assert (
        "would turn off --timer."
        in brain("install", host="claude", record=True, allow_run=True, dry_run=True)["notices"][0]
    )
    assert "Turned off --record, --timer, --allow-run." in brain("install", host="claude")["notices"][0]
    assert "--record" not in (home / ".claude/settings.json").read_text()
    assert not (home / UNITS).exists()
    assert "Turned off" not in " ".join(brain("install", host="claude")["notices"])
