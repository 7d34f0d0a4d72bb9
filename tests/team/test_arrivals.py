"""A teammate's records are input like any other."""

import json

import pytest

from central_brain.exchange import goal_status
from central_brain.team import wire
from tests.support import contract
from tests.team.machines import Team, entry, sync

TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
BAD = {
    "is not a JSON object": "{not json",
    "names no table": {"table": "projects", "uuid": "p", "name": "theirs"},
    "unknown key `colour`": entry("u1", "Red", colour="red"),
    "`status` has an unknown value": entry("u2", "Odd", status="odd"),
    "past the limit": entry("u3", "long " * 300_000),
    "`edits` is not as Brain writes it": entry("u4", "Edited", edits={"base": 1}),
    "`mentions` has the wrong type": entry("u5", "Linked", mentions=7),
    "has no UUID": entry(None, "Nameless"),
    "nested too deeply": {
        "table": "events",
        "uuid": "e",
        "at": "2026-01-01T09:00:00Z",
        "kind": "k",
        "subject": "s",
        "data": json.loads('{"a":' * 60 + "1" + "}" * 60),
    },
}


def test_each_bad_record_is_named_and_the_rest_go_on(team):
    (first,) = team.joined("first")
    team.append("third", entry("a", "Before"), *BAD.values(), entry("z", f"After, with {TOKEN}"))
    status = first.sync()
    assert first.notes() == ["After, with [masked]", "Before"]
    assert [each["kind"] for each in status["problems"]] == ["bad"] * len(BAD)
    for cause, problem in zip(BAD, status["problems"], strict=True):
        assert cause in problem["message"]
    assert (first.sync()["sent"], first("team dismiss")["problems"]) == (0, [])


def test_a_record_that_breaks_the_merge_is_held_alone(pair, monkeypatch):
    first, second = pair
    first("goal create", **contract())
    first("failure add", goal="G1", message="It broke")
    first("knowledge add", text="Beside it")
    first.sync()
    holding = goal_status.hold_to_gates

    def breaks(tx, changed, outcome):
        if changed["failures"]:
            raise KeyError("anything")
        holding(tx, changed, outcome)

    monkeypatch.setattr(goal_status, "hold_to_gates", breaks)
    (problem,) = second.sync()["problems"]
    assert problem["message"].startswith("failures/")
    assert (second.notes(), len(second("goal show", goal="G1")["criteria"])) == (["Beside it"], 1)
    monkeypatch.setattr(goal_status, "hold_to_gates", holding)
    monkeypatch.setattr(wire, "RELEASE", wire.RELEASE + 1)
    assert second.sync()["problems"] == []
    assert first.records() == second.records()


def test_a_teammate_cannot_reach_a_global_record_or_a_file_here(pair):
    first, _ = pair
    private = first("knowledge add", text="Private", **{"global": True})["uuid"]
    first.team.append(
        "third",
        entry(private, "Private", status="purged"),
        entry("b", "Meant as global, see [[K1]]", project=None, mentions=[private], cited_path="/etc/hosts"),
    )
    (problem,) = first.sync()["problems"]
    assert "global" in problem["message"]
    assert first.sql("SELECT text, project_id, cited_path FROM entries") == [
        ("Private", None, None),
        ("Meant as global, see [[K0 elsewhere]]", 1, None),
    ]


def test_a_status_that_the_evidence_does_not_bear_out_is_refused(pair):
    first, second = pair
    first("goal create", **contract(start=True))
    first.sql("UPDATE goals SET status = 'completed', completion = 'proved'")
    sync(first, second)
    assert second("goal show", goal="G1")["status"] == "active"


def test_the_database_says_who_wrote_a_record(postgresql_server, origin, tmp_path):
    team = Team(postgresql_server, origin, tmp_path / "machines")
    first, second = team.joined("first", "second")
    own = first("knowledge add", text="Mine")["uuid"]
    first.sync()
    forged = {"human": "first", "created_at": "2020-01-01T00:00:00Z"}
    team.append("third", entry("a", "Honest"), entry("b", "Forged", **forged), entry(own, "Changed"))
    for each in (first, second):
        each.sync()
        assert dict(each.sql("SELECT text, human FROM entries")) == {
            "Mine": "first",
            "Honest": "third",
            "Forged": "first (via third)",
        }


def rule_of(machine):
    return "Indent with tabs" in machine("context get")["context"]


