"""Records merge field by field, and a value that loses is kept."""

import json
from pathlib import Path

import pytest

from central_brain import api
from central_brain.ledger import edits, portable
from tests.exchange.ledgers import lost
from tests.support import contract, kinds, write

CHECKED = [{"claim": "It holds", "verify": "command", "check": "true"}]
EITHER_CLOCK = pytest.mark.parametrize("time", ["08:30", "09:00", "10:00"])
WITHOUT_EDITS = pytest.mark.parametrize("route", ["released exports", "migrated ledgers"])


def begin(ledgers, **changes):
    ledgers.do("a", "goal create", "08:00", **contract(**changes))
    ledgers.send("a", "b", accept_checks=True)


def swap_without_edits(ledgers, route):
    ledgers.forget_edits("a", "b")
    return ledgers.swap(released=route == "released exports")


def test_every_column_of_a_table_that_changes_is_merged_or_named_as_not():
    assert set(portable.TABLES) - set(edits.FIELDS) == {
        *("credits", "blobs", "goal_projects", "waivers", "work_serves", "work_dependencies"),
        *("evidence", "solutions", "events"),
    }
    unmerged = {
        (table, field.key)
        for table, fields in edits.FIELDS.items()
        for field in portable.FIELDS[table]
        if not any(field.key in keys for keys in (*fields.values(), edits.AUTHORSHIP, edits.COUNTERS))
    }
    own = {"uuid", "edits", "label", "name", "root", "first_commit", "digest"}
    assert {each for each in unmerged if each[1] not in own} == {("entries", "text")}


@EITHER_CLOCK
@pytest.mark.parametrize("route", ["edits", "released exports", "migrated ledgers"])
@pytest.mark.parametrize("objectives", [["Last"], ["First", "Last"]])
def test_a_new_title_and_a_new_objective_both_stand(ledgers, time, route, objectives):
    begin(ledgers)
    ledgers.do("a", "goal set", time, goal="G1", title="Renamed")
    for objective in objectives:
        ledgers.do("b", "goal set", goal="G1", objective=objective)
    if route == "edits":
        assert ledgers.swap() == [[], []]
    else:
        assert all(swap_without_edits(ledgers, route))
    assert ledgers.agreed("SELECT title, objective FROM goals") == [("Renamed", "Last")]


RIVALS = {
    "title": ("goal set", {"goal": "G1"}, "title", "SELECT title FROM goals"),
    "answer": (
        "goal question answer",
        {"goal": "G1", "id": "review:coverage"},
        "answer",
        "SELECT answer FROM questions WHERE label = 'review:coverage'",
    ),
    "command": (
        "goal requirement edit",
        {"goal": "G1", "id": "C1"},
        "check",
        "SELECT command FROM requirements WHERE label = 'C1'",
    ),
    "result": ("work done", {"ids": ["W2"]}, "result", "SELECT result FROM work WHERE id = 2"),
    "reason": ("knowledge forget", {"id": "K1"}, "reason", "SELECT reason FROM entries"),
}


@pytest.mark.parametrize("route", ["edits", "released exports", "migrated ledgers"])
@pytest.mark.parametrize("field", RIVALS)
def test_where_both_changed_one_field_the_loser_is_listed_and_kept(ledgers, field, route):
    operation, arguments, key, query = RIVALS[field]
    begin(ledgers)
    ledgers.do("a", "work create", "08:00", title="Review", standalone=True)
    ledgers.do("a", "knowledge add", "08:00", text="Port 80")
    ledgers.send("a", "b")
    ledgers.do("a", operation, "09:00", **arguments, **{key: "earlier"})
    ledgers.do("b", operation, "10:00", **arguments, **{key: "later"})
    on_a, on_b = ledgers.swap() if route == "edits" else swap_without_edits(ledgers, route)
    assert ledgers.agreed(query) == [("later",)]
    assert lost(on_a) == lost(on_b) == [(field, "earlier")]
    assert (on_a[0]["kept"], on_b[0]["kept"]) == ("imported", "local")
    assert ledgers.swap() == [[], []]
    assert lost(ledgers.send("b", "c")["conflicts"]) == [(field, "earlier")]
    assert lost(ledgers.send("c", "a", all_conflicts=True)["conflicts"]) == [(field, "earlier")]


