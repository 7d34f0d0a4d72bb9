import pytest

from central_brain.ledger.transactions import query
from central_brain.memory import lint
from central_brain.memory.rules import similarity
from central_brain.surfaces import caller
from tests.memory.notes import add, age, agent, earn, expire, listed, show
from tests.support import cli, contract, make_repository, sql


def subjects(result, kind):
    return [finding["subject"] for finding in result["findings"] if finding["kind"] == kind]


def apply_the_fix(brain, kind):
    [proposal] = brain("lint")["filed"]
    [item] = brain("proposal apply", ids=[proposal])["items"]
    assert item["kind"] == kind
    return item["entry"]


@pytest.mark.parametrize(
    ("a", "b", "near"),
    [
        ("limit is 500", "limit is 100", True),
        ("Run the migrations before the tests", "Run migrations before tests.", True),
        ("重启redis后缓存失效了", "重启redis之后缓存失效", True),
        ("重启redis后缓存失效了", "部署之前先运行数据库迁移", False),
        ("The cache is Redis", "The database is Postgres", False),
        ("***", "???", False),
    ],
)
def test_texts_are_near_when_most_words_agree(a, b, near):
    assert (similarity.similarity(a, b) >= similarity.NEAR) is near
    assert [pair[:2] for pair in similarity.near_pairs([a, "Something else", b])] == [(0, 2)] * near


def test_comparisons_grow_in_line_with_notes_that_all_look_alike(monkeypatch):
    compared, overlap = [], similarity._overlap
    monkeypatch.setattr(similarity, "_overlap", lambda a, b: compared.append(1) or overlap(a, b))
    texts = [f"Service {number} is deployed to region {number % 7} every night" for number in range(2000)]
    assert len(list(similarity.near_pairs(texts))) == len(texts) - 1
    assert len(compared) < 50 * len(texts)


def test_with_no_ledger_there_is_nothing_to_find_and_none_is_made(brain, home):
    result = brain("lint")
    assert [result[key] for key in ("findings", "counts", "total", "filed")] == [[], {}, 0, []]
    assert not (home / ".central-brain").exists()


def test_tidy_memory_has_no_findings(brain):
    add(brain, "Chose Postgres for billing", title="Database", tags=["db"])
    add(brain, "Back up [[database]] nightly, as [[K1]] holds money", tags=["ops"])
    add(brain, "Keep functions small", category="convention")
    assert brain("lint")["findings"] == []


def test_a_merge_keeps_the_persons_words_and_every_tag_and_source(brain):
    with agent():
        add(brain, "billing uses the postgres cluster", tags=["db"], source="ADR 4")
    add(brain, "Billing uses Postgres cluster.", tags=["billing"])
    merged = show(brain, apply_the_fix(brain, "merge"))
    assert (merged["text"], merged["agent"]) == ("Billing uses Postgres cluster.", None)
    assert (merged["tags"], merged["source"]) == (["billing", "db"], "ADR 4")
    assert listed(brain) == [merged["id"]]
    assert brain("lint")["total"] == 0


def test_a_merge_loses_no_credit(brain):
    add(brain, "Billing uses Postgres.")
    with agent():
        earn(brain, add(brain, "billing uses postgres"), 2)
    assert show(brain, apply_the_fix(brain, "merge"))["credits"] == 2


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("limit is 500", "limit is 100"),
        ("The offset is 5", "The offset is -5"),
        ("The timeout is 1.5 s", "The timeout is 15 s"),
        ("Do retry a failed charge", "Do not retry a failed charge"),
        ("Billing data lives in Postgres", "Billing data lives in Redis"),
        ("The parser is written in C", "The parser is written in C++"),
        ("Alert when load > 5", "Alert when load < 5"),
        ("Set PATH before building", "Set path before building"),
        ("Staging copies production", "Production copies staging"),
        ("Stage with git add .", "Stage with git add"),
        ("每分钟的请求上限是五百次", "每分钟的请求上限是三百次"),
    ],
)
def test_entries_that_may_mean_different_things_are_pointed_out_but_never_merged(brain, a, b):
    add(brain, a, title="One"), add(brain, b, title="Two")
    result = brain("lint")
    assert (subjects(result, "near_duplicate"), result["filed"]) == (["K1"], [])


