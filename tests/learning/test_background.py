"""The harvest that a hook starts."""

import json
import os
import subprocess
import sys
import time

import pytest

from tests.support import BRAIN

LOG = ".central-brain/logs/harvest.log"


def hook(command, event="SessionEnd", folder=None):
    payload = json.dumps({"hook_event_name": event, "session_id": "s1", "cwd": str(folder or os.getcwd())})
    done = subprocess.run(command, input=payload, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("", "")


def result(home):
    for _ in range(600):
        for line in (home / LOG).read_text().splitlines(keepends=True):
            if line.startswith("{") and line.endswith("\n"):
                return json.loads(line)
        time.sleep(0.05)
    raise AssertionError((home / LOG).read_text())


@pytest.mark.parametrize("host", ["claude", "codex", "cursor"])
def test_install_wires_the_flag_and_says_when_it_is_dropped(brain, home, host):
    assert "at your cost" in " ".join(brain("install", host=host, record=True, harvest=True)["notices"])
    (path,) = (path for path in (home / f".{host}").glob("*.json") if path.stem in ("hooks", "settings"))
    assert "hook --record --harvest" in path.read_text()
    assert "Turned off --harvest." in brain("install", host=host, record=True)["notices"][0]
    assert "--harvest" not in path.read_text()


def test_it_runs_in_the_conversations_folder_as_no_agent(brain, home, repo, tmp_path, monkeypatch):
    brain("init")
    child = tmp_path / "child"
    child.write_text(
        f"#!{sys.executable}\nimport json, os, sys\nfrom central_brain.surfaces.caller import from_shell\n"
        "print(json.dumps({'call': from_shell()[:4], 'words': sys.argv[4:], "
        "'kept': os.getenv('CODEX_HOME')}))"
    )
    child.chmod(0o755)
    for name in ("BRAIN_AGENT", "CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "CODEX_THREAD_ID", "CURSOR_AGENT"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("CODEX_HOME", str(home))
    monkeypatch.chdir(home)
    script = (
        "import sys; from central_brain.surfaces.hook import main; "
        f"sys.executable = {str(child)!r}; main.run(harvest=True)"
    )
    hook([sys.executable, "-c", script], folder=repo)
    call = [str(repo), "owner", None, None]
    assert result(home) == {"call": call, "words": ["harvest", "--background"], "kept": str(home)}


def test_none_starts_unasked_mid_conversation_when_off_muted_or_unsure(brain, home, repo):
    asked = [BRAIN, "hook", "--harvest"]
    brain("init")
    hook([BRAIN, "hook"])
    hook(asked, "Stop")
    hook(asked, "PreCompact")
    hook(["env", "BRAIN_OFF=1", *asked])
    brain("project mute")
    hook(asked)
    (home / "broken.db").write_text("not a database" * 100)
    hook(["env", f"BRAIN_DB={home / 'broken.db'}", *asked])
    assert not (home / LOG).exists()
