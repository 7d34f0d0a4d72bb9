"""Who the viewer answers, and what it says when it has nothing to show."""

import os
import socket
from collections import Counter
from datetime import date
from urllib.parse import urljoin, urlsplit

import pytest

from central_brain.core import clock
from central_brain.ledger import database
from central_brain.surfaces import caller
from central_brain.surfaces.caller import current_home
from central_brain.surfaces.viewer import overview
from central_brain.surfaces.viewer.rendering import markdown
from tests.proof import shop
from tests.support import cli, contract, sql, write
from tests.surfaces.viewer.serving import fetch, viewer


def test_only_a_local_read_with_the_token_is_answered(brain):
    brain("goal create", title="A private plan")
    with viewer() as url:
        assert urlsplit(url).hostname == "127.0.0.1"
        allowed = [fetch(url), fetch(url, Host="localhost:9")]
        refused = [fetch(urljoin(url, path)) for path in ("/", "/G1", "/pulse", "/wrong/G1", "/%C3%A9/")]
        refused += [fetch(url[:-2] + "/"), fetch(url[:-1] + "x/")]
        refused += [fetch(url, Host=name) for name in ("example.invalid", "127.0.0.1.example.invalid", "")]
        assert {fetch(url, method).status for method in ("POST", "PUT", "DELETE")} == {405}
        assert fetch(url[:-1]).headers["Location"] == urlsplit(url).path
    assert all("A private plan" in each.text for each in allowed)
    assert {(each.status, "private" in each.text) for each in refused} == {(403, False)}
    for each in allowed + refused:
        assert each.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert each.headers["Referrer-Policy"] == "no-referrer"


def test_an_empty_pending_or_damaged_ledger_says_what_to_do(brain):
    advice = {
        "": "brain goal create",
        "search": "brain knowledge add",
        "search?q=cache": "Nothing matches",
        "search?q=cache&in=history": "brain history record",
        "work": "brain work create",
        "proposals": "brain harvest",
        "progress": "brain goal complete",
    }
    mistakes = dict.fromkeys(("G1", "K1", "F1", "P1", "G0", "G" + "9" * 30, "a/b", "%ff", "../x"), 404)
    mistakes |= dict.fromkeys(("?project=x", "work?offset=-1", "search?q=%21&in=history"), 400)
    with viewer() as url:
        for path, words in advice.items():
            page = fetch(url + path)
            assert (page.status, words in page.text) == (200, True), path
        assert not os.path.exists(current_home().ledger)
        for path, status in mistakes.items():
            page = fetch(url + path)
            assert (page.status, "Back to the goals" in page.text) == (status, True), path

        brain("init")
        sql("UPDATE alembic_version SET version_num = ?", database.REVISIONS[-2])
        for page in map(fetch, (url, url + "K1", url + "proposals")):
            assert (page.status, "brain migrate" in page.text) == (503, True)
        write(current_home().path(), {"brain.db": "Not a database. " * 100})
        assert "is not a SQLite database" in fetch(url).text


def test_a_bad_or_busy_port_is_an_error_object():
    for port in ("http", "70000"):
        assert cli("ui", "--port", port)[1]["error"]["code"] == "invalid_input"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli("ui", "--port", taken.getsockname()[1])[1]["error"]["code"] == "unavailable"


def test_evidence_is_stale_once_the_goals_own_files_change(brain, repo, home, monkeypatch):
    brain("goal create", **contract(), start=True)
    brain("verify add", criterion="C1", verdict="verified", type="test", actual="1 passed")
    monkeypatch.chdir(home)
    assert overview.goal(caller.from_shell(), 1, 0)["stale"] == []
    write(repo, {"README.md": "Changed\n"})
    assert overview.goal(caller.from_shell(), 1, 0)["stale"] == ["C1"]


def test_paging_reaches_every_goal_once(brain, repo, monkeypatch):
    monkeypatch.setattr(overview, "PAGE", 2)
    for number in range(5):
        brain("goal create", title=f"Goal {number}")
    pages = [overview.board(caller.from_shell(), 1, offset) for offset in (0, 2, 4)]
    shown = [card["id"] for page in pages for card in page["projects"][0]["planned"]]
    assert shown == ["G5", "G4", "G3", "G2", "G1"]
    assert [page["more"] for page in pages] == [True, True, False]


def test_weak_evidence_shows_wherever_a_completion_does(brain, repo):
    shop.begin(brain, {"claim": "The README exists", "verify": "command", "check": "test -e README.md"})
    brain("goal complete", run=True)
    with viewer() as url:
        board, goal = fetch(url).text, fetch(url + "G1").text
    for page in (board, goal):
        assert "proved, weakly" in page
        assert 'data-is="proved"' not in page
    assert "No file differs from before." in goal
    assert overview.progress(caller.from_shell(), "week")["totals"] == {"weak": 1}


def test_the_chart_counts_each_completion_in_its_own_period(brain, repo, monkeypatch):
    for day in ("2020-01-01", "2026-03-01", "2026-03-02"):
        monkeypatch.setattr(clock, "now", lambda days_ago=0, day=day: f"{day}T12:00:00Z")
        goal = brain("goal create", **contract(), start=True)
        brain("goal complete", goal=goal["id"], force=True, reason="Out of time")
    weeks, months = (overview.progress(caller.from_shell(), span) for span in ("week", "month"))
    one = Counter(forced=1)
    assert list(weeks["periods"].items())[-2:] == [(date(2026, 2, 23), one), (date(2026, 3, 2), one)]
    assert months["periods"][date(2026, 3, 1)] == {"forced": 2}
    assert weeks["totals"] == {"forced": 3}


@pytest.mark.parametrize(
    "text",
    ["[a](javascript:x)", "[a](JaVa&#115;cript:x)", "[a](data:text/html,x)", "<vbscript:x>", "`[[Pool]]`"],
)
def test_markdown_links_only_to_the_web_and_to_entries(text):
    resolved = [{"target": "pool", "id": "K3"}]
    assert "<a" not in markdown(text, resolved)
    assert markdown("[[Pool#size|it]] [[Gone]]", resolved) == '<p><a href="K3">it</a> [[Gone]]</p>\n'
