"""A long import shares the ledger, and can be stopped between any two of its transactions."""

from itertools import count
from pathlib import Path

import pytest

from central_brain.exchange import short_writes, spool
from tests.support import contract, sql


@pytest.fixture
def export(brain, machine):
    with machine("laptop") as laptop:
        brain("knowledge add", text="Old, see [[K3]]")
        brain("goal create", **contract(), start=True)
        brain("knowledge add", text="New, see [[K3]]", supersedes="K1")
        brain("work done", ids=["W1"])
        brain("verify add", criterion="C1", verdict="verified", type="test", actual="1 passed")
        brain("knowledge add", text="Target")
        brain("verify add", criterion="C1", verdict="failed")
        brain("export", path=laptop)
    return laptop


@pytest.fixture
def between_turns(monkeypatch):
    """Make every step a transaction, and do something in each pause."""
    monkeypatch.setattr(spool, "CHUNK_RECORDS", 1)
    monkeypatch.setattr(short_writes, "HOLD_SECONDS", 0)
    return lambda action: monkeypatch.setattr(short_writes, "sleep", lambda _: action())


def assert_sound(brain):
    assert sql("PRAGMA foreign_key_check") == []
    assert sql("SELECT id FROM entries WHERE status = 'superseded' AND superseded_by_id IS NULL") == []
    for (number,) in sql("SELECT id FROM entries WHERE text LIKE '%[[%'"):
        assert [link["title"] for link in brain("knowledge show", id=number)["links"]] == ["Target"]
    if sql("SELECT 1 FROM goals"):
        assert brain.error("goal complete", goal="G1")["findings"][0]["kind"] == "contradicting_evidence"


def test_others_write_during_an_import_and_no_id_is_taken_twice(brain, export, between_turns):
    notes = []

    def write():
        notes.append(brain("knowledge add", text=f"Meanwhile {len(notes)}")["id"])
        assert_sound(brain)

    between_turns(write)
    result = brain("import", path=export)
    assert (result["problems"], result["renumbered"], notes[:3]) == ([], {}, ["K4", "K5", "K6"])
    assert [item["id"] for item in brain("search", query="target")["items"]] == ["K3"]


@pytest.mark.parametrize("stop", range(3))
def test_a_stopped_import_leaves_a_sound_ledger_that_a_rerun_completes(brain, export, between_turns, stop):
    pauses = count()

    def pause():
        if next(pauses) == stop:
            raise KeyboardInterrupt

    brain("knowledge add", text="Unrelated")
    between_turns(pause)
    with pytest.raises(KeyboardInterrupt):
        brain("import", path=export)
    assert_sound(brain)
    assert brain("import", path=export)["added"]
    assert_sound(brain)
    assert brain("import", path=export)["unchanged"] == len(Path(export).read_text().splitlines()) - 2


def test_nothing_is_locked_while_the_source_is_read(brain, export, monkeypatch):
    brain("knowledge add", text="Unrelated")
    monkeypatch.setattr("central_brain.ledger.driver.BUSY_SECONDS", 0)
    add = spool.Spool.add
    monkeypatch.setattr(spool.Spool, "add", lambda *given: (sql("BEGIN IMMEDIATE"), add(*given)))
    assert brain("import", path=export)["added"]