def test_an_edit_that_knew_of_a_value_replaces_it_whatever_the_clocks_say(ledgers):
    begin(ledgers)
    ledgers.do("a", "goal set", "12:00", goal="G1", title="First")
    ledgers.send("a", "b")
    ledgers.do("b", "goal set", "07:00", goal="G1", title=contract()["title"])
    assert ledgers.swap() == [[], []]
    assert ledgers.agreed("SELECT title FROM goals") == [(contract()["title"],)]


def test_the_next_edit_of_a_field_ends_its_conflict_everywhere(ledgers):
    begin(ledgers)
    for name in "ab":
        ledgers.do(name, "goal set", goal="G1", title=name)
    ledgers.swap()
    ledgers.do("a", "goal set", goal="G1", title="Agreed")
    assert ledgers.send("a", "b", all_conflicts=True)["conflicts"] == []


@WITHOUT_EDITS
def test_a_ledger_that_was_only_behind_has_no_conflict(ledgers, route):
    begin(ledgers, criteria=CHECKED, start=True)
    ledgers.do("a", "work done", ids=["W1"], result="Built")
    ledgers.do("a", "goal complete", goal="G1", run=True)
    assert swap_without_edits(ledgers, route) == [[], []]
    assert ledgers.agreed("SELECT status, completion FROM goals") == [("completed", "proved")]


def test_an_old_export_of_the_release_does_not_reopen_a_goal_that_was_amended_since(ledgers):
    begin(ledgers, criteria=CHECKED, start=True)
    for hour, check in (("09:00", "exit 0"), ("10:00", ":")):
        old = ledgers.export("a", released=True)
        ledgers.do("a", "goal requirement edit", hour, goal="G1", id="C1", check=check, reason="Shorter")
        ledgers.forget_edits("a")
    ledgers.do("a", "work done", "11:00", ids=["W1"])
    ledgers.do("a", "goal complete", "11:00", goal="G1", run=True)
    assert lost(ledgers.take("a", old)["conflicts"]) == [("command", "exit 0")]
    assert ledgers.sql("a", "SELECT status FROM goals") == [("completed",)]


def test_edits_go_to_and_fro_with_a_ledger_of_the_release(ledgers):
    begin(ledgers)
    ledgers.do("a", "goal set", "09:00", goal="G1", title="Second")
    ledgers.send("a", "b")
    assert ledgers.take("a", ledgers.export("b", released=True))["updated"] == 0
    ledgers.do("b", "goal set", "10:00", goal="G1", title="Third", objective="Another")
    assert lost(ledgers.take("a", ledgers.export("b", released=True))["conflicts"]) == [("title", "Second")]
    assert ledgers.sql("a", "SELECT title, objective FROM goals") == [("Third", "Another")]


@EITHER_CLOCK
def test_a_result_outlasts_the_same_unit_finished_without_one(ledgers, time):
    begin(ledgers, start=True)
    ledgers.do("a", "work done", ids=["W1"], result="Built")
    ledgers.do("b", "work done", time, ids=["W1"])
    assert ledgers.swap() == [[], []]
    assert ledgers.agreed("SELECT status, result FROM work") == [("done", "Built")]


def test_a_status_moves_with_its_times_and_reason(ledgers):
    begin(ledgers, start=True)
    ledgers.do("a", "goal cancel", "09:00", goal="G1", reason="Not wanted")
    ledgers.do("b", "goal block", "10:00", goal="G1", reason="No key")
    assert lost(ledgers.swap()[0]) == [("status", "blocked"), ("reason", "No key")]
    ended = ledgers.agreed("SELECT status, reason, ended_at FROM goals")
    assert ended == [("cancelled", "Not wanted", "2026-01-01T09:00:00Z")]


def test_tags_add_up_while_the_entry_is_forgotten_and_its_project_muted(ledgers):
    ledgers.do("a", "knowledge add", text="Port 80", tags=["net"])
    ledgers.send("a", "b")
    for name in "ab":
        ledgers.do(name, "knowledge add", text="Port 80", tags=[name])
    ledgers.do("a", "knowledge forget", id="K1", reason="Wrong")
    ledgers.do("b", "project mute")
    assert ledgers.swap() == [[], []]
    ((status, tags, muted),) = ledgers.agreed("SELECT status, tags, muted FROM entries, projects")
    assert (status, sorted(json.loads(tags)), muted) == ("forgotten", ["a", "b", "net"], 1)


