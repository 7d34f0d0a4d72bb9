"""Harvest, with a scripted stand-in for the model's CLI."""

import json
from pathlib import Path

import pytest

from central_brain.core import clock
from central_brain.learning import models
from tests.learning.scripted import Scripted
from tests.support import configure, write

FACT = "Staging listens on port 5057"


def keep(count=1):
    return {"verdicts": [{"number": n, "keep": True, "reason": "Shown"} for n in range(1, count + 1)]}


def answer(topic=None, **changes):
    entry = {"text": FACT, "title": "Staging port", "category": "fact", "conversation": "s1", "lines": [1, 2]}
    return {"entries": [entry | changes], "digests": [], "topic": topic}


@pytest.fixture
def say(home, repo):
    path = home / ".claude/projects/shop/s1.jsonl"
    path.parent.mkdir(parents=True)

    def say(role, content, days_ago=0, **fields):
        row = {"type": role, "uuid": str(content), "cwd": str(repo), "timestamp": clock.now(days_ago)}
        typed = {"promptSource": "typed"} if role == "user" and not fields else fields
        with path.open("a") as file:
            print(json.dumps(row | typed | {"message": {"role": role, "content": content}}), file=file)

    say("user", "Which port does staging use?")
    say("assistant", [{"type": "text", "text": "It listens on 5057."}])
    return say


@pytest.fixture
def cli_model(tmp_path, monkeypatch, say):
    return Scripted(tmp_path, monkeypatch)


def unread(brain):
    return brain("harvest", since_last=True, dry_digest=True)["input"]["messages"]


def test_a_kept_proposal_waits_cites_its_lines_and_is_not_proposed_twice(brain, cli_model):
    cli_model.answer(answer(), keep(), answer())
    report = brain("harvest")
    assert (report["refuter"], report["applied"], unread(brain)) == ("present", [], 0)
    assert json.loads(Path(report["report"]).read_text())["proposals"] == report["proposals"]
    brain("proposal apply", ids=["P1"])
    entry = brain("knowledge show", id="K1")
    assert (entry["agent"], entry["project"]) == ("harvest", "shop")
    assert entry["source"] == "claude-code conversation s1, lines 1-2"
    assert brain("harvest")["counts"] == {"skipped": 1}


@pytest.mark.parametrize(
    ("operation", "why"), [("knowledge forget", "forgotten"), ("knowledge purge", "forgotten")]
)
def test_what_the_owner_dropped_does_not_come_back(brain, cli_model, operation, why):
    cli_model.answer(answer(), keep(), answer())
    first = brain("harvest", apply=True)
    brain(operation, id="K1")
    assert brain("harvest", apply=True)["proposals"][0]["reason"] == why
    assert brain("knowledge list")["total"] == 0
    assert ("Staging port" in Path(first["report"]).read_text()) == (operation == "knowledge forget")


@pytest.mark.parametrize(("prompt", "count"), [("Which port?", 1), (f"{models.MARK}\nWhich port?", 0)])
def test_brains_own_request_is_not_read_after_codexs_preamble(brain, home, repo, prompt, count):
    said = [{"role": "developer", "content": f"Rule {n}"} for n in range(6)]
    rows = [{"type": "session_meta", "payload": {"cwd": str(repo)}}]
    rows += [
        {"type": "response_item", "payload": each} for each in (*said, {"role": "user", "content": prompt})
    ]
    write(home, {".codex/sessions/rollout-1.jsonl": "".join(json.dumps(row) + "\n" for row in rows)})
    assert unread(brain) == count


def test_the_running_note_supersedes_the_last(brain, cli_model):
    cli_model.answer(answer("Ports are settled"), keep(2), answer("Ports and hosts are settled"), keep())
    brain("harvest", apply=True)
    brain("harvest", apply=True)
    assert "Ports are settled" in cli_model.requests[2]
    (topic,) = brain("knowledge list", category="topic")["items"]
    assert brain("knowledge show", id=topic["id"])["supersedes"] == ["K2"]


@pytest.mark.parametrize(
    ("answers", "refuter"),
    [
        (["rubbish"], "not_needed"),
        (["hang"], "not_needed"),
        ([answer(lines=[1, 99])], "not_needed"),
        ([answer(lines=[9]) | {"digests": [{"conversation": "s1", "text": " "}]}], "not_needed"),
        ([answer(category="principle")], "not_needed"),
        ([answer(), "fail"], "absent"),
        ([answer(), "rubbish"], "present"),
        ([answer(), {"verdicts": []}], "present"),
    ],
)
def test_a_bad_answer_changes_no_memory_and_loses_no_message(brain, cli_model, answers, refuter):
    configure("model_seconds = 1" if answers == ["hang"] else "")
    cli_model.answer(*answers)
    report = brain("harvest", apply=True)
    assert (report["ok"], report["refuter"]) == (False, refuter)
    assert (brain("knowledge list")["total"], brain("proposal list")["total"], unread(brain)) == (0, 0, 2)


