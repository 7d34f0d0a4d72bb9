"""A tool acts where its caller is, and says which folder it used where that cannot be known."""

import os
import shutil

import anyio
import pytest
from mcp import StdioServerParameters, types

from central_brain.surfaces import registry
from central_brain.surfaces.mcp import server
from tests.support import BRAIN, contract, git, make_repository, sql, write
from tests.surfaces.hook.test_hook import hook, stop
from tests.surfaces.test_mcp import MODES, converse

CHECKED = contract(criteria=[{"claim": "No fault is left", "verify": "command", "check": "test ! -e fault"}])
CODEX = {"turn_id": "t", "session_id": "thread"}


@pytest.fixture
def worktree(brain, repo):
    """A worktree where G1's check fails. It passes in the main checkout, where the server starts."""
    brain("goal create", **CHECKED, start=True)
    brain("work done", ids=["W1"])
    git(repo, "worktree", "add", "--detach", folder := repo.parent / "my café")
    write(folder, {"fault": ""})
    return folder


def announce(call_id, folder, tool="mcp__central-brain__brain_verify_run", **fields):
    assert hook("PreToolUse", tool_name=tool, tool_use_id=call_id, cwd=str(folder), **fields) is None
    return {"claudecode/toolUseId": call_id}


def use(tool="brain_verify_run", meta=None, target=None, options=None, **arguments):
    async def talk(client):
        return (await client.call_tool(tool, {"goal": "G1"} | arguments, meta=meta)).structured_content

    return converse(talk, target or server.build("all", True), **options or {})


def with_roots(mode, *folders):
    async def list_roots(context):
        return types.ListRootsResult(roots=[types.Root(uri=folder.as_uri()) for folder in folders])

    return {"mode": mode, "list_roots_callback": list_roots}


@pytest.mark.parametrize("prefix", ["mcp__central-brain__", "mcp__plugin_central-brain_central-brain__"])
def test_a_call_acts_in_the_folder_and_conversation_that_its_hook_saw(worktree, prefix):
    result = use(meta=announce("one", worktree, f"{prefix}brain_verify_run", agent_id="sub"))
    assert result["passed"] is False
    assert "folder" not in result
    assert sql("SELECT conversation FROM events ORDER BY seq DESC LIMIT 1") == [("s1",)]


def test_calls_made_together_each_keep_their_own_folder(worktree, repo):
    async def talk(client):
        async def run(name):
            answer = await client.call_tool("brain_verify_run", {"goal": "G1"}, meta=metas[name])
            passed[name] = answer.structured_content["passed"]

        async with anyio.create_task_group() as group:
            for name in metas:
                group.start_soon(run, name)

    metas, passed = {"apart": announce("one", worktree), "main": announce("two", repo)}, {}
    converse(talk, server.build("all", True))
    assert passed == {"apart": False, "main": True}


def test_a_call_that_no_hook_saw_names_the_folder_in_results_and_errors(worktree, repo):
    announce("another", worktree)
    meta = {"claudecode/toolUseId": "../unseen"}
    assert use(meta=meta)["folder"] == str(repo)
    missing = use(meta=meta, goal="G9")
    assert (missing["error"]["code"], missing["folder"]) == ("not_found", str(repo))


def test_a_folder_that_is_gone_is_an_error_and_the_servers_own_may_be(worktree, repo, tmp_path, monkeypatch):
    (gone := tmp_path / "gone").mkdir()
    monkeypatch.chdir(gone)
    metas = announce("one", gone), announce("two", worktree)
    gone.rmdir()
    assert str(gone) in use(meta=metas[0])["error"]["message"]
    assert use(meta=metas[1])["passed"] is False


def test_an_agent_can_name_its_folder(worktree, repo):
    assert use(meta=announce("one", repo), folder=str(worktree))["passed"] is False
    for wrong in (".", "", str(repo / "README.md"), "/\0", 3):
        assert use(folder=wrong)["error"]["code"] == "invalid_input"
    assert not [
        each.name for each in registry.everything() if "folder" in each.input.model_fields and not each.owner
    ]


