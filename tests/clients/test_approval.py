"""The real clients and the tool that approves a waiver."""

import json
import re
import sys
from pathlib import Path

import pytest

from central_brain.surfaces.mcp import approval
from tests.clients.sandbox import Say
from tests.goals.steps import start
from tests.support import cli, configure, write

TOOL = "brain_proposal_apply"


@pytest.fixture
def account(sandbox, repo, brain, monkeypatch):
    """What the tool must be given for P1, an amendment that an agent asked for."""
    configure('waivers = "owner"')
    with monkeypatch.context() as patch:
        patch.setenv("BRAIN_AGENT", "claude-code")
        start(brain)
        brain.error("goal requirement edit", id="C1", text="The 501st request gets 429", reason="It moved")
    return approval.account_of(brain("proposal show", id="P1"))


def allowing(event, answer):
    output = json.dumps({"hookSpecificOutput": {"hookEventName": event, **answer}})
    return {event: [{"hooks": [{"type": "command", "command": f"echo '{output}'"}]}]}


@pytest.mark.parametrize(
    ("mode", "hooks"),
    [
        *((mode, {}) for mode in ("default", "acceptEdits", "auto", "dontAsk")),
        ("default", allowing("PreToolUse", {"permissionDecision": "allow"})),
        ("default", allowing("PermissionRequest", {"decision": {"behavior": "allow"}})),
    ],
)
def test_with_nobody_to_ask_claude_code_runs_it_in_no_mode_though_a_rule_allows_it(
    claude, account, brain, home, mode, hooks
):
    write(home, {".claude/settings.json": json.dumps({"hooks": hooks})})
    assert cli("install", "claude")[0] == 0
    run = claude.talk(
        "Go on.",
        claude.mcp("brain_proposal_show", id="P1"),
        claude.mcp(TOOL, id="P1", approves=account),
        args=["--permission-mode", mode],
    )
    assert json.loads(run.tool_results()[0].partition("\n")[0])["approves"] == account
    assert [each["tool_name"] for each in json.loads(run.stdout)["permission_denials"]] == [
        f"mcp__central-brain__{TOOL}"
    ]
    assert brain("proposal show", id="P1")["status"] == "pending"


def test_at_a_terminal_the_person_reads_the_change_and_approves_it(claude, account, brain, home, repo):
    assert cli("install", "claude")[0] == 0
    met = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": [claude.sandbox.environment["ANTHROPIC_API_KEY"]]},
        "projects": {str(repo): {"hasTrustDialogAccepted": True}},
    }
    write(home, {".claude.json": json.dumps(json.loads((home / ".claude.json").read_text()) | met)})
    run = claude.sandbox.run(
        *(sys.executable, Path(__file__).with_name("at_a_terminal.py"), "proceed?", "Finished."),
        *("claude", "Go on.", "--allowedTools", "mcp__central-brain"),
        lanes={"Go on.": [claude.mcp(TOOL, id="P1", approves=account), Say("Finished.")]},
        env={"TERM": "xterm-256color"},
    )
    prompt = re.sub(r"\x1b\[[\d;?]*[A-Za-z]|\s", "", run.stdout)
    assert all("".join(line.split()) in prompt for line in account.split("\n"))
    assert "askagain" not in prompt
    goal = brain("goal show")
    assert (goal["criteria"][0]["claim"], goal["waivers"][0]["agent"]) == ("The 501st request gets 429", None)


def test_codex_is_not_offered_it(codex, account, brain):
    assert cli("install", "codex")[0] == 0
    run = codex.talk(
        "Go on.", codex.mcp("brain_proposal_show", id="P1"), codex.mcp(TOOL, id="P1", approves=account)
    )
    shown, refused = run.tool_results()
    assert ("501st" in shown, "approves" in shown, "is not a function" in refused) == (True, False, True)
    assert brain("proposal show", id="P1")["status"] == "pending"
