import pytest

from central_brain import api
from tests.memory.notes import add, agent, expire, listed, searched, show

GLOBAL = {"global": True}


def statuses(brain):
    return [item["status"] for item in brain("proposal list", status="all")["items"]]


def propose_correction(brain, text="limit is 100", of="K1"):
    with agent():
        return add(brain, text, supersedes=of)


@pytest.mark.parametrize(
    ("options", "result"),
    [
        ({"category": "principle", **GLOBAL}, "P1"),
        ({"category": "preference", **GLOBAL}, "P1"),
        ({"propose": True}, "P1"),
        ({"category": "convention", **GLOBAL}, "K1"),
        ({"category": "principle"}, "K1"),
        ({"category": "preference"}, "K1"),
    ],
)
def test_an_agents_global_principle_or_preference_waits_for_the_owner(brain, repo, options, result):
    with agent():
        assert add(brain, "Keep functions small", **options) == result
    assert listed(brain) == searched(brain, "functions") == (["K1"] if result == "K1" else [])


def test_an_agent_cannot_make_a_global_rule_by_another_route(brain):
    with agent():
        assert add(brain, "Outside any project", category="principle") == "P1"
        assert add(brain, "A fact", category="preference", supersedes=add(brain, "A fact")) == "P2"


@pytest.mark.parametrize(
    ("author", "category", "superseding", "forgetting"),
    [
        ("", "fact", "P", "P"),
        ("codex", "fact", "K", "K"),
        ("cursor", "fact", "K", "P"),
        ("codex", "principle", "P", "K"),
    ],
)
def test_what_an_agent_may_change_depends_on_who_wrote_it(
    brain, repo, author, category, superseding, forgetting
):
    with agent(author):
        add(brain, "One", category=category), add(brain, "Two", category=category)
    with agent("codex"):
        assert add(brain, "Uno", category="fact", supersedes="K1")[0] == superseding
        assert brain("knowledge forget", id="K2", reason="Wrong")["id"][0] == forgetting
    assert [entry in listed(brain) for entry in ("K1", "K2")] == [superseding == "P", forgetting == "P"]


def test_the_owner_needs_no_proposal(brain):
    add(brain, "One", category="principle"), add(brain, "Two", supersedes="K1")
    brain("knowledge forget", id="K2")
    assert (listed(brain), statuses(brain)) == ([], [])


def test_a_request_made_twice_waits_once(brain):
    add(brain, "limit is 500")
    assert [propose_correction(brain), propose_correction(brain)] == ["P1", "P1"]


def test_a_proposal_shows_as_a_diff(brain):
    add(brain, "The API\nlimit is 500")
    propose_correction(brain, "The API\nlimit is 100")
    assert brain("proposal show", id="P1")["diff"].endswith(" The API\n-limit is 500\n+limit is 100")


def test_a_change_of_scope_shows_in_the_diff(brain, repo):
    add(brain, "Keep functions small", category="principle")
    with agent():
        diff = brain("knowledge add", text="Keep functions small", supersedes="K1", **GLOBAL)["diff"]
    assert any(line.startswith("-") and "shop" in line for line in diff.splitlines())


def test_applying_makes_the_change_in_its_authors_name_and_undo_takes_it_back(brain):
    add(brain, "limit is 500")
    brain("proposal apply", ids=[propose_correction(brain)])
    assert listed(brain) == searched(brain, "limit") == ["K2"]
    assert show(brain, "K2")["agent"] == "codex"
    brain("proposal undo", id="P1")
    assert listed(brain) == searched(brain, "limit") == ["K1"]
    assert (show(brain, "K1")["superseded_by"], statuses(brain)) == (None, ["undone"])


def test_a_retirement_can_be_undone(brain):
    add(brain, "limit is 500")
    with agent():
        brain("knowledge forget", id="K1", reason="Outdated")
    brain("proposal apply", ids=["P1"])
    assert listed(brain) == searched(brain, "limit") == []
    brain("proposal undo", id="P1")
    assert listed(brain) == searched(brain, "limit") == ["K1"]


