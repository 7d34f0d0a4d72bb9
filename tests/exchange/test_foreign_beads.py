import json
from unittest import mock

import pytest

from central_brain.exchange import importers
from central_brain.ledger.rules.shelves import Shelf
from tests.support import make_repository, sql, write


def issue(id, status="open", *links, **more):
    named = [{"issue_id": id, "depends_on_id": other, "type": kind} for kind, other in links]
    made = {"created_at": "2026-03-01T10:00:00Z", "updated_at": "2026-03-02T10:00:00Z", "dependencies": named}
    return {"_type": "issue", "id": id, "title": f"Title of {id[-1]}", "status": status} | made | more


def memory(key, value):
    return {"_type": "memory", "key": key, "value": value}


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def load(brain, tmp_path):
    def load(*rows, name="issues.jsonl"):
        write(tmp_path, {name: jsonl(*rows)})
        result = brain("import", path=str(tmp_path / name))
        assert result["format"] == "beads"
        return result

    return load


def active():
    return [text for (text,) in sql("SELECT text FROM entries WHERE status = 'active' ORDER BY id")]


def is_quiet(result):
    return not any(map(result.get, ("added", "updated", "conflicts", "problems")))


def test_a_memory_is_a_lesson_that_its_key_finds(load, brain):
    rows = memory("cache-port", "It listens on 6390"), memory("never-edit-the", "Never edit the lock file")
    assert load(*rows)["added_by_table"] == {"entries": 2}
    assert sql("SELECT category, title, shelf FROM entries JOIN search_shelves ON entry_id = id") == [
        ("learning", "cache-port", Shelf.BY_PERSON),
        ("learning", "Never edit the lock file", Shelf.BY_PERSON),
    ]
    assert brain("search", query="never-edit-the")["items"][0]["id"] == "K2"
    assert is_quiet(load(*rows, name="moved.jsonl"))


def test_a_memory_follows_its_value_until_it_is_corrected_here(load, brain):
    for port in (80, 81, 80):
        load(memory("port", f"Use {port}"))
        assert active() == [f"Use {port}"]
    assert is_quiet(load(memory("port", "Use 80")))
    brain("knowledge add", text="Use 443", supersedes="K3")
    assert is_quiet(load(memory("port", "Use 80")))
    assert load(memory("port", "Use 82"))["conflicts"]
    assert active() == ["Use 443"]


def test_each_project_has_its_own_memory_of_a_key(load, tmp_path, monkeypatch):
    for name, value in (("a", "Use 80"), ("b", "Use 80"), ("c", "Use 81")):
        monkeypatch.chdir(make_repository(tmp_path / name, {"name": name}))
        load(memory("port", value))
    assert active() == ["Use 80", "Use 80", "Use 81"]


def test_memories_beside_the_issues_are_read_once(brain, tmp_path):
    both = memory("port", "Use 80")
    files = {
        "issues.jsonl": jsonl(issue("s-1"), both),
        "memories.jsonl": jsonl(both, memory("db", "On 5433")),
    }
    write(tmp_path / "shop/.beads", files)
    result = brain("import", path=str(tmp_path / "shop"))
    assert (result["added_by_table"], result["skipped"]) == ({"work": 1, "entries": 2}, 1)


def test_what_is_no_task_is_counted_and_a_bad_row_is_named(load):
    result = load(
        {"_schema": "beads-jsonl/1"},
        {"_type": "config", "key": "prefix", "value": "s"},
        {"_type": "memory", "key": "empty"},
        issue("s-1", is_template=True),
        issue("s-2", issue_type="agent"),
        issue("s-3", ephemeral=True),
        issue("s-4", "closed", priority=0),
        [],
    )
    assert result["added_by_table"] == {"entries": 1}
    assert [problem["line"] for problem in result["problems"]] == [3, 8]
    assert result["skipped_by_reason"] == {
        "header": 1,
        "row of type config": 1,
        "template": 1,
        "issue of type agent": 1,
        "ephemeral issue": 1,
        "planning fields of a closed issue, such as its priority and assignee": 1,
    }


def test_work_keeps_its_labels_ids_and_other_fields(load, brain):
    more = {"priority": 0, "metadata": {"pr": 7}, "external_ref": "gh-9", "comment_count": 3}
    load(issue("s-1", "deferred", description="Later", labels=["ops"], issue_type="bug", **more))
    shown = brain("work show", id="W1")
    assert (shown["aliases"], shown["tags"]) == (["s-1", "gh-9"], ["ops", "bug", "deferred"])
    assert shown["details"] == 'Later\n\nPriority: 0\n\nMetadata: {"pr": 7}'