def test_two_acknowledgements_of_one_principle_become_one_and_the_other_is_kept(ledgers):
    ledgers.do("a", "knowledge add", text="Never log cards", category="principle")
    begin(ledgers)
    ledgers.do("a", "principle ack", "09:00", goal="G1", id="K1", mode="exception", reason="No cards")
    ledgers.do("b", "principle ack", "10:00", goal="G1", id="K1")
    assert [lost(each) for each in ledgers.swap()] == [[("mode", "exception"), ("reason", "No cards")]] * 2
    assert len(ledgers.agreed("SELECT uuid, mode FROM acknowledgements")) == 1


def test_an_applied_proposal_stands_over_its_rejection(ledgers):
    ledgers.do("a", "knowledge add", text="Port 80", propose=True)
    ledgers.send("a", "b")
    ledgers.do("a", "proposal apply", "09:00", ids=["P1"])
    ledgers.do("b", "proposal reject", "10:00", ids=["P1"])
    assert ("status", "rejected") in lost(ledgers.swap()[0])
    assert ledgers.agreed("SELECT status FROM proposals") == [("applied",)]


def test_a_losing_correction_is_named_by_its_id_here(ledgers):
    ledgers.do("a", "knowledge add", text="Port 80")
    ledgers.send("a", "b")
    ledgers.do("a", "knowledge add", "09:00", text="Port 81", supersedes="K1")
    ledgers.do("b", "knowledge add", "10:00", text="Port 82", supersedes="K1")
    assert [lost(each) for each in ledgers.swap()] == [[("superseded_by", "K2")], [("superseded_by", "K3")]]


@EITHER_CLOCK
def test_a_failure_that_was_seen_again_stays_open(ledgers, time):
    ledgers.do("a", "failure add", "08:00", message="It broke", standalone=True)
    ledgers.send("a", "b")
    ledgers.do("a", "failure solution add", time, failure="F1", text="Fixed", reproduction="Reran")
    ledgers.do("b", "failure solution add", failure="F1", text="No", verdict="failed", reproduction="Reran")
    assert all(ledgers.swap())
    assert ledgers.agreed("SELECT resolved FROM failures") == [(0,)]


@EITHER_CLOCK
def test_two_amendments_of_a_criterion_both_stand_and_neither_ledgers_pass_counts(ledgers, time):
    begin(ledgers, criteria=CHECKED, start=True)
    for name, at, change in (("a", time, {"text": "It is fast"}), ("b", "09:00", {"check": "exit 0"})):
        ledgers.do(name, "goal requirement edit", at, goal="G1", id="C1", reason="Stricter", **change)
        ledgers.do(name, "work done", at, ids=["W1"])
        ledgers.do(name, "goal complete", at, goal="G1", run=True)
    ledgers.swap()
    ledgers.send("a", "c")
    merged = "SELECT status, text, command FROM goals, requirements WHERE label = 'C1'"
    assert ledgers.agreed(merged) == [("active", "It is fast", "exit 0")]
    for name in "abc":
        with ledgers.on(name):
            assert "stale_evidence" in kinds(api.call("goal converge", {"goal": "G1"}))
    ledgers.do("b", "goal complete", goal="G1", run=True)
    ledgers.swap()
    assert ledgers.agreed("SELECT status FROM goals") == [("completed",)]


@EITHER_CLOCK
@pytest.mark.parametrize(
    ("operation", "change"), [("edit", {"check": "true"}), ("edit", {"optional": True}), ("remove", {})]
)
def test_an_edit_of_a_draft_does_not_loosen_what_another_ledger_locked(ledgers, time, operation, change):
    begin(ledgers, criteria=[CHECKED[0] | {"check": "false"}, CHECKED[0] | {"claim": "It lasts"}])
    ledgers.do("a", "goal lock", goal="G1")
    ledgers.do("b", f"goal requirement {operation}", time, goal="G1", id="C1", **change)
    assert all(lost(each) for each in ledgers.swap())
    locked = "SELECT status, command, optional, removed FROM goals, requirements WHERE label = 'C1'"
    assert ledgers.agreed(locked) == [("locked", "false", 0, 0)]