@pytest.mark.parametrize("difference", [{"category": "principle"}, {"expires": "30d"}, {"source": "ADR 9"}])
def test_duplicates_whose_details_conflict_are_left_to_the_owner(brain, difference):
    add(brain, "Billing uses Postgres", source="ADR 4")
    add(brain, "Billing uses Postgres.", **difference)
    result = brain("lint")
    assert (result["counts"]["duplicate"], result["filed"]) == (1, [])


def test_projects_are_linted_apart(brain, repo, tmp_path, monkeypatch):
    add(brain, "Billing uses Postgres")
    add(brain, "Billing uses Postgres", **{"global": True})
    monkeypatch.chdir(make_repository(tmp_path / "blog", {"a": "a"}))
    add(brain, "Billing uses Postgres")
    everywhere = brain("lint", all_projects=True)
    assert (everywhere["counts"], everywhere["filed"]) == ({"untagged": 3}, [])
    assert subjects(brain("lint"), "untagged") == ["K2", "K3"]
    assert subjects(brain("lint", project="shop"), "untagged") == ["K2", "K1"]
    assert brain.error("lint", project="nowhere")["code"] == "not_found"


def test_a_colliding_title_gives_way_without_moving_any_link(brain):
    add(brain, "Pages live for an hour", title="Cache")
    add(brain, "Wheels are kept between builds", title="cache")
    add(brain, "See [[Cache]]")
    assert show(brain, apply_the_fix(brain, "retitle"))["title"] == "Pages live for an hour"
    assert show(brain, "K3")["links"][0]["id"] == "K2"
    assert set(brain("lint")["counts"]) == {"untagged"}


def test_a_series_from_one_template_is_two_findings_and_no_proposal(brain):
    for number in range(6):
        add(brain, f"Service {number} was deployed", title="Deploy", tags=[f"s{number}"])
    result = brain("lint")
    assert (result["counts"], result["filed"]) == ({"title_collision": 1, "near_duplicate": 1}, [])


def test_a_link_to_nothing_or_to_what_was_forgotten_is_broken(brain):
    brain("knowledge forget", id=add(brain, "Gone"))
    add(brain, "See [[Gone]] and [[Never written]], but not `[[ -f x ]]` or `[[code]]`")
    result = brain("lint")
    assert (subjects(result, "broken_link"), result["filed"]) == (["K2", "K2"], [])


def test_a_link_to_a_superseded_entry_is_brought_up_to_date(brain):
    add(brain, "We run MySQL", title="Old store")
    add(brain, "Backups follow [[old store|the store]] and [[K1]].", title="Backups")
    add(brain, "Everything is in Postgres", title="New store", supersedes="K1")
    fixed = show(brain, apply_the_fix(brain, "retitle"))
    assert fixed["text"] == "Backups follow [[New store|the store]] and [[New store]]."
    assert set(brain("lint")["counts"]) == {"untagged"}


def test_a_link_that_is_also_quoted_as_code_is_not_rewritten(brain):
    add(brain, "Old")
    add(brain, "Write `[[Old]]` to get [[Old]]")
    add(brain, "New", supersedes="K1")
    result = brain("lint")
    assert (subjects(result, "superseded_link"), result["filed"]) == (["K2"], [])


def test_an_expired_entry_is_retired(brain):
    expire(add(brain, "The freeze is on"))
    add(brain, "Staging is down", expires="30d")
    apply_the_fix(brain, "retire")
    assert [show(brain, entry)["status"] for entry in ("K1", "K2")] == ["forgotten", "active"]


@pytest.mark.parametrize(("days", "unproven"), [(89.9, []), (90.1, ["K1"])])
def test_ninety_days_without_credit_is_unproven_except_for_rules(brain, days, unproven):
    add(brain, "Nobody needed this")
    earn(brain, add(brain, "It helped once"))
    add(brain, "Keep functions small", category="principle")
    age("entries", days)
    assert subjects(brain("lint"), "unproven") == unproven


