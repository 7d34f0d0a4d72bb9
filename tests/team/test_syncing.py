"""Sharing, joining and syncing, through each kind of remote."""

import json
from contextlib import closing

import pytest

from central_brain.ledger import driver
from central_brain.team import connecting, sending
from tests.support import commit, contract, git, write
from tests.team.machines import sync

CHECK = "grep -q 100 limit.txt"


def test_a_teammate_gets_the_projects_records_under_ids_of_their_own(team):
    first, second = team.machine("first"), team.machine("second", folder="another-name")
    second("knowledge add", text="My own note", **{"global": True})
    first("knowledge add", text="Billing uses Postgres")
    first("knowledge add", text="Invoices follow [[K1]]")
    first("goal create", **contract(start=True))
    shared = first.share()
    assert (shared["first"], shared["unsent"], shared["received"]) == (True, 0, 0)
    assert "can read what is shared" in " ".join(shared["notices"])
    joined = second.share()
    assert (joined["first"], joined["sent"], joined["received"]) == (False, 0, shared["sent"])
    assert second("knowledge show", id="K3")["text"] == "Invoices follow [[K2]]"
    assert second("work show", id="W1")["serves"] == ["C1"]
    assert second("search", query="postgres")["items"][0]["id"] == "K2"
    assert first.records() == second.records()
    assert {each["human"] for each in first.sync()["members"]} == {"first", "second"}


def test_only_what_is_new_is_sent_and_what_arrives_is_not_sent_back(team):
    first, second = team.joined("first", "second")
    first("knowledge add", text="One")
    assert first("team status")["unsent"] == 2
    assert [first.sync()["sent"], second.sync()["received"]] == [2, 2]
    stored = team.server.dump()
    for each in (first, second, first):
        assert (each.sync()["sent"], each.sync()["received"]) == (0, 0)
    assert team.server.dump() == stored
    second("knowledge forget", id="K1", reason="Wrong")
    assert [second.sync()["sent"], first.sync()["received"]] == [2, 2]
    assert first.notes() == []


def test_edits_to_two_fields_both_stand_and_of_two_to_one_the_other_is_listed(pair):
    first, second = pair
    first("goal create", **contract())
    sync(first, second)
    first("goal set", goal="G1", title="Theirs", objective="Kept")
    second("goal set", goal="G1", title="Ours", paths=["src"])
    sync(first, second, first)
    shown = [each("goal show", goal="G1") for each in pair]
    assert {(each["objective"], *each["paths"]) for each in shown} == {("Kept", "src")}
    (title,) = {each["title"] for each in shown}
    for each in pair:
        (conflict,) = each("team status")["conflicts"]
        assert {title, conflict["lost"][0]["value"]} == {"Theirs", "Ours"}
    assert first("status")["team"]["conflicts_total"] == 1
    assert "sync_conflict" in [each["kind"] for each in first("status")["waiting"]]
    assert [each["status"] for each in first("doctor")["checks"] if each["name"] == "team"] == ["warn"]
    assert second("team dismiss")["conflicts"] == []
    second("goal set", goal="G1", title="Agreed")
    sync(second, first)
    assert first("team status")["conflicts"] == []


def test_a_goal_proved_on_one_machine_is_proved_on_the_other(team):
    first, second = team.joined("first", "second")
    first("goal create", title="Raise the limit", check=CHECK, start=True)
    sync(first, second)
    assert second.error("verify run", goal="G1")["code"] == "refused"
    second("verify accept", goal="G1", criterion="C1", reason="I read it")
    write(second.repo, {"limit.txt": "100\n"})
    done = second("goal complete", goal="G1", run=True)
    sync(second, first, second)
    for each in (first, second):
        shown = each("goal show", goal="G1")
        assert (shown["status"], shown["completion"]) == ("completed", "proved")
        assert shown["assurance"] == done["assurance"]
    assert first.records() == second.records()


def test_a_goal_completed_beside_a_teammates_open_failure_reopens_on_both(pair):
    first, second = pair
    first("goal create", title="Raise the limit", check="true", start=True)
    sync(first, second)
    first("goal complete", goal="G1", run=True)
    second("failure add", goal="G1", message="It broke")
    sync(second, first, second)
    assert [each("goal show", goal="G1")["status"] for each in pair] == ["active", "active"]
    for each in pair:
        (conflict,) = each("team status")["conflicts"]
        assert conflict["message"] == "G1 arrived as completed, which the gates refused: open_failure."


