"""Memory that is offered unasked."""

import pytest

from tests.support import contract

ERROR = "ConnectionRefusedError: redis is not listening on port 6379"


@pytest.fixture(autouse=True)
def past(brain, repo):
    brain("failure add", message=ERROR, standalone=True)
    brain("failure solution add", failure="F1", text="Raise the timeout", verdict="failed")
    brain("failure solution add", failure="F1", text="Start redis first", reproduction="Connected again")
    brain("failure add", message="The logo is blurry", standalone=True)


def fixes(result):
    return [(each["id"], each["worked"], each["did_not_work"]) for each in result["related_failures"]]


def test_a_new_failure_brings_back_what_worked_and_what_did_not(brain):
    result = brain("failure add", message="redis is not listening on port 6380")
    assert fixes(result) == [("F1", ["Start redis first"], ["Raise the timeout"])]


def test_a_failed_check_brings_back_a_related_failure(brain):
    criteria = [{"claim": "It connects", "verify": "command", "check": f"echo '{ERROR}'; false"}]
    brain("goal create", **contract(criteria=criteria), start=True)
    assert [found for found, _, _ in fixes(brain("verify run"))] == ["F1"]


def test_intake_gives_related_entries_failures_and_other_goals(brain):
    brain("knowledge add", text="Redis runs on its own port in staging")
    brain("knowledge add", text="Invoices are numbered by year")
    brain("goal create", title="Upgrade redis")
    brain("goal create", title="Move redis to another port")
    intake = brain("goal intake")
    found = [[each["id"] for each in intake[key]] for key in ("related", "related_failures", "similar_goals")]
    assert found == [["K1"], ["F1"], ["G1"]]


def test_words_that_every_error_uses_relate_nothing(brain):
    assert fixes(brain("failure add", message="Error: the module was not found")) == []


def test_an_unconfirmed_fix_is_not_called_failed(brain):
    brain("failure solution add", failure="F1", text="Use a socket")
    assert brain("failure add", message=ERROR)["related_failures"][0]["unconfirmed"] == ["Use a socket"]
