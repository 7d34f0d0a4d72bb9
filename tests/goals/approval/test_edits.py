"""Changes to tests in the proposal queue, with a real runner."""

import pytest

from tests.goals import installed
from tests.goals.approval.test_amendments import statuses
from tests.goals.installed import DISCOUNT_TEST, SUM, SUM_TEST, begin, brain, doubts, edit, fix
from tests.goals.steps import blockers, only_filed, refused
from tests.goals.test_rehearsed import add_a_fee
from tests.proof import shop
from tests.support import configure, git
from tests.surfaces.viewer.serving import fetch, viewer

ACCEPT = {"criterion": "C1", "reason": "There is a fee now"}


@pytest.fixture
def asked(green):
    """An agent changed what a test expects, and P1 asks the owner to accept that."""
    configure('waivers = "owner"')
    begin()
    add_a_fee()
    assert only_filed(brain, "verify accept", **ACCEPT) == "P1"


@pytest.fixture
def made(green):
    """The same edit, which the agent accepted itself."""
    begin()
    add_a_fee()
    brain("verify accept", **ACCEPT)


def test_the_owner_sees_the_edit_and_the_tests_that_it_hides_and_approves_it(asked, owner):
    unrun = brain("proposal show", id="P1")
    assert ("were not run" in unrun["locked_tests"], unrun["failing_tests"]) == (True, [])
    brain("verify run")
    assert "P1" in refused(brain, "verify accept", **ACCEPT)["message"]
    brain("goal block", goal="G1", reason="It waits for P1")
    with owner():
        shown = brain("proposal show", id="P1")
        assert "-    assert total([10, 5]) == 15\n+    assert total([10, 5]) == 16" in shown["diff"]
        assert [(each["name"], "16 == 15" in each["message"]) for each in shown["failing_tests"]] == [
            (SUM, True)
        ]
        brain("proposal apply", ids=["P1"])
    brain("goal resume")
    assert brain("goal complete", run=True, strict=True)["assurance"] == "demonstrated"


def test_the_owner_sees_the_end_of_an_edit_that_a_finding_cuts_short(green):
    begin()
    padding = "".join(f"    item{number} = {number}\n" for number in range(30))
    edit("    assert total([10, 5]) == 15", f"{padding}    assert total([10, 5]) > 0")
    assert "> 0" not in brain("verify accept", **ACCEPT)["accepted"][0]
    assert brain("proposal show", id="P1")["diff"].endswith("+    assert total([10, 5]) > 0")


@pytest.mark.parametrize("how", ["asked", "made"])
def test_an_edit_that_has_changed_since_is_not_approved(request, owner, how):
    request.getfixturevalue(how)
    edit("== 16", "> 0")
    with owner():
        shown = brain("proposal show", id="P1")
        assert ("test_sum" in shown["outdated"], shown["next"]) == (True, "brain proposal reject P1")
        error = refused(brain, "proposal apply", ids=["P1"])
    assert (error["code"], "has changed" in error["message"]) == ("conflict", True)
    assert "check_weakened" in blockers(brain("goal converge"))


def test_approval_does_not_reach_an_edit_that_came_after_the_request(red, owner):
    configure('waivers = "owner"')
    begin()
    add_a_fee()
    brain.error("verify accept", **ACCEPT)
    edit("== 1168", "> 0")
    with owner():
        brain("proposal apply", ids=["P1"])
    (finding,) = installed.weakened(brain("goal converge"))
    assert ("test_discount" in finding["message"], "test_sum" in finding["message"]) == (True, False)


def test_a_removed_test_stays_the_same_request_however_often_the_check_runs(red, owner):
    configure('waivers = "owner"')
    begin()
    brain("verify run")
    fix()
    edit(SUM_TEST, "")
    for _ in range(2):
        brain("verify run")
        assert "P1" in brain.error("verify accept", **ACCEPT)["message"]
    assert f"No longer run: {SUM}" in brain("proposal show", id="P1")["locked_tests"]
    with owner():
        brain("proposal apply", ids=["P1"])
    assert brain("goal complete", run=True)["assurance"] == "demonstrated"


