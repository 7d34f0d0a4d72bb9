"""Data as each release wrote it. `/example` in it stands for the test's own folder."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from central_brain.ledger import database, driver
from central_brain.surfaces.caller import current_home
from tests.compatibility import scenario
from tests.ledger.ledgers import rows
from tests.support import kinds, write

CHANGED = {"check_weakened", "stale_evidence"}
FOLDERS = sorted(Path(__file__).with_name("stored").iterdir())


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def stored(request, tmp_path, monkeypatch):
    def read(name):
        return (request.param / name).read_text(encoding="utf-8")

    scenario.shop(tmp_path, monkeypatch, json.loads(read("repository.json")))
    current_home().folder()
    return read


def load_ledger(stored, tmp_path):
    with closing(driver.connect(current_home().ledger, create=True)) as connection:
        connection.executescript(stored("ledger.sql").replace("/example", str(tmp_path)))


def assert_usable(brain):
    assert [goal["status"] for goal in brain("goal list")["items"]] == ["locked", "cancelled", "completed"]
    assert "缓存, café" in brain("knowledge show", id="K2")["text"]
    for query, found in [("postgres", "K2"), ("redis times out", "F1"), ("starve", "G1")]:
        assert found in [hit["id"] for hit in brain("search", query=query)["items"]]
    assert "Bursts are gone" in json.dumps(brain("goal report", goal="G1"))
    assert not CHANGED & set(kinds(brain("goal converge", goal="G3")))
    write(".", {"tests/test_limit.py": "def test_limit():\n    pass\n"})
    assert set(kinds(brain("goal converge", goal="G3"))) >= CHANGED
    assert brain("goal create", title="Next")["id"] == "G4"
    assert brain("doctor")["ok"]


def test_a_stored_ledger_keeps_every_row_and_works(brain, stored, tmp_path):
    load_ledger(stored, tmp_path)
    before = rows(current_home().ledger)
    assert [table for table, held in before.items() if not held] == []
    brain("migrate")
    assert database.revision_at(current_home().ledger) == database.REVISIONS[-1]
    after = rows(current_home().ledger)
    for table, held in before.items():
        assert [{column: row[column] for column in held[0]} for row in after[table]] == held
    assert_usable(brain)


def test_a_stored_export_imports_every_record_and_works(brain, stored, tmp_path):
    text = stored("export.jsonl").replace("/example", str(tmp_path))
    write(tmp_path, {"old.jsonl": text})
    result = brain("import", path=str(tmp_path / "old.jsonl"), accept_checks=True)
    assert not any(result[key] for key in ("problems", "renumbered")), result
    assert [each["fields"] for each in result["conflicts"]] == [["reason"]] * ("It never was" in text)
    brain("export", path=str(tmp_path / "new.jsonl"))
    again = [json.loads(line) for line in (tmp_path / "new.jsonl").read_text("utf-8").splitlines()]
    records = [json.loads(line) for line in text.splitlines()[1:-1]]
    assert [old for old in records if not any(old.items() <= new.items() for new in again)] == []
    assert_usable(brain)


def test_a_migrated_ledger_takes_its_own_stored_export_as_nothing_new(brain, stored, tmp_path):
    load_ledger(stored, tmp_path)
    brain("migrate")
    brain("goal set", goal="G3", title="Keep it", reason="Shorter")
    write(tmp_path, {"old.jsonl": stored("export.jsonl").replace("/example", str(tmp_path))})
    result = brain("import", path=str(tmp_path / "old.jsonl"))
    assert not any(result[key] for key in ("added", "updated", "conflicts", "problems")), result
    assert brain("goal show", goal="G3")["title"] == "Keep it"


def test_a_stored_archive_verifies_restores_and_keeps_its_redaction(brain, stored, tmp_path):
    files = json.loads(stored("archive.json"))
    write(current_home().folder("archive"), files)
    brain("history record")
    (hit,) = brain("history search", query="limiter", all_projects=True)["items"]
    assert brain("history get", file=hit["file"], lines="1-1", expect_sha256=hit["sha256"])["verified"]
    assert {c["name"]: c["status"] for c in brain("doctor")["checks"]}["archive"] == "ok"
    brain("history restore", session=scenario.SESSION)
    (restored,) = Path.home().glob(".claude/projects/*/*.jsonl")
    assert restored.read_text(encoding="utf-8") in files.values()

    scenario.converse("/example/shop")
    assert "quokka" in restored.read_text(encoding="utf-8")
    brain("history record")
    assert brain("history search", query="quokka", all_projects=True)["items"] == []
