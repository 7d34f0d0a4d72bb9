"""Lock, start, converge and complete refuse what they should."""

import pytest

from tests.goals.steps import TWO_CRITERIA, blockers, finish, found, ready_to_complete, refused, start, verify
from tests.support import contract, kinds, sql


def claiming(text):
    return [{"claim": text, "verify": "test"}]


def test_a_goal_built_one_step_at_a_time_completes(brain):
    goal = brain("goal create", title="Rate limit", objective="No client starves.", scope=["The API"])
    assert (goal["id"], goal["status"]) == ("G1", "draft")
    brain("goal requirement add", text="The 101st request gets 429", type="criterion", verify="test")
    questions = [question["id"] for question in brain("goal intake")["questions"]]
    assert questions == ["review:behaviour", "review:coverage"]
    for question in questions:
        brain("goal question answer", id=question, answer="Nothing more.")
    locked = brain("goal lock")
    assert (locked["status"], locked["rules_version"]) == ("locked", 1)
    brain("work create", title="Token bucket", serves=["C1"])
    assert brain("goal start")["status"] == "active"
    finish(brain, "W1")
    verify(brain)
    assert brain("goal converge")["converged"] is True
    done = brain("goal complete")
    assert (done["status"], done["completion"], done["waivers"]) == ("completed", "attested", [])
    assert {"id", "rules_version", "criteria", "work", "next"} <= set(done)


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({"objective": None}, "incomplete_contract"),
        ({"scope": []}, "incomplete_contract"),
        ({"criteria": [], "work": []}, "incomplete_contract"),
        ({"criteria": [{"claim": "It is fast", "verify": "test", "optional": True}]}, "incomplete_contract"),
        ({"review": {"behaviour": "429."}}, "open_question"),
        ({"review": {"coverage": "Nothing else."}}, "open_question"),
        ({"criteria": [{"claim": "It is fast"}]}, "no_verify_method"),
        ({"criteria": claiming("It returns 429; it logs the client")}, "compound_criterion"),
        ({"criteria": claiming("It returns 429. It logs the client.")}, "compound_criterion"),
        ({"criteria": claiming("- returns 429\n- logs the client")}, "compound_criterion"),
        ({"criteria": claiming("1. returns 429\n2. logs the client")}, "compound_criterion"),
    ],
)
def test_lock_refuses_a_contract_with_a_gap(brain, changes, kind):
    brain("goal create", **contract(**changes))
    error = refused(brain, "goal lock")
    assert (error["code"], blockers(error)) == ("refused", {kind})
    assert brain("goal show")["status"] == "draft"


@pytest.mark.parametrize(
    "claim",
    [
        "It returns 429 and sets Retry-After",
        "It returns 429.",
        "Version 1.2.3 of api.py answers in 0.5 s",
        "Large bodies, e.g. 5 MB, get 413",
        "`a = 1; b = 2` parses",
    ],
)
def test_one_claim_is_not_compound(brain, claim):
    brain("goal create", **contract(criteria=claiming(claim)))
    assert brain("goal lock")["status"] == "locked"


def test_a_refusal_lists_every_finding_at_once(brain):
    brain("knowledge add", text="Never add a service.", category="principle")
    brain("goal create", title="Vague", criteria=[{"claim": "It works; it is fast"}])
    error = refused(brain, "goal lock")
    assert blockers(error) == {
        "incomplete_contract",
        "open_question",
        "compound_criterion",
        "no_verify_method",
        "unacknowledged_principle",
    }
    assert all(finding["message"] and finding["fix"].startswith("brain ") for finding in error["findings"])


def test_an_added_question_holds_the_lock_until_it_is_answered(brain):
    brain("goal create", **contract())
    brain("goal question add", text="Per key or per address?", recommended="Per key")
    assert [subject for _, _, subject in found(refused(brain, "goal lock"))] == ["Q1"]
    brain("goal question answer", id="q1", accept=True)
    assert brain("goal lock")["status"] == "locked"
    assert "Per key" in str(brain("goal resume")).replace("Per key or", "")


