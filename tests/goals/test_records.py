"""Knowledge, the log, and what never reaches the disk."""

import json

import pytest

from central_brain.ledger import driver
from tests.goals.steps import ids, ready_to_complete, refused
from tests.support import contract, sql

# Made up, and in pieces so that no scanner takes it for a real one.
TOKEN_BODY = "Zq7Lm2Xw9Rt4" * 3
TOKEN = "ghp" + "_" + TOKEN_BODY


def test_an_entry_comes_back_as_it_was_written(brain, monkeypatch):
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    text = "Đường → 完了\n---\n" + "word " * 12_000 + "ENDMARK"
    written = {"text": text, "title": "no", "category": "learning", "tags": ["api"], "source": "api.py"}
    assert brain("knowledge add", **written)["id"] == "K1"
    shown = brain("knowledge show", id="k1")
    assert {key: shown[key] for key in written} == written
    assert (shown["human"], shown["agent"]) == ("owner", "codex")
    assert len(json.dumps(brain("knowledge list"))) < 1000


def test_the_same_text_is_one_entry_and_a_near_duplicate_is_two(brain):
    texts = ["The limit is 500.", "The limit is 500.", "The limit is 100."]
    assert [brain("knowledge add", text=text)["id"] for text in texts] == ["K1", "K1", "K2"]


def test_lists_filter_and_page(brain):
    for number in range(5):
        brain("knowledge add", text=f"Note {number}.", category="fact" if number else "convention")
    assert ids(brain("knowledge list", category="convention")) == ["K1"]
    pages = [brain("knowledge list", limit=2, offset=offset) for offset in (0, 2, 4)]
    assert [page["total"] for page in pages] == [5, 5, 5]
    assert sorted(each for page in pages for each in ids(page)) == ["K1", "K2", "K3", "K4", "K5"]


@pytest.mark.parametrize(
    ("operation", "arguments", "code"),
    [
        ("knowledge add", {"text": " "}, "invalid_input"),
        ("knowledge add", {"text": "x " * 140_000}, "too_large"),
        ("knowledge show", {"id": "K9"}, "not_found"),
        ("failure show", {"id": "F9"}, "not_found"),
        ("goal show", {"goal": "G9"}, "not_found"),
        ("goal show", {"goal": "K1"}, "invalid_input"),
        ("goal create", {"title": ""}, "invalid_input"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(brain, operation, arguments, code):
    assert refused(brain, operation, **arguments)["code"] == code


def test_an_id_too_large_for_the_database_is_an_ordinary_error(brain):
    assert refused(brain, "goal show", goal="G" + "9" * 30)["code"] in ("not_found", "invalid_input")


def test_no_text_carries_a_secret_to_the_disk(brain, home):
    def leak(text):
        return f"{text} with {TOKEN}"

    assert (
        brain("knowledge add", text=leak("Deploy"), title=leak("Title"), source=leak("Chat"))["masked"] == 3
    )
    nested = {
        "criteria": [{"claim": leak("It signs in"), "verify": "test"}],
        "review": {"behaviour": leak("Quiet"), "coverage": leak("Whole")},
        "work": [{"title": leak("Sign in"), "serves": ["C1"]}],
    }
    brain("goal create", **contract(title=leak("Goal"), scope=[leak("API")], **nested), start=True)
    brain("goal set", objective=leak("Deploy"), reason=leak("Asked"))
    brain("work done", ids=["W1"], result=leak("Done"))
    brain("verify add", criterion="C1", verdict="verified", type="test", actual=leak("1 passed"))
    brain("failure add", message=leak("401"))
    brain(
        "failure solution add", failure="F1", text=leak("Retry"), verdict="failed", reproduction=leak("curl")
    )
    brain("goal complete", force=True, reason=leak("Shipped"))
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"It signs in with" in stored
    assert TOKEN_BODY.encode() not in stored


def test_variables_hashes_and_uuids_are_not_secrets(brain):
    text = (
        "Set token=$API_KEY at 9fceb02d0ae598e95dc970b74767f19372d61af8, 123e4567-e89b-42d3-a456-426614174000"
    )
    brain("knowledge add", text=text)
    assert brain("knowledge show", id="K1")["text"] == text


def test_the_log_says_who_did_what_newest_first(brain, monkeypatch):
    ready_to_complete(brain)
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    brain("goal complete")
    events = brain("log")["items"]
    order = [event["seq"] for event in events]
    assert order == sorted(set(order), reverse=True)
    assert {event["subject"] for event in events} >= {"G1", "W1", "C1"}
    assert (events[0]["subject"], events[0]["human"], events[0]["agent"]) == ("G1", "owner", "codex")
    assert events[-1].get("agent") is None


@pytest.mark.parametrize("statement", ["DELETE FROM events", "UPDATE events SET human = 'nobody'"])
def test_the_log_is_append_only(brain, statement):
    brain("knowledge add", text="The limit is 100.")
    with pytest.raises(driver.Error, match="append-only"):
        sql(statement)
