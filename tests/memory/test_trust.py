import pytest

from central_brain.memory.rules import trust
from tests.goals.steps import ready_to_complete, start, verify
from tests.memory.notes import add, age, agent, earn, searched, show
from tests.support import git, write

AUTHORS = {
    "person": (True, False),
    "citing person": (True, True),
    "citing": (False, True),
    "bare": (False, False),
}


def confidence(author, credits=0, days=0):
    by_human, cites = AUTHORS[author]
    return trust.confidence(by_human=by_human, cites_source=cites, credits=credits, idle_days=days)


@pytest.mark.parametrize(
    ("author", "by_credits"),
    [
        ("person", [0.85, 0.90, 0.95, 0.95, 0.95]),
        ("citing person", [0.85, 0.90, 0.95, 0.95, 0.95]),
        ("citing", [0.75, 0.80, 0.85, 0.85, 0.85]),
        ("bare", [0.50, 0.55, 0.60, 0.60, 0.60]),
    ],
)
def test_each_credit_adds_five_points_up_to_the_authors_cap(author, by_credits):
    assert [confidence(author, credits) for credits in range(5)] == by_credits


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        (-400, 0.5),
        (89.99, 0.5),
        (90, 0.45),
        (179.99, 0.45),
        (180, 0.4),
        (269.99, 0.4),
        (270, 0.35),
        (9999, 0.35),
    ],
)
def test_each_full_ninety_days_costs_five_points_up_to_fifteen(days, expected):
    assert confidence("bare", days=days) == expected


def test_the_third_credit_offsets_staleness_and_the_fourth_does_not():
    assert [confidence("person", credits, 180) for credits in (2, 3, 4)] == [0.85, 0.90, 0.90]
    assert confidence("person", 3, 90) == 0.95


@pytest.mark.parametrize(
    ("value", "credits", "tier"),
    [
        (0.80, 1, "proven"),
        (0.79, 3, "standing"),
        (0.95, 0, "standing"),
        (0.60, 0, "standing"),
        (0.59, 3, "verify"),
    ],
)
def test_tiers_change_at_their_boundaries(value, credits, tier):
    assert trust.tier(value, credits) == tier


def test_an_entry_is_trusted_by_who_wrote_it_and_what_it_cites(brain):
    add(brain, "By a person")
    with agent():
        add(brain, "With a source", source="ADR 4"), add(brain, "On its word")
    shown = [show(brain, entry) for entry in ("K1", "K2", "K3")]
    assert [(e["confidence"], e["tier"]) for e in shown] == [
        (0.85, "standing"),
        (0.75, "standing"),
        (0.5, "verify"),
    ]
    earn(brain, "K2")
    assert show(brain, "K2")["tier"] == "proven"


def test_staleness_counts_from_the_last_credit_or_else_from_creation(brain):
    add(brain, "Billing uses Postgres")
    age("entries", 181)
    assert show(brain, "K1")["confidence"] == 0.75
    earn(brain, "K1")
    assert show(brain, "K1")["confidence"] == 0.90
    age("credits", 91)
    assert show(brain, "K1")["confidence"] == 0.85


def test_a_new_title_does_not_make_old_words_fresh(brain):
    add(brain, "Pages live for an hour", title="Cache"), add(brain, "Wheels are kept", title="Cache")
    age("entries", 181)
    [applied] = brain("proposal apply", ids=brain("lint")["filed"])["items"]
    assert show(brain, applied["entry"])["confidence"] == 0.75


def test_a_goal_credits_each_used_entry_once_and_only_when_it_completes(brain, repo):
    add(brain, "Used twice"), add(brain, "Used in the work"), add(brain, "Not used")
    start(brain)
    brain("work done", ids=["W1"], result="Done.", used=["K1", "K2"])
    assert show(brain, "K1")["credits"] == 0
    assert brain.error("goal complete", used=["K3"])["code"] == "refused"
    verify(brain)
    brain("goal complete", used=["K1", "K1"])
    assert [show(brain, entry)["credits"] for entry in ("K1", "K2", "K3")] == [1, 1, 0]