def test_a_goal_is_never_split_between_batches(git_team, monkeypatch):
    monkeypatch.setattr(sending, "_BATCH_LINES", 1)
    first, second = git_team.machine("first"), git_team.machine("second")
    first("knowledge add", text="See [[K2]] and [[G1]]")
    first("knowledge add", text="Later")
    first("knowledge add", text="Latest", supersedes="K2")
    first("goal create", title="Raise the limit", check="true", start=True)
    first("goal complete", goal="G1", run=True)
    first.share()
    assert (second.share()["sent"], second("goal show", goal="G1")["status"]) == (0, "completed")
    assert second("knowledge show", id="K1")["text"] == "See [[K2]] and [[G1]]"
    assert first.records() == second.records()


def test_a_remote_that_is_down_is_named_and_local_work_is_sent_later(team):
    first, second = team.joined("first", "second")
    with team.server.down():
        first("knowledge add", text="Written offline")
        error = first.error("team sync")
    status = first("team status")
    assert (error["code"], status["problem"], status["unsent"]) == ("unavailable", error["message"], 2)
    assert [each["kind"] for each in first("status")["waiting"]] == ["sync_failed"]
    assert first.sync()["problem"] is None
    second.sync()
    assert second.notes() == ["Written offline"]


def test_a_share_that_cannot_reach_its_remote_changes_nothing(team):
    first = team.machine("first")
    with team.server.down():
        assert first.error("team share", via=first.via)["code"] == "unavailable"
    assert first("team status")["shared"] is False


def test_the_ledger_takes_writes_while_a_sync_waits_for_the_remote(pair, monkeypatch):
    first, second = pair
    second("knowledge add", text="To fetch")
    second.sync()
    first("knowledge add", text="To send")
    opening, asked = connecting.remote, []

    def probed(method):
        def call(*arguments, **options):
            with closing(driver.connect(str(first.home / "brain" / "brain.db"), timeout=0)) as db:
                db.execute("BEGIN IMMEDIATE").execute("COMMIT")
                assert db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0
            asked.append(method.__name__)
            return method(*arguments, **options)

        return call

    def remote(*arguments):
        found = opening(*arguments)
        found.read, found.append = probed(found.read), probed(found.append)
        return found

    monkeypatch.setattr(connecting, "remote", remote)
    first("work create", title="Review", standalone=True)
    first("work claim")
    assert set(asked) == {"read", "append"}


def test_a_person_who_may_only_read_gets_everything_and_keeps_their_own(team):
    (first,), second = team.joined("first"), team.machine("second")
    first("knowledge add", text="For all")
    first.sync()
    second("knowledge add", text="Mine")
    with team.server.read_only("second"):
        joined = second.share()
        assert second.error("team sync")["code"] == "unavailable"
    assert (joined["received"], joined["unsent"], second.notes()) == (2, 2, ["For all", "Mine"])
    sync(second, first)
    assert first.notes() == ["For all", "Mine"]


@pytest.mark.parametrize("has_grown", [False, True])
def test_a_restored_remote_is_sent_what_it_lacks_and_no_more(team, has_grown):
    first, second, third = team.joined("first", "second", "third")
    first("knowledge add", text="Before")
    sync(first, third)
    backup = team.server.backup()
    first("knowledge add", text="After")
    first("knowledge forget", id="K1")
    sync(first, second)
    team.server.restore(backup)
    for number in range(3 * has_grown):
        third("knowledge add", text=f"Meanwhile {number}")
        third.sync()
    again = second.sync()
    assert (again["sent"], "restored" in again["notices"][0]) == (4, True)
    assert first.sync()["sent"] == 0
    third.sync()
    assert first.records() == second.records() == third.records()
    assert "After" in third.notes()


def test_a_ledger_restored_from_a_backup_gets_back_what_it_had_sent(pair):
    first, _ = pair
    backup = first("backup")["path"]
    first("knowledge add", text="Sent since")
    first.sync()
    first("restore", backup=backup)
    assert (first.sync()["received"], first.notes()) == (2, ["Sent since"])


def test_leaving_keeps_the_records_and_joining_again_sends_only_what_is_new(pair):
    first, second = pair
    first("knowledge add", text="Theirs")
    sync(first, second)
    assert second.error("team leave", "codex")["code"] == "refused"
    assert second("team leave")["shared"] is False
    second("knowledge add", text="Apart")
    assert (second.notes(), second.error("team sync")["code"]) == (["Apart", "Theirs"], "not_found")
    assert second.sql("SELECT count(*) FROM team_unsent") == [(0,)]
    assert second.share()["sent"] == 2


