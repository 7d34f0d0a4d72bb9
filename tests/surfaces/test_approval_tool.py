"""Who is offered the tool that approves a waiver, and what it takes."""

import pytest
from mcp import types

from central_brain.surfaces.mcp import server
from tests.goals.steps import start
from tests.support import configure
from tests.surfaces.test_mcp import MODES, converse

TOOL = "brain_proposal_apply"


@pytest.fixture(autouse=True)
def _asked(repo, brain, monkeypatch):
    configure('waivers = "owner"')
    monkeypatch.setenv("BRAIN_AGENT", "claude-code")
    start(brain)
    brain.error("goal set", objective="Less.\x1b[2J", reason="Easier.")


def as_client(talk, name="claude-code", version="2.1.199", tools="all", **options):
    client = types.Implementation(name=name, version=version)
    return converse(talk, server.build(tools), client_info=client, **options)


def approve(change=str, id="P1"):
    async def talk(client):
        shown = (await client.call_tool("brain_proposal_show", {"id": id})).structured_content
        return await client.call_tool(TOOL, {"id": id, "approves": change(shown.get("approves", "It"))})

    return talk


@pytest.mark.parametrize("tools", ["all", "core"])
@pytest.mark.parametrize("mode", MODES)
def test_a_client_that_always_asks_approves_as_the_owner(brain, mode, tools):
    listed = {each.name: each for each in as_client(lambda c: c.list_tools(), tools=tools, mode=mode).tools}
    assert listed[TOOL].meta == {"anthropic/requiresUserInteraction": True}
    assert not as_client(approve(), tools=tools, mode=mode).is_error
    assert [each["agent"] for each in brain("goal show")["waivers"]] == [None]


@pytest.mark.parametrize(
    ("name", "version"),
    [
        *(("claude-code", version) for version in ("2.1.198", "2.1.99", "1.9.999", "2.1.199-beta", "")),
        ("codex-mcp-client", "9.0.0"),
        ("claude", "3.0.0"),
    ],
)
def test_no_other_client_sees_it_or_can_call_it(brain, name, version):
    assert TOOL not in [each.name for each in as_client(lambda c: c.list_tools(), name, version).tools]
    assert "for the owner" in as_client(approve(), name, version).content[0].text
    assert brain("goal show")["waivers"] == []


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "Fix a typo",
        lambda text: text.partition("\n")[0],
        lambda text: text.replace("\n", "\n\n"),
    ],
)
def test_nothing_is_approved_under_another_account_of_it(brain, change):
    assert as_client(approve(change)).structured_content["error"]["code"] == "conflict"
    assert brain("goal show")["waivers"] == []


def test_the_account_names_the_change_and_holds_no_escape_code():
    shown = as_client(lambda client: client.call_tool("brain_proposal_show", {"id": "P1"}))
    assert "+objective: Less.\\x1b[2J\nThe agent's reason: Easier." in shown.structured_content["approves"]


def test_a_change_to_memory_and_a_waiver_too_long_to_read_are_left_for_the_shell(brain):
    brain("knowledge add", text="Deploy on weekdays", propose=True)
    brain.error("goal set", objective="Much less. " * 500, reason="Easier.")
    for id in ("P2", "P3"):
        assert "in a shell" in as_client(approve(id=id)).structured_content["error"]["message"]
    assert "withdrawn" in as_client(approve()).structured_content["error"]["message"]
