"""The viewer in a real Chromium."""

import json

from playwright.sync_api import expect

from central_brain.core import clock
from tests.support import contract, write
from tests.surfaces.viewer.serving import follow, served, viewer

HOSTILE = "hostile \"'></title><script>window.ran=1</script><img src=x onerror=window.ran=1> {{7*7}}"
HOSTILE_MARKDOWN = f"{HOSTILE}\n\n[a](javascript:window.ran=1) ![b](http://127.0.0.1/x)\n\n|a|\n|-:|\n|b|"


def test_every_page_of_the_demo_is_reached_in_a_narrow_window(page, home, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    monkeypatch.setenv("TMPDIR", str(scratch))
    with viewer("--demo") as url:
        assert list(scratch.iterdir())
        page.goto(url)
        expect(page.locator(".needs .tag")).to_contain_text(
            ["regressed", "tests weakened", "stale evidence", "blocked", "weak evidence", "idle"]
        )
        follow(page, "2 more", "Drop the legacy cart")
        expect(page.locator(".card", has_text="Drop the legacy cart")).to_be_visible()
        follow(page, "G13", "No Retry-After header", "has no evidence", "Deploys reset it", "Goal locked")
        follow(page, "Redis times out", "Raised the pool")
        follow(page, "Work", "codex", "Review the webhook retry delays")
        follow(page, "Proposals", "Harvest", "staging shares its Redis")
        follow(page, "Redis pool size", "+The pool needs 80", "brain proposal apply P3")
        follow(page, "Progress", "2 demonstrated", "1 regressed", "1 weak", "3 attested", "1 forced")
        assert page.locator(".chart rect[data-is=forced]").count() == 1
        follow(page, "Days", "2 completed in the last 12 days", "1 demonstrated", "0 forced", "6 before")
        assert page.locator(".chart rect").count() == 2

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
        page.get_by_role("button", name="History").click()
        follow(page, "Why does the rate limit reset", "Why does the rate limit reset", "claude-code")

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
    searches += ("search?in=history", "conversation?agent=claude-code&id=one", "W1")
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


def test_a_page_is_updated_around_a_selection(page, brain, repo):
    brain("knowledge add", text="Deploys happen on Tuesdays.")
    with served() as url:
        page.goto(url + "search")
        link = page.get_by_role("link", name="Deploys happen")
        link.focus()
        link.evaluate("link => getSelection().selectAllChildren(link)")
        selected = page.evaluate("getSelection().toString()")
        brain("knowledge add", text="Staging resets nightly.")
        expect(page.locator("main li")).to_contain_text(["Staging resets nightly", "Deploys happen"])
        assert "Tuesdays" in selected
        assert page.evaluate("getSelection().toString()") == selected
        expect(link).to_be_focused()
        brain("knowledge forget", id="K2")
        expect(page.locator("main li")).to_have_count(1)
        assert page.inner_html("main") == page.evaluate(FRESH)


FRESH = """async () => new DOMParser()
    .parseFromString(await (await fetch(location.href)).text(), "text/html")
    .getElementById("main").innerHTML"""
AS_WRITTEN = """See __init__.py, src/*.py, tests/*.py and a_b_c.
A second line, with \\* and &amp; and <b>, then [[K1|the other]] and https://example.com/a_(b).

# A heading
1. One
3. Three
    Indented `code *here*` ~~not struck~~
---
| a | b |
```sh
echo [[K1]]
```
[a link](https://example.com/c)"""


def test_stored_text_reads_as_it_was_written(page, brain, repo):
    brain("knowledge add", text="The other")
    brain("knowledge add", text=AS_WRITTEN)
    brain("goal create", title="Tidy", objective=AS_WRITTEN)
    brain("work create", title="Tidy", details=AS_WRITTEN, standalone=True)
    brain("failure add", message="It broke", standalone=True)
    brain("failure solution add", failure="F1", text=AS_WRITTEN)
    with served() as url:
        for path in ("G1", "W1", "F1", "K2"):
            page.goto(url + path)
            assert page.locator(".written").first.text_content() == AS_WRITTEN
            assert AS_WRITTEN.partition("\n```")[0] in page.inner_text("main")
        addresses = page.locator("article a").evaluate_all("all => all.map(a => a.getAttribute('href'))")
        assert addresses == ["K1", "https://example.com/a_(b)", "https://example.com/c"]
        follow(page, "the other", "The other")
