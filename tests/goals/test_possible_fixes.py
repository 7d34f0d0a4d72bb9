"""A finding's `fix` is a command that the goal's status allows."""

from central_brain import api
from central_brain.surfaces.cli.text import render
from tests.proof import shop
from tests.support import contract, sql, write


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


def test_the_first_advice_on_a_weakened_test_is_to_restore_it(brain, repo):
    write(repo, {"limit.sh": "exit 1\n"})
    criteria = [{"claim": "It holds", "verify": "command", "check": "sh limit.sh", "guard": ["limit.sh"]}]
    shop.begin(brain, *criteria)
    write(repo, {"limit.sh": "exit 0\n"})
    refusal = api.call("goal complete", {"run": True})
    assert "was weakened. Restore the tests" in refusal["error"]["findings"][0]["message"]
    advice, fix = render(refusal).split("\n")[-2:]
    assert advice.startswith("Restore the tests")
    assert fix == "Fix: brain verify accept C1 -g G1 --reason REASON"


def test_a_draft_is_locked_before_work_or_evidence(brain, repo):
    brain("goal create", **contract())
    found = fixes(brain)
    assert found["unfinished_work"] == found["missing_evidence"] == "brain goal lock G1"


def test_a_goal_that_ended_weak_is_proved_anew_and_never_run_again(brain, repo):
    brain("goal create", title="Name it", check="grep Till README.md", start=True)
    write(repo, {"README.md": "# Till\n"})
    done = brain("goal complete", run=True)
    assert [each["fix"] for each in done["doubts"]] == ["brain prove 'Name it' --check 'grep Till README.md'"]
    assert [each["fix"] for each in done["findings"]] == ["brain goal report G1"]
    assert fixes(brain) == {"never_failed": "brain goal report G1"}
    assert brain("prove", title="Name it", check="grep Till README.md")["id"] == "G2"


def test_an_imported_check_is_accepted_before_it_is_run(brain, repo):
    brain("goal create", title="Keep it up", check="true", start=True)
    sql("UPDATE requirements SET imported = 1")
    accept = "brain verify accept C1 -g G1 --reason REASON"
    assert fixes(brain) == {"missing_evidence": accept, "unfinished_work": accept}
    assert brain("goal show")["next"] == accept
    assert (
        brain("verify accept", criterion="C1", reason="It is ours")["next"] == "brain goal complete G1 --run"
    )
    assert fixes(brain)["missing_evidence"] == "brain verify run C1 -g G1"
