"""An install that the first release made: what doctor says, and what installing again does."""

import json
import re

import pytest

from tests.setup import released
from tests.setup.test_install import every_host, load, tree

OUTDATED = {
    "claude": {
        "claude tools": "PostToolUse",
        "claude events": "PreToolUse",
        "claude sandbox": ".central-brain",
    },
    "codex": {
        "codex tools": "PostToolUse",
        "codex events": "SubagentStart",
        "codex server settings": "tool_timeout_sec",
    },
    "cursor": {
        "cursor tools": "postToolUse",
        "cursor events": "afterAgentResponse",
        "cursor server settings": "--folder",
    },
}


def mendable(brain, host):
    checks = brain("doctor")["checks"]
    return {
        each["name"]: each["message"] for each in checks if each["fix"] == f"brain install {host} --allow-run"
    }


@every_host
def test_doctor_names_what_an_old_install_lacks_and_installing_again_mends_it(brain, home, host):
    original = tree(home)
    released.install(home, host)
    found = mendable(brain, host)
    assert found.keys() == OUTDATED[host].keys()
    assert all(word in found[name] for name, word in OUTDATED[host].items())
    brain("install", host=host, allow_run=True)
    assert mendable(brain, host) == {}
    brain("uninstall", host=host)
    assert tree(home) == original


@every_host
def test_an_old_install_is_removed_whole(brain, home, host):
    original = tree(home)
    released.install(home, host)
    brain("uninstall", host=host)
    assert tree(home) == original


@pytest.mark.parametrize("installs", [0, 1, 2])
def test_a_sandbox_rule_that_the_user_added_to_an_old_install_stays_theirs(brain, home, installs):
    released.install(home, "claude")
    path = home / ".claude/settings.json"
    theirs = {"sandbox": {"enabled": True, "filesystem": {"allowWrite": [str(home / ".central-brain")]}}}
    path.write_text(json.dumps(load(path) | theirs))
    for _ in range(installs):
        brain("install", host="claude")
    brain("uninstall", host="claude")
    assert load(path) == theirs


def inherited(home):
    return load(home / ".codex/config.toml")["mcp_servers"]["central-brain"]["env_vars"]


def inherit(home, names):
    path = home / ".codex/config.toml"
    path.write_text(re.sub(r"env_vars = \[[^]]*\]", f"env_vars = {json.dumps(names)}", path.read_text()))


def test_an_install_from_before_teams_is_sound_and_installing_again_passes_on_what_a_sync_needs(brain, home):
    brain("install", host="codex", allow_run=True)
    fresh = inherited(home)
    assert {"BRAIN_TEAM", "BRAIN_TEAM_TRUST", "BRAIN_TEAM_NAME", "SSH_AUTH_SOCK", "PGPASSWORD"} < set(fresh)
    inherit(home, ["BRAIN_HUMAN", "BRAIN_AGENT", "THEIR_OWN", "PGPASSWORD"])
    assert mendable(brain, "codex") == {}
    brain("install", host="codex")
    assert sorted(inherited(home)) == sorted([*fresh, "THEIR_OWN"])


@pytest.mark.parametrize("names", [[], ["THEIR_OWN"], ["BRAIN_HUMAN", "BRAIN_AGENT", "BRAIN_TEAM"]])
def test_the_users_choice_of_variables_is_kept(brain, home, names):
    brain("install", host="codex")
    inherit(home, names)
    brain("install", host="codex")
    assert inherited(home) == names


def test_the_users_timeout_and_server_options_are_kept(brain, home):
    released.install(home, "codex")
    released.install(home, "cursor")
    codex, cursor = home / ".codex/config.toml", home / ".cursor/mcp.json"
    codex.write_text(codex.read_text().replace("required = true", "required = true\ntool_timeout_sec = 600"))
    cursor.write_text(cursor.read_text().replace('"serve"', '"serve", "--tools=core", "--folder", "/shop"'))
    brain("install", host="codex")
    brain("install", host="cursor")
    assert load(codex)["mcp_servers"]["central-brain"]["tool_timeout_sec"] == 600
    arguments = load(cursor)["mcpServers"]["central-brain"]["args"]
    assert arguments == ["serve", "--tools=core", "--folder", "/shop"]
