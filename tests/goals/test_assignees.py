"""Work for an agent, for a person, or for one person's agent."""

from contextlib import closing

import pytest

from central_brain import api
from central_brain.conversation import injections
from central_brain.ledger import driver
from central_brain.memory.queries import assigned_work
from central_brain.surfaces import caller
from tests.support import contract, sql
from tests.surfaces.hook.support import hook, told


def become(monkeypatch, human, agent=""):
    monkeypatch.setenv("BRAIN_HUMAN", human)
    monkeypatch.setenv("BRAIN_AGENT", agent)


def hand_over(brain, title, assignee="owner/claude"):
    return brain("work create", title=title, standalone=True, assignee=assignee)["id"]


@pytest.mark.parametrize(
    ("assignee", "human", "agent", "is_theirs"),
    [
        ("second/codex", "second", "codex", True),
        ("Second / Claude", "SECOND", "claude-code", True),
        ("ÉQUIPE/codex-cli", "équipe", "codex", True),
        ("second/codex", "third", "codex", False),
        ("second/codex", "second", "cursor", False),
        ("Second", "second", "cursor", True),
        ("second", "third", "cursor", False),
        ("codex", "third", "codex", True),
        ("claude", "claude", "codex", False),
        ("team/bot", "second", "team/bot", True),
    ],
)
def test_only_the_assignee_sees_and_claims_a_unit(
    brain, repo, monkeypatch, assignee, human, agent, is_theirs
):
    hand_over(brain, "Review it", assignee)
    become(monkeypatch, human, agent)
    assert ("Review it" in brain("context get")["context"]) == is_theirs
    assert (
        brain("work list", assignee="me")["total"] == len(brain("search", query="x")["assigned"]) == is_theirs
    )
    for arguments, refusal in (({}, "not_found"), ({"id": "W1"}, "conflict")):
        result = api.call("work claim", arguments)
        assert (result.get("id") or result["error"]["code"]) == ("W1" if is_theirs else refusal)


def test_next_names_the_callers_own_unit_first(brain, repo, monkeypatch):
    units = [{"title": who, "serves": ["C1"], "assignee": f"{who}/codex"} for who in ("first", "second")]
    brain("goal create", **contract(work=units), start=True)
    become(monkeypatch, "second", "codex")
    assert brain("goal show")["next"] == "brain work done W2"
    assert [unit["id"] for unit in brain("work list", assignee="First/Codex")["items"]] == ["W1"]


def test_a_claim_with_no_id_finds_ones_unit_in_a_teammates_goal(brain, repo, monkeypatch):
    hand_over(brain, "For anyone", None)
    units = [{"title": who, "serves": ["C1"], "assignee": who} for who in ("codex", "second/codex")]
    brain("goal create", **contract(work=units), start=True)
    sql("DELETE FROM goal_worktrees")  # As in a ledger that was sent the goal.
    become(monkeypatch, "second", "codex")
    assert brain("work claim")["id"] == "W3"


def prompt(**fields):
    return told("UserPromptSubmit", prompt="go on", **fields)


def test_work_that_arrives_after_the_briefing_is_told_once(brain, repo, monkeypatch):
    hand_over(brain, "Early")
    assert "Early" in told("SessionStart")
    assert prompt() is None
    with monkeypatch.context() as patch:
        become(patch, "second", "codex")
        hand_over(brain, "Late")
        hand_over(brain, "Not ours", "second/claude")
    output = hook("UserPromptSubmit", prompt="go on")
    lines = output["hookSpecificOutput"]["additionalContext"].splitlines()
    assert lines[2:-1] == [assigned_work.HEADING, "- W2 from second's codex: Late"]
    assert output["systemMessage"] == "Brain added assigned work."
    assert prompt() is None
    assert "Late" in prompt(session_id="s2")


def test_a_conversation_is_not_told_of_what_it_made_or_what_was_taken(brain, repo, monkeypatch):
    taken = hand_over(brain, "Taken")
    with monkeypatch.context() as patch:
        patch.setenv("CLAUDE_CODE_SESSION_ID", "s1")
        hand_over(brain, "For later")
        brain("work claim", id=taken)
    assert prompt() is None


def test_a_backlog_is_counted_once(brain, repo):
    for number in range(1, 9):
        hand_over(brain, f"Unit {number}")
    text = prompt()
    assert ("Unit 8" in text, "Unit 3" in text, "And 3 more" in text) == (True, False, True)
    assert prompt() is None


def test_looking_for_new_work_is_one_indexed_query(brain, repo):
    hand_over(brain, "Review it", "codex")
    run = []
    with injections.looking_from(caller.from_hook(str(repo), "claude-code", "s1")) as reader:
        assert reader.scopes
        reader.db.set_trace_callback(run.append)
        assert assigned_work.untold(reader, ["W9"]) == []
    (query,) = run
    with closing(driver.connect(caller.current_home().ledger)) as db:
        steps = [row[3] for row in db.execute(f"EXPLAIN QUERY PLAN {query}")]
    assert not [step for step in steps if step.startswith(("SCAN work", "SCAN events"))]
