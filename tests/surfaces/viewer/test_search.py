"""The search page, and addresses that hold an imported item's old id."""

import json

from playwright.sync_api import expect

from central_brain.surfaces.viewer.pages import search
from tests.support import make_repository, write
from tests.surfaces.viewer.serving import follow, served


def test_hits_are_counted_and_paged_and_name_their_project(page, brain, repo, monkeypatch):
    for number in range(55):
        brain("knowledge add", text=f"Quokka sighting {number}")
    with served() as url:
        page.goto(url + "search?q=quokka")
        expect(page.locator("h2")).to_have_text("1–50 of 55 results")
        expect(page.locator("main li").first).to_contain_text(repo.name)
        expect(page.locator(".meaning")).to_contain_text("keywords only")
        expect(page.locator(".meaning code")).to_have_text("brain embed reindex")
        seen = page.locator("main li .id").all_text_contents()
        follow(page, "Next", "51–55 of 55 results")
        assert len({*seen, *page.locator("main li .id").all_text_contents()}) == 55
        assert page.get_by_role("link", name="Next").count() == 0

        monkeypatch.setattr(search, "_MOST_HITS", 10)
        page.goto(url + "search?q=quokka")
        expect(page.locator("main")).to_contain_text("More match, and these are the best 10.")


def test_a_page_past_the_end_leads_to_the_first(page, brain, repo):
    brain("work create", title="Count the quokkas", standalone=True)
    brain("knowledge add", text="Count the quokkas")
    with served() as url:
        for path in ("search?", "search?q=quokkas&", "work?", "W1?"):
            page.goto(f"{url}{path}offset=500")
            expect(page.locator(".empty")).to_contain_text("past the end")
            follow(page, "Go to the first page", "Count the quokkas")


def test_typed_words_survive_a_change_of_tab_and_a_query_with_no_word(page, brain, repo):
    with served() as url:
        page.goto(url + "search")
        for tab, typed in (("History", "??"), ("Memory", "-> !")):
            page.get_by_role("searchbox").fill(typed)
            with page.expect_navigation():
                page.get_by_role("button", name=tab).click()
            with page.expect_navigation():
                page.get_by_role("searchbox").press("Enter")
            expect(page.locator(".tabs [aria-current]")).to_have_text(tab)
            expect(page.get_by_role("searchbox")).to_have_value(typed)
            expect(page.locator(".empty")).to_contain_text("no word to look for")


def test_an_old_id_leads_to_its_record_or_to_a_choice(page, brain, repo, tmp_path, monkeypatch):
    def import_issues(**titles):
        shared = {"status": "open", "issue_type": "task", "created_at": f"2026-01-0{len(titles)}T07:00:00Z"}
        rows = (json.dumps(shared | {"id": f"bd-{id}", "title": title}) for id, title in titles.items())
        write(tmp_path, {"issues.jsonl": "\n".join(rows)})
        brain("import", path=str(tmp_path / "issues.jsonl"))

    import_issues(a1="Raise the quota", b2="Drop the cart")
    write(repo, {"adr/0007-use-postgres.md": "# 7. Use Postgres\n\n## Status\n\nDeprecated\n"})
    brain("import", path=str(repo / "adr"))
    make_repository(tmp_path / "depot", {"README.md": "A depot"})
    monkeypatch.chdir(tmp_path / "depot")
    import_issues(b2="Count the pallets")
    with served() as url:
        for old, title in (("BD-A1", "Raise the quota"), ("ADR-7", "Use Postgres")):
            page.goto(url + old)
            expect(page.locator("h1")).to_contain_text(title)
        page.goto(url + "bd-b2")
        expect(page.locator("main li")).to_contain_text(["depot", repo.name])
        follow(page, "Drop the cart", "Old ids")
        assert page.goto(url + "bd-c3").status == 404


def test_line_breaks_survive_in_a_failure_and_in_a_reason(page, brain, repo):
    text = "One line\nand another"
    brain("failure add", message=text, standalone=True)
    brain("knowledge add", text="Deploys happen on Tuesdays.")
    brain("knowledge forget", id="K1", reason=text)
    with served() as url:
        for path in ("F1", "K1"):
            page.goto(url + path)
            assert text in page.inner_text("main"), path
