"""What needs the owner comes first on the board, and no card looks better than its goal is."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from central_brain.core import clock
from central_brain.surfaces import caller
from central_brain.surfaces.viewer.attention import comparisons
from central_brain.surfaces.viewer.attention.comparing import Comparison
from central_brain.surfaces.viewer.pages import board
from tests.proof import shop
from tests.support import cli, commit, contract, git, sql, write
from tests.surfaces.viewer.serving import fetch, follow, paste, served

CHECKED = {"claim": "The limit is set", "verify": "command", "check": "sh check.sh"}
GREEN = ".card :is([data-is=verified], [data-is=proved])"


@pytest.fixture
def passing(brain, repo):
    """G1, whose check failed before its work and passes now."""
    write(repo, {"check.sh": "test -e limit\n"})
    commit(repo, "Add the check")
    shop.begin(brain, CHECKED | {"rehearse": True})
    write(repo, {"limit": "100\n"})
    brain("verify run")


def at(monkeypatch, days):
    """Until it is undone, the clock is that many days ahead."""
    now = clock.now
    monkeypatch.setattr(clock, "now", lambda days_ago=0: now(days_ago - days))


def test_a_blocked_or_idle_goal_is_not_hidden_by_later_ones(page, brain, repo, monkeypatch):
    with monkeypatch.context() as past:
        at(past, -30)
        brain("goal create", **contract(title="Forgotten"), start=True)
    brain("goal create", **contract(title="Stuck"), start=True)
    brain("goal block", goal="G2", reason="Needs a key")
    for number in range(3):
        brain("goal create", **contract(title=f"Later {number}"), start=True)
    with served() as url:
        page.goto(url)
        expect(page.locator(".needs li")).to_contain_text(["Needs a key", "30 days ago"])
        expect(page.locator(".needs li").first).to_contain_text(repo.name)
        follow(page, "2 more")
        expect(page.locator(".card", has_text="Forgotten").locator(".tag")).to_have_text(["idle"])
        paste(page, "resume G1")
        paste(page, "resume G2")
        expect(page.locator("#attention")).to_have_text("Nothing needs you.")


def test_a_card_is_green_only_while_the_files_agree(page, brain, repo, passing):
    with served() as url:
        first = fetch(url).text
        assert ("not yet checked" in first, 'data-is="verified"' in first) == (True, False)
        page.goto(url)
        card = page.locator(".card")
        expect(card).to_contain_text("1 of 1 verified")
        expect(page.locator(GREEN)).to_have_count(1)

        write(repo, {"limit": "200\n"})
        expect(card).to_contain_text("stale evidence")
        expect(card).to_contain_text("0 of 1 verified")
        expect(page.locator(GREEN)).to_have_count(0)
        paste(page, "verify run")
        expect(card).to_contain_text("1 of 1 verified")


def test_a_deleted_test_shows_until_it_is_accepted(page, brain, repo):
    shop.stock(repo)
    shop.begin(brain)
    shop.edit(shop.TESTS, shop.DISCOUNT_TEST, "")
    brain("verify run")
    with served() as url:
        page.goto(url)
        expect(page.locator(".needs")).to_contain_text("test_discount")
        expect(page.locator(".card")).to_contain_text("tests weakened")
        expect(page.locator(GREEN)).to_have_count(0)
        paste(page, "verify accept", REASON="Discounts are gone")
        expect(page.locator(".card")).not_to_contain_text("tests weakened")


def test_a_card_says_why_its_files_were_not_checked(page, brain, repo, tmp_path, passing, monkeypatch):
    git(repo, "worktree", "add", "-q", str(tmp_path / "other"))
    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(tmp_path / "other")
        for title in ("Removed", "Foreign"):
            brain("goal create", **contract(title=title), start=True)
            brain("verify add", criterion="C1", verdict="verified", type="test", actual="1 passed")
    shutil.rmtree(tmp_path / "other")
    sql("DELETE FROM goal_worktrees WHERE goal_id = 3")
    write(repo, {".git/index": "Not an index"})
    with served() as url:
        page.goto(url)
        expect(page.locator(".card")).to_contain_text(["not worked on here", "is gone", "could not be read"])
        expect(page.locator(".needs .tag")).to_have_text(["files unreadable", "worktree gone"])
        expect(page.locator(GREEN)).to_have_count(0)


def test_a_regressed_goal_shows_until_a_recheck_passes(page, brain, repo, passing):
    brain("goal complete")
    (repo / "limit").unlink()
    brain("goal recheck")
    with served() as url:
        page.goto(url)
        expect(page.locator(".needs")).to_contain_text("C1 failed a recheck")
        expect(page.locator(".card .tag")).to_have_text(["regressed"])
        write(repo, {"limit": "100\n"})
        paste(page, "goal recheck")
        expect(page.locator(".card .tag")).to_have_text(["proved"])


def test_a_weak_completion_is_listed_only_while_it_is_recent(page, brain, repo, monkeypatch):
    shop.begin(brain, CHECKED | {"check": "test -e README.md"})
    brain("goal complete", run=True)
    with served() as url:
        page.goto(url)
        expect(page.locator(".needs")).to_contain_text("No file differs from before.")
        at(monkeypatch, 8)
        expect(page.locator("#attention")).to_have_text("Nothing needs you.")
        expect(page.locator(".card")).to_contain_text("proved, weakly")


def test_a_waiver_and_an_unproved_claim_wait_for_the_owner(page, brain, repo, monkeypatch):
    with monkeypatch.context() as agent:
        agent.setenv("BRAIN_AGENT", "claude-code")
        agent.setenv("CLAUDECODE", "1")
        agent.setenv("CLAUDE_CODE_SESSION_ID", "one")
        shop.begin(brain, CHECKED)
        cli("goal", "requirement", "edit", "C1", "--check", "false", "--reason", "The script is slow")
        stop = {"hook_event_name": "Stop", "session_id": "one", "cwd": str(repo)}
        stop["last_assistant_message"] = "Done. All tests pass."
        for again in (False, True, True):
            cli("hook", stdin=json.dumps(stop | {"stop_hook_active": again}))
    with served() as url:
        page.goto(url)
        expect(page.locator(".needs li")).to_contain_text(["said it was done today", "The script is slow"])
        assert "missing_evidence" in paste(page, "goal converge")
        paste(page, "proposal show")
        brain("goal cancel", goal="G1", reason="Not wanted")
        expect(page.locator("#attention")).to_have_text("Nothing needs you.")


def test_a_failed_sync_and_a_held_record_are_listed(page, brain, repo, tmp_path):
    git(repo, "clone", "-q", "--bare", ".", str(remote := tmp_path / "remote.git"))
    git(repo, "remote", "add", "origin", str(remote))
    brain("team share", via="git")
    away = remote.rename(tmp_path / "away.git")
    assert "error" in cli("team", "sync")[1]
    away.rename(remote)
    sql(
        "INSERT INTO team_held (project_id, digest, reason, message, text, dismissed) "
        "VALUES (1, 'digest', 'bad', 'Its title is missing.', '{}', 0)"
    )
    with served() as url:
        page.goto(url)
        expect(page.locator(".needs .tag")).to_have_text(["sync failed", "held record"])
        assert "Its title is missing." in paste(page, "team status")
        paste(page, "team sync")
        expect(page.locator("#attention")).not_to_contain_text("sync failed")


def test_a_long_list_has_counts_and_pages(page, brain, repo, monkeypatch):
    monkeypatch.setattr(board, "_NEEDS_ON_THE_BOARD", 2)
    monkeypatch.setattr(board, "PAGE", 2)
    for number in range(1, 4):
        brain("goal create", title=f"Goal {number}")
        brain("goal block", goal=f"G{number}", reason="Waits")
    with served() as url:
        page.goto(url)
        follow(page, "See all 3", "1 to 2 of 3")
        follow(page, "Blocked 3", "Goal 3")
        expect(page.get_by_role("link", name="Next")).to_be_visible()
        page.goto(url + "attention?offset=2")
        follow(page, "Goal 1", "Waits")
        for path in ("attention?offset=50", "?project=1&offset=50"):
            page.goto(url + path)
            expect(page.locator(".empty")).to_contain_text("past the end")
            follow(page, "First page", "Goal 3")
        for path in ("?project=9", "attention?project=9"):
            assert page.goto(url + path).status == 404
            expect(page.locator("main")).to_contain_text("no project number 9")


def test_the_empty_board_gives_a_command_that_fills_it(page, repo):
    with served() as url:
        page.goto(url)
        paste(page, "goal create")
        expect(page.locator("section", has_text=repo.name)).to_contain_text("My first goal")


def test_comparing_takes_short_turns_and_trusts_no_outdated_result(monkeypatch):
    now, green = [1000.0], Comparison({"C1": "verified"}, ())

    def slow(call, number):
        now[0] += 0.3
        return green

    monkeypatch.setattr(comparisons, "_now", lambda: now[0])
    monkeypatch.setattr(comparisons, "compare", slow)
    kept, goals = comparisons.Comparisons(), dict.fromkeys((1, 2, 3), "event")
    assert kept.of(goals) == {}
    for known in ([1, 2], [1, 2, 3], [1, 2, 3]):
        kept.take_a_turn(caller.from_shell())
        assert kept.of(goals) == dict.fromkeys(known, green)
    assert (kept.changes, round(now[0], 1)) == (3, 1000.9)
    assert kept.of(goals | {1: "another"})[1].steps is None
    now[0] += 3600
    kept.take_a_turn(caller.from_shell())
    assert [each.steps for each in kept.of(goals).values()] == [None] * 3
