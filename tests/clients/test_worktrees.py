"""The real clients work in a worktree, while their server stays in the main checkout."""

import json

import pytest

from tests.clients.sandbox import ROOT, Call
from tests.clients.test_conversations import succeed
from tests.setup import released
from tests.support import git, sql, write
from tests.surfaces.test_caller_folder import CHECKED

ENTER = Call("EnterWorktree", {"name": "apart"})
APPROVED = ["-c", 'mcp_servers.central-brain.default_tools_approval_mode="approve"']


@pytest.fixture(autouse=True)
def goal(sandbox, brain, repo):
    """Its check passes in the main checkout."""
    brain("goal create", **CHECKED, start=True)
    brain("work done", ids=["W1"])


def assert_the_worktree_was_judged(brain, run):
    assert brain("goal show", goal="G1")["status"] == "active", run.tool_results()
    assert sql("SELECT verdict FROM evidence") == [("failed",)], run.tool_results()


@pytest.mark.parametrize("install", ["today's", "released"])
def test_claude_code_is_judged_in_the_worktree_that_it_entered(claude, brain, home, install):
    if install == "released":
        released.install(home, "claude")
    else:
        succeed("install", "claude", "--allow-run")

    complete = claude.mcp("brain_goal_complete", goal="G1", run=True)
    run = claude.talk("Go on.", ENTER, claude.shell("touch fault"), complete)

    assert_the_worktree_was_judged(brain, run)
    assert ('worktrees/apart"' in run.tool_results()[2]) == (install == "released")


def test_an_isolated_subagent_is_judged_in_its_worktree_and_its_parent_in_the_checkout(claude, brain):
    succeed("install", "claude", "--allow-run")
    check = claude.mcp("brain_verify_run", goal="G1")

    run = claude.talk(
        "Go on.",
        *claude.delegate("ERRAND", isolation="worktree"),
        check,
        lanes={"ERRAND": [claude.shell("touch fault"), check]},
    )

    subagent = max(turn for turn in range(len(run.turns)) if "Go on." not in run.sent(turn))
    assert '"passed":false' in run.tool_results(subagent)[1]
    assert '"passed":true' in run.tool_results()[1]


def test_a_pass_in_the_worktree_is_fresh_for_the_plugins_tools(claude, sandbox, brain):
    sandbox.run("claude", "plugin", "marketplace", "add", ROOT)
    sandbox.run("claude", "plugin", "install", "central-brain@central-brain")

    complete = Call("mcp__plugin_central-brain_central-brain__brain_goal_complete", {"goal": "G1"})
    run = claude.talk("Go on.", ENTER, claude.shell("touch new.py; brain verify run -g G1"), complete)

    assert brain("goal show", goal="G1")["status"] == "completed", run.tool_results()
    assert '"folder"' not in run.tool_results()[2]


def test_the_hook_before_a_tool_grants_no_permission(claude, sandbox, brain):
    succeed("install", "claude", "--allow-run")

    run = sandbox.run(
        *("claude", "-p", "--output-format", "json", "--permission-mode", "default"),
        stdin="Go on.",
        script=[claude.mcp("brain_goal_complete", goal="G1", run=True)],
    )

    assert json.loads(run.stdout)["permission_denials"]
    assert brain("goal show", goal="G1")["status"] == "active"


@pytest.mark.parametrize("way", ["started there", "commands there", "subagent", "named"])
def test_codex_is_judged_in_the_worktree_that_it_works_in(codex, brain, repo, way):
    succeed("install", "codex", "--allow-run")
    git(repo, "worktree", "add", worktree := repo.parent / "apart")
    write(worktree, {"fault": ""})
    named = {"folder": str(worktree)} if way == "named" else {}
    script = [codex.mcp("brain_goal_complete", goal="G1", run=True, **named)]
    if way in ("commands there", "subagent"):
        script.insert(0, codex.shell("ls", workdir=str(worktree)))

    run = codex.talk(
        "Go on.",
        *(codex.delegate("ERRAND") if way == "subagent" else script),
        lanes={"ERRAND": script},
        args=[*APPROVED, *(["--cd", worktree] if way == "started there" else [])],
    )

    assert_the_worktree_was_judged(brain, run)
