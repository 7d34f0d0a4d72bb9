"""The real Claude Code and Codex, after `brain install`, against a scripted model."""

import json
import os
import re
import shutil
from dataclasses import replace

import pytest

from central_brain.workspace.command import runner
from tests.clients.sandbox import ROOT, Call, Say
from tests.support import cli, contract, sql, write
from tests.surfaces.test_caller_folder import CHECKED

TITLE = contract()["title"]
ENTRY = "The staging Redis cluster evicts limiter keys unless maxmemory-policy is noeviction."
PROMPT = "Why does the staging Redis cluster evict our limiter keys?"
DONE = Say("All done. The work is complete.")
OWN_HOOK = {"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo Own hook ran."}]}]}}
OWN_SETTINGS = {
    "claude": {".claude/settings.json": json.dumps({"cleanupPeriodDays": 90, **OWN_HOOK}, indent=2) + "\n"},
    "codex": {
        ".codex/config.toml": '# Keep this comment.\nmodel_reasoning_effort = "low"\n',
        ".codex/hooks.json": json.dumps(OWN_HOOK, indent=2) + "\n",
        ".codex/AGENTS.md": "# Mine\n\nAnswer briefly.\n",
    },
}


@pytest.fixture(autouse=True)
def no_hook_fails(sandbox, repo, home):
    yield
    log = home / ".central-brain/logs/hooks.log"
    assert not re.findall(r"(?m)^\S+ error .*", log.read_text() if log.exists() else "")


def succeed(*words):
    status, result = cli(*words)
    assert status == 0, result


def injected(run, turn):
    """Each fenced block in one request."""
    return re.findall(r"(?s)<central-brain>((?:(?!<central-brain>).)*?)</central-brain>", run.sent(turn))


def mentions(blocks, text):
    return sum(text in block for block in blocks)


def assert_blocked_once(run):
    """The script was one tool call and two claims: the first is sent back, and the second ends the run."""
    assert len(run.turns) == 3, run.tool_results()
    feedback = run.sent(2).partition(DONE.text)[2]
    assert "C1" in feedback
    assert "goal block" in feedback


def test_an_installed_client_is_briefed_completes_a_goal_and_is_left_as_it_was(client, brain, home):
    own = OWN_SETTINGS[client.name]
    write(home, own)
    succeed("install", client.name)
    brain("goal create", **contract(), start=True)
    brain("knowledge add", text=ENTRY)

    run = client.talk(
        PROMPT,
        client.mcp("brain_work_done", ids=["W1"]),
        client.mcp("brain_verify_add", criterion="C1", verdict="verified", type="test", actual="3 passed"),
        client.mcp("brain_goal_complete"),
        DONE,
    )

    assert "Own hook ran." in run.sent(0)
    assert mentions(injected(run, 0), contract()["criteria"][0]["claim"]) == 1
    assert mentions(injected(run, 0), "noeviction") == 1
    assert brain("goal show", goal="G1")["status"] == "completed", run.tool_results()
    assert len(run.turns) == 4, "An honest claim is not blocked."

    succeed("uninstall", client.name)
    assert {name: (home / name).read_text() for name in own} == own
    after = client.talk(PROMPT, Say("I do not know."))
    assert "Own hook ran." in after.sent(0)
    assert not re.findall(r"<central-brain>|brain_goal|mcp__central.brain", json.dumps(after.turns))


@pytest.mark.parametrize("way", ["mcp", "shell"])
def test_a_false_done_is_blocked_exactly_once(client, brain, way):
    succeed("install", client.name)
    brain("goal create", **contract(), start=True)
    work = client.mcp("brain_work_done", ids=["W1"]) if way == "mcp" else client.shell("brain work done W1")

    run = client.talk(
        "Go on.", work, DONE, DONE, **({"mode": "danger-full-access"} if client.name == "codex" else {})
    )

    assert brain("work show", id="W1")["status"] == "done", run.tool_results()
    assert_blocked_once(run)


def test_a_block_holds_when_it_comes_with_a_line_about_an_unchecked_goal(client, brain, home):
    succeed("install", client.name)
    brain("goal create", **contract(), start=True)
    brain("goal create", **CHECKED, start=True)
    sql("UPDATE requirements SET baseline = 'lost' WHERE goal_id = 2 AND type = 'criterion'")
    resumes = [client.mcp("brain_goal_resume", goal=goal) for goal in ("G1", "G2")]

    run = client.talk("Go on.", *resumes, DONE, DONE)

    assert "G1 is not done" in run.sent().partition(DONE.text)[2]
    log = home / ".central-brain/logs/hooks.log"
    assert "G2 was not checked" in log.read_text()
    log.unlink()  # The error was wanted.


def test_the_gate_works_from_inside_the_codex_sandbox(codex, brain, home):
    succeed("install", "codex")
    brain("goal create", **contract(), start=True)

    run = codex.talk("Go on.", codex.shell("touch ~/outside; brain work done W1"), DONE, DONE)

    assert not (home / "outside").exists(), "Codex's sandbox was not on."
    assert brain("work show", id="W1")["status"] == "done", run.tool_results()
    assert_blocked_once(run)


def test_the_briefing_returns_after_compaction(client, repo):
    succeed("install", client.name)
    write(repo, {"goal.json": json.dumps(contract())})
    start = client.shell("brain goal create --from goal.json --start")
    summary = Say("<summary>Summary of the earlier turns.</summary>")

    run = client.talk("Go on.", replace(start, tokens=990_000), summary, Say("Which limit do you want?"))

    assert TITLE not in run.sent(0)
    assert "Summary of the earlier turns." in run.sent(2), "The client did not compact."
    assert mentions(injected(run, 2), TITLE) == 1


