"""Finding and reading archived conversations."""

import json

from playwright.sync_api import expect

from tests.support import git, write
from tests.surfaces.viewer.serving import follow, served

ADDRESS = "conversation?agent=claude-code&id="
LONG = "It opens here.\n" + "Some words about __init__.py. " * 60 + "The quokka is last."


def converse(home, cwd, session, turns, day=5):
    """Each turn is a role and its content."""
    shared = {"cwd": str(cwd), "timestamp": f"2026-01-{day:02}T12:00:00Z"}
    rows = (
        shared | {"type": role, "uuid": f"{session} {number} {content}", "message": {"content": content}}
        for number, (role, content) in enumerate(turns)
    )
    write(home, {f".claude/projects/shop/{session}.jsonl": "".join(f"{json.dumps(row)}\n" for row in rows)})


def spoken(page):
    return page.locator("article .written").all_text_contents()


def test_a_hit_opens_its_conversation_at_the_whole_message_with_pages_around(page, brain, repo, home):
    turns = [("assistant" if number % 2 else "user", f"Message {number}") for number in range(230)]
    turns[171] = ("assistant", LONG)
    converse(home, repo, "long", turns)
    brain("history record")
    page.set_viewport_size({"width": 360, "height": 700})
    with served() as url:
        page.goto(url + "search?in=history&q=quokka")
        expect(page.locator("main li")).to_contain_text(f"{repo.name}answer of claude-code")
        follow(page, "The quokka is last", "101–200 of 230")
        expect(page.locator("#found")).to_be_in_viewport()
        assert page.locator("#found .written").text_content() == LONG
        assert spoken(page) == [text for _, text in turns[100:200]]
        follow(page, "Next", "201–230 of 230")
        assert page.get_by_role("link", name="Next").count() == 0
        follow(page, "Previous", "search result")
        follow(page, "Previous", "1–100 of 230")
        page.goto(f"{url}{ADDRESS}long&offset=900")
        follow(page, "Go to the first page", "Message 0")


def test_tool_output_is_folded_between_what_was_said(page, brain, repo, home):
    use = {"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "pytest"}}
    result = {"type": "tool_result", "tool_use_id": "1", "content": "3 passed"}
    turns = [("user", "Run the tests"), ("assistant", [use]), ("user", [result]), ("assistant", "All pass.")]
    converse(home, repo, "one", turns)
    brain("history record")
    with served() as url:
        page.goto(f"{url}{ADDRESS}one")
        assert spoken(page) == ["Run the tests", "All pass."]
        expect(page.get_by_text("3 passed")).to_be_hidden()
        page.get_by_text("Tool calls and output · 2 steps").click()
        expect(page.get_by_text("$ pytest 3 passed")).to_be_visible()


def test_what_is_private_masked_or_redacted_is_not_in_the_page(page, brain, repo, home):
    token = "ghp_" + "a1B2" * 9
    said = [f"Use {token} for <private>the merger</private>", "The customer is Quokka Ltd", "Thanks"]
    converse(home, repo, "one", [("user", text) for text in said])
    brain("history record")
    hit = brain("history search", query="quokka")["items"][0]
    with served() as url:
        page.goto(f"{url}{ADDRESS}one&at={hit['sha256']}")
        expect(page.locator("#found")).to_contain_text("Quokka")
        brain("history redact", file=hit["file"], lines="2-2", reason="A customer")
        expect(page.locator("main")).to_contain_text("no longer in the conversation")
        expect(page.locator("main")).to_contain_text("for [private]")
        assert [each for each in (token, "merger", "Quokka") if each in page.content()] == []
        assert spoken(page)[1:] == ["Thanks"]


def test_a_rewritten_transcript_reads_on_from_its_earlier_copy(page, brain, repo, home):
    for second in ("Two", "Three"):
        converse(home, repo, "one", [("user", "One"), ("user", second)])
        brain("history record")
    with served() as url:
        page.goto(f"{url}{ADDRESS}one")
        assert spoken(page) == ["One", "Two", "Three"]


def test_history_lists_conversations_as_they_are_recorded(page, brain, repo, home, tmp_path):
    brain("init")
    git(repo, "worktree", "add", str(tmp_path / "side"))
    converse(home, tmp_path / "side", "one", [("user", "Why is it slow?"), ("assistant", "The pool.")])
    converse(home, "/gone/elsewhere", "two", [("user", "Tidy the logs")], day=6)
    with served() as url:
        page.goto(url + "search?in=history")
        expect(page.locator("main")).to_contain_text("No conversation to show")
        before = page.request.get(url + "pulse").text().rpartition(" ")[0]
        brain("history record")
        assert not page.request.get(url + "pulse").text().startswith(before)
        rows = page.locator("main li")
        expect(rows).to_contain_text(["Tidy the logs", "Why is it slow?"])
        expect(rows).to_contain_text(["elsewhereclaude-code", f"{repo.name}claude-code"])
        expect(rows.last).to_contain_text("Jan 2026")
        follow(page, "Why is it slow?", "The pool.")
        follow(page, "History", "2 conversations")
