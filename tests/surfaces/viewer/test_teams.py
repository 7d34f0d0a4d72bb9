"""A shared project on the board."""

from playwright.sync_api import expect

from tests.surfaces.viewer.serving import paste, served
from tests.team.conftest import git_server, git_team, origin, pair  # noqa: F401
from tests.team.machines import sync


def test_the_board_shows_the_last_sync_what_is_unsent_and_conflicts(page, request):
    first, second = request.getfixturevalue("pair")
    first("goal create", title="Limit")
    sync(first, second)
    for each in (first, second):
        each("goal set", goal="G1", title=f"Title of {each.human}")
    second.sync()
    with first.at_work(), served() as url:
        page.goto(url)
        expect(page.locator("main")).to_contain_text("2 unsent")
        first.sync()
        for text in ("last synced", "0 unsent", "Needs you", "G1 was changed in two ledgers"):
            expect(page.locator("main")).to_contain_text(text)
        assert "Title of" in paste(page, "team status")