def test_a_deleted_issue_cancels_its_work_unless_it_was_taken_up(load, brain):
    load(issue("s-1"), issue("s-2"))
    brain("work claim", id="W2")
    gone = issue("s-1", "tombstone"), issue("s-2", "tombstone")
    assert load(*gone)["updated"] == 1
    assert sql("SELECT status FROM work") == [("cancelled",), ("claimed",)]
    assert is_quiet(load(*gone))


LINKED = (
    issue("s-1", "open", ("blocks", "s-2"), labels=["ops"]),
    issue("s-2", "closed", ("parent-child", "s-1"), ("related", "s-3"), description="Raised the quota"),
    issue("s-3", "closed", description="Measured the quota", duplicate_of="s-2"),
)


def targets(shown, key="links"):
    return [each["id"] for each in shown[key]]


def test_links_lead_to_entries_and_work_and_back(load, brain):
    load(*LINKED)
    entry, unit = brain("knowledge show", id="K1"), brain("work show", id="W1")
    assert (targets(entry), targets(entry, "backlinks")) == (["W1", "K2"], ["K2", "W1"])
    assert (targets(unit), targets(unit, "backlinks")) == (["K1"], ["K1"])
    assert not {"broken_link", "superseded_link"} & set(brain("lint")["counts"])


def test_a_link_and_an_id_follow_an_issue_that_is_closed_later(load, brain):
    load(*LINKED)
    load(issue("s-1", "closed"), *LINKED[1:])
    assert targets(brain("knowledge show", id="K1"))[0] == "K3"
    assert targets(brain("search", query="s-1"), "items")[:2] == ["K3", "W1"]


def test_the_vault_links_to_the_file_of_a_linked_issue(load, brain, tmp_path):
    load(*LINKED)
    brain("export", path=str(tmp_path / "vault"), **{"as": "vault"})
    pages = sorted(tmp_path.glob("vault/entries/*"), key=lambda page: "Measured" in page.read_text())
    assert f"[[{pages[1].stem}|s-3]]" in pages[0].read_text()
    assert is_quiet(brain("import", path=str(tmp_path / "vault")))


EARLIER = (issue("s-1", "open", ("blocks", "s-2"), labels=["ops"]), LINKED[1], issue("s-3", "closed"))
PLAIN = "Raised the quota\n\nLinks: s-1 (parent-child), s-3 (related)"


@pytest.fixture
def earlier(load):
    """Imports as releases did that wrote links as plain text, and gave work no tags or aliases."""
    read = importers.read

    def as_then(*arguments):
        for item in read(*arguments):
            if item["table"] == "work":
                item |= {"details": "Links: s-2 (blocked by)\n\nLabels: ops\n\nFrom: beads s-1"}
                del item["tags"], item["aliases"]
            else:
                item["text"] = item["text"].replace("[[", "").replace("]]", "")
            del item["formerly"]
            yield item

    def earlier(*rows):
        with mock.patch.object(importers, "read", as_then):
            load(*rows)

    earlier(*EARLIER)
    assert PLAIN in active()
    return earlier


@pytest.mark.parametrize("step", [None, "work claim", "work done"])
def test_importing_again_mends_work_whatever_became_of_it(earlier, load, brain, step):
    if step:
        brain(step, **({"id": "W1"} if step == "work claim" else {"ids": ["W1"]}))
    status = brain("work show", id="W1")["status"]
    assert load(*EARLIER)["conflicts"] == []
    shown = brain("work show", id="W1")
    assert (shown["status"], shown["aliases"], shown["tags"], targets(shown)) == (
        status,
        ["s-1"],
        ["ops"],
        ["K3"],
    )
    assert is_quiet(load(*EARLIER))


def test_a_mended_entry_keeps_its_credit_tags_and_ties(earlier, load, brain):
    brain("knowledge credit", ids=["K1"])
    brain("knowledge add", text=PLAIN, tags=["quota"], when_commands=["make deploy"])
    for _ in range(2):
        load(*EARLIER)
        shown = brain("knowledge show", id="K3")
        assert (shown["credits"], shown["tags"], shown["when_commands"]) == (1, ["quota"], ["make deploy"])
        assert (shown["supersedes"], targets(shown), len(active())) == (["K1"], ["W1", "K2"], 2)


@pytest.mark.parametrize("is_corrected", [False, True])
def test_mending_brings_back_nothing_that_was_forgotten_or_corrected(earlier, load, brain, is_corrected):
    if is_corrected:
        brain("knowledge add", text="Lowered the quota", supersedes="K1")
    else:
        brain("knowledge forget", id="K1")
    before = active()
    assert load(*EARLIER)["conflicts"] == []
    assert active() == before


def test_an_old_copy_does_not_mend_an_entry_back_to_its_words(earlier, load):
    earlier(EARLIER[0], EARLIER[1] | {"description": "Doubled it", "updated_at": "2026-04-01"}, EARLIER[2])
    before = active()
    load(*EARLIER)
    assert active() == before
