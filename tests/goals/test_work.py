"""Claims, dependencies, hand-offs and failures."""

import json
import os
import subprocess
import sys

import pytest

from central_brain.core import clock
from central_brain.surfaces import caller, dispatch, registry
from tests.goals.steps import blockers, finish, found, ids, ready_to_complete, refused, start
from tests.support import configure, contract, git, sql

RACER = """
import json, sys
from central_brain import api
api.call("work list", {})
print("ready", flush=True)
sys.stdin.read()
print(json.dumps(api.call("work claim", {"id": "W1"})))
"""


@pytest.fixture
def become(monkeypatch):
    return lambda agent: monkeypatch.setenv("BRAIN_AGENT", agent)


def test_a_claim_keeps_others_out_and_can_be_repeated(brain, become):
    start(brain)
    become("codex")
    assert brain("work claim", id="W1")["claimed_by"] == "codex"
    assert brain("work claim", id="W1")["claimed_by"] == "codex"
    become("cursor")
    error = refused(brain, "work claim", id="W1")
    assert (error["code"], "codex" in error["message"]) == ("conflict", True)
    assert ids(brain("work list", ready=True)) == []


def test_two_conversations_of_one_agent_do_not_share_a_claim(brain, monkeypatch):
    start(brain)
    monkeypatch.setenv("CODEX_THREAD_ID", "first")
    brain("work claim", id="W1")
    monkeypatch.setenv("CODEX_THREAD_ID", "second")
    assert refused(brain, "work claim", id="W1")["code"] == "conflict"


@pytest.mark.parametrize("conversation", ["first", "second"])
def test_another_persons_agent_of_the_same_name_leaves_a_claim_alone(brain, monkeypatch, conversation):
    start(brain)
    monkeypatch.setenv("CODEX_THREAD_ID", "first")
    brain("work claim", id="W1")
    monkeypatch.setenv("BRAIN_HUMAN", "teammate")
    monkeypatch.setenv("CODEX_THREAD_ID", conversation)
    for operation, arguments in (
        ("work done", {"ids": ["W1"]}),
        ("work claim", {"id": "W1"}),
        ("work abandon", {"id": "W1", "reason": "Mine now"}),
        ("work cancel", {"id": "W1", "reason": "Not needed"}),
    ):
        assert "owner's codex" in refused(brain, operation, **arguments)["message"]
    assert brain("goal show")["next"] == "brain work list -g G1"


def test_a_later_conversation_may_finish_a_unit_unless_it_was_refused_the_claim(brain, monkeypatch):
    start(brain)
    brain("work create", title="Docs")
    monkeypatch.setenv("CODEX_THREAD_ID", "first")
    for unit in ("W1", "W2"):
        brain("work claim", id=unit)
    monkeypatch.setenv("CODEX_THREAD_ID", "second")
    assert "brain work abandon W1" in refused(brain, "work claim", id="W1")["message"]
    assert refused(brain, "work done", ids=["W1"])["code"] == "conflict"
    finish(brain, "W2")
    brain("work abandon", id="W1", reason="The first conversation was cleared.")
    finish(brain, "W1")


def test_a_claude_code_window_keeps_its_claim_when_its_conversation_is_cleared(brain):
    start(brain)

    def claim(server, conversation):
        call = caller.from_mcp(server, "claude-code", conversation)
        return dispatch.run(registry.find("work claim"), {"id": "W1"}, call)

    assert [claim("one", name)["claimed_by"] for name in ("first", "cleared")] == ["claude-code"] * 2
    assert claim("two", "third")["error"]["code"] == "conflict"


def test_a_claim_follows_a_repository_that_is_moved(brain, repo, tmp_path, become, monkeypatch):
    become("codex")
    start(brain)
    brain("work claim", id="W1")
    monkeypatch.chdir(repo.rename(tmp_path / "moved"))
    assert brain("work done", ids=["W1"])["status"] == "done"


