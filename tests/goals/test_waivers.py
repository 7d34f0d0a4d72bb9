"""Amendments, principles, and who may waive a rule."""

import pytest

from tests.goals.steps import (
    TWO_CRITERIA,
    blockers,
    found,
    only_filed,
    ready_to_complete,
    refused,
    start,
    verify,
)
from tests.support import configure, contract, make_repository

OLD_CLAIM = contract()["criteria"][0]["claim"]
BOTH = {"criteria": TWO_CRITERIA, "work": [{"title": "All", "serves": ["C1", "C2"]}]}
AMENDMENTS = [
    ("goal set", {"objective": "Something easier."}),
    ("goal set", {"paths": ["docs/**"]}),
    ("goal requirement add", {"text": "Billing", "type": "exclusion"}),
    ("goal requirement edit", {"id": "C1", "text": "The 501st request gets 429"}),
    ("goal requirement edit", {"id": "C1", "verify": "manual"}),
    ("goal requirement edit", {"id": "C2", "optional": True}),
    ("goal requirement remove", {"id": "C2"}),
]


def decisions(brain):
    rows = brain("knowledge list", category="decision")["items"]
    return [brain("knowledge show", id=row["id"])["text"] for row in rows]


@pytest.mark.parametrize(("operation", "arguments"), AMENDMENTS)
def test_a_draft_changes_freely(brain, operation, arguments):
    brain("goal create", **contract(**BOTH))
    brain(operation, **arguments)
    assert (brain("goal show")["waivers"], decisions(brain)) == ([], [])


@pytest.mark.parametrize(("operation", "arguments"), AMENDMENTS)
def test_an_amendment_needs_a_reason_and_is_a_waiver_and_a_decision(brain, operation, arguments):
    start(brain, **BOTH)
    assert "--reason" in str(refused(brain, operation, **arguments))
    brain(operation, **arguments, reason="The owner asked.")
    assert [waiver["reason"] for waiver in brain("goal show")["waivers"]] == ["The owner asked."]
    (decision,) = decisions(brain)
    assert "The owner asked." in decision


@pytest.mark.parametrize("change", [{"text": "The 501st request gets 429"}, {"verify": "command"}])
def test_a_changed_criterion_needs_new_evidence(brain, change):
    ready_to_complete(brain)
    brain("goal requirement edit", id="C1", reason="The limit moved.", **change)
    assert blockers(refused(brain, "goal complete")) in ({"missing_evidence"}, {"stale_evidence"})
    verify(brain, type=change.get("verify", "test"))
    assert len(brain("goal complete")["waivers"]) == 1


def test_the_old_wording_is_kept(brain):
    start(brain)
    brain("goal requirement edit", id="C1", text="The 501st request gets 429", reason="The limit moved.")
    goal = brain("goal show")
    assert OLD_CLAIM in str(goal["waivers"])
    assert "501st" in str(goal["criteria"])


def test_amending_one_criterion_keeps_the_evidence_of_another(brain):
    ready_to_complete(brain, **BOTH)
    brain("goal requirement remove", id="C2", reason="The README is generated.")
    assert brain("goal complete")["completion"] == "attested"


@pytest.mark.parametrize(
    ("operation", "arguments", "kind"),
    [
        ("goal requirement remove", {"id": "C1"}, "incomplete_contract"),
        ("goal requirement remove", {"id": "R1"}, "incomplete_contract"),
        ("goal requirement edit", {"id": "C1", "optional": True}, "incomplete_contract"),
        ("goal requirement edit", {"id": "C1", "text": "It limits; it logs"}, "compound_criterion"),
        ("goal requirement add", {"text": "It logs", "type": "criterion"}, "no_verify_method"),
    ],
)
def test_an_amendment_must_pass_the_lock_rules_again(brain, operation, arguments, kind):
    start(brain)
    before = brain("goal show")
    assert blockers(refused(brain, operation, **arguments, reason="Easier.")) == {kind}
    assert (brain("goal show"), decisions(brain)) == (before, [])


def test_the_id_of_a_removed_criterion_is_never_reused(brain):
    brain("goal create", **contract(criteria=TWO_CRITERIA))
    brain("goal requirement remove", id="C2")
    brain("goal requirement add", text="It logs", type="criterion", verify="test")
    assert [criterion["id"] for criterion in brain("goal show")["criteria"]] == ["C1", "C3"]


@pytest.mark.parametrize(("operation", "arguments"), [*AMENDMENTS, ("goal complete", {"force": True})])
def test_with_owner_waivers_only_the_owner_waives(brain, monkeypatch, operation, arguments):
    configure('waivers = "owner"')
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    start(brain, **BOTH)
    only_filed(brain, operation, **arguments, reason="Easier.")
    monkeypatch.delenv("BRAIN_AGENT")
    assert len(brain(operation, **arguments, reason="Agreed.")["waivers"]) == 1
    assert brain("proposal show", id="P1")["status"] == "applied"


def test_with_owner_waivers_an_agent_takes_no_exception_by_any_route(brain, monkeypatch):
    brain("knowledge add", text="Never add a service.", category="principle")
    configure('waivers = "owner"')
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    exception = {"id": "K1", "mode": "exception", "reason": "Easier."}
    assert brain.error("goal create", **contract(principles=[exception]), start=True)["code"] == "refused"
    brain("goal create", **contract())
    only_filed(brain, "principle ack", **exception)
    brain("principle ack", id="K1", mode="honoured")
    assert brain("goal lock")["waivers"] == []


def test_a_principle_must_be_acknowledged_before_lock(brain, repo):
    brain("knowledge add", text="Never add a service.", category="principle")
    brain("goal create", **contract())
    assert "Never add a service." in str(brain("goal intake")["principles"])
    assert blockers(refused(brain, "goal lock")) == {"unacknowledged_principle"}
    brain("principle ack", id="k1", mode="honored")
    assert brain("goal lock")["waivers"] == []


def test_an_exception_needs_a_reason_and_stays_visible(brain):
    brain("knowledge add", text="Never add a service.", category="principle")
    brain("goal create", **contract())
    refused(brain, "principle ack", id="K1", mode="exception")
    brain("principle ack", id="K1", mode="exception", reason="Redis is already there.")
    brain("goal lock")
    assert len(brain("goal start")["waivers"]) == 1
    assert ("principle_exception", "LOW", "K1") in found(brain("goal converge"))
    assert "Redis is already there." in decisions(brain)[0]


def test_only_a_principle_can_be_acknowledged(brain):
    brain("knowledge add", text="The limit is 100.")
    brain("goal create", **contract())
    assert "K1" in refused(brain, "principle ack", id="K1", mode="honoured")["message"]


def test_principles_apply_from_global_and_linked_projects_only(brain, repo, tmp_path, monkeypatch):
    brain("knowledge add", text="The shop never queues.", category="principle")
    brain("knowledge add", text="Write tests first.", category="principle", **{"global": True})
    monkeypatch.chdir(make_repository(tmp_path / "blog", {"index.md": "Hello\n"}))
    brain("goal create", **contract())
    assert {subject for _, _, subject in found(refused(brain, "goal lock"))} == {"K2"}
    brain("goal link-project", goal="G1", project="shop")
    assert {subject for _, _, subject in found(refused(brain, "goal lock"))} == {"K1", "K2"}
