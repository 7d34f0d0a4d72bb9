"""Who the viewer answers, and what it says when it has nothing to show."""

import os
import socket
from urllib.parse import urljoin, urlsplit

from central_brain.ledger import database
from central_brain.surfaces.caller import current_home
from tests.support import cli, sql, write
from tests.surfaces.viewer.serving import fetch, viewer


def test_only_a_local_read_with_the_token_is_answered(brain):
    brain("goal create", title="A private plan")
    with viewer() as url:
        assert urlsplit(url).hostname == "127.0.0.1"
        allowed = [fetch(url), fetch(url, Host="localhost:9")]
        refused = [fetch(urljoin(url, path)) for path in ("/", "/G1", "/pulse", "/wrong/G1", "/%C3%A9/")]
        refused += [fetch(url[:-2] + "/"), fetch(url[:-1] + "x/")]
        refused += [fetch(url, Host=name) for name in ("example.invalid", "127.0.0.1.example.invalid", "")]
        assert {fetch(url, method).status for method in ("POST", "PUT", "DELETE")} == {405}
        assert fetch(url[:-1]).headers["Location"] == urlsplit(url).path
    assert all("A private plan" in each.text for each in allowed)
    assert {(each.status, "private" in each.text) for each in refused} == {(403, False)}
    for each in allowed + refused:
        assert each.headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
        assert each.headers["Referrer-Policy"] == "no-referrer"


def test_an_empty_pending_or_damaged_ledger_says_what_to_do(brain):
    advice = {
        "": "brain goal create",
        "search": "brain knowledge add",
        "search?q=cache": "Nothing matches",
        "search?q=cache&in=history": "brain history record",
        "search?q=%21&in=history": "no word to look for",
        "work": "brain work create",
        "proposals": "brain harvest",
        "progress": "brain goal complete",
    }
    mistakes = dict.fromkeys(("G1", "K1", "F1", "P1", "G0", "G" + "9" * 30, "a/b", "%ff", "../x"), 404)
    mistakes |= dict.fromkeys(("W1", "bd-1", "conversation", "conversation?agent=codex&id=x"), 404)
    mistakes |= dict.fromkeys(("?project=x", "work?offset=-1"), 400)
    with viewer() as url:
        for path, words in advice.items():
            page = fetch(url + path)
            assert (page.status, words in page.text) == (200, True), path
        assert not os.path.exists(current_home().ledger)
        for path, status in mistakes.items():
            page = fetch(url + path)
            assert (page.status, "Back to the goals" in page.text) == (status, True), path

        brain("init")
        sql("UPDATE alembic_version SET version_num = ?", database.REVISIONS[-2])
        for page in map(fetch, (url, url + "K1", url + "proposals")):
            assert (page.status, "brain migrate" in page.text) == (503, True)
        write(current_home().path(), {"brain.db": "Not a database. " * 100})
        assert "is not a SQLite database" in fetch(url).text


def test_a_bad_or_busy_port_is_an_error_object():
    for port in ("http", "70000"):
        assert cli("ui", "--port", port)[1]["error"]["code"] == "invalid_input"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert cli("ui", "--port", taken.getsockname()[1])[1]["error"]["code"] == "unavailable"