def test_an_agent_cannot_apply(brain):
    add(brain, "limit is 500")
    with agent():
        assert brain.error("proposal apply", ids=[propose_correction(brain)])["code"] == "refused"
    assert (listed(brain), statuses(brain)) == (["K1"], ["pending"])


@pytest.mark.parametrize(("other", "code"), [("P2", "conflict"), ("P9", "not_found")])
def test_a_batch_applies_whole_or_not_at_all(brain, other, code):
    add(brain, "limit is 500")
    propose_correction(brain), propose_correction(brain, "limit is 7")
    assert brain.error("proposal apply", ids=["P1", other])["code"] == code
    assert listed(brain) == searched(brain, "limit") == ["K1"]
    assert statuses(brain) == ["pending", "pending"]


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("knowledge add", {"text": "limit is 7", "supersedes": "K1"}),
        ("knowledge forget", {"id": "K1"}),
        ("knowledge purge", {"id": "K1"}),
    ],
)
def test_applying_rechecks_the_entry(brain, operation, arguments):
    add(brain, "limit is 500")
    propose_correction(brain)
    brain(operation, **arguments)
    before = listed(brain)
    assert brain.error("proposal apply", ids=["P1"])["code"] == "conflict"
    assert listed(brain) == before


def test_a_merge_into_an_entry_that_has_since_expired_is_refused(brain):
    add(brain, "limit is 500"), add(brain, "Limit is 500.")
    brain("lint")
    expire("K1")
    assert brain.error("proposal apply", ids=["P1"])["code"] == "conflict"


def test_applying_loses_no_tag_that_was_added_since_filing(brain):
    add(brain, "Pages live for an hour", title="Cache"), add(brain, "Wheels are kept", title="Cache")
    brain("lint")
    add(brain, "Pages live for an hour", tags=["web"])
    api.call("proposal apply", {"ids": ["P1"]})  # Refusing it as out of date would be right too.
    assert len(listed(brain, tags=["web"])) == 1


def test_a_rejected_proposal_changes_nothing_and_is_closed(brain):
    add(brain, "limit is 500")
    brain("proposal reject", ids=[propose_correction(brain)])
    assert (listed(brain), brain("proposal list")["total"]) == (["K1"], 0)
    assert brain.error("proposal apply", ids=["P1"])["code"] == "conflict"
    assert brain.error("proposal undo", id="P1")["code"] == "conflict"


def test_undo_is_refused_once_the_new_entry_has_been_corrected(brain):
    add(brain, "limit is 500")
    brain("proposal apply", ids=[propose_correction(brain)])
    add(brain, "limit is 7", supersedes="K2")
    assert brain.error("proposal undo", id="P1")["code"] == "conflict"
    assert listed(brain) == ["K3"]


def test_undo_leaves_an_entry_that_the_proposal_did_not_make(brain):
    add(brain, "limit is 500", propose=True), add(brain, "limit is 500")
    brain("proposal apply", ids=["P1"])
    assert listed(brain) == ["K1"]
    brain("proposal undo", id="P1")
    assert listed(brain) == ["K1"]


def test_undoing_a_merge_does_not_bring_back_words_that_were_since_corrected(brain):
    add(brain, "limit is 500"), add(brain, "Limit is 500.")
    brain("proposal apply", ids=brain("lint")["filed"])
    add(brain, "limit is 100", supersedes="K1")
    assert brain.error("proposal undo", id="P1")["code"] == "conflict"


def test_an_agent_is_not_told_to_apply_its_own_proposal(brain, monkeypatch):
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    asked = brain("knowledge add", text="Indent with tabs", propose=True)
    assert (asked["next"], asked["agent"], asked["human"]) == (None, "codex", "owner")
    assert "brain proposal apply P1" in asked["notices"][0]
