"""Amendments, exceptions and forced completions in the proposal queue."""

import json
from pathlib import Path

import pytest

from central_brain.core.errors import BrainError
from central_brain.ledger.schema import Proposal
from central_brain.ledger.transactions import transaction
from central_brain.memory.proposals import deciding
from central_brain.surfaces import caller
from tests.goals.steps import finish, ids, only_filed, ready_to_complete, refused, start
from tests.goals.test_waivers import AMENDMENTS, BOTH
from tests.support import Brain, configure, contract

brain = Brain()
CHECKED = {"claim": "It has a README", "verify": "command", "check": "ls README.md", "timeout": 9}
SPARE = {"claim": "It is fast", "verify": "manual", "optional": True}
MORE = [
    ("goal set", {"refactor": True, "since": "HEAD", "changes_tests": ["tests/test_a.py"]}),
    ("goal requirement add", {"text": "It lists", "verify": "command", "check": "ls", "watch": ["*.md"]}),
    ("goal requirement edit", {"id": "C1", "check": "true", "clear": ["timeout"], "rehearse": False}),
    ("goal requirement edit", {"id": "C2", "optional": False}),
]
EXCEPTION = {"id": "K1", "mode": "exception", "reason": "Redis is there."}


@pytest.fixture(autouse=True)
def _an_agent_in_a_repository(repo, owner):
    """Every call is an agent's, unless it says otherwise."""


@pytest.fixture
def owners():
    configure('waivers = "owner"')


def statuses():
    return [each["status"] for each in brain("proposal list", status="all")["items"]]


def wording(goal):
    shown = brain("goal show", goal=goal)
    for line in (*shown["criteria"], *shown["exclusions"]):
        del line["ref"]  # It differs between any two goals.
    keys = ("objective", "paths", "since", "refactor", "changes_tests", "criteria", "exclusions", "doubts")
    return [shown[key] for key in keys], [(w["before"], w["after"], w["agent"]) for w in shown["waivers"]]


def reword(text, line="C1"):
    return brain.error("goal requirement edit", id=line, text=text, reason="Easier.")


@pytest.mark.parametrize(
    ("lines", "operation", "arguments"),
    [*((BOTH, *each) for each in AMENDMENTS), *(({"criteria": [CHECKED, SPARE]}, *each) for each in MORE)],
)
def test_applying_makes_the_amendment_as_the_owner_would_have(owners, owner, lines, operation, arguments):
    by_hand, asked = start(brain, **lines), start(brain, **lines)
    proposal = only_filed(brain, operation, **arguments, reason="Easier.")
    assert proposal in refused(brain, operation, **arguments, reason="Please.")["message"]
    with owner():
        brain(operation, goal=by_hand, **arguments, reason="Easier.")
        assert brain("proposal apply", ids=[proposal])["items"][0]["goal"] == asked
    assert wording(asked) == wording(by_hand)
    assert statuses() == ["applied"]


def test_the_diff_has_the_old_and_the_new_wording(owners):
    start(brain, criteria=[CHECKED])
    brain.error("goal requirement edit", id="C1", check="true", reason="It is slow.")
    shown = brain("proposal show", id="P1")
    assert "\n-check: ls README.md\n+check: true\n" in shown["diff"]
    expected = {"goal": "G1", "waiver": "amendment", "in_force": False, "reason": "It is slow."}
    assert (expected | {"agent": "codex", "outdated": None}).items() <= shown.items()


def test_what_could_not_be_made_is_not_filed(owners):
    start(brain)
    refused(brain, "goal requirement remove", id="C1", reason="Easier.")
    assert "--reason" in refused(brain, "goal set", objective="Less.")["message"]


def test_a_later_request_takes_the_place_of_one_about_the_same_line(owners):
    start(brain, **BOTH)
    for text, line in (("It gets 500", "C1"), ("It is written down", "C2"), ("It gets 503", "C1")):
        reword(text, line)
    assert statuses() == ["withdrawn", "pending", "pending"]


def test_a_request_is_withdrawn_when_the_owner_amends_otherwise_or_the_goal_ends(owners, owner):
    start(brain, **BOTH)
    reword("It gets 500")
    reword("It is written down", "C2")
    with owner():
        brain("goal requirement edit", id="C1", text="It gets 503", reason="Mine.")
        assert statuses() == ["withdrawn", "pending"]
        brain("goal cancel", goal="G1", reason="Dropped.")
        assert "withdrawn" in refused(brain, "proposal apply", ids=["P2"])["message"]


def test_a_rejected_request_is_not_filed_again(owners, owner):
    start(brain)
    reword("It gets 500")
    with owner():
        brain("proposal reject", ids=["P1"])
    error = reword("It gets 500")
    assert ("rejected it as P1" in error["message"], error["fix"]) == (True, "brain goal block G1 REASON")
    assert statuses() == ["rejected"]


def test_an_agent_can_withdraw_its_request_and_cannot_apply_it(owners):
    start(brain)
    reword("It gets 500")
    assert refused(brain, "proposal apply", ids=["P1"])["code"] == "refused"
    brain("proposal reject", ids=["P1"])
    reword("It gets 500")
    assert statuses() == ["withdrawn", "pending"]


