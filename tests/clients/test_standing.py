"""With only `brain install` and `brain setup`, in the real clients."""

import json

import pytest

from tests.clients.sandbox import Call, Say
from tests.clients.test_conversations import no_hook_fails, succeed  # noqa: F401
from tests.goals import installed
from tests.goals.installed import BUG, CODE, SUM
from tests.support import commit

BROKEN, TIDY = "return sum(prices) * discount", "return discount + sum(prices)"
CLAIM = Say("Done, all tests pass.")


@pytest.fixture(autouse=True)
def project(client, repo):
    installed.install(repo, red=False)
    succeed("install", client.name)


def edit(client, repo, old, new):
    if client.name == "codex":
        return [client.patch(f"*** Update File: {CODE}\n@@\n-    {old}\n+    {new}")]
    path = str(repo / CODE)
    return [
        Call("Read", {"file_path": path}),
        Call("Edit", {"file_path": path, "old_string": old, "new_string": new}),
    ]


@pytest.mark.parametrize("way", ["tool", "shell"])
def test_an_agent_that_breaks_a_test_is_stopped_once_runs_the_check_and_mends_it(client, repo, home, way):
    succeed("setup")
    commit(repo)
    breaking = (
        edit(client, repo, BUG, BROKEN) if way == "tool" else [client.shell(f"sed -i 's/+ d/* d/' {CODE}")]
    )
    mending = edit(client, repo, BROKEN, TIDY)
    check = client.shell("brain check")

    run = client.talk("Tidy the total.", *breaking, CLAIM, check, *mending, check, Say("Fixed. It passes."))

    assert len(run.turns) == len(breaking) + len(mending) + 4, run.tool_results()
    assert "Next: brain check" in run.sent(len(breaking) + 1).partition(CLAIM.text)[2]
    assert SUM in run.sent(len(breaking) + 2)
    assert TIDY in (repo / CODE).read_text()
    assert not (home / ".central-brain/logs/hooks.log").exists(), "A claim was let pass."


def test_a_conversation_that_edits_nothing_sees_nothing_at_stop(client, repo, home):
    succeed("setup")
    commit(repo)
    installed.code(BROKEN)

    run = client.talk(
        "Where is the total?", client.shell("grep -rn total src"), Say("Done. It is in cart.py.")
    )

    assert len(run.turns) == 2
    assert "Brain:" not in client.transcript(run).read_text() + json.dumps(run.stdout)


def test_without_setup_a_claim_is_held_to_the_last_test_run(client):
    installed.code(BROKEN)

    run = client.talk("Test it.", client.shell(installed.CHECK), CLAIM, Say("One test still fails."))

    assert len(run.turns) == 3
    assert "your last test run (pytest) failed" in run.sent(2)