def test_an_agent_asks_at_most_five_questions_each_with_a_recommendation(brain, monkeypatch):
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    brain("goal create", **contract())
    assert refused(brain, "goal question add", text="Which?")["code"] == "invalid_input"
    for number in range(5):
        brain("goal question add", text=f"Option {number}?", recommended="Yes")
    assert refused(brain, "goal question add", text="One more?", recommended="Yes")["code"] == "refused"


def test_start_refuses_a_required_criterion_that_no_work_serves(brain):
    brain("goal create", **contract(criteria=TWO_CRITERIA))
    brain("goal lock")
    assert ("uncovered_criterion", "CRITICAL", "C2") in found(refused(brain, "goal start"))
    brain("work create", title="Document it", serves=["C2"])
    assert brain("goal start")["status"] == "active"


def test_a_refused_start_on_create_keeps_the_draft_and_names_it(brain):
    error = brain.error("goal create", **contract(objective=None, work=[]), start=True)
    assert blockers(error) == {"incomplete_contract", "uncovered_criterion"}
    assert "G1" in error["message"]
    assert brain("goal show", goal="G1")["status"] == "draft"


def test_converge_changes_nothing(brain):
    start(brain)
    before = brain("log")["total"], brain("goal show")
    result = brain("goal converge")
    assert result["converged"] is False
    assert found(result) >= {("missing_evidence", "CRITICAL", "C1"), ("unfinished_work", "HIGH", "W1")}
    assert all(
        set(finding) == {"kind", "severity", "subject", "message", "fix"} for finding in result["findings"]
    )
    assert (brain("log")["total"], brain("goal show")) == before


@pytest.mark.parametrize(
    ("verdict", "kind", "severity"),
    [("failed", "contradicting_evidence", "CRITICAL"), ("partial", "partial_evidence", "HIGH")],
)
def test_the_latest_evidence_decides(brain, verdict, kind, severity):
    ready_to_complete(brain)
    verify(brain, verdict=verdict)
    assert (kind, severity, "C1") in found(refused(brain, "goal complete"))


def test_verified_evidence_replaces_partial_evidence(brain):
    ready_to_complete(brain)
    verify(brain, verdict="partial")
    verify(brain)
    assert brain("goal complete")["completion"] == "attested"


def test_complete_names_every_gap(brain):
    criteria = [{"claim": f"Case {number} passes", "verify": "test"} for number in range(3)]
    ready_to_complete(brain, criteria=criteria, work=[{"title": "All", "serves": ["C1", "C2", "C3"]}])
    verify(brain, "C2", "partial")
    gaps = {("partial_evidence", "HIGH", "C2"), ("missing_evidence", "CRITICAL", "C3")}
    assert gaps <= found(refused(brain, "goal complete"))


def test_an_optional_criterion_is_reported_but_never_blocks(brain):
    ready_to_complete(brain, criteria=[TWO_CRITERIA[0], {**TWO_CRITERIA[1], "optional": True}])
    assert ("missing_evidence", "MEDIUM", "C2") in found(brain("goal converge"))
    verify(brain, "C2", "failed", type="inspection")
    assert ("contradicting_evidence", "MEDIUM", "C2") in found(brain("goal converge"))
    assert brain("goal complete")["status"] == "completed"


def test_work_finished_after_the_evidence_makes_it_stale(brain):
    start(brain)
    verify(brain)
    finish(brain, "W1")
    assert ("stale_evidence", "HIGH", "C1") in found(refused(brain, "goal complete"))
    verify(brain)
    assert brain("goal complete")["status"] == "completed"


def test_cancelling_the_only_unit_uncovers_its_criterion(brain):
    start(brain)
    brain("work cancel", id="W1", reason="Not needed.")
    verify(brain)
    assert blockers(refused(brain, "goal complete")) == {"uncovered_criterion"}


