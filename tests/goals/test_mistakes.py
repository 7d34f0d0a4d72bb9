"""Slips that a hurried agent makes."""

import pytest

from central_brain.goals.rules.claims import compound_because
from tests.goals.steps import ids, refused
from tests.support import contract, git, make_repository


def test_a_guessed_work_id_does_not_reach_another_projects_goal(brain, repo, tmp_path, monkeypatch):
    brain("goal create", **contract(), start=True)
    monkeypatch.chdir(make_repository(tmp_path / "other", {"a": "a"}))
    brain("goal create", **contract(), start=True)

    assert "another project" in brain.error("work done", ids=["W1"])["message"]
    brain("verify add", goal="G1", criterion="C1", verdict="failed")
    assert brain("goal current")["id"] == "G2"


def test_a_placeholder_from_a_suggested_command_is_refused(brain):
    brain("failure add", message="Timeout")
    error = brain.error("failure solution add", failure="F1", text="Retry", reproduction="NOTE")
    assert "placeholder" in error["message"]


def test_a_failure_that_reproduces_again_reopens(brain):
    brain("failure add", message="Timeout")
    solve = {"failure": "F1", "text": "Retry", "reproduction": "Reran the load test"}
    assert brain("failure solution add", **solve)["resolved"]
    assert brain("failure solution add", failure="F1", text="An older idea", verdict="failed")["resolved"]
    assert not brain("failure solution add", **solve, verdict="failed")["resolved"]


def test_a_second_copy_of_an_agent_cannot_free_its_claim(brain, repo, tmp_path, monkeypatch):
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    brain("goal create", **contract(), start=True)
    brain("work claim", id="W1")
    git(repo, "worktree", "add", tmp_path / "second")
    monkeypatch.chdir(tmp_path / "second")
    assert brain.error("work abandon", id="W1", reason="Mine now")["code"] == "conflict"


def test_only_its_assignee_finishes_a_hand_off(brain, monkeypatch):
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    brain("work create", title="Review", standalone=True, assignee="cursor")
    assert brain.error("work done", ids=["W1"])["code"] == "conflict"


def test_completing_a_blocked_goal_points_to_resume(brain):
    brain("goal create", **contract(), start=True)
    brain("goal block", goal="G1", reason="No key")
    assert brain.error("goal complete")["fix"] == "brain goal resume G1"


@pytest.mark.parametrize(
    ("claim", "compound"),
    [
        ("Prints Done! on exit", False),
        ("Responds with text/html; charset=utf-8", False),
        ("Returns 429\nLogs the client\nSets the header", True),
    ],
)
def test_punctuation_alone_does_not_decide_what_is_compound(claim, compound):
    assert bool(compound_because(claim)) == compound


@pytest.mark.parametrize("operation", ["knowledge list", "history recent", "harvest"])
def test_one_project_and_all_projects_together_are_refused(brain, operation):
    assert "not both" in brain.error(operation, project="shop", all_projects=True)["message"]


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("work done", {"ids": ["W1"]}),
        ("work claim", {"id": "W1"}),
        ("work cancel", {"id": "W1", "reason": "Covered"}),
        ("work abandon", {"id": "W1", "reason": "Stuck"}),
        ("failure solution add", {"failure": "F1", "text": "Retry", "reproduction": "Reran the load test"}),
    ],
)
def test_a_guessed_id_does_not_reach_another_worktrees_goal(
    brain, repo, tmp_path, monkeypatch, operation, arguments
):
    brain("goal create", **contract(), start=True)
    brain("failure add", message="Timeout")
    git(repo, "worktree", "add", tmp_path / "second")
    monkeypatch.chdir(tmp_path / "second")
    brain("goal create", **contract(), start=True)

    assert refused(brain, operation, **arguments)["fix"] == f"brain {operation.split()[0]} list -g G2"
    assert brain("goal current")["id"] == "G2"
    brain("goal resume", goal="G1")
    assert brain(operation, **arguments)["goal"] == "G1"


def test_a_worktree_with_no_goal_of_its_own_may_help_with_any(brain, repo, tmp_path, monkeypatch):
    brain("goal create", **contract(), start=True)
    git(repo, "worktree", "add", tmp_path / "second")
    monkeypatch.chdir(tmp_path / "second")
    assert brain("work done", ids=["W1"])["status"] == "done"


def test_a_corrected_contract_cancels_only_its_own_untouched_drafts(brain, repo):
    for title in ("Limit", "Limit", "Other", "Limit"):
        brain.error("goal create", **contract(title=title, scope=[]), start=True)
    brain("goal set", goal="G4", objective="Someone is mending this one.")
    brain("goal create", title="Limit")

    started = brain("goal create", **contract(title="Limit"), start=True)

    assert len(started["notices"]) == 2
    assert ids(brain("goal list", status="cancelled")) == ["G2", "G1"]
    assert (brain("goal current")["id"], brain("goal list", status="all")["total"]) == ("G6", 6)


def test_a_guessed_id_of_finished_work_is_not_taken_for_a_retry(brain, repo, tmp_path, monkeypatch):
    brain("goal create", **contract(), start=True)
    brain("work done", ids=["W1"])
    git(repo, "worktree", "add", tmp_path / "second")
    monkeypatch.chdir(tmp_path / "second")
    brain("goal create", **contract(), start=True)
    assert refused(brain, "work done", ids=["W1"], result="Mine")["fix"] == "brain work list -g G2"
