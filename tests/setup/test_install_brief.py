"""Which install chooses brief answers and the minimal tools."""

import json

from tests.support import cli

FOLDER = "--folder=${workspaceFolder}"


def arguments(path):
    return json.loads(path.read_text())["mcpServers"]["central-brain"]["args"]


def test_a_first_install_chooses_and_a_later_one_keeps_the_choice_unless_told(brain, home):
    brief, full = ["serve", "--brief", "--tools", "minimal", FOLDER], ["serve", FOLDER]
    for asked, wanted in ((None, brief), (None, brief), (False, full), (None, full), (True, brief)):
        brain("install", host="cursor", brief=asked)
        assert arguments(home / ".cursor/mcp.json") == wanted


def test_a_host_that_loads_tools_on_demand_keeps_them_all(home):
    assert "more" in cli("install", "claude", "--brief")[1]
    assert arguments(home / ".claude.json") == ["serve", "--brief"]
    assert "more" not in cli("install", "claude", "--no-brief")[1]
    assert arguments(home / ".claude.json") == ["serve"]


def test_tools_that_the_user_chose_stay(brain, home):
    brain("install", host="cursor")
    path = home / ".cursor/mcp.json"
    path.write_text(path.read_text().replace("minimal", "core"))
    for asked in (None, False, True):
        brain("install", host="cursor", brief=asked)
        assert arguments(path)[-3:] == ["--tools", "core", FOLDER]


def test_the_rules_for_codex_follow_the_choice(brain, home):
    for asked, is_taught in ((None, True), (False, False), (None, False)):
        brain("install", host="codex", brief=asked)
        assert ("check --brief" in (home / ".codex/AGENTS.md").read_text()) == is_taught
