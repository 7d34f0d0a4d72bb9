"""A lesson reaches the model of a real client with the step that needs it."""

import json

from tests.clients.sandbox import Call, Say
from tests.clients.test_conversations import injected, mentions, no_hook_fails, succeed  # noqa: F401
from tests.support import contract, write

PNPM = "Use pnpm, never `npm install`"
TAX = "Amounts in src/billing/tax.py are whole cents"


def test_a_command_and_a_file_bring_their_lessons_once_and_the_goal_lists_them(client, brain, repo):
    succeed("install", client.name)
    write(repo, {"src/billing/tax.py": "RATE = 20\n", "web/package.json": "{}\n"})
    brain("knowledge add", text=PNPM)
    brain("knowledge add", text=TAX)
    brain("goal create", **contract(), start=True)
    brain("work done", ids=["W1"])
    path = str(repo / "src/billing/tax.py")
    opening = Call("Read", {"file_path": path}) if client.name == "claude" else client.shell(f"cat {path}")

    run = client.talk(
        "Go on.",
        client.shell("cd web && npm install --help"),
        opening,
        opening,
        client.mcp("brain_verify_add", criterion="C1", verdict="verified", type="test", actual="3 passed"),
        client.mcp("brain_goal_complete"),
        Say("Here it is."),
    )

    at_steps = [[block for block in injected(run, turn) if "Noted earlier" in block] for turn in range(4)]
    counts = [(mentions(blocks, "Use pnpm"), mentions(blocks, "whole cents")) for blocks in at_steps]
    assert counts == [(0, 0), (1, 0), (1, 1), (1, 1)]
    assert "whole cents" in json.dumps(run.tool_results()[-1]).partition("shown")[2]
    assert brain("knowledge show", id="K2")["times_shown"] == 1
