import json
import os
import re
import subprocess

import anyio
import pytest
from mcp import Client, StdioServerParameters, types

from central_brain import api
from central_brain.surfaces import dispatch, registry
from central_brain.surfaces.mcp import server
from central_brain.surfaces.mcp.instructions import instructions
from tests.support import BRAIN, cli, contract

MODES = ["auto", "legacy"]
SCENARIO = [
    ("goal create", contract(title="Limit the café's API", start=True), ["--from", "-"]),
    ("goal complete", {}, []),
    ("work done", {"ids": ["W1"]}, ["W1"]),
    (
        "verify add",
        {"criterion": "C1", "verdict": "verified", "type": "test", "actual": "3 passed in 0.2s"},
        ["C1", "--verdict", "verified", "--type", "test", "--actual", "3 passed in 0.2s"],
    ),
    ("goal converge", {}, []),
    ("goal complete", {}, []),
    ("goal show", {"goal": "G9"}, ["G9"]),
    ("log", {}, []),
]


def steady(result):
    """The result without its times, refs and UUIDs, which differ between any two ledgers."""
    text = re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+(Z|\+00:00)", "TIME", json.dumps(result))
    text = re.sub(r'"ref": "([A-Z])-[0-9a-f]{10}"', r'"ref": "\1"', text)
    return json.loads(re.sub(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", "UUID", text))


def converse(talk, target, **options):
    async def connected():
        with anyio.fail_after(120):
            async with Client(target, **options) as client:
                return await talk(client)

    return anyio.run(connected)


def call(name, arguments, tools="all"):
    return converse(lambda client: client.call_tool(name, arguments), server.build(tools))


def test_one_scenario_gives_equal_json_on_every_surface(repo, tmp_path, monkeypatch):
    def over_stdio(mode):
        async def talk(client):
            results = []
            for name, arguments, _ in SCENARIO:
                answer = await client.call_tool(registry.find(name).tool, arguments, meta={"threadId": "t1"})
                assert answer.is_error == ("error" in answer.structured_content)
                assert json.loads(answer.content[0].text) == answer.structured_content
                assert answer.structured_content.pop("folder") == str(repo)
                results.append(answer.structured_content)
            return results

        environment = {**os.environ, "BRAIN_HOME": str(tmp_path / mode)}
        target = StdioServerParameters(command=BRAIN, args=["serve"], env=environment, cwd=repo)
        codex = types.Implementation(name="codex-mcp-client", version="1")
        return converse(talk, target, mode=mode, client_info=codex)

    served = [over_stdio(mode) for mode in MODES]
    monkeypatch.setenv("CODEX_THREAD_ID", "t1")
    runs = [cli(*name.split(), *words, stdin=json.dumps(arguments)) for name, arguments, words in SCENARIO]
    printed = [result for _, result in runs]
    monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "python"))
    called = [api.call(name, arguments) for name, arguments, _ in SCENARIO]

    assert [status for status, _ in runs] == [0, 1, 0, 0, 0, 0, 1, 0]
    assert (printed[5]["status"], printed[5]["completion"]) == ("completed", "attested")
    assert "codex" in json.dumps(printed[-1])
    for results in (*served, called):
        assert steady(results) == steady(printed)


