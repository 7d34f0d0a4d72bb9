"""The viewer in a real Chromium."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from central_brain.core import clock
from tests.support import contract, write
from tests.surfaces.viewer.serving import viewer

HOSTILE = "hostile \"'></title><script>window.ran=1</script><img src=x onerror=window.ran=1> {{7*7}}"
HOSTILE_MARKDOWN = f"{HOSTILE}\n\n[a](javascript:window.ran=1) ![b](http://127.0.0.1/x)\n\n|a|\n|-:|\n|b|"
expect.set_options(timeout=20_000)


@pytest.fixture
def page():
    """A page that fails the test on a script error or a breach of the content security policy."""
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)("This needs `chromium` on PATH.")
    problems = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: "Policy" in line.text and problems.append(line.text))
        yield page
    assert problems == []


def follow(page, link, *texts):
    with page.expect_navigation():
        page.get_by_role("link", name=link).first.click()
    for text in texts:
        expect(page.locator("main")).to_contain_text(text)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), link


def test_every_page_of_the_demo_is_reached_in_a_narrow_window(page, home, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    monkeypatch.setenv("TMPDIR", str(scratch))
    with viewer("--demo") as url:
        assert list(scratch.iterdir())
        page.goto(url)
        follow(page, "2 more", "Drop the legacy cart")
        follow(
            page, "Rate-limit", "No Retry-After header", "has no evidence", "Deploys reset it", "Goal locked"
        )
        follow(page, "Redis times out", "Raised the pool")
        follow(page, "Work", "codex", "Review the webhook retry delays")
        follow(page, "Proposals", "Harvest", "staging shares its Redis")
        follow(page, "Redis pool size", "+The pool needs 80", "brain proposal apply P3")
        follow(page, "Progress", "3 proved", "1 weak", "3 attested", "1 forced")
        assert page.locator(".chart rect[data-is=forced]").count() == 1

        with page.expect_navigation():
            page.keyboard.press("/")
        expect(page.get_by_role("searchbox")).to_be_focused()
        page.keyboard.type("redis pool")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        follow(page, "Redis pool size", "50 connections")
        follow(page, "Rate limit counters", "superseded", "K3 Redis pool size")
        assert page.get_by_role("meter").get_attribute("value") == "0.6"
        follow(page, "Search")
        follow(page, "History", "Why does the rate limit reset")

        background = "getComputedStyle(document.body).backgroundColor"
        light = page.evaluate(background)
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(background) != light
    assert all(each.startswith(url) for each in asked)
    assert not (home / ".central-brain").exists()
    assert not list(scratch.iterdir())


def test_stored_text_stays_text_on_every_page(page, brain, repo, home):
    criteria = [{"claim": HOSTILE, "verify": "test"}]
    work = [{"title": HOSTILE, "serves": ["C1"], "assignee": HOSTILE}]
    fields = contract(
        title=HOSTILE, objective=HOSTILE_MARKDOWN, scope=[HOSTILE], criteria=criteria, work=work
    )
    brain("goal create", **fields, start=True)
    brain("goal set", paths=["<img src=x>"], reason=HOSTILE)
    brain("verify add", criterion="C1", verdict="failed", type="test", actual=HOSTILE)
    brain("failure add", message=HOSTILE)
    brain("failure solution add", failure="F1", text=HOSTILE_MARKDOWN)
    entry = brain("knowledge add", title=HOSTILE, text=f"{HOSTILE_MARKDOWN}\n\n[[K1|<img src=x>]]")
    brain("knowledge add", text=f"New {HOSTILE}", propose=True)
    message = {"role": "user", "content": f"Remember that {HOSTILE}"}
    row = {"type": "user", "uuid": "1", "cwd": str(repo), "timestamp": clock.now(), "message": message}
    write(home, {".claude/projects/shop/one.jsonl": json.dumps(row) + "\n"})
    brain("history record")
    brain("harvest", no_model=True)
    searches = ("search?q=hostile %22><img src=x>", "search?q=hostile&in=history")
    with viewer() as url:
        for path in ("", "G1", "F1", entry["id"], "P1", "proposals", "work", *searches):
            assert page.goto(url + path).status == 200
            assert "<script>window.ran=1</script>" in page.inner_text("main"), path
            assert page.locator("main :is(script, img, [style], [onerror], [href^=java])").count() == 0, path
            assert page.evaluate("window.ran") is None


def test_a_page_follows_the_ledger_and_keeps_the_readers_place(page, brain, repo):
    with viewer() as url:
        page.goto(url + "search")
        page.get_by_role("searchbox").fill("half typed")
        brain("knowledge add", text="Deploys happen on Tuesdays.")
        expect(page.locator("main")).to_contain_text("Deploys happen on Tuesdays")
        expect(page.get_by_role("searchbox")).to_have_value("half typed")
        expect(page.get_by_role("searchbox")).to_be_focused()
    expect(page.get_by_role("status")).to_contain_text("Stopped")
