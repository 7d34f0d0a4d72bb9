import json

import pytest

from central_brain.ledger.rules.shelves import Shelf
from tests.support import contract, make_repository, sql, write
from tests.surfaces.viewer.serving import fetch, viewer


def ids(brain, query, **options):
    return [item["id"] for item in brain("search", query=query, **options)["items"]]


def unit(brain, title, **more):
    return brain("work create", title=title, standalone=True, **more)["id"]


@pytest.fixture
def named(brain, tmp_path):
    """Gives a record columns that only an import can set, by way of an export with them."""

    def named(table, **columns):
        path = tmp_path / "export.jsonl"
        path.unlink(missing_ok=True)
        brain("export", path=str(path))
        rows = [json.loads(line) for line in path.read_text().splitlines()]
        last = [row for row in rows if row.get("table") == table][-1]
        last.update(columns, revision=last["revision"] + 5, updated_at="2099-01-01T00:00:00Z", edits=None)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        assert brain("import", path=str(path))["updated_by_table"] == {table: 1}

    return named


def test_work_is_found_by_its_title_details_result_and_id(brain):
    unit(brain, "Rotate the signing key", details="It lives in the strongbox")
    brain("knowledge add", text="The signing key is RSA")
    assert set(ids(brain, "signing key")) == {"K1", "W1"}
    for everywhere in (False, True):
        assert ids(brain, "signing key", kind="work", all_projects=everywhere) == ["W1"]
        assert ids(brain, "signing key", kind="entry", all_projects=everywhere) == ["K1"]
    assert ids(brain, "strongbox") == ids(brain, "w1") == ["W1"]
    brain("work done", ids=["W1"], result="Swapped for ed25519")
    (hit,) = brain("search", query="ed25519", full=True)["items"]
    assert (hit["kind"], hit["flags"]) == ("work", ["done"])
    assert hit["text"] == "It lives in the strongbox\nSwapped for ed25519"


def test_a_unit_that_only_repeats_its_goal_is_not_a_second_hit(brain):
    brain("goal create", **contract(title="Token bucket"))
    assert ids(brain, "token bucket") == ["G1"]
    assert ids(brain, "token bucket", kind="work") == ["W1"]


def test_a_goal_recalls_no_work(brain):
    unit(brain, "Rate-limit the public API")
    brain("knowledge add", text="Rate-limit the public API by client")
    brain("goal create", **contract(work=[]))
    recalled = json.dumps(brain("goal intake"))
    assert "K1" in recalled
    assert "W1" not in recalled


@pytest.mark.parametrize(("table", "found"), [("entries", "K1"), ("goals", "G1"), ("work", "W1")])
def test_an_old_id_finds_its_record_first(brain, named, table, found):
    brain("knowledge add", text="Invoices are rounded down")
    brain("goal create", title="Split the invoices")
    unit(brain, "Reprint the invoices")
    named(table, aliases=["SHOP-7"])
    other = brain("knowledge add", text="shop-7 is like shop-7.1 and shop-70", title="About shop-7")["id"]
    for query in ("shop-7", "[[SHOP-7]]", "what came of shop-7?"):
        assert ids(brain, query)[0] == found, query
    assert ids(brain, "shop-7") == [found, other]
    assert found not in ids(brain, "shop-70")
    assert ids(brain, "shop-7", kind="failure") == []


def test_a_plain_word_is_an_alias_only_when_it_is_the_whole_query(brain, named):
    brain("knowledge add", text="Invoices are rounded down")
    named("entries", aliases=["Billing"])
    assert ids(brain, "billing") == ["K1"]
    assert ids(brain, "billing outage") == []


def test_an_old_id_follows_a_correction_and_ends_with_the_entry(brain, named):
    brain("knowledge add", text="Invoices are rounded down")
    named("entries", aliases=["shop-7"])
    brain("knowledge add", text="Invoices are rounded up", supersedes="K1")
    assert ids(brain, "shop-7") == ["K2"]
    brain("knowledge forget", id="K2")
    assert ids(brain, "shop-7") == []


def test_an_old_id_means_nothing_in_another_project(brain, named, repo, tmp_path, monkeypatch):
    unit(brain, "Reprint the invoices")
    named("work", aliases=["shop-7"], tags=["printing"])
    shown = brain("work show", id="W1")
    assert (shown["aliases"], shown["tags"]) == (["shop-7"], ["printing"])
    monkeypatch.chdir(make_repository(tmp_path / "other", {"a.txt": "a"}))
    brain("knowledge add", text="See [[shop-7]]")
    assert "W1" not in ids(brain, "shop-7")
    assert ids(brain, "shop-7", all_projects=True)[0] == "W1"
    assert brain("knowledge show", id="K1")["links"][0]["id"] is None


def test_a_link_follows_a_notes_alias(brain, tmp_path):
    write(
        tmp_path / "notes", {"a.md": "---\naliases: [PG]\n---\n# Postgres\nOn 5433.", "b.md": "See [[pg]]."}
    )
    brain("import", path=str(tmp_path / "notes"))
    assert [each["id"] for each in brain("knowledge show", id="K1")["backlinks"]] == ["K2"]
    assert set(brain("lint")["counts"]) == {"untagged"}


def test_a_finished_backlog_task_is_shelved_as_a_tracker_item(brain, named):
    brain("knowledge add", text="Reprinted the invoices", source="backlog task-7")
    assert sql("SELECT shelf FROM search_shelves") == [(Shelf.BY_PERSON,)]
    named("entries", aliases=["task-7"])
    assert sql("SELECT shelf FROM search_shelves") == [(Shelf.TRACKER,)]


def test_the_viewer_leads_from_a_search_to_the_unit(brain):
    brain("knowledge add", text="It is RSA", title="Key type")
    unit(brain, "Rotate the signing key", details="Mind the [[key type]] <b>")
    with viewer() as url:
        found, page, absent = (fetch(url + path) for path in ("search?q=rotate", "W1", "W2"))
    assert (found.status, page.status, absent.status) == (200, 200, 404)
    assert '/W1"' in found.text
    assert '<a href="K1">[[key type]]</a> &lt;b&gt;' in page.text
