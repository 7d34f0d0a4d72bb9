"""A goal's page: what it says, and that each command on it works."""

import shutil
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.proof import shop
from tests.support import contract, git, sql, write
from tests.surfaces.viewer.serving import fetch, paste, served

BLANKS = {"REASON": "It is right", "TITLE": "Do it", "REF": "HEAD"}
CHECK = {"claim": "There is a README", "verify": "command", "check": "test -f README.md"}


@pytest.fixture
def visit(page, repo, home, monkeypatch):
    """Open G1 in a viewer that was started in another folder. It returns the commands, less their `cd`."""
    monkeypatch.chdir(home)
    with served() as url:
        monkeypatch.chdir(repo)

        def visit(path="G1"):
            page.goto(url + path)
            return [line.rpartition(" && ")[2] for line in page.locator(".command code").all_inner_texts()]

        yield visit


def run(page, text):
    return paste(page, text, **BLANKS)


def result(page, label):
    return page.locator(f"#{label} .tag").last.inner_text()


def test_evidence_is_stale_once_the_goals_own_files_change(brain, repo, page, visit):
    brain("goal create", **contract(), start=True)
    brain("verify add", criterion="C1", verdict="verified", type="test", actual="1 passed")
    visit()
    assert result(page, "C1") == "verified"
    write(repo, {"README.md": "Changed\n"})
    visit()
    assert result(page, "C1") == "stale"


def test_the_commands_lead_from_a_draft_to_completion(brain, page, visit):
    brain("goal create", **contract(criteria=[CHECK], work=[]))
    assert visit() == ["brain goal lock G1"]
    run(page, "goal lock")
    assert visit() == ["brain work create TITLE -g G1 --serves C1", "brain verify run C1 -g G1"]
    run(page, "work create")
    brain("work create", title="Afterwards", goal="G1", depends_on=["W1"])
    assert visit() == ["brain goal start G1", "brain verify run C1 -g G1"]
    run(page, "goal start")
    brain("goal block", goal="G1", reason="No key")
    assert visit() == ["brain goal resume G1"]
    run(page, "goal resume")
    assert visit() == ["brain work done W1", "brain verify run C1 -g G1"]
    run(page, "work done")
    run(page, "verify run")
    visit()
    run(page, "work done W2")
    visit()
    run(page, "goal complete")
    assert visit() == ["brain goal report G1"]
    expect(page.locator("#standing")).to_contain_text("Weak evidence")
    expect(page.locator("#doubts")).to_contain_text("No file differs from before.")
    run(page, "goal report")


def test_a_regressed_goal_names_what_broke_and_a_mended_one_tells_its_story(brain, repo, page, visit):
    shop.stock(repo)
    git(repo, "switch", "-c", "discount")
    shop.begin(brain, shop.criterion(), CHECK)
    shop.fix()
    brain("goal complete", run=True)
    shop.edit(shop.CODE, shop.FIX, shop.BUG)
    brain("goal recheck", goal="G1")
    assert visit() == ["brain goal recheck G1"]
    assert [result(page, "C1"), result(page, "C2")] == ["regressed", "verified"]
    expect(page.locator("h1 .tag")).to_have_text(["regressed"])
    expect(page.locator("#standing")).to_contain_text("C1 A discount lowers the total")
    shop.fix()
    run(page, "goal recheck")
    visit()
    expect(page.locator("#standing")).to_contain_text("Demonstrated. A required check failed")
    expect(page.locator("#tests strong")).to_have_text("Red to green")
    expect(page.locator("#tests code")).to_have_text("tests/test_cart.py::test_discount")
    for fact in (str(repo), "discount", git(repo, "rev-parse", "HEAD")[:12], shop.CODE):
        expect(page.locator("#judged")).to_contain_text(fact)


