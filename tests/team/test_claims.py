"""Claims are decided at the remote."""

import json
import os
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from central_brain import api
from central_brain.core import clock
from central_brain.team import granting, syncing
from tests.support import contract
from tests.team.machines import sync


def with_a_unit(first, *others):
    first("work create", title="Review", standalone=True)
    sync(first, *others)


def race(machines, arguments):
    """Each claims in a process of its own, and all start together."""
    waiting, go = os.pipe()
    with ExitStack() as stack:
        running = []
        for each in machines:
            answer, telling = os.pipe()
            if not (pid := os.fork()):
                try:
                    os.close(go)
                    with each.at_work("codex"):
                        os.read(waiting, 1)
                        os.write(telling, json.dumps(api.call("work claim", arguments)).encode())
                finally:
                    os._exit(0)
            os.close(telling)
            stack.callback(os.waitpid, pid, 0)
            running.append(stack.enter_context(open(answer)))
        os.close(go)
        os.close(waiting)
        return [json.load(each) for each in running]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_of_sixteen_machines_that_race_for_a_claim_one_wins(team):
    machines = [team.machine(f"machine-{number}", human="first") for number in range(16)]
    machines[0]("work create", title="Review", standalone=True)
    for each in machines:
        each.share()
    answers = race(machines, {"id": "W1"})
    assert sorted(each.get("error", {}).get("code", "won") for each in answers) == ["conflict"] * 15 + ["won"]
    winner = machines[[("error" in each) for each in answers].index(False)]
    assert winner("work done", "codex", ids=["W1"])["status"] == "done"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_machines_that_ask_for_the_next_unit_each_get_another(team):
    machines = team.joined("first", "second", "third", "fourth")
    for number in range(3):
        machines[0]("work create", title=f"Unit {number}", standalone=True)
    machines[0].sync()
    got = [each.get("title") or each["error"]["code"] for each in race(machines, {})]
    assert sorted(got) == ["Unit 0", "Unit 1", "Unit 2", "not_found"]


def test_a_claim_is_seen_at_once_is_renewed_and_is_released(team):
    first, second = team.joined("first", "second")
    first("goal create", **contract(start=True))
    sync(first, second)
    first("work claim", "codex", id="W1")
    assert first("team status")["unsent"] == 0
    refused = second.error("work claim", "codex", id="W1", goal="G1")
    assert (refused["code"], "first's codex" in refused["message"]) == ("conflict", True)
    assert second.error("work done", "codex", ids=["W1"])["code"] in ("conflict", "refused")
    first("work claim", "codex", id="W1")
    first("work abandon", "codex", id="W1", reason="Stuck")
    first.sync()
    assert second("work claim", "codex", goal="G1")["claimed_by"] == "codex"
    assert first.sync()["conflicts"] == []


def test_a_claim_lapses_as_usual(pair, monkeypatch):
    first, second = pair
    with_a_unit(first, second)
    with monkeypatch.context() as earlier:
        now = clock.now
        earlier.setattr(clock, "now", lambda days_ago=0: now(days_ago + 121 / 1440))
        first("work claim", "codex", id="W1")
    second("work claim", "cursor", id="W1")
    assert "second's cursor" in first.error("work claim", "codex", id="W1")["message"]


def test_with_no_connection_a_claim_is_unavailable_and_an_offline_one_gives_way(team, monkeypatch):
    first, second = team.joined("first", "second")
    with_a_unit(first, second)
    first("work claim", "codex", id="W1")
    with team.server.down(), monkeypatch.context() as later:
        error = second.error("work claim", "cursor", id="W1")
        assert (error["code"], error["fix"]) == ("unavailable", "brain work claim W1 --offline")
        assert second("work show", id="W1")["status"] == "open"
        now = clock.now
        later.setattr(clock, "now", lambda days_ago=0: now(days_ago - 0.01))
        assert second("work claim", "cursor", id="W1", offline=True)["status"] == "claimed"
    sync(second, first)
    for each in (first, second):
        assert each("work show", id="W1")["claimed_by"] == "codex"
        assert {"field": "claimed_by", "value": "cursor"} in each("team status")["conflicts"][0]["lost"]


def test_a_unit_that_is_not_shared_is_claimed_without_the_remote(pair):
    first, _ = pair
    first("project add", name="other")
    first("work create", title="Elsewhere", standalone=True, project="other")
    with first.team.server.down():
        assert first("work claim", id="W1")["status"] == "claimed"


@pytest.mark.parametrize("step", [(syncing.Sync, "take"), (granting, "_ask")])
def test_a_claim_that_was_cut_off_after_the_remote_granted_it_is_still_the_callers(pair, monkeypatch, step):
    first, second = pair
    with_a_unit(first, second)
    original = getattr(*step)

    def cut(sync, given, *more):
        if step[1] == "_ask":
            original(sync, given, *more)
        elif not given:
            return
        raise KeyboardInterrupt

    first.sync()
    with monkeypatch.context() as patch:
        patch.setattr(*step, cut)
        with pytest.raises(KeyboardInterrupt):
            first("work claim", "codex", id="W1")
    assert second.error("work claim", "codex", id="W1")["code"] == "conflict"
    assert first("work claim", "codex", id="W1")["status"] == "claimed"
    assert first("work done", "codex", ids=["W1"])["status"] == "done"


def test_a_unit_that_was_just_handed_over_is_claimed_by_its_ref(pair):
    first, second = pair
    ref = first("work create", title="Review", standalone=True)["ref"]
    first.sync()
    assert second.error("work show", id=ref)["fix"] == "brain team sync"
    assert second("work claim", id=ref)["title"] == "Review"


def test_two_containers_with_copies_of_one_ledger_are_two_machines(pair, monkeypatch):
    first, _ = pair
    with_a_unit(first)
    image = first("backup")["path"]
    first("work claim", "codex", id="W1")
    first("restore", backup=image)
    monkeypatch.setattr(os, "uname", lambda: SimpleNamespace(nodename="another"))
    assert first.error("work claim", "codex", id="W1")["code"] == "conflict"