def test_the_owner_decides_from_another_checkout_about_the_agents_files(green, owner, tmp_path, monkeypatch):
    configure('waivers = "owner"')
    git(green, "worktree", "add", "-q", tmp_path / "linked")
    monkeypatch.chdir(tmp_path / "linked")
    begin()
    add_a_fee()
    brain.error("verify accept", **ACCEPT)
    brain.error("goal requirement edit", id="C1", timeout=99, reason="It is slow")
    with owner(), monkeypatch.context() as patch:
        patch.chdir(green)
        brain("proposal apply", ids=["P1", "P2"])
    converged = brain("goal converge")
    assert (installed.weakened(converged), converged["criteria"][0]["timeout"]) == ([], 99)


def test_approval_clears_the_doubt_of_an_open_goal(made, owner):
    assert doubts(brain("verify run")) == ["own_waiver"]
    assert "P1" in refused(brain, "verify accept", **ACCEPT)["message"]
    with owner():
        brain("proposal apply", ids=["P1"])
    assert brain("goal complete", strict=True)["assurance"] == "demonstrated"


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [("proposal apply", {"ids": ["P1"]}), ("verify accept", {"goal": "G1"} | ACCEPT)],
)
def test_approval_after_completion_raises_the_assurance_in_every_ledger(
    made, owner, tmp_path, monkeypatch, operation, arguments
):
    def send():
        brain("export", path=str(tmp_path / "out.jsonl"))
        with monkeypatch.context() as patch:
            patch.setenv("BRAIN_HOME", str(tmp_path / "laptop"))
            assert brain("import", path=str(tmp_path / "out.jsonl"))["conflicts"] == []
            goal = brain("goal show", goal="G1")
            return goal["assurance"], doubts(goal), statuses()

    brain("goal complete", run=True)
    edit("== 16", "== 17")  # Later work is no part of the goal.
    with owner():
        assert send() == ("weak", ["own_waiver"], ["pending"])
        brain(operation, **arguments)
        assert send() == ("demonstrated", [], ["applied"])


def test_approval_leaves_every_other_doubt(green, owner):
    begin()
    shop.edit(installed.TESTS, SUM_TEST, DISCOUNT_TEST.replace("1168", "1922"))
    installed.code("return discount + sum(prices)")
    brain("verify accept", **ACCEPT)
    assert doubts(brain("goal complete", run=True)) == ["passed_before", "own_waiver"]
    with owner():
        assert brain("proposal apply", ids=["P1"])["items"][0]["assurance"] == "weak"
    assert doubts(brain("goal show", goal="G1")) == ["passed_before"]


def test_a_second_version_of_an_edit_is_reviewed_alone_and_the_first_cannot_return(made, owner):
    edit("== 16", "== 10 + 6")
    brain("verify accept", **ACCEPT)
    assert statuses() == ["withdrawn", "pending"]
    assert "== 16" not in brain("proposal show", id="P2")["diff"]
    with owner():
        brain("proposal apply", ids=["P2"])
    assert brain("goal converge")["doubts"] == []
    edit("== 10 + 6", "== 16")
    assert "check_weakened" in blockers(brain("goal converge"))


@pytest.mark.parametrize("is_completed", [False, True])
def test_an_agent_can_ask_for_a_doubt_that_no_waiver_raised_to_be_cleared(red, owner, is_completed):
    begin(changes_tests=[SUM])
    fix()
    edit(SUM_TEST, "")
    assert doubts(brain("goal complete", run=True) if is_completed else brain("verify run")) == ["own_waiver"]
    for _ in range(2):
        assert "as P1" in str((brain.error if is_completed else brain)("verify accept", goal="G1", **ACCEPT))
    assert "test_sum" in brain("proposal show", id="P1")["diff"]
    with owner():
        brain("proposal apply", ids=["P1"])
    assert brain("goal converge", goal="G1")["assurance"] == "demonstrated"


def test_the_viewer_leads_from_the_goal_to_the_edit_and_the_failing_tests(asked):
    brain("verify run")
    with viewer() as url:
        assert 'P1"' in fetch(url + "G1").text
        page = fetch(url + "P1").text
        assert all(text in page for text in ("== 16", SUM, "16 == 15", "brain proposal apply P1"))
        edit("== 16", "> 0")
        page = fetch(url + "P1").text
        assert ("Out of date" in page, "proposal apply" in page) == (True, False)
