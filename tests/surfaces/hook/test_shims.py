import json
import shutil
import subprocess
from pathlib import Path

import pytest

from central_brain.surfaces import commands
from tests.support import write

ROOT = Path(__file__).parents[3]
SCRIPTS = ["hooks/session-start.sh", "hooks/user-prompt.sh", "hooks/stop.sh", "plugin/scripts/brain.sh"]
FAILING_BRAIN = '#!/bin/sh\nread -r line\necho "$1 $line"\nexit 2\n'


def run(home, script, folder="copy"):
    (home / folder).mkdir(parents=True)
    command = [shutil.copy(ROOT / script, home / folder), *(["hook"] if "plugin" in script else [])]
    env = {"HOME": str(home), "PATH": str(home / "on path")}
    done = subprocess.run(command, input="{}\n", env=env, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def place_brain(folder):
    write(folder, {"brain": FAILING_BRAIN})
    (folder / "brain").chmod(0o755)


@pytest.mark.parametrize("script", SCRIPTS)
def test_a_shim_is_silent_without_brain(home, script):
    assert run(home, script) == (0, "", "")


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize("folder", ["on path", ".local/bin"])
def test_a_shim_passes_the_payload_on_and_never_blocks_by_its_status(home, script, folder):
    place_brain(home / folder)
    assert run(home, script) == (0, "hook {}\n", "")


@pytest.mark.parametrize("script", SCRIPTS[:3])
def test_a_shipped_shim_finds_the_brain_that_it_came_with(home, script):
    package = "my venv/lib/python3.11/site-packages/central_brain"
    write(home, {f"{package}/__main__.py": ""})
    place_brain(home / "my venv/bin")
    assert run(home, script, f"{package}/_data/hooks") == (0, "hook {}\n", "")


def test_the_plugin_matches_the_installer(brain, home):
    def wiring(path):
        hooks = json.loads(path.read_text())["hooks"]
        return {
            event: (group.get("matcher"), group["hooks"][0]["timeout"]) for event, (group,) in hooks.items()
        }

    brain("install", host="claude")
    assert wiring(ROOT / "plugin/hooks/hooks.json") == wiring(home / ".claude/settings.json")
    assert (
        json.loads((ROOT / "plugin/.claude-plugin/plugin.json").read_text())["version"] == commands.version()
    )