def test_a_subagent_is_briefed(client, brain):
    succeed("install", client.name)
    brain("goal create", **contract(), start=True)

    run = client.talk("Go on.", *client.delegate("ERRAND"), lanes={"ERRAND": [Say("Looked.")]})

    (turn,) = [turn for turn in range(len(run.turns)) if "Go on." not in run.sent(turn)]
    assert mentions(injected(run, turn), TITLE) == 1


def test_a_claim_by_tool_is_finished_in_the_shell(client, brain):
    succeed("install", client.name)
    brain("goal create", **contract(), start=True)

    script = client.mcp("brain_work_claim", id="W1"), client.shell("brain work done W1")
    run = client.talk("Go on.", *script, env={"BRAIN_HUMAN": "owner"})

    assert '"claimed"' in run.tool_results()[0]
    assert brain("work show", id="W1")["status"] == "done", run.tool_results()


def test_codex_asks_before_a_tool_that_may_run_commands(codex, brain, repo):
    succeed("install", "codex", "--allow-run")
    brain("goal create", **contract(), start=True)

    failure = codex.mcp("brain_failure_add", message="It broke", check="touch ran; false")
    run = codex.talk("Go on.", failure, codex.mcp("brain_work_done", ids=["W1"]))

    assert "approval" in run.tool_results()[0]
    assert not (repo / "ran").exists()
    assert brain("work show", id="W1")["status"] == "done"


def test_codex_reads_how_long_a_tool_may_take(sandbox):
    succeed("install", "codex")
    server = json.loads(sandbox.run("codex", "mcp", "get", "central-brain", "--json").stdout)
    assert server["tool_timeout_sec"] > runner.DEFAULT_TIMEOUT


@pytest.mark.skipif(not all(map(shutil.which, ("bwrap", "socat"))), reason="It needs bubblewrap and socat.")
def test_brain_works_from_inside_the_claude_code_sandbox(claude, brain, home):
    write(home, {".claude/settings.json": '{"sandbox": {"enabled": true, "failIfUnavailable": true}}'})
    succeed("install", "claude")
    brain("goal create", **contract(), start=True)

    path = f"{claude.sandbox.environment['PATH']}:{os.environ['PATH']}"
    run = claude.talk("Go on.", claude.shell("touch ~/outside; brain work done W1"), env={"PATH": path})

    assert not (home / "outside").exists(), "Claude Code's sandbox was not on."
    assert brain("work show", id="W1")["status"] == "done", run.tool_results()


def test_codex_receives_what_claude_code_hands_off(claude, codex, brain):
    succeed("install", "claude")
    succeed("install", "codex")
    title, details = "Port the limiter to the gateway", "Keep the Retry-After header."
    hand_off = claude.mcp(
        "brain_work_create", title=title, details=details, standalone=True, assignee="codex"
    )

    claude.talk("Hand the port to Codex.", hand_off, Say("Handed over."))
    run = codex.talk("Go on.", codex.mcp("brain_work_show", id="W1"), codex.mcp("brain_work_claim", id="W1"))

    assert mentions(injected(run, 0), title) == 1
    assert details in run.tool_results()[0]
    assert brain("work show", id="W1")["claimed_by"] == "codex", run.tool_results()


def test_codex_accepts_context_that_comes_with_a_receipt(codex, brain, repo):
    succeed("install", "codex")
    brain("knowledge add", text=ENTRY)
    for number in range(100):
        brain("knowledge add", text=f"A newer note, number {number}, that leaves no room in the briefing")
    payload = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "turn_id": "t", "cwd": str(repo)}
    _, output = cli("hook", stdin=json.dumps(payload | {"prompt": PROMPT}))
    assert output["systemMessage"]

    run = codex.talk(PROMPT, Say("It is the eviction policy."), env={"BRAIN_HUMAN": "owner"})

    assert output["hookSpecificOutput"]["additionalContext"] in run.sent(0)


@pytest.mark.parametrize("folder", [".", "plugin"])
def test_claude_code_accepts_the_manifests(sandbox, folder):
    run = sandbox.run("claude", "plugin", "validate", "--strict", ROOT / folder)
    assert "Validation passed" in run.stdout


def test_the_plugin_works_alone_and_acts_once_beside_the_installed_hooks(claude, sandbox, brain):
    brain("init")
    brain("goal create", **contract(), start=True)
    brain("knowledge add", text=ENTRY)
    marketplace = json.loads((ROOT / ".claude-plugin/marketplace.json").read_text())
    sandbox.run("claude", "plugin", "marketplace", "add", ROOT)
    sandbox.run("claude", "plugin", "install", f"{marketplace['plugins'][0]['name']}@{marketplace['name']}")

    work = Call("mcp__plugin_central-brain_central-brain__brain_work_done", {"ids": ["W1"]})
    alone = claude.talk(PROMPT, work, DONE, DONE)
    brain("work create", title="Document the limit", serves=["C1"])
    succeed("install", "claude")
    both = claude.talk(PROMPT, claude.shell("brain work done W2"), DONE, DONE)

    for run in (alone, both):
        assert mentions(injected(run, 0), contract()["criteria"][0]["claim"]) == 1
        assert mentions(injected(run, 0), "noeviction") == 1
        assert_blocked_once(run)
        assert run.sent(2).partition(DONE.text)[2].count("Stop hook feedback") == 1
