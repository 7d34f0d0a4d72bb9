import json

import pytest

from central_brain.learning import dream
from tests.learning.scripted import Scripted
from tests.support import sql


@pytest.fixture
def claude(repo, brain, tmp_path, monkeypatch):
    for text in ("Billing uses Postgres", "Invoices live in Postgres", "Billing uses MySQL", "Tabs, always"):
        brain("knowledge add", text=text, source="README.md")
    return Scripted(tmp_path, monkeypatch)


def op(operation, *entries, **more):
    return {"operation": operation, "entries": entries, "reason": "So it seems.", **more}


def proposing(*operations):
    return {"operations": operations}


def keeping(count):
    return {"verdicts": [{"number": n + 1, "keep": True, "reason": "Sound."} for n in range(count)]}


def active():
    return sql("SELECT id, category, title, source, agent FROM entries WHERE status = 'active' ORDER BY id")


def test_applied_changes_are_uncited_and_can_be_undone(brain, claude):
    before = active()
    merge = op("merge", "K1", "K2", text="Billing and invoices use Postgres", title="Postgres")
    claude.answer(proposing(merge, op("retitle", "K3", title="MySQL"), op("promote", "K4")), keeping(3))
    brain("dream", apply=True)
    assert [row[1:] for row in active()] == [
        ("fact", "Postgres", None, "dream"),
        ("fact", "MySQL", None, "dream"),
        ("convention", "Tabs, always", None, "dream"),
    ]
    assert sql("SELECT cited_path FROM entries WHERE id > 4") == [(None,)] * 3
    for number in (1, 2, 3):
        brain("proposal undo", id=number)
    assert active() == before


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        (op("delete", "K1"), "only operations allowed"),
        (op("promote", "K99"), "not offered"),
        (op("merge", "K1", "K3", text="Both"), "mixes"),
        (op("merge", "K1", "K1", text="One"), "two or more"),
        (op("flag"), "exactly two"),
        (op("retitle", "K1"), "no new title"),
        (op("retitle", "K4", title="Tabs"), "same entry"),
    ],
)
def test_a_refused_operation_does_not_void_the_others(brain, claude, bad, why):
    sql("UPDATE entries SET project_id = NULL WHERE id = 3")
    claude.answer(proposing(op("promote", "K4"), bad), keeping(1))
    verdicts = {each["verdict"]: each["reason"] for each in brain("dream", apply=True)["proposals"]}
    assert why in verdicts["rejected"]
    assert [row[0] for row in active()] == [1, 2, 3, 5]


def test_a_contradiction_becomes_one_thread_once(brain, claude):
    for pair, reason in ((("K1", "K3"), "Two databases."), (("K3", "K1"), "Which is it?")):
        claude.answer(proposing(op("flag", *pair, reason=reason)), keeping(1))
        brain("dream", apply=True)
    assert [row[1] for row in active()] == ["fact"] * 4 + ["thread"]
    assert sql("SELECT target FROM links ORDER BY target") == [("k1",), ("k3",)]
    assert sql("SELECT count(*) FROM proposals") == [(1,)]


@pytest.mark.parametrize("answers", [["rubbish"], ["fail"], [proposing(op("promote", "K4")), "fail"]])
def test_a_failed_call_changes_nothing(brain, claude, answers):
    before = active()
    claude.answer(*answers)
    assert brain("dream", apply=True)["ok"] is False
    assert active() == before


def test_without_apply_changes_wait_and_are_not_offered_again(brain, claude):
    before = active()
    claude.answer(proposing(op("promote", "K4")), keeping(1))
    brain("dream")
    assert (active(), sql("SELECT status FROM proposals")) == (before, [("pending",)])
    assert "Tabs" not in json.dumps(brain("dream", dry_digest=True))


def test_the_dry_digest_has_lints_findings_and_nothing_private(brain, claude):
    brain("knowledge add", text="billing uses Postgres.")
    sql("UPDATE entries SET text = 'Tabs <private>walrus</private>' WHERE id = 4")
    [request] = brain("dream", dry_digest=True)["requests"]
    assert "duplicate: K1, K5" in request["text"].replace(" and ", ", ")
    assert "walrus" not in request["text"]
    assert claude.requests == []


def test_batches_are_bounded_and_the_rest_is_counted(brain, claude, monkeypatch):
    monkeypatch.setattr(dream, "BATCH_CHARACTERS", 200)
    monkeypatch.setattr(dream, "MOST_BATCHES", 3)
    result = brain("dream", dry_digest=True)
    assert (len(result["requests"]), result["input"]["left_over"]) == (3, 1)


def test_old_digests_are_rolled_up_by_month(brain, claude):
    sql("UPDATE entries SET category = 'digest'")
    sql("UPDATE entries SET created_at = '2020-01' || substr(created_at, 8) WHERE id < 3")
    sql("UPDATE entries SET created_at = '2020-03' || substr(created_at, 8) WHERE id = 3")
    brain("knowledge add", text="Talked about caching", category="digest")
    claude.answer({"text": "Settled on Postgres."}, keeping(1))
    brain("dream", apply=True)
    assert [row[0] for row in active()] == [3, 4, 5, 6]
    assert active()[-1][1:] == ("digest", "Conversations of 2020-01", None, "dream")
    assert brain("dream", dry_digest=True)["requests"] == []
