import re

import pytest

from central_brain import api
from central_brain.surfaces.cli.text import render
from tests.support import contract

HOSTILE = "[bold]x[/nothing] :smile: \x1b[2J \x9b \u202e"
SHOWN = r"[bold]x[/nothing] :smile: \x1b[2J \x9b \u202e"


def test_a_goal_shows_its_criteria_work_and_next_command(brain):
    goal = brain("goal create", **contract(start=True))
    text = render(goal)
    assert text.startswith("G1  Rate-limit the public API\n")
    assert re.search(r"^ *C1 +.*The 101st request", text, re.MULTILINE)
    assert re.search(r"^ *W1 +.*Token bucket", text, re.MULTILINE)
    assert text.endswith(f"Next: {goal['next']}")


def test_a_refusal_shows_each_finding_and_the_fix(brain):
    brain("goal create", **contract(start=True))
    result = api.call("goal complete")
    text = render(result)
    assert text.startswith("Error (refused): ")
    assert re.search(r"CRITICAL +missing_evidence +C1", text)
    assert re.search(r"HIGH +unfinished_work +W1", text)
    assert text.endswith(f"Fix: {result['error']['fix']}")


def test_a_list_says_how_much_of_it_is_shown():
    text = render({"items": [{"id": "K1", "tags": ["a", "b"], "uses": 0, "expires": None}], "total": 7})
    assert re.search("K1 +a, b +0", text)
    assert "Expires" not in text
    assert text.endswith("1 of 7")


def test_rows_too_wide_for_a_table_lose_nothing():
    row = {f"column_{number}": f"value-{number}-of-the-row" for number in range(12)}
    text = render({"rows": [row], "nested": {"deeper": {"passed": False}}})
    assert all(value in text for value in row.values())
    assert re.search("Passed +no", text)


@pytest.mark.parametrize(
    "result",
    [
        {"id": "G1", "title": HOSTILE},
        {"text": HOSTILE},
        {"next": HOSTILE},
        {"items": [{"text": HOSTILE}], "total": 1},
        {"items": [HOSTILE], "total": 1},
        {"counts": {HOSTILE: 1}},
        {"findings": [{"kind": "k", "severity": "LOW", "subject": "C1", "message": "m", "fix": HOSTILE}]},
        {"error": {"code": "refused", "message": HOSTILE, "fix": "", "findings": []}},
    ],
)
def test_stored_text_is_never_markup_or_a_terminal_escape(result):
    assert SHOWN in render(result)


def test_notices_are_shown_beside_an_error():
    result = api.call("nothing") | {"notices": ["The folder has moved."]}
    assert "The folder has moved." in render(result)


def test_evidence_takes_a_line_and_no_current_goal_is_said_in_words(brain):
    assert "no current goal" in render(brain("goal current"))
    brain(
        "goal create",
        **contract(criteria=[{"claim": "It holds", "verify": "command", "check": "true"}], start=True),
    )
    brain("verify run")
    text = render(brain("goal show"))
    assert "verified (observed)" in text
    assert "sha256" not in text


def test_the_receipt_of_the_goal_just_completed_prints_as_it_is(brain):
    brain("goal create", **contract())
    brain("goal complete", force=True, reason="Out of time")
    result = brain("goal report")
    assert result["id"] == "G1"
    assert render(result) == result["report"].rstrip()


def test_finished_units_are_shown_once(brain):
    brain("goal create", **contract(start=True))
    assert render(brain("work done", ids=["W1"])).count("Token bucket") == 1


def test_a_search_is_a_list_of_hits(brain):
    brain("knowledge add", text=f"Use Postgres\nIt has row locks. {HOSTILE}")
    _, heading, body, _, total, *_ = render(brain("search", query="postgres", full=True), "search").split(
        "\n"
    )
    assert (heading.strip(), body.strip()) == ("Use Postgres", f"It has row locks. {SHOWN}")
    assert total.startswith("1 hit in global, by keywords.")
    explained = render(brain("search", query="postgres", explain=True), "search")
    assert re.match(r"K1  Use Postgres  \(entry, \w+, [\d-]{10}\)\n.*row locks.*\n +score: ", explained)
    assert render(brain("search", query="redis"), "search").startswith("Nothing was found in global")