def test_next_names_the_callers_own_unit_in_each_worktree(brain, repo, tmp_path, become, monkeypatch):
    git(repo, "worktree", "add", "-q", tmp_path / "second")
    become("codex")
    start(brain)
    for title in ("Docs", "Metrics"):
        brain("work create", title=title)
    brain("work claim", id="W1")
    monkeypatch.chdir(tmp_path / "second")
    assert brain("goal resume", goal="G1")["next"] == "brain work done W2"
    for result in (brain("work claim", id="W3"), brain("goal show"), brain("goal converge")):
        assert result["next"] == "brain work done W3"
    assert "Next: brain work done W3" in brain("context get")["context"]
    fixes = {each["subject"]: each["fix"] for each in refused(brain, "goal complete")["findings"]}
    assert (fixes["W1"], fixes["W3"]) == ("brain work show W1", "brain work done W3")
    assert brain("work done", ids=["W2", "W3"])["next"] == "brain work list -g G1"
    monkeypatch.chdir(repo)
    assert brain("goal show")["next"] == "brain work done W1"


def test_an_idle_claim_lapses(brain, become):
    configure("claim_minutes = 60")
    start(brain)
    become("codex")
    brain("work claim", id="W1")
    become("cursor")
    sql("UPDATE work SET claimed_at = ?", clock.now(days_ago=50 / 1440))
    refused(brain, "work claim", id="W1")
    sql("UPDATE work SET claimed_at = ?", clock.now(days_ago=70 / 1440))
    assert ids(brain("work list", ready=True)) == ["W1"]
    assert brain("work claim", id="W1")["claimed_by"] == "cursor"


@pytest.mark.parametrize(("minutes_ago", "held"), [(50, True), (70, False), (None, False)])
def test_every_route_agrees_on_whether_a_claim_has_lapsed(brain, become, minutes_ago, held):
    configure("claim_minutes = 60")
    start(brain)
    become("codex")
    brain("work claim", id="W1")
    become("cursor")
    sql("UPDATE work SET claimed_at = ?", minutes_ago and clock.now(days_ago=minutes_ago / 1440))
    unit = brain("work show", id="W1")
    expected = ("claimed", "codex", False) if held else ("open", None, True)
    assert (unit["status"], unit["claimed_by"], unit["ready"]) == expected
    assert ids(brain("work list", ready=True)) == ([] if held else ["W1"])
    assert unit["next"] == ("brain work list -g G1" if held else "brain work done W1")
    if held:
        assert refused(brain, "work claim")["code"] == "not_found"
    else:
        assert brain("work claim")["claimed_by"] == "cursor"


def test_of_eight_racing_claims_exactly_one_wins(brain):
    start(brain)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    racers = [
        subprocess.Popen(
            [sys.executable, "-c", RACER], env={**os.environ, "BRAIN_AGENT": f"agent-{n}"}, **pipes
        )
        for n in range(8)
    ]
    greetings = [racer.stdout.readline() for racer in racers]
    for racer in racers:
        racer.stdin.close()
    results = []
    for racer in racers:
        with racer:
            results.append(json.loads(racer.stdout.read()))
    assert greetings == ["ready\n"] * 8
    assert [result["error"]["code"] for result in results if "error" in result] == ["conflict"] * 7
    (winner,) = [result["claimed_by"] for result in results if "error" not in result]
    assert brain("work list")["items"][0]["claimed_by"] == winner


def test_abandoning_reopens_a_unit_with_its_reason(brain, become):
    start(brain)
    become("codex")
    brain("work claim", id="W1")
    assert brain("work abandon", id="W1", reason="The clock drifts.")["status"] == "open"
    become("cursor")
    assert "The clock drifts." in str(brain("work claim"))