def test_a_missing_cli_is_a_clear_error(brain, say, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    assert brain.error("harvest")["code"] == "unavailable"
    assert unread(brain) == 2


def test_git_wins_over_a_claimed_file(brain, cli_model):
    cli_model.answer(answer(text="The limiter is in src/limiter.py"))
    (row,) = brain("harvest", apply=True)["proposals"]
    assert (row["verdict"], brain("knowledge list")["total"]) == ("rejected", 0)
    assert "src/limiter.py" in row["reason"]


def test_the_request_has_the_window_and_nothing_private_or_injected(brain, say):
    say("user", "An OLD question", days_ago=30)
    say("user", "Visible <PRIVATE>HIDDEN\nHIDDEN")
    say("user", "INJECTED", isMeta=True)
    say("assistant", [{"type": "text", "text": "Seen <central-brain>BRIEFING</central-brain>"}])
    sent = json.dumps(brain("harvest", dry_digest=True)["requests"])
    assert all(word in sent for word in ("Visible", "Seen", "5057"))
    assert not any(word in sent for word in ("OLD", "HIDDEN", "INJECTED", "BRIEFING"))
    brain("project mute")
    assert brain("harvest", dry_digest=True)["requests"] == []


def test_a_long_history_goes_in_batches_that_lose_no_message(brain, say):
    for n in range(40):
        say("user", f"question-{n}. " + "word " * 700)
    requests = brain("harvest", dry_digest=True)["requests"]
    assert len(requests) == 3
    assert all(json.dumps(requests).count(f"question-{n}.") == 1 for n in range(40))


def test_signals_need_no_model_and_can_be_undone(brain, say):
    def run(name, command, error=None):
        say("assistant", [{"type": "tool_use", "id": name, "name": "Bash", "input": {"command": command}}])
        result = {
            "type": "tool_result",
            "tool_use_id": name,
            "content": error or "ok",
            "is_error": bool(error),
        }
        say("user", [result], toolUseResult={})

    say("user", "Remember that deploys are frozen on Fridays")
    run("a", "pytest -q", "Exit code 1\nModuleNotFoundError: No module named 'yaml'")
    run("b", "pip install pyyaml")
    run("c", "pytest -q")
    report = brain("harvest", no_model=True, apply=True)
    assert (report["cost"]["calls"], len(report["applied"])) == (0, 2)
    assert "pip install pyyaml" in brain("failure show", id="F1")["solutions"][0]["text"]
    for label in report["applied"]:
        brain("proposal undo", id=label)
    assert brain("search", query="yaml deploys frozen")["items"] == []
    assert unread(brain) == 3


def test_the_background_waits_for_enough_text_and_applies_only_when_told(brain, cli_model, say):
    assert "skip_reason" in brain("harvest", background=True)
    configure("harvest_min_characters = 10")
    cli_model.answer(answer(), keep(), answer(text="Production listens on 443", lines=[3]), keep())
    assert brain("harvest", background=True)["applied"] == []
    configure("harvest_min_characters = 10\nauto_apply = true")
    say("user", "And production listens on 443")
    assert brain("harvest", background=True)["applied"] == ["P2"]
    assert "staging" not in cli_model.requests[2]


def test_since_last_reads_what_a_narrower_window_missed_and_no_old_signal(brain, cli_model, say):
    say("user", "An old question", days_ago=20)
    say("user", "Remember that we use port 81")
    nothing = answer() | {"entries": []}
    cli_model.answer(nothing, {"verdicts": [{"number": 1, "keep": False, "reason": "No"}]}, nothing)
    brain("harvest")
    again = brain("harvest", since_last=True, days=400)
    assert (again["input"]["messages"], again["proposals"], again["ok"]) == (1, [], True)


def test_the_notes_of_several_batches_are_joined(brain, cli_model, say, monkeypatch):
    monkeypatch.setattr("central_brain.learning.harvest.batches.BATCH_CHARACTERS", 40)
    monkeypatch.setattr("central_brain.learning.models.process.PARALLEL_CALLS", 1)
    cli_model.answer(*(answer(topic) | {"entries": []} for topic in ("Early", "Late", "Both")), keep())
    brain("harvest", apply=True)
    assert "Early\n\nLate" in cli_model.requests[2]
    assert brain("knowledge show", id="K1")["text"] == "Both"


@pytest.mark.parametrize(
    "text",
    [
        "We added src/ghost.py when fixing login",
        "It is in src/ghost.py and needs Python 3",
        "It is in server.go",
    ],
)
def test_a_hedge_about_something_else_does_not_excuse_an_invented_file(brain, cli_model, text):
    cli_model.answer(answer(text=text))
    assert brain("harvest")["counts"] == {"rejected": 1}
