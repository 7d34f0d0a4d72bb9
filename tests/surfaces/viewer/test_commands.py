"""The board, a goal's page and a unit's page offer the same commands, and only those that work."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.proof import shop
from tests.support import cli, commit, git, sql, write
from tests.surfaces.viewer.serving import paste, served

CHECKED = {"claim": "The limit is set", "verify": "command", "check": "test -e limit", "rehearse": True}
GREEN = ":is([data-is=verified], [data-is=demonstrated])"


@pytest.fixture
def url(repo):
    with served() as url:
        yield url


def offers(page, *commands, within="main"):
    expect(page.locator(f"{within} .command code")).to_contain_text(list(commands))
    expect(page.locator(f"{within} .command")).to_have_count(len(commands))


def verify(brain, folder):
    shop.begin(brain, CHECKED)
    write(folder, {"limit": "100\n"})
    commit(folder, "Set the limit")
    brain("verify run")


@pytest.fixture
def on_a_branch(brain, repo):
    git(repo, "branch", "other")
    git(repo, "switch", "-c", "limits")
    verify(brain, repo)


def test_every_page_offers_the_way_back_to_the_branch(page, brain, repo, url, on_a_branch):
    brain("work create", title="More", goal="G1")
    git(repo, "switch", "other")
    for path in ("G1", "W2", ""):
        page.goto(url + path)
        offers(page, "git switch limits")
    paste(page, "git switch")
    offers(page)


def test_a_regressed_goal_is_rechecked_only_where_its_work_is(page, brain, repo, url, on_a_branch):
    brain("goal complete")
    git(repo, "rm", "limit")
    commit(repo, "Break it")
    brain("goal recheck")
    git(repo, "switch", "other")
    for path in ("G1", ""):
        page.goto(url + path)
        offers(page, "git switch limits")
    git(repo, "merge", "limits")
    page.reload()
    offers(page, "goal recheck G1")
    page.goto(url + "progress")
    expect(page.locator(".total[data-is=regressed] strong")).to_have_text("1")
    expect(page.locator(".total[data-is=demonstrated] strong")).to_have_text("0")


def test_a_removed_worktree_is_brought_back_on_its_branch(page, brain, repo, url, tmp_path, monkeypatch):
    git(repo, "worktree", "add", "-b", "limits", str(side := tmp_path / "a side"))
    with monkeypatch.context() as there:
        there.chdir(side)
        verify(brain, side)
    shutil.rmtree(side)
    for path in ("G1", ""):
        page.goto(url + path)
        offers(page, "git worktree add")
    expect(page.locator(".needs .tag")).to_have_text(["worktree gone"])
    paste(page, "git worktree add")
    expect(page.locator(".card")).to_contain_text("1 of 1 verified")
    git(repo, "worktree", "remove", str(side))
    git(repo, "switch", "limits")
    page.reload()
    offers(page, "goal resume G1")


def test_a_doubts_command_never_accepts_another_edit(page, brain, repo, url, monkeypatch):
    shop.stock(repo)
    with monkeypatch.context() as agent:
        agent.setenv("CLAUDECODE", "1")
        shop.begin(brain)
        shop.edit(shop.TESTS, shop.DISCOUNT_TEST, "")
        brain("verify accept", criterion="C1", reason="Not needed")
    shop.edit(shop.TESTS, "def test_sum():\n    assert total([10, 5]) == 15\n", "")
    page.goto(url + "G1")
    offers(page, "proposal apply P1", within="#doubts")
    expect(page.locator("#doubts a[href$=P1]")).to_be_visible()
    paste(page, "proposal apply")
    expect(page.locator("#doubts a[href$=P1]")).to_have_count(0)
    expect(page.locator("#findings")).to_contain_text("test_sum")


def test_an_accept_is_shown_under_the_edit_that_it_takes(page, brain, repo, url, monkeypatch):
    shop.stock(repo)
    with monkeypatch.context() as agent:
        agent.setenv("CLAUDECODE", "1")
        shop.begin(brain)
        brain("goal requirement edit", id="C1", check=f"{shop.PYTEST} tests", reason="Narrower")
    sql("UPDATE proposals SET status = 'withdrawn'")
    shop.edit(shop.TESTS, shop.DISCOUNT_TEST, "")
    page.goto(url)
    expect(page.locator(".reason", has_text="tests weakened")).to_contain_text("verify accept")
    expect(page.locator(".reason", has_text="weak evidence")).not_to_contain_text("verify accept")


def test_a_deleted_test_is_not_left_to_a_run(page, brain, repo, url):
    shop.stock(repo)
    brain("goal create", title="Subtract the discount", check=shop.PYTEST, start=True)
    shop.fix()
    brain("verify run")
    shop.edit(shop.TESTS, shop.DISCOUNT_TEST, "")
    page.goto(url)
    offers(page, "verify accept", "verify run")
    expect(page.locator(".needs")).to_contain_text("Fill in REASON.")
    expect(page.locator(".needs")).not_to_contain_text("A run clears")
    for _ in range(2):
        page.goto(url + "G1")
        expect(page.locator("#findings")).to_contain_text("is not done")
        expect(page.locator(".command", has_text="goal complete")).to_have_count(0)
        brain("verify run")


def test_an_open_failure_and_a_failing_check_are_said_in_words(page, brain, repo, url, on_a_branch):
    brain("failure add", message="It hangs")
    for path, part in (("G1", "h1"), ("", ".card")):
        page.goto(url + path)
        expect(page.locator(part)).to_contain_text("open failure")
        expect(page.locator(f"{part} {GREEN}")).to_have_count(0)
    (repo / "limit").unlink()
    brain("verify run")
    expect(page.locator(".card")).to_contain_text("0 of 1 verified, 1 failing")


def test_an_unproved_claim_goes_once_the_goal_converges(page, brain, repo, url, monkeypatch):
    with monkeypatch.context() as agent:
        agent.setenv("CLAUDECODE", "1")
        agent.setenv("CLAUDE_CODE_SESSION_ID", "one")
        shop.begin(brain, CHECKED)
        stop = {"hook_event_name": "Stop", "session_id": "one", "cwd": str(repo)}
        stop["last_assistant_message"] = "Done. All tests pass."
        for again in (False, True, True):
            cli("hook", stdin=json.dumps(stop | {"stop_hook_active": again}))
    page.goto(url)
    expect(page.locator(".needs .tag")).to_have_text(["unproved claim"])
    write(repo, {"limit": "100\n"})
    brain("verify run")
    expect(page.locator("#attention")).to_have_text("Nothing needs you.")
    write(repo, {"limit": "200\n"})
    expect(page.locator(".needs .tag")).to_have_text(["stale evidence"])


def test_memory_proposals_are_counted_on_the_board(page, brain, url):
    brain("knowledge add", text="Limits are per client.", propose=True)
    page.goto(url)
    expect(page.locator("#attention")).to_have_text("1 memory proposal waits for your review.")


def test_an_unknown_address_offers_no_command(page, url):
    assert page.goto(url + "nowhere").status == 404
    offers(page)