def test_a_unit_is_ready_only_while_its_goal_is_active(brain):
    def is_ready():
        listed = ids(brain("work list", ready=True)) == ["W1"]
        assert brain("work show", id="W1")["ready"] == listed
        return listed

    brain("goal create", **contract())
    assert not is_ready()
    brain("goal lock")
    assert not is_ready()
    brain("goal start")
    assert is_ready()
    brain("goal block", goal="G1", reason="Waiting for Redis")
    assert not is_ready()
    assert refused(brain, "work claim")["fix"] == "brain goal resume G1"


def test_a_unit_is_ready_only_when_its_dependencies_are_done(brain):
    start(brain)
    brain("work create", title="Wire it in", serves=["C1"], depends_on=["W1"])
    assert ids(brain("work list", ready=True)) == ["W1"]
    assert "W1" in refused(brain, "work claim", id="W2")["message"]
    finish(brain, "W1")
    assert brain("work claim")["id"] == "W2"


@pytest.mark.parametrize("needs", [(["Step 0"], []), (["Step 1"], ["Step 2"], ["Step 0"])])
def test_a_contract_with_a_dependency_cycle_is_refused_whole(brain, needs):
    work = [{"title": f"Step {n}", "serves": ["C1"], "depends_on": each} for n, each in enumerate(needs)]
    assert "cycle" in refused(brain, "goal create", **contract(work=work))["message"]
    assert brain("goal list")["total"] == 0


@pytest.mark.parametrize("link", [{"depends_on": ["W2"]}, {"depends_on": ["W9"]}, {"serves": ["C9"]}])
def test_a_unit_cannot_name_itself_or_what_does_not_exist(brain, link):
    start(brain)
    refused(brain, "work create", title="More", **link)
    assert ids(brain("work list")) == ["W1"]


def test_finishing_several_units_is_all_or_nothing(brain):
    start(brain)
    assert refused(brain, "work done", ids="W1,W9", result="Done.")["code"] == "not_found"
    assert ids(brain("work list")) == ["W1"]


def test_a_finished_unit_cannot_be_claimed_and_finishing_it_again_stales_nothing(brain):
    ready_to_complete(brain)
    refused(brain, "work claim", id="W1")
    finish(brain, "W1")
    assert brain("goal converge")["converged"] is True


def test_a_standalone_unit_hands_work_to_another_agent(brain, repo, become):
    become("claude")
    ready_to_complete(brain)
    unit = brain("work create", title="Review the limiter", standalone=True, assignee="Codex")["id"]
    assert brain("goal complete")["status"] == "completed"
    become("cursor")
    refused(brain, "work claim")
    become("codex")
    assert ids(brain("work list", assignee="codex")) == [unit]
    assert brain("work claim")["id"] == unit
    finish(brain, unit)
    assert ids(brain("work list")) == []


@pytest.mark.parametrize(
    ("solution", "stored"),
    [
        ({"verdict": "verified"}, "partial"),
        ({"verdict": "verified", "reproduction": " "}, "partial"),
        ({"verdict": "partial", "reproduction": "Sent 101 requests."}, "partial"),
        ({"verdict": "failed", "reproduction": "Sent 101 requests."}, "failed"),
    ],
)
def test_only_a_verified_and_reproduced_solution_resolves_a_failure(brain, solution, stored):
    ready_to_complete(brain)
    assert brain("failure add", message="KeyError: bucket")["id"] == "F1"
    brain("failure solution add", failure="F1", text="Use a default", **solution)
    assert ("open_failure", "CRITICAL", "F1") in found(refused(brain, "goal complete"))
    fix = {"text": "Create it first", "verdict": "verified", "reproduction": "Sent 101 requests again."}
    brain("failure solution add", failure="F1", **fix)
    assert [each["verdict"] for each in brain("failure show", id="F1")["solutions"]] == [stored, "verified"]
    assert brain("goal complete")["status"] == "completed"


def test_a_standalone_failure_blocks_no_goal(brain):
    ready_to_complete(brain)
    brain("failure add", message="The printer jams", standalone=True)
    assert ids(brain("failure list")) == ["F1"]
    assert blockers(brain("goal converge")) == set()
