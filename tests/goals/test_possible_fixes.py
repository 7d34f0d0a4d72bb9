"""A finding's `fix` is a command that the goal's status allows."""

from tests.support import contract


def fixes(brain):
    return {each["kind"]: each["fix"] for each in brain("goal converge", goal="G1")["findings"]}


def test_a_locked_goal_is_started_before_its_work_is_done(brain, repo):
    brain("goal create", **contract())
    brain("goal lock")
    assert fixes(brain)["unfinished_work"] == "brain goal start G1"


def test_a_blocked_goal_is_resumed_before_work_or_evidence(brain, repo):
    brain("goal create", **contract(), start=True)
    brain("goal block", goal="G1", reason="No key")
    found = fixes(brain)
    assert found["unfinished_work"] == found["missing_evidence"] == "brain goal resume G1"