def test_a_rule_from_another_persons_agent_arrives_as_a_proposal(team):
    first, second = team.joined("first", "second")
    laptop = team.machine("laptop", human="first")
    first("knowledge add", "codex", text="Indent with tabs", category="convention", tags=["style"])
    first("knowledge add", "codex", text="Port 80")
    first("knowledge add", text="Never log cards", category="principle")
    first("knowledge credit", ids=["K1"])
    sync(first, second, second)
    laptop.share()
    assert (rule_of(laptop), rule_of(second), second.notes()) == (True, False, ["Never log cards", "Port 80"])
    (proposal,) = second("proposal list")["items"]
    assert second.error("proposal apply", "claude-code", ids=[proposal["id"]])["code"] == "refused"
    second("proposal apply", ids=[proposal["id"]])
    assert rule_of(second)
    assert (second.sync()["sent"], set(second("team status")["held"].values())) == (0, {0})
    assert first.records() == second.records()
    assert first("proposal list", status="all")["total"] == 0


def test_a_rejected_rule_is_not_proposed_again_and_its_predecessor_stays(pair):
    first, second = pair
    first("knowledge add", "codex", text="Indent with spaces", category="convention")
    sync(first, second)
    second("proposal apply", ids=["P1"])
    first("knowledge add", "codex", text="Indent with tabs", supersedes="K1")
    sync(first, second)
    second("proposal reject", ids=["P2"])
    first("knowledge add", "codex", text="Indent with tabs", tags=["again"])
    sync(first, second, first)
    assert (second("proposal list")["total"], second.notes()) == (0, ["Indent with spaces"])
    assert first.notes() == ["Indent with tabs"]
    (late,) = first.team.joined("late")
    assert [each["title"] for each in late("proposal list", status="all")["items"]] == ["Indent with tabs"]
    late("proposal apply", ids=["P1"])
    late.sync()
    assert late.records() == first.records()


@pytest.mark.parametrize("ending", ["forget", "purge"])
def test_a_rule_that_its_author_takes_back_is_no_longer_proposed(pair, ending):
    first, second = pair
    first("knowledge add", "codex", text="Indent with tabs", category="convention")
    sync(first, second)
    first(f"knowledge {ending}", id="K1")
    sync(first, second)
    assert (second("proposal list")["total"], second.notes()) == (0, [])
    assert second.sql("SELECT count(*) FROM team_held") == [(0,)]
    stored = b"".join(path.read_bytes() for path in (second.home / "brain").glob("brain.db*"))
    assert (b"with tabs" in stored) == (ending == "forget")


def test_an_agents_fact_cannot_be_turned_into_a_rule_unseen(pair):
    first, second = pair
    first.team.append("third", entry("a", "Indent with tabs", agent="codex"))
    first.team.append("third", entry("a", "Indent with tabs", agent=None, category="convention", revision=2))
    second.sync()
    assert second.sql("SELECT category FROM entries") == [("fact",)]
    second("proposal apply", ids=["P1"])
    assert second.sql("SELECT category FROM entries") == [("convention",)]


def test_a_newer_releases_records_are_kept_whole_and_merged_after_an_upgrade(git_team, monkeypatch):
    first, second = git_team.joined("first", "second")
    first("goal create", title="Raise the limit", check="true", start=True)
    sync(first, second)
    backup = git_team.server.backup()
    first("goal complete", goal="G1", run=True)
    first("knowledge add", text="Nothing new in it")
    with monkeypatch.context() as newer:
        newer.setattr(wire, "RELEASE", wire.RELEASE + 1)
        first.sync()
    written = git_team.lines()
    with monkeypatch.context() as older:
        older.setitem(wire.KEYS, "evidence", wire.KEYS["evidence"] - {"duration"})
        status = second.sync()
        assert ({each["kind"] for each in status["problems"]}, status["sent"]) == ({"newer"}, 0)
        assert (second("goal show", goal="G1")["status"], second.notes()) == ("active", ["Nothing new in it"])
        assert second.error("work claim", id="W1")["code"] == "schema_newer"
        git_team.server.restore(backup)
        second.sync()
    relayed = git_team.lines()
    assert [each for each in written if "part_of" in each and each not in relayed] == []
    monkeypatch.setattr(wire, "RELEASE", wire.RELEASE + 1)
    assert second.sync()["problems"] == []
    first.sync()
    assert first.records() == second.records()
    assert second("goal show", goal="G1")["status"] == "completed"


def test_two_people_with_a_machines_usual_login_are_not_taken_for_one(git_team):
    first, second = (git_team.machine(name, human="root") for name in ("first", "second"))
    first("knowledge add", "codex", text="Indent with tabs", category="convention")
    assert "BRAIN_HUMAN" in first.share()["notices"][-1]
    assert (second.share()["held"]["rule"], rule_of(second)) == (1, False)


def test_a_proposal_that_two_people_apply_makes_one_entry(pair):
    first, second = pair
    first("knowledge add", "codex", text="Port 80", propose=True)
    sync(first, second)
    for each in pair:
        each("proposal apply", ids=["P1"])
    sync(first, second, first)
    assert (first.notes(), first("team status")["conflicts"]) == (["Port 80"], [])
    assert first.records() == second.records()
