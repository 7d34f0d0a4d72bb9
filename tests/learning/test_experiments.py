import json
import random
from pathlib import Path

import pytest

from central_brain.learning.rules.statistics import wilson
from central_brain.surfaces.caller import current_home
from tests.learning.scripted import Scripted

RULE = "Deploy with the zeppelin script"
ANSWERS = ({"answer": "No idea."}, {"answer": "By airship [K1]."})
TIE = {"better": "tie", "reason": "Alike."}


@pytest.fixture
def claude(repo, brain, tmp_path, monkeypatch):
    brain("knowledge add", text=RULE, category="convention")
    return Scripted(tmp_path, monkeypatch)


def transcript(result):
    return [json.loads(line) for line in Path(result["report"]).read_text().splitlines()]


def test_only_one_side_sees_memory_and_the_judge_cannot_tell_which(brain, claude):
    claude.answer(*ANSWERS, TIE)
    result = brain("ab", question="How do we ship? <private>walrus</private>")
    assert [RULE in json.dumps(call) for call in claude.calls] == [False, True, False]
    assert "walrus" not in json.dumps(claude.calls)
    assert '"By airship."' in claude.requests[2]
    assert "with" not in claude.requests[2].partition("{")[2]
    assert (result["outcome"], result["cost"]["calls"], result["win_rate"]) == ("tie", 3, None)
    assert Path(result["report"]).parent == Path(current_home().path("reports"))
    assert [call["answer"] for call in transcript(result)[0]["calls"]] == [*ANSWERS, TIE]


def test_a_judge_that_always_picks_the_first_wins_only_when_memory_came_first(brain, claude):
    random.seed(1)
    Path(current_home().path("eval.txt")).write_text("# Ours\n\n" + "".join(f"Why {n}?\n" for n in range(8)))
    claude.answer(*[*ANSWERS, {"better": "A", "reason": "First."}] * 8)
    result = brain("eval")
    first = [text.index("airship") < text.index("No idea") for text in claude.requests[2::3]]
    assert set(first) == {True, False}
    assert [each["outcome"] for each in result["questions"]] == ["win" if x else "loss" for x in first]
    assert (result["wins"], result["losses"]) == (sum(first), 8 - sum(first))
    assert result["interval"] == pytest.approx(wilson(sum(first), 8), abs=0.001)


@pytest.mark.parametrize("answers", [["fail"], [ANSWERS[0], {"answer": " "}], [*ANSWERS, "rubbish"]])
def test_a_failed_call_is_not_scored(brain, claude, answers):
    claude.answer(*answers)
    result = brain("ab", question="How?")
    assert [result[key] for key in ("ok", "wins", "losses", "ties", "failed")] == [False, 0, 0, 0, 1]


def test_three_failures_in_a_row_end_the_run(brain, claude):
    Path("q.txt").write_text("a?\nb?\nc?\nd?\ne?\n")
    result = brain("eval", file="q.txt")
    assert (result["failed"], result["skipped"]) == (3, 2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("q.json", '["How: so?", "How: so?"]'),
        ("q.yaml", "questions:\n- question: 'How: so?'"),
        ("q.txt", "How: so?\r\n<private>\nWho?\n</private>\n"),
    ],
)
def test_questions_come_from_lines_yaml_or_json(brain, claude, name, text):
    Path(name).write_text(text)
    claude.answer(*ANSWERS, TIE)
    assert [each["question"] for each in brain("eval", file=name)["questions"]] == ["How: so?"]


@pytest.mark.parametrize("text", [None, "", "a: b", "- [a]"])
def test_a_bad_file_costs_no_call(brain, claude, text):
    if text is not None:
        Path("q.yaml").write_text(text)
    assert brain.error("eval", file="q.yaml")["code"] == "invalid_input"
    assert claude.requests == []


def test_a_wholly_private_question_costs_no_call(brain, claude):
    assert brain.error("ab", question="<PRIVATE>Who?")["code"] == "invalid_input"
    assert claude.requests == []


def test_empty_memory_costs_no_call(brain, repo, tmp_path, monkeypatch):
    claude = Scripted(tmp_path, monkeypatch)
    assert brain.error("ab", question="How?")["code"] == "not_found"
    assert claude.requests == []


def test_the_repository_is_readable_unless_it_holds_the_ledger(brain, claude, repo, monkeypatch):
    claude.answer(*[*ANSWERS, TIE] * 2)
    brain("ab", question="How?")
    monkeypatch.setenv("BRAIN_HOME", str(repo / "memory"))
    brain("knowledge add", text=RULE, category="convention")
    brain("ab", question="How?")
    assert [str(repo) in json.dumps(call) for call in claude.calls] == [True] * 3 + [False] * 3


@pytest.mark.parametrize(
    ("wins", "trials", "interval"), [(8, 10, (0.4902, 0.9433)), (0, 10, (0, 0.2775)), (0, 0, (0, 1))]
)
def test_the_interval_is_wilsons(wins, trials, interval):
    assert wilson(wins, trials) == pytest.approx(interval, abs=0.0001)