@pytest.mark.parametrize("mode", MODES)
def test_the_clients_roots_are_followed_unless_the_server_is_in_one(worktree, repo, mode):
    result = use(options=with_roots(mode, repo / "gone", worktree))
    assert (result["passed"], result["folder"]) == (False, str(worktree))
    for roots in ([worktree, repo], []):
        assert use(options=with_roots(mode, *roots))["folder"] == str(repo)


@pytest.mark.parametrize("mode", MODES)
def test_a_resource_follows_the_roots_and_names_its_folder(brain, repo, home, monkeypatch, mode):
    brain("knowledge add", text="The shop closes at six")
    monkeypatch.chdir(home)
    read = converse(
        lambda client: client.read_resource("brain://index"),
        server.build("all"),
        **with_roots(mode, repo),
    )
    assert all(part in read.contents[0].text for part in ("closes at six", str(repo)))


def test_codex_acts_in_the_worktree_of_its_last_command_in_the_repository(worktree, repo, tmp_path):
    def after_command_in(folder, **fields):
        hook("PostToolUse", tool_name="Bash", cwd=str(folder), **CODEX, **fields)
        return use("brain_goal_show", {"threadId": "thread"})["folder"]

    assert after_command_in(worktree, agent_id="subagent") == str(repo)
    assert use("brain_goal_show", {"threadId": "subagent"})["folder"] == str(worktree)
    assert after_command_in(worktree) == str(worktree)
    assert after_command_in(make_repository(tmp_path / "library", {"a": ""})) == str(worktree)
    assert after_command_in(repo) == str(repo)
    after_command_in(worktree)
    shutil.rmtree(worktree)
    assert after_command_in(tmp_path) == str(repo)


def test_the_stop_gate_judges_the_worktree_that_codex_works_in(worktree):
    assert use(meta={"threadId": "thread"})["passed"]
    assert "passes its checks" in stop(**CODEX)["systemMessage"]
    hook("PostToolUse", tool_name="Bash", cwd=str(worktree), **CODEX)
    assert "stale_evidence" in stop(**CODEX)["reason"]


def test_codex_acts_in_the_workspace_of_its_turn(worktree):
    meta = {"threadId": "thread", "x-codex-turn-metadata": {"workspaces": {str(worktree): {}}}}
    assert use(meta=meta)["passed"] is False


@pytest.mark.parametrize("way", ["option", "variable", "unexpanded", "empty"])
def test_a_server_started_at_home_uses_the_folder_that_cursor_names(worktree, home, way):
    option = {"option": worktree, "empty": ""}.get(way, "${workspaceFolder}")
    variables = {"WORKSPACE_FOLDER_PATHS": f"{worktree},/"} if way == "variable" else {}
    words = ["serve", f"--folder={option}"]
    target = StdioServerParameters(command=BRAIN, args=words, env=os.environ | variables, cwd=home)
    expected = worktree if way in ("option", "variable") else home
    assert use("brain_goal_show", target=target)["folder"] == str(expected)


def test_a_server_started_at_home_runs_no_check_there(home, repo):
    async def talk(client):
        async def call(tool, **arguments):
            return (await client.call_tool(tool, arguments)).structured_content

        criterion = {"claim": "It runs", "verify": "command", "check": "touch ran"}
        await call("brain_goal_create", **contract(criteria=[criterion]), start=True)
        refusals = [
            await call("brain_verify_run"),
            await call("brain_goal_complete", run=True),
            await call("brain_failure_add", message="It broke", check="touch ran; false"),
        ]
        await call("brain_verify_run", goal="G1", folder=str(repo))
        return refusals

    target = StdioServerParameters(
        command=BRAIN, args=["serve", "--allow-run"], env=dict(os.environ), cwd=home
    )
    for result in converse(talk, target):
        assert (result["error"]["code"], result["folder"]) == ("run_not_allowed", str(home))
    assert not (home / "ran").exists()
    assert (repo / "ran").exists()
