"""The pages of proposals."""

import pytest
from playwright.sync_api import expect

from tests.support import contract, sql
from tests.surfaces.viewer.serving import follow, paste, served


@pytest.fixture
def url(repo):
    with served() as url:
        yield url


def commands(page):
    return page.locator(".command code").all_inner_texts()


def test_the_commands_of_the_empty_page_work(page, url):
    page.goto(url + "proposals")
    paste(page, "lint")
    paste(page, "harvest")


def test_a_proposal_names_its_project_and_once_applied_leads_to_its_entry(brain, repo, page, url):
    brain("knowledge add", text="The pool needs 80 connections.", propose=True)
    page.goto(url + "proposals?offset=50")
    expect(page.locator("main")).to_contain_text("past the end of the list, which has 1")
    follow(page, "Go to the first page", f"{repo.name} · ")
    follow(page, "The pool needs")
    assert commands(page) == ["brain proposal apply P1", "brain proposal reject P1"]
    paste(page, "apply")
    follow(page, "Proposals")
    follow(page, "Applied")
    follow(page, "The pool needs")
    assert commands(page) == []
    follow(page, "K1", "The pool needs 80 connections.")
    assert page.url == url + "K1"


def test_a_proposal_that_repeated_an_entry_leads_to_that_one(brain, page, url):
    brain("knowledge add", text="The pool needs 80 connections.", propose=True)
    brain("knowledge add", text="The pool needs 80 connections.")
    brain("proposal apply", ids=["P1"])
    page.goto(url + "P1")
    follow(page, "K1")


def test_an_applied_failure_leads_to_the_failure(brain, page, url):
    brain("knowledge add", text="To become a failure", propose=True)
    change = (
        '{"replaces": [], "failure": {"message": "It hangs", "solution": "Add a timeout", "source": "A run"}}'
    )
    sql("UPDATE proposals SET change = ?", change)
    brain("proposal apply", ids=["P1"])
    page.goto(url + "P1")
    follow(page, "F1", "Add a timeout")


def test_an_outdated_change_to_memory_can_only_be_rejected(brain, page, url):
    brain("knowledge add", text="The pool needs 40 connections.")
    brain("knowledge add", supersedes="K1", text="The pool needs 80 connections.", propose=True)
    brain("knowledge forget", id="K1", reason="No pool")
    shown = brain("proposal show", id="P1")
    assert (shown["outdated"], shown["next"]) == ("K1 is now forgotten", "brain proposal reject P1")
    page.goto(url + "P1")
    expect(page.locator(".note")).to_contain_text("Out of date: K1 is now forgotten")
    assert commands(page) == ["brain proposal reject P1"]
    paste(page, "reject")


def test_an_outdated_waiver_can_only_be_rejected(brain, page, url, monkeypatch):
    brain("goal create", **contract(), start=True)
    with monkeypatch.context() as agent:
        agent.setenv("CLAUDECODE", "1")
        brain("goal requirement edit", id="C1", text="Some request gets 429", reason="Easier")
    page.goto(url + "G1")
    follow(page, "P1", "+text: Some request gets 429", "brain proposal apply P1")
    brain("goal requirement edit", id="C1", text="The 51st request gets 429", reason="Stricter")
    page.reload()
    assert commands(page) == ["brain proposal reject P1"]
    paste(page, "reject")