@pytest.mark.parametrize("changes", [{"actual": None}, {"actual": " \n"}, {"type": "manual"}])
def test_a_verified_report_needs_output_and_the_locked_method(brain, changes):
    start(brain)
    arguments = {"criterion": "C1", "verdict": "verified", "type": "test", "actual": "1 passed", **changes}
    assert refused(brain, "verify add", **arguments)["code"] in ("refused", "invalid_input")
    assert "missing_evidence" in kinds(brain("goal converge"))


def test_evidence_for_an_unknown_criterion_is_not_found(brain):
    start(brain)
    error = refused(brain, "verify add", criterion="C9", verdict="verified", type="test", actual="1 passed")
    assert error["code"] == "not_found"


def test_a_goal_that_was_never_locked_cannot_complete(brain):
    brain("goal create", **contract())
    assert "never_locked" in kinds(refused(brain, "goal complete"))


def test_a_draft_cannot_start_without_passing_the_lock(brain):
    brain("goal create", **contract(objective=None))
    assert refused(brain, "goal start")["code"] == "refused"


def test_force_needs_a_reason_and_stays_on_record(brain):
    start(brain)
    refused(brain, "goal complete", force=True)
    refused(brain, "goal complete", force=True, reason="  ")
    assert brain("goal complete", force=True, reason="The release cannot wait.")["completion"] == "forced"
    (decision,) = brain("knowledge list", category="decision")["items"]
    assert "The release cannot wait." in brain("knowledge show", id=decision["id"])["text"]
    refused(
        brain, "verify add", goal="G1", criterion="C1", verdict="verified", type="test", actual="1 passed"
    )
    assert brain("goal show", goal="G1")["completion"] == "forced"


@pytest.mark.parametrize("ending", ["goal complete", "goal cancel"])
@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("goal set", {"title": "New", "reason": "Why not."}),
        ("goal requirement add", {"text": "More", "type": "scope", "reason": "Why not."}),
        ("goal requirement remove", {"id": "C1", "reason": "Why not."}),
        ("goal block", {"reason": "Why not."}),
        ("goal start", {}),
        ("work create", {"title": "More", "serves": ["C1"]}),
    ],
)
def test_an_ended_goal_cannot_change(brain, ending, operation, arguments):
    goal = ready_to_complete(brain)
    brain(ending, goal=goal, **({"reason": "Dropped."} if ending == "goal cancel" else {}))
    assert refused(brain, operation, goal=goal, **arguments)["code"] in ("refused", "conflict")


def test_a_cancelled_goal_cannot_be_completed_even_by_force(brain):
    goal = ready_to_complete(brain)
    assert brain("goal cancel", goal=goal, reason="Dropped.")["status"] == "cancelled"
    refused(brain, "goal complete", goal=goal, force=True, reason="Anyway.")


def test_rules_version_0_asks_only_for_verified_latest_evidence(brain):
    start(brain)
    sql("UPDATE goals SET rules_version = 0")
    brain("failure add", message="ImportError: limiter")
    assert blockers(refused(brain, "goal complete")) == {"missing_evidence"}
    verify(brain, verdict="partial")
    assert blockers(refused(brain, "goal complete")) == {"partial_evidence"}
    verify(brain)
    done = brain("goal complete")
    assert (done["status"], done["rules_version"]) == ("completed", 0)


def test_no_input_selects_the_rules_version(brain):
    assert brain.error("goal create", **contract(), rules_version=0)["code"] == "invalid_input"
    brain("goal create", **contract())
    assert brain.error("goal lock", rules_version=0)["code"] == "invalid_input"


def test_a_goal_has_at_most_200_criteria(brain):
    criteria = [{"claim": f"Case {number} passes", "verify": "test"} for number in range(201)]
    assert brain.error("goal create", **contract(criteria=criteria))["code"] == "too_large"
    brain("goal create", **contract(criteria=criteria[:200]))
    assert refused(brain, "goal requirement add", text="One more", type="criterion")["code"] == "too_large"
