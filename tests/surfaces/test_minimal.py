"""`serve --tools minimal` and `serve --brief`."""

import json

import pytest
from mcp.types import Implementation

from central_brain.surfaces import registry
from central_brain.surfaces.mcp import server
from tests.goals.steps import start
from tests.support import configure, contract, make_repository
from tests.surfaces.hook.test_hook import feed
from tests.surfaces.test_mcp import converse

CLAUDE = Implementation(name="claude-code", version="2.1.358")
OTHER = Implementation(name="cursor", version="3")


def ask(*calls, client=OTHER, **options):
    async def talk(connected):
        return [(await connected.call_tool(*each)).structured_content for each in calls]

    return converse(talk, server.build("minimal", **options), client_info=client)


def through(operation, **arguments):
    return "brain_call", {"operation": operation, "arguments": arguments}


@pytest.mark.parametrize("allow_run", [False, True])
def test_the_listing_is_under_8_kb_and_its_tools_take_what_they_take_elsewhere(allow_run):
    minimal, every = (
        converse(lambda client: client.list_tools(), server.build(tools, allow_run), client_info=CLAUDE).tools
        for tools in ("minimal", "all")
    )
    assert len(json.dumps([each.model_dump(by_alias=True, exclude_none=True) for each in minimal])) < 8000
    *own, gateway = minimal
    by_name = {each.name: each for each in every}
    for tool in own:
        full = by_name[tool.name]
        assert tool.input_schema["properties"].keys() == full.input_schema["properties"].keys()
        assert (tool.annotations, tool.meta) == (full.annotations, full.meta)
    assert (gateway.annotations.destructive_hint, gateway.annotations.open_world_hint) == (True, allow_run)


def test_the_gateway_lists_explains_and_runs_the_other_operations(brain, repo, tmp_path):
    other = str(make_repository(tmp_path / "other", {"README.md": "# Other\n"}))
    listed, explained, unlisted, added, elsewhere = ask(
        ("brain_call", {}),
        ("brain_call", {"operation": "failure add", "help": True}),
        ("brain_failure_add", {"message": "It broke"}),
        ("brain_call", {"operation": "brain_failure_add", "arguments": '{"message": "It broke"}'}),
        ("brain_call", through("failure add", message="It leaks")[1] | {"folder": other}),
    )
    shared = [each.name for each in registry.everything() if not each.owner]
    assert [each["operation"] for each in listed["items"]] == shared
    assert explained["arguments"]["required"] == ["message"]
    assert "brain_call" in unlisted["error"]["message"]
    assert (added["id"], added["folder"]) == ("F1", str(repo))
    assert (elsewhere["project"], "folder" in elsewhere) == ("other", False)


def test_bad_input_to_the_gateway_is_named(repo):
    given = [{"operation": 3}, {"operation": "log", "arguments": "["}, {"operation": "log", "limit": 1}]
    given += [{"operation": "call"}, {"operation": "log", "brief": "maybe"}, {"operation": "x", "help": True}]
    assert {each["error"]["code"] for each in ask(*(("brain_call", each) for each in given))} == {
        "invalid_input"
    }


def test_the_gateway_runs_no_check_and_nothing_of_the_owners(brain, repo, monkeypatch):
    configure('waivers = "owner"')
    monkeypatch.setenv("BRAIN_AGENT", "claude-code")
    start(brain)
    brain.error("goal requirement edit", id="C1", text="The 501st request gets 429", reason="It moved")
    [shown] = ask(through("proposal show", id="P1"), client=CLAUDE, brief=True)
    approval = {"id": "P1", "approves": shown["approves"]}

    owners = [through(each.name) for each in registry.everything() if each.owner]
    *refused, run = ask(
        *owners,
        through("proposal apply", **approval),
        through("prove", title="It", check="true"),
        client=CLAUDE,
    )
    refused += ask(("brain_proposal_apply", approval))
    assert all("is for the owner" in each["error"]["message"] for each in refused)
    assert run["error"]["code"] == "run_not_allowed"
    assert brain("proposal show", id="P1")["status"] == "pending"
    ask(("brain_proposal_apply", approval), client=CLAUDE, brief=True)
    assert brain("proposal show", id="P1")["status"] == "applied"


def test_each_call_may_ask_for_the_other_length(brain, repo):
    brain("goal create", **contract(), start=True)
    plain, asked = ask(("brain_goal_converge", {}), ("brain_goal_converge", {"brief": True}))
    brief, whole = ask(("brain_goal_converge", {}), through("goal converge", brief=False), brief=True)
    assert (plain, asked) == (whole, brief)
    assert "more" not in whole
    assert (brief["folder"], brief["more"]["see"]) == (str(repo), "the same with brief=false")


@pytest.mark.parametrize(
    ("call", "is_tied"),
    [
        (("brain_work_done", {"ids": ["W1"]}), True),
        (("brain_goal_complete", {}), True),
        (through("work claim", id="W1"), True),
        (through("goal complete", goal="G1"), True),
        (through("goal show", goal="G1"), False),
    ],
)
def test_a_brief_answer_ties_the_conversation_to_its_goal(brain, repo, call, is_tied):
    brain("goal create", **contract(), start=True)
    [result] = ask(call, brief=True)

    def send(name, **more):
        event = {"hook_event_name": name, "session_id": "s1", "cwd": str(repo)}
        return feed(json.dumps(event | more).encode())

    tool = f"mcp__central-brain__{call[0]}"
    send("PostToolUse", tool_name=tool, tool_input=call[1], tool_response=json.dumps(result))
    assert ("G1" in json.dumps(send("Stop", last_assistant_message="All done."))) == is_tied


def test_a_tool_that_is_not_listed_is_named_with_the_way_to_reach_it():
    [answer] = ask(("brain_verify_add", {}))
    assert answer["error"]["message"] == (
        "This server has no tool `brain_verify_add`. Call brain_call with the operation `verify add`."
    )