@pytest.mark.parametrize("allow_run", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_every_operation_but_the_owners_is_a_tool_with_its_hints(mode, allow_run):
    listed = converse(lambda client: client.list_tools(), server.build("all", allow_run), mode=mode).tools
    shared = [operation for operation in registry.everything() if not operation.owner]
    assert [tool.name for tool in listed] == [operation.tool for operation in shared]
    for tool, operation in zip(listed, shared, strict=True):
        hints = tool.annotations
        needs_no_approval = hints.read_only_hint or (hints.destructive_hint, hints.open_world_hint) == (
            False,
            False,
        )
        assert needs_no_approval == (operation.effect != "destructive" and not (allow_run and operation.runs))
        assert ("Refuses to run checks" in tool.description) == (operation.runs and not allow_run)
        assert bool(hints.read_only_hint) == (
            operation.effect == "read" and not (allow_run and operation.runs)
        )
        assert (tool.meta == {"anthropic/alwaysLoad": True}) == (operation.listing == "always")
        assert operation.example in tool.description


@pytest.mark.parametrize(
    ("name", "arguments", "tools", "cause"),
    [
        ("brain_goal_craete", {}, "all", "brain_goal_create"),
        ("brain_restore", {}, "all", "for the owner"),
        ("brain_goal_link_project", {}, "core", "core tools"),
        ("brain_goal_create", {"titel": "x"}, "all", "title"),
        ("brain_backup", {"dest": "copy.db"}, "all", "dest"),
    ],
)
def test_a_bad_call_is_an_error_result_that_names_the_cause(name, arguments, tools, cause):
    answer = call(name, arguments, tools)
    assert answer.is_error
    assert answer.structured_content["error"]["code"] == "invalid_input"
    assert cause in answer.structured_content["error"]["message"]


@pytest.mark.parametrize("mode", MODES)
def test_a_handler_knows_its_caller_and_its_progress_reaches_the_client(mode, monkeypatch):
    def narrate(operation, arguments, call):
        call.progress("half way")
        return {"agent": call.agent, "conversation": call.conversation, "served": bool(call.server)}

    async def talk(client):
        arrived = anyio.Event()

        async def listen(progress, total, message):
            heard.append(message)
            arrived.set()

        answer = await client.call_tool("brain_log", {}, progress_callback=listen, meta={"threadId": "t7"})
        await arrived.wait()
        return answer.structured_content

    heard = []
    monkeypatch.setattr(dispatch, "run", narrate)
    client = types.Implementation(name="cursor-vscode", version="1")
    result = converse(talk, server.build("all"), mode=mode, client_info=client)
    assert result == {"agent": "cursor", "conversation": "t7", "served": True, "folder": os.getcwd()}
    assert heard == ["half way"]


@pytest.mark.parametrize("allow_run", [False, True])
def test_the_instructions_recommend_only_a_flow_that_the_server_accepts(brain, repo, allow_run):
    async def talk(client):
        first = client.instructions[:250]
        assert "need no goal" in first
        brief = {"title": "It has a README", "check": "ls README.md", "start": True}
        await client.call_tool("brain_goal_create", brief)
        if "`brain goal complete --run` in your shell" in first:
            return cli("goal", "complete", "--run")[1]
        assert "brain_goal_complete (run=true)" in first
        return (await client.call_tool("brain_goal_complete", {"run": True})).structured_content

    assert converse(talk, server.build("all", allow_run))["status"] == "completed"


@pytest.mark.parametrize(("tool", "arguments"), [("check", {}), ("prove", {"title": "Tidy"})])
def test_standing_checks_run_as_tools_only_where_the_server_may_run(brain, repo, tool, arguments):
    def call(allow_run):
        answer = converse(
            lambda client: client.call_tool(f"brain_{tool}", arguments), server.build("all", allow_run)
        )
        return answer.structured_content

    brain("setup", check="touch ran")
    error = call(allow_run=False)["error"]
    assert (error["code"], error["fix"].split()[:2]) == ("run_not_allowed", ["brain", tool])
    assert not (repo / "ran").exists()
    assert call(allow_run=True)["results"][0]["verdict"] == "verified"


def test_writes_sent_together_to_a_cold_server_all_land():
    async def talk(client):
        async def create(number):
            answers.append(await client.call_tool("brain_goal_create", {"title": f"Goal {number}"}))

        async with anyio.create_task_group() as group:
            for number in range(6):
                group.start_soon(create, number)

    answers = []
    converse(talk, StdioServerParameters(command=BRAIN, args=["serve"], env=dict(os.environ)))
    assert {answer.structured_content.get("id") for answer in answers} == {f"G{n}" for n in range(1, 7)}


def test_the_server_lists_core_tools_without_the_orm_and_ends_with_stdin(tmp_path):
    def ask(**message):
        process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}) + "\n")
        process.stdin.flush()
        return json.loads(process.stdout.readline())["result"] if "id" in message else None

    imports = tmp_path / "imports"
    with (
        imports.open("w") as stderr,
        subprocess.Popen(
            [BRAIN, "serve", "--tools", "core"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
            env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"},
        ) as process,
    ):
        hello = {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "x", "version": "1"},
        }
        greeting = ask(id=1, method="initialize", params=hello)
        ask(method="notifications/initialized")
        listed = ask(id=2, method="tools/list")["tools"]
        process.stdin.close()
        assert process.wait(60) == 0
    assert greeting["serverInfo"]["name"] == "central-brain"
    assert greeting["instructions"] == instructions(".", allow_run=False, all_tools=False)
    assert 4 <= len(listed) <= 20
    assert "pydantic" in imports.read_text()
    assert "sqlalchemy" not in imports.read_text()