def test_a_question_that_the_lock_did_not_know_of_unlocks_the_goal_on_both(ledgers):
    begin(ledgers)
    ledgers.do("a", "goal lock", "10:00", goal="G1")
    ledgers.do("b", "goal question add", goal="G1", text="Which port?")
    ledgers.swap()
    assert ledgers.agreed("SELECT status FROM goals") == [("draft",)]


def test_a_test_that_either_ledger_guards_is_guarded_on_both(ledgers, repo):
    begin(ledgers, criteria=[CHECKED[0] | {"check": "false", "guard": ["test_*.py"]}], start=True)
    for name in "ab":
        write(repo, {f"test_{name}.py": "def test_it():\n    assert limit() == 1\n"})
        ledgers.do(name, "verify run", goal="G1")
        (repo / f"test_{name}.py").unlink()
    ledgers.swap()
    for name in "ab":
        findings = json.dumps(ledgers.do(name, "goal converge", goal="G1")["findings"])
        assert "test_a.py" in findings
        assert "test_b.py" in findings


@pytest.mark.parametrize("purger", "ab")
def test_a_purge_takes_the_losing_values_with_it(ledgers, tmp_path, purger):
    ledgers.do("a", "knowledge add", text="zebrafish")
    ledgers.send("a", "b")
    for name in "ab":
        ledgers.do(name, "knowledge forget", id="K1", reason=f"Not a zebrafish, says {name}")
    assert all(ledgers.swap())
    ledgers.do(purger, "knowledge purge", id="K1")
    assert ledgers.swap() == [[], []]
    assert ledgers.agreed("SELECT status, edits FROM entries") == [("purged", None)]
    files = [path for name in "ab" for path in (Path(ledgers.export(name)), *(tmp_path / name).rglob("*"))]
    assert not [path for path in files if path.is_file() and b"zebrafish" in path.read_bytes()]


def test_a_value_changed_by_hand_in_an_export_is_not_passed_over(ledgers):
    begin(ledgers)
    ledgers.do("a", "goal set", goal="G1", title="Typed")
    path = Path(ledgers.export("a"))
    path.write_text(path.read_text().replace("Typed", "Retyped"))
    ((_, loser),) = lost(ledgers.take("a", str(path))["conflicts"])
    assert {loser, ledgers.sql("a", "SELECT title FROM goals")[0][0]} == {"Typed", "Retyped"}


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('"latest": [', '"latest": [], "was": ['),
        ('"source": "edit"', '"source": 7'),
        ('"values": {"title": "a"}', '"values": {"title": ["a"]}'),
        ('"values": {"title": "a"}', '"values": {"status": "completed"}'),
    ],
)
def test_a_damaged_history_is_named_and_not_stored(ledgers, good, bad):
    begin(ledgers)
    for name in "ab":
        ledgers.do(name, "goal set", goal="G1", title=name)
    ledgers.swap()
    path = Path(ledgers.export("a"))
    path.write_text(path.read_text().replace(good, bad))
    assert len(ledgers.do("c", "import", path=str(path))["problems"]) == 1
    assert ledgers.sql("c", "SELECT id FROM goals") == []


def test_another_tools_change_stands_beside_an_edit_made_here(ledgers, repo):
    def source(**issue):
        issue = {"id": "s-1", "title": "Review", "status": "open", "issue_type": "task"} | issue
        write(
            repo, {".beads/issues.jsonl": json.dumps(issue | {"created_at": "2026-01-01T07:00:00Z"}) + "\n"}
        )
        return ledgers.do("a", "import", path=".beads/issues.jsonl")

    source(updated_at="2026-01-01T08:00:00Z")
    ledgers.do("a", "work claim", id="W1")
    later = {"title": "Review it all", "updated_at": "2026-01-01T10:00:00Z"}
    assert source(**later)["conflicts"] == []
    assert ledgers.sql("a", "SELECT title, status FROM work") == [("Review it all", "claimed")]
    assert source(**later)["updated"] == 0
