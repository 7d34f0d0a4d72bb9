"""Recall by keywords alone."""

import pytest

from central_brain.conversation import recall
from central_brain.core import clock
from central_brain.ledger.reading import reading
from central_brain.surfaces import caller
from tests.support import make_repository, sql, stand_in

BILLING = "Chose Postgres for billing"
QUESTION = "why did we go with postgres for billing?"
OTHERS = [
    "The readme is generated from the docs folder",
    "Run the tests before you fix a file",
    "Deploys go out on Tuesday mornings",
]
CHATTY = (
    "Morning! I spent yesterday evening reading through the onboarding material and talking to the finance "
    "people, who were lovely but rather vague about their quarterly plans. Before I draft the slides I keep "
    "wondering whether postgres was ever the sensible pick for billing given our traffic, hiring and budget. "
    "No rush, lunch comes first, and afterwards we could tidy the changelog."
)


def leads(text, shown=(), by=recall.related, project=1):
    with reading(caller.from_shell()) as reader:
        stand_in(reader, project)
        return by(reader, text, shown)


def ids(text, **options):
    return [lead.split()[0] for lead in leads(text, **options)]


@pytest.fixture(params=[[], OTHERS], ids=["one entry", "a few"])
def ledger(request, brain, repo):
    for text in (BILLING, *request.param):
        brain("knowledge add", text=text)


def test_a_prompt_recalls_the_entry_about_its_subject(ledger):
    for prompt in (QUESTION, CHATTY, "postgres billing", "a log line\n" * 50_000 + QUESTION):
        assert ids(prompt) == ["K1"], prompt[-80:]


def test_a_prompt_about_something_else_recalls_nothing(ledger):
    for prompt in (
        "fix the typo in the readme",
        "yes, go on",
        "run the tests and fix the file",
        "make the billing page header blue",
        CHATTY.replace("postgres", "purple"),
        "",
        '"* NEAR( \x00 \ud800 OR',
    ):
        assert ids(prompt) == [], prompt


def test_machine_written_prompts_recall_nothing(ledger):
    assert ids(f"\n<task-notification>{QUESTION}</task-notification>") == []
    assert ids(f"Stop hook feedback: {QUESTION}") == []
    assert ids(f"<b>{QUESTION}</b>") == ["K1"]


@pytest.mark.parametrize(
    ("note", "about", "unrelated"),
    [
        ("计费系统选择了Postgres数据库", "为什么我们的计费要用这个数据库？", "帮我修改一下系统首页的颜色"),
        (
            "請求処理にはPostgresを採用した",
            "請求にPostgresを使うのはなぜですか",
            "はい、処理を続けてください",
        ),
        (
            "결제 서비스는 Postgres를 사용한다",
            "결제에 왜 Postgres를 선택했나요?",
            "문서의 오타를 고쳐 주세요",
        ),
    ],
)
def test_unspaced_scripts_are_recalled(brain, repo, note, about, unrelated):
    brain("knowledge add", text=note)
    assert (ids(about), ids(unrelated)) == (["K1"], [])


def test_three_entries_are_given_once_and_weaker_ones_do_not_follow(brain, repo):
    for reason in ("transactions", "familiar tooling", "cheap hosting", "row locks", "audits"):
        brain("knowledge add", text=f"{BILLING} because of {reason}")
    first = ids(QUESTION)
    assert len(first) == 3
    assert ids(QUESTION, shown=first[:1]) == first[1:]
    assert ids(QUESTION, shown=first) == []


def test_another_projects_entry_is_not_recalled(brain, repo, tmp_path, monkeypatch):
    brain("knowledge add", text=OTHERS[0])
    monkeypatch.chdir(make_repository(tmp_path / "bank", {"a.txt": "bank"}))
    brain("knowledge add", text=BILLING)
    assert (ids(QUESTION), ids(QUESTION, project=None), ids(QUESTION, project=2)) == ([], [], ["K2"])


def test_a_lead_is_one_line_with_its_trust(brain, repo):
    brain("knowledge add", text=f"{BILLING}\n\nIt has transactions.", category="decision")
    line = f"K1 (decision, standing): {BILLING} It has transactions."
    assert leads(QUESTION) == [f"{line} [{clock.now()[:10]}]"]
    sql("UPDATE entries SET expires_at = '2001-01-01T00:00:00Z'")
    assert leads(QUESTION) == []


def test_only_the_verified_fix_of_a_like_failure_is_offered(brain, repo):
    error = "Traceback (most recent call last):\n  app.py, line 3\nModuleNotFoundError: No module named '%s'"
    brain("failure add", message="ModuleNotFoundError: No module named 'psycopg'", standalone=True)
    brain("failure solution add", failure="F1", text="Reboot", verdict="failed")
    assert ids(error % "psycopg", by=recall.fixes) == []
    brain("failure solution add", failure="F1", text="Install it", verdict="verified", reproduction="It ran")
    [lead] = leads(error % "psycopg", by=recall.fixes)
    assert lead.endswith(f"verified fix: Install it [{clock.now()[:10]}]")
    assert ids(error % "psycopg", by=recall.fixes, shown={"F1"}) == []
    for other in (error % "yaml", "Exit code 1", "error: connection refused on port 5432"):
        assert ids(other, by=recall.fixes) == [], other