def test_a_tag_recurs_at_three_entries_until_a_topic_covers_it(brain):
    for text in ("Tokens last an hour", "Sessions are in Redis", "Admins need two factors"):
        assert subjects(brain("lint"), "recurring_tag") == []
        add(brain, text, tags=["auth"])
    assert subjects(brain("lint"), "recurring_tag") == ["auth"]
    add(brain, "How signing in works", category="topic", tags=["auth"])
    assert brain("lint")["total"] == 0


def test_a_recurring_failure_becomes_a_learning_once_its_fix_is_verified(brain):
    for message in ("db.py:10 locked after 5.1s", "db.py:42 locked after 7s", "HTTP 404", "HTTP 500"):
        brain("failure add", message=message, standalone=True)
    brain("failure solution add", failure="F1", text="Reboot", verdict="failed")
    result = brain("lint")
    assert (subjects(result, "recurring_failure"), result["filed"]) == (["F1"], [])
    brain(
        "failure solution add", failure="F2", text="Use WAL", verdict="verified", reproduction="Ran it again"
    )
    learning = show(brain, apply_the_fix(brain, "add"))
    assert (learning["category"], learning["source"]) == ("learning", "F1, F2")
    assert learning["text"].endswith("Fix: Use WAL")
    assert brain("lint")["total"] == 0


def test_a_learning_is_promoted_at_two_credits_and_keeps_them(brain):
    earn(brain, add(brain, "Seed the clock in tests", category="learning"))
    assert brain("lint")["filed"] == []
    earn(brain, "K1")
    promoted = show(brain, apply_the_fix(brain, "promote"))
    assert (promoted["category"], promoted["credits"]) == ("convention", 2)


@pytest.mark.parametrize("decisions", [[], ["reject"], ["apply", "undo"]])
def test_a_fix_is_filed_once_whatever_became_of_it(brain, decisions):
    add(brain, "Billing uses Postgres"), add(brain, "Billing uses Postgres.")
    assert brain("lint")["filed"] == ["P1"]
    for decision in decisions:
        brain(f"proposal {decision}", **({"id": "P1"} if decision == "undo" else {"ids": ["P1"]}))
    add(brain, "Billing uses Postgres.", tags=["db"])
    again = brain("lint")
    assert (again["counts"]["duplicate"], again["filed"]) == (1, [])


def test_the_proposals_of_one_run_can_all_be_applied_together(brain):
    earn(brain, add(brain, "Seed the clock", category="learning"), 2)
    add(brain, "Seed the clock.", category="learning")
    first = brain("lint")
    assert first["findings"][0]["fix"] == "brain proposal show P1"
    assert (first["filed"], brain("lint")["filed"]) == (["P1"], [])
    brain("proposal apply", ids=["P1"])
    apply_the_fix(brain, "promote")


def test_the_limit_caps_findings_but_not_counts_or_proposals(brain):
    for number in range(30):
        add(brain, f"Freeze {number}", expires="2020-01-01")
    status, result = cli("lint", "--limit", 2)
    assert (status, len(result["findings"]), result["counts"], result["total"]) == (0, 2, {"expired": 30}, 30)
    assert len(result["filed"]) == 30
    assert list(result["findings"][0]) == ["kind", "severity", "subject", "message", "fix"]


def test_the_analysis_alone_files_nothing(brain):
    expire(add(brain, "The freeze is on"))
    with query(caller.from_shell()) as q:
        assert [found.change.kind for found in lint.analyse(q)] == ["retire"]
    assert sql("SELECT id FROM proposals") == []


def test_the_decisions_that_waivers_leave_are_not_linted(brain):
    brain("goal create", **contract(), start=True)
    for objective in ("One client cannot starve two others.", "One client cannot starve ten others."):
        brain("goal set", objective=objective, reason=objective)
    assert (brain("knowledge list")["total"], brain("lint")["findings"]) == (2, [])
