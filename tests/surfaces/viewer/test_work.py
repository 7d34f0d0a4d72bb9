"""The list of work, and a unit's page."""

from playwright.sync_api import expect

from central_brain.core import clock
from tests.goals.steps import start
from tests.support import contract, git, sql
from tests.surfaces.viewer.serving import follow, paste, served

TWO_LINES = "One line\nand another"


def test_a_units_page_tells_its_place_and_its_story(page, brain, repo):
    start(brain)
    brain("work create", title="Document it", serves=["C1"], depends_on=["W1"])
    brain("work claim", id="W1")
    brain("work abandon", id="W1", reason=TWO_LINES)
    page.set_viewport_size({"width": 360, "height": 700})
    with served() as url:
        page.goto(url + "work")
        assert TWO_LINES in page.inner_text("main")
        follow(page, "Document it", "Rate-limit the public API", "gets 429", "Comes after", "to end first")
        assert page.locator(".command").count() == 0
        follow(page, "Token bucket", "Comes before", "Document it")
        expect(page.locator(".timeline li")).to_contain_text(["Abandoned", "Claimed", "Created"])
        assert TWO_LINES in page.inner_text(".timeline")
        brain("work done", ids=["W1"], result="Edited __init__.py\nand *.py")
        expect(page.locator("h1 .tag")).to_have_text("done")
        assert "Edited __init__.py\nand *.py" in page.inner_text("main")
        brain("work cancel", id="W2", reason="Covered by W1, not by W9")
        page.goto(url + "W2")
        expect(page.locator(".note a")).to_have_text(["W1"])
        for path in ("work", "W1", "W2"):
            page.goto(url + path)
            for address in page.locator("main a").evaluate_all("all => all.map(a => a.href)"):
                assert page.request.get(address).status == 200, address


def test_each_command_of_a_unit_works_from_any_folder(page, brain, repo, tmp_path, monkeypatch):
    git(repo, "worktree", "add", "-b", "side", str(tmp_path / "a side"))
    monkeypatch.chdir(tmp_path / "a side")
    brain("goal create", **contract())
    monkeypatch.chdir(repo)
    start(brain, title="Another goal")
    with served() as url:

        def do(state, command):
            page.goto(url + "W1")
            expect(page.locator("h1 .tag")).to_have_text(state)
            paste(page, command, REASON="No time")

        do("goal draft", "goal lock")
        do("goal locked", "goal start")
        do("ready", "work claim")
        do("claimed", "work abandon")
        monkeypatch.chdir(tmp_path / "a side")
        brain("goal block", goal="G1", reason="Waiting for Redis")
        page.goto(url + "work")
        expect(page.locator("main li .tag")).to_have_text(["goal blocked", "ready"])
        do("goal blocked", "goal resume")
        monkeypatch.chdir(repo)
        git(repo, "worktree", "remove", "--force", str(tmp_path / "a side"))
        do("ready", "git worktree add")
        git(repo, "worktree", "remove", str(tmp_path / "a side"))
        git(repo, "branch", "-D", "side")
        do("ready", "goal resume")
        do("ready", "work done")
    assert brain("work show", id="W1")["status"] == "done"


def test_a_lapsed_claim_shows_who_held_it_and_when(page, brain, repo, monkeypatch):
    start(brain)
    monkeypatch.setenv("BRAIN_AGENT", "codex")
    brain("work claim", id="W1")
    sql("UPDATE work SET claimed_at = ?", "2020-03-15T12:00:00Z")
    with served() as url:
        for path in ("work", "G1", "W1"):
            page.goto(url + path)
            expect(page.get_by_text("has lapsed")).to_contain_text(["codex's claim of"])
            expect(page.get_by_text("has lapsed")).to_contain_text("Mar 2020")
        sql("UPDATE work SET claimed_at = ?", clock.now())
        page.reload()
        expect(page.get_by_text("has lapsed")).to_have_count(0)