def test_the_first_share_and_trusting_checks_are_the_owners(team):
    first, second = team.machine("first"), team.machine("second")
    first("knowledge add", text="One")
    assert first.error("team share", "codex", via=first.via)["code"] == "refused"
    planned = first("team share", "codex", via=first.via, dry_run=True)
    assert (planned["first"], planned["records"], team.lines()) == (True, {"entries": 1, "events": 1}, [])
    first.share()
    assert second.error("team share", "codex", via=second.via, trust_checks=True)["code"] == "refused"
    assert second("team share", "codex", via=second.via)["received"] == 2


def test_a_teammates_check_runs_if_it_is_a_standing_check_or_checks_are_trusted(pair):
    first, second = pair
    write(first.repo, {".brain.toml": '[[checks]]\nname = "tests"\nverify = "command"\nrun = "true"\n'})
    commit(first.repo)
    git(first.repo, "push", "-q")
    git(second.repo, "pull", "-q")
    first("goal create", title="Raise the limit", check="touch ran", start=True)
    sync(first, second)
    assert second("verify run", goal="G1", criteria=["C2"])["passed"]
    assert second.error("verify run", goal="G1", criteria=["C1"])["code"] == "refused"
    assert not (second.repo / "ran").exists()
    second.share(trust_checks=True)
    assert second("verify run", goal="G1", criteria=["C1"])["passed"]
    first("goal requirement edit", goal="G1", id="C1", check="touch again", reason="Better")
    sync(first, second)
    assert second("verify run", goal="G1", criteria=["C1"])["passed"]


def test_a_purge_reaches_every_ledger_and_is_erased_from_the_database(team):
    first, second = team.joined("first", "second")
    first("knowledge add", text="The zanzibar customer is leaving")
    sync(first, second)
    said = " ".join(second("knowledge purge", id="K1")["notices"])
    sync(second, first)
    (late,) = team.joined("late")
    for each in (first, second, late):
        assert b"zanzibar" not in b"".join(p.read_bytes() for p in (each.home / "brain").glob("brain.db*"))
    is_git = team.server.kind == "git"
    assert ("zanzibar" in team.server.dump(), "stays in git's history" in said) == (is_git, is_git)


def test_a_failure_that_an_undo_removed_is_removed_everywhere(pair):
    first, second = pair
    change = {"replaces": [], "failure": {"message": "It broke", "solution": "Restart", "source": "A log"}}
    first("knowledge add", text="To be a harvest", propose=True)
    first.sql("UPDATE proposals SET origin = 'harvest', change = ?", json.dumps(change))
    first("proposal apply", ids=["P1"])
    sync(first, second)
    assert (second("failure list", status="all")["total"], second("proposal list")["total"]) == (1, 0)
    first("proposal undo", id="P1")
    sync(first, second)
    assert second.sql("SELECT count(*) FROM failures") == [(0,)]


def test_a_clone_that_joins_a_shared_project_brings_its_records(pair):
    first, second = pair
    clone = first.home / "clone"
    git(first.home, "clone", "-q", first.team.origin, clone)
    main, first.repo = first.repo, clone
    first("goal create", **contract())
    assert first.error("team share")["fix"] == "brain project join shop"
    first("project join", name="shop")
    first.repo = main
    sync(first, second)
    assert len(second("goal show", goal="G1")["criteria"]) == 1
    assert first.error("project join", name="shop", path=str(second.home))["code"] == "refused"


def test_changes_past_the_limit_are_named_and_the_rest_is_sent(pair, monkeypatch):
    first, second = pair
    monkeypatch.setattr(sending, "_LARGEST", 3000)
    first("goal create", **contract())
    first("knowledge add", text="Small")
    error = first.error("team sync")
    second.sync()
    assert (error["code"], "G1" in error["message"], second.notes()) == ("too_large", True, ["Small"])
    monkeypatch.setattr(sending, "_LARGEST", 10**6)
    sync(first, second)
    assert first.records() == second.records()


def test_a_person_reads_it_as_a_few_sentences(git_team):
    first, second = git_team.machine("first"), git_team.machine("second")

    def text(machine, *words):
        return machine.start("team", *words, "--format", "text").communicate()[0]

    first("goal create", title="Limit")
    assert text(first, "status").startswith("shop is not shared.")
    assert "shop would be shared for the first time" in text(first, "share", "--dry-run")
    assert "Sent 4 records, and received 0." in text(first, "share")
    second.share()
    for each in (second, first):
        each("goal set", goal="G1", title=f"Title of {each.human}")
    second.sync()
    assert "Conflicts\n  G1 was changed in two ledgers." in text(first, "sync")