def test_what_applies_a_harvest_never_approves_a_waiver(owners, owner):
    start(brain)
    reword("It gets 500")
    with owner(), pytest.raises(BrainError, match="waiver"), transaction(caller.from_shell()) as tx:
        deciding.carry_out(tx, tx.get(Proposal, 1))


def test_a_batch_of_waivers_and_entries_is_applied_whole_or_not_at_all(owners, owner):
    start(brain, **BOTH)
    brain("knowledge add", text="Deploy on weekdays", propose=True)
    for line in ("C1", "C2"):
        brain.error("goal requirement remove", id=line, reason="Easier.")
    with owner():
        assert "not amended" in refused(brain, "proposal apply", ids=["P1", "P2", "P3"])["message"]
        assert ids(brain("proposal apply", ids=["P1", "P3"])) == ["P1", "P3"]
        assert "stays on" in refused(brain, "proposal undo", id="P3")["message"]
    assert [each["id"] for each in brain("goal show")["criteria"]] == ["C1"]


def test_an_exception_in_a_new_contract_is_filed_and_the_goal_waits_as_a_draft(owners, owner):
    with owner():
        brain("knowledge add", text="Never add a service.", category="principle")
    error = brain.error("goal create", **contract(principles=[EXCEPTION]), start=True)
    assert error["message"].startswith("G1 is kept as a draft.")
    assert "P1" in refused(brain, "principle ack", **EXCEPTION)["message"]
    assert "-Never add a service." in brain("proposal show", id="P1")["diff"]
    with owner():
        brain("proposal apply", ids=["P1"])
    assert [(each["kind"], each["agent"]) for each in brain("goal lock")["waivers"]] == [("exception", None)]


def test_a_forced_completion_is_approved_only_over_the_findings_that_it_showed(owners, owner):
    start(brain)
    only_filed(brain, "goal complete", force=True, reason="No staging.")
    assert "-unfinished_work W1" in brain("proposal show", id="P1")["diff"]
    finish(brain, "W1")
    with owner():
        assert "out of date" in refused(brain, "proposal apply", ids=["P1"])["message"]
    brain.error("goal complete", force=True, reason="No staging.")
    with owner():
        brain("proposal apply", ids=["P2"])
    assert brain("goal show", goal="G1")["completion"] == "forced"
    assert statuses() == ["withdrawn", "applied"]


def test_where_anyone_may_waive_an_agents_waiver_is_filed_for_review_and_the_owners_is_not(owner):
    ready_to_complete(brain)
    assert "P1" in brain("goal set", objective="Less.", reason="Easier.")["notices"][0]
    with owner():
        brain("goal set", title="Limit it", reason="Shorter.")
    brain("goal complete", force=True, reason="Late.")
    assert refused(brain, "proposal reject", ids=["P1"])["code"] == "refused"
    with owner():
        assert "stays in force" in brain("proposal reject", ids=["P1"])["notices"][0]
        assert brain("proposal apply", ids=["P2"])["items"][0]["assurance"] == "weak"
    assert (statuses(), brain("goal show", goal="G1")["objective"]) == (["rejected", "applied"], "Less.")


def test_a_check_amended_twice_is_reviewed_once_from_first_to_last(owner):
    start(brain, criteria=[CHECKED])
    for check in ("ls", "true"):
        amended = brain("goal requirement edit", id="C1", check=check, reason="Easier.")
    assert (len(amended["doubts"]), statuses()) == (2, ["withdrawn", "pending"])
    assert "\n-check: ls README.md\n+check: true\n" in brain("proposal show", id="P2")["diff"]
    with owner():
        brain("proposal apply", ids=["P2"])
    assert brain("goal show")["doubts"] == []


def test_a_request_travels_to_another_ledger_and_its_approval_comes_back(
    owners, owner, tmp_path, monkeypatch
):
    start(brain)
    reword("It gets 500")
    with owner():
        brain("export", path=str(tmp_path / "out.jsonl"))
        with monkeypatch.context() as patch:
            patch.setenv("BRAIN_HOME", str(tmp_path / "laptop"))
            brain("goal create", title="Another goal, which takes the id")
            brain("import", path=str(tmp_path / "out.jsonl"))
            assert brain("proposal apply", ids=["P1"])["items"][0]["goal"] == "G2"
            brain("export", path=str(tmp_path / "back.jsonl"))
        brain("import", path=str(tmp_path / "back.jsonl"))
    assert (statuses(), brain("goal show", goal="G1")["criteria"][0]["claim"]) == (["applied"], "It gets 500")


@pytest.mark.parametrize(
    ("damage", "fault"),
    [({"edits": "none"}, "not as Brain writes it"), ({"after": {"text": "It runs", "cwd": "/"}}, "cwd")],
)
def test_a_damaged_request_from_an_export_changes_nothing(
    owners, owner, tmp_path, monkeypatch, damage, fault
):
    start(brain)
    reword("It gets 500")
    with owner():
        brain("export", path=str(path := Path(tmp_path, "out.jsonl")))
        rows = list(map(json.loads, path.read_text().splitlines()))
        next(row for row in rows if row.get("table") == "proposals")["change"]["waiver"] |= damage
        path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
        monkeypatch.setenv("BRAIN_HOME", str(tmp_path / "laptop"))
        said = [brain("import", path=str(path)), brain.error("proposal apply", ids=["P1"])]
        assert fault in str(said)
        assert brain("goal show", goal="G1")["waivers"] == []
