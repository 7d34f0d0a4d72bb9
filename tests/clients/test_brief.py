"""Brief answers and the minimal tools, in the real clients."""

from tests.clients.sandbox import Say
from tests.clients.test_conversations import no_hook_fails, succeed  # noqa: F401
from tests.support import contract


def test_a_goal_claimed_through_the_gateway_holds_the_agent_at_stop(client, brain, repo, home):
    brain("goal create", **contract(), start=True)
    succeed("install", client.name)
    path = home / (".claude.json" if client.name == "claude" else ".codex/config.toml")
    settings = path.read_text().replace('"--brief"', '"--brief", "--tools", "minimal"')
    # The gateway can cancel a goal, so Codex would ask first.
    path.write_text(
        settings.replace("required = true", 'required = true\ndefault_tools_approval_mode = "approve"')
    )

    run = client.talk(
        "Go on.",
        client.mcp("brain_call", operation="work claim", arguments={"id": "W1"}),
        client.mcp("brain_goal_converge", brief=False),
        Say("All done."),
        Say("It is not finished."),
    )

    claimed, whole = run.tool_results()[-2:]
    assert "brain work done W1 --brief" in claimed
    assert "rules_version" in whole
    assert len(run.turns) == 4
    assert "G1" in run.sent(3).partition("All done.")[2]