@pytest.mark.parametrize("ending", [("goal complete", {"force": True, "used": ["K1"]}), ("goal cancel", {})])
def test_a_forced_or_cancelled_goal_credits_nothing(brain, repo, ending):
    add(brain, "Billing uses Postgres")
    start(brain)
    brain("work done", ids=["W1"], result="Done.", used=["K1"])
    brain(ending[0], goal="G1", reason="Out of time.", **ending[1])
    assert show(brain, "K1")["credits"] == 0


def test_an_unknown_used_entry_leaves_the_goal_open(brain, repo):
    ready_to_complete(brain)
    assert brain.error("goal complete", used=["K9"])["code"] == "not_found"
    assert brain("goal show")["status"] == "active"


def test_credit_by_hand_counts_once_a_day(brain, monkeypatch):
    add(brain, "Billing uses Postgres")
    credits = []
    for now in ("2026-03-01T00:00:00Z", "2026-03-01T23:59:59Z", "2026-03-02T00:00:00Z"):
        monkeypatch.setattr("central_brain.core.clock.now", lambda days_ago=0, now=now: now)
        credits.append(brain("knowledge credit", ids=["K1", "K1"])["items"][0]["credits"])
    assert credits == [1, 1, 2]


def test_a_batch_with_a_forgotten_entry_credits_none(brain):
    add(brain, "Kept")
    brain("knowledge forget", id=add(brain, "Wrong"))
    assert brain.error("knowledge credit", ids=["K1", "K2"])["code"] == "refused"
    assert show(brain, "K1")["credits"] == 0


def test_being_retrieved_or_repeated_earns_nothing(brain):
    add(brain, "Billing uses Postgres"), add(brain, "Billing uses Postgres")
    assert searched(brain, "postgres") == ["K1"]
    assert (show(brain, "K1")["credits"], show(brain, "K1")["confidence"]) == (0, 0.85)


def test_a_correction_starts_without_the_old_credits(brain):
    earn(brain, add(brain, "limit is 500"), 2)
    assert show(brain, add(brain, "limit is 100", supersedes="K1"))["credits"] == 0


@pytest.mark.parametrize(
    "source", ["README.md", "README.md:1", "./README.md#shop", "see `README.md`, line 1"]
)
def test_an_entry_is_flagged_when_its_cited_file_changes_or_goes(brain, repo, source):
    add(brain, "It is a shop", source=source)
    write(repo, {"README.md": "# Shop\n", "other.md": "Unrelated"})
    assert show(brain, "K1")["flags"] == []
    write(repo, {"README.md": "# Blog\n"})
    assert show(brain, "K1")["flags"] == ["source_changed"]
    (repo / "README.md").unlink()
    assert brain("knowledge list")["items"][0]["flags"] == ["source_missing"]


def test_a_cited_file_is_judged_in_the_callers_worktree_or_else_its_project(
    brain, repo, tmp_path, monkeypatch
):
    add(brain, "It is a shop", source="README.md")
    git(repo, "worktree", "add", "-q", tmp_path / "branch")
    write(tmp_path / "branch", {"README.md": "# Blog\n"})
    for folder, flags in (("branch", ["source_changed"]), ("elsewhere", []), ("shop", [])):
        monkeypatch.chdir(tmp_path / folder)
        assert show(brain, "K1")["flags"] == flags


def test_a_source_that_is_no_file_is_never_flagged(brain, repo):
    assert show(brain, add(brain, "It is a shop", source="https://example.invalid/a.md"))["flags"] == []


def test_the_same_words_keep_their_credits_under_a_new_tag(brain):
    brain("knowledge add", text="Billing uses Postgres")
    brain("knowledge credit", ids=["K1"])
    again = brain("knowledge add", text="Billing uses Postgres", tags=["db"], supersedes="K1")
    assert (again["id"], again["credits"], again["tier"]) == ("K2", 1, "proven")