def test_a_weakened_test_is_a_diff_that_is_accepted_in_the_goals_own_worktree(
    brain, repo, page, visit, monkeypatch
):
    shop.stock(repo)
    git(repo, "worktree", "add", "-b", "agent", str(worktree := repo.parent / "the agent's"))
    monkeypatch.chdir(worktree)
    shop.begin(brain, shop.criterion(), shop.criterion(claim="The sum stays right"))
    shop.edit(shop.TESTS, "== 12", "== 18")
    brain("verify run")
    assert visit() == ["brain verify accept C1,C2 -g G1 --reason REASON"]
    assert [result(page, "C1"), result(page, "C2")] == ["weakened", "weakened"]
    expect(page.locator("#findings .ins")).to_contain_text("== 18")
    expect(page.locator("#edits")).to_contain_text("Not cleared.")
    run(page, "verify accept")
    visit()
    expect(page.locator("#waivers .del")).to_contain_text("== 12")
    expect(page.locator("#edits")).to_contain_text("Accepted by a waiver.")


def test_the_owner_can_clear_an_agents_waiver_after_completion(brain, page, visit, monkeypatch):
    with monkeypatch.context() as agent:
        agent.setenv("CLAUDECODE", "1")
        shop.begin(brain, CHECK)
        brain("goal requirement edit", id="C1", check="true", reason="Simpler")
        brain("goal complete", run=True)
    assert visit() == ["brain goal report G1", "brain proposal apply P1"]
    expect(page.locator("#waivers .del")).to_have_text("-check: test -f README.md")
    expect(page.locator("#waivers .ins")).to_have_text("+check: true")
    run(page, "proposal apply")
    assert visit() == ["brain goal report G1"]


def test_a_goal_from_another_ledger_is_resumed_and_accepted_before_it_runs(brain, page, visit):
    shop.begin(brain, CHECK)
    brain("verify run")
    sql("DELETE FROM goal_worktrees")
    sql("UPDATE requirements SET imported = 1 WHERE command IS NOT NULL")
    assert visit() == ["brain goal resume G1", "brain verify accept C1 -g G1 --reason REASON"]
    assert result(page, "C1") == "not compared"
    run(page, "goal resume")
    assert visit() == [
        "brain verify accept C1 -g G1 --reason REASON",
        "brain goal set G1 --since REF --reason REASON",
    ]
    run(page, "goal set")
    run(page, "verify accept")
    visit()
    run(page, "goal complete")


def test_no_command_is_offered_on_files_that_are_not_the_goals(brain, repo, page, visit):
    git(repo, "branch", "older")
    git(repo, "switch", "-c", "limits")
    shop.begin(brain, CHECK)
    brain("verify run")
    git(repo, "switch", "older")
    assert visit() == ["git switch limits"]
    run(page, "git switch")
    write(repo, {".git/index": "damaged"})
    assert not any("complete" in line for line in visit())
    assert result(page, "C1") == "not compared"
    shutil.rmtree(repo)
    assert visit() == ["brain goal resume G1"]
    expect(page.locator("#judged")).to_contain_text("which is gone")


def test_ids_are_links_and_texts_are_whole(brain, page, visit):
    brain("knowledge add", text="Limits are per client.", category="principle")
    answers = {"behaviour": "429\nwith Retry-After.", "coverage": "All."}
    brain("goal create", **contract(scope=["The API\nand its docs"], review=answers))
    brain("principle ack", id="K1", mode="exception", reason="First line\nsecond, unlike W99")
    brain("goal lock")
    brain("goal start")
    brain("failure add", message="It hangs")
    brain("verify add", criterion="C1", verdict="verified", type="test", actual="Start " + "x" * 900)
    write(".", {"README.md": "Changed\n"})
    brain("goal complete", force=True, reason="Out of time")
    visit()
    shown = page.locator("main").inner_text()
    for text in (
        "The API\nand its docs",
        "429\nwith Retry",
        "First line\nsecond",
        "Start x",
        "-open_failure F1",
    ):
        assert text in shown
    assert "{" not in shown
    assert result(page, "C1") == "stale"
    assert set(page.locator(".timeline a").all_inner_texts()) == {"W1", "F1", "K1"}
    for address in {each.get_attribute("href") for each in page.locator("main a").all()}:
        assert fetch(urljoin(page.url, address)).status == 200, address
    visit("G1?offset=500")
    expect(page.locator("aside")).to_contain_text("past the end")
