"""The board and the chart."""

from collections import Counter
from datetime import date

from central_brain.core import clock
from central_brain.surfaces import caller
from central_brain.surfaces.viewer import pages
from central_brain.surfaces.viewer.pages import board
from tests.proof import shop
from tests.support import contract
from tests.surfaces.viewer.serving import fetch, viewer


def test_paging_reaches_every_goal_once(brain, repo, monkeypatch):
    monkeypatch.setattr(board, "PAGE", 2)
    for number in range(5):
        brain("goal create", title=f"Goal {number}")
    found = [pages.read(caller.from_shell(), "", {"project": "1", "offset": n})[1] for n in "024"]
    shown = [card["id"] for page in found for card in page["projects"][0]["planned"]]
    assert shown == ["G5", "G4", "G3", "G2", "G1"]
    assert [page["more"] for page in found] == [True, True, False]


def test_weak_evidence_shows_wherever_a_completion_does(brain, repo):
    shop.begin(brain, {"claim": "The README exists", "verify": "command", "check": "test -e README.md"})
    brain("goal complete", run=True)
    with viewer() as url:
        first, goal = fetch(url).text, fetch(url + "G1").text
    for page in (first, goal):
        assert "proved, weakly" in page
        assert 'data-is="proved"' not in page
    assert "No file differs from before." in goal
    assert pages.read(caller.from_shell(), "progress", {})[1]["totals"] == {"weak": 1}


def test_the_chart_counts_each_completion_in_its_own_period(brain, repo, monkeypatch):
    for day in ("2020-01-01", "2026-03-01", "2026-03-02"):
        monkeypatch.setattr(clock, "now", lambda days_ago=0, day=day: f"{day}T12:00:00Z")
        goal = brain("goal create", **contract(), start=True)
        brain("goal complete", goal=goal["id"], force=True, reason="Out of time")
    weeks, months = (
        pages.read(caller.from_shell(), "progress", {"by": span})[1] for span in ("week", "month")
    )
    one = Counter(forced=1)
    assert list(weeks["periods"].items())[-2:] == [(date(2026, 2, 23), one), (date(2026, 3, 2), one)]
    assert months["periods"][date(2026, 3, 1)] == {"forced": 2}
    assert (weeks["totals"], weeks["earlier"]) == ({"forced": 2}, 1)
