"""One goal, worked on in two ledgers that do not know of each other until they swap exports."""

import random
from contextlib import contextmanager

import pytest

from central_brain import api
from tests.support import contract, sql

CHECKED = [{"claim": "It holds", "verify": "command", "check": "true"}]
SEEN = {"goal": "G1", "criterion": "C1", "verdict": "verified", "type": "test", "actual": "1 passed"}
FOR_TWO = [{"title": "Do it", "serves": ["C1", "C2"]}]
BOTH = ("laptop", "desktop")
EITHER_CLOCK = pytest.mark.parametrize("time", ["08:30", "09:00", "10:00"])


@pytest.fixture
def pair(brain, repo, machine):
    class Pair:
        def begin(self, **changes):
            with machine("laptop", "08:00"):
                brain("goal create", **contract(**changes), start=True)
            self.swap()

        @contextmanager
        def on(self, name, time="11:00"):
            with machine(name, time):
                yield

        def swap(self):
            """Both export, and then both import. The number of records that changed."""
            files, changed = [], 0
            for name in BOTH:
                with machine(name, "11:00") as own:
                    files.append(brain("export", path=own)["path"])
            for name, theirs in zip(BOTH, reversed(files), strict=True):
                with machine(name, "11:00"):
                    result = brain("import", path=theirs, accept_checks=True)
                    assert result["problems"] == []
                    changed += result["added"] + result["updated"]
            return changed

        def each(self, read):
            found = []
            for name in BOTH:
                with self.on(name):
                    found.append(read())
            return found

    return Pair()


def blockers():
    findings = api.call("goal converge", {"goal": "G1"})["findings"]
    return sorted(each["kind"] for each in findings if each["severity"] in ("CRITICAL", "HIGH"))


def status():
    return sql("SELECT status FROM goals")[0][0]


@EITHER_CLOCK
@pytest.mark.parametrize("change", [{"check": "false"}, {"expect": "never printed"}, {"text": "It is fast"}])
def test_a_run_that_did_not_know_of_an_amendment_never_counts(brain, pair, machine, time, change):
    pair.begin(criteria=CHECKED)
    with pair.on("desktop", "09:00"):
        brain("goal requirement edit", goal="G1", id="C1", reason="Stricter", **change)
    with pair.on("laptop", time):
        brain("work done", ids=["W1"])
        brain("verify run", goal="G1")
    pair.swap()
    assert pair.each(blockers) == [["stale_evidence"]] * 2
    for name in BOTH:
        with machine(name) as own:
            brain("export", path=own)
        with machine(f"copy of {name}"):
            brain("import", path=own)
            assert blockers() == ["stale_evidence"]


@EITHER_CLOCK
def test_running_a_check_does_not_undo_an_amendment_or_a_removal(brain, pair, repo, time):
    failing = {"claim": "It fails", "verify": "command", "check": "false", "guard": ["test_*.py"]}
    pair.begin(criteria=[failing, failing | {"claim": "It also fails"}], work=FOR_TWO)
    with pair.on("desktop", "09:00"):
        brain("goal requirement edit", goal="G1", id="C1", check="exit 3", reason="Stricter")
        brain("goal requirement remove", goal="G1", id="C2", reason="The same")
    with pair.on("laptop", time):
        for number in range(4):
            (repo / f"test_{number}.py").write_text("def test_it():\n    assert False\n")
            brain("verify run", goal="G1")
    pair.swap()
    lines = "SELECT command, removed FROM requirements WHERE type = 'criterion' ORDER BY label"
    assert pair.each(lambda: sql(lines)) == [[("exit 3", 0), ("false", 1)]] * 2


def test_two_removals_that_leave_no_criterion_unlock_the_goal(brain, pair):
    pair.begin(criteria=[*CHECKED, CHECKED[0] | {"claim": "It lasts"}], work=FOR_TWO)
    for name, label in zip(BOTH, ("C1", "C2"), strict=True):
        with pair.on(name):
            brain("goal requirement remove", goal="G1", id=label, reason="The same")
    pair.swap()
    assert pair.each(status) == ["draft"] * 2


@EITHER_CLOCK
def test_a_change_of_status_does_not_undo_an_amended_objective(brain, pair, time):
    pair.begin()
    with pair.on("desktop", "09:00"):
        brain("goal set", goal="G1", objective="Something else", reason="Learned more")
    with pair.on("laptop", time):
        brain("goal cancel", goal="G1", reason="Not now")
    pair.swap()
    assert (
        pair.each(lambda: sql("SELECT status, objective FROM goals"))
        == [[("cancelled", "Something else")]] * 2
    )


def test_amendments_to_different_parts_of_a_goal_both_stand(brain, pair):
    pair.begin()
    with pair.on("desktop"):
        brain("goal set", goal="G1", objective="Another aim", reason="Learned more")
    with pair.on("laptop"):
        for title in ("A name", "A better name"):
            brain("goal set", goal="G1", title=title, reason="Clearer")
    pair.swap()
    assert (
        pair.each(lambda: sql("SELECT title, objective FROM goals"))
        == [[("A better name", "Another aim")]] * 2
    )
    assert not pair.swap()


def test_a_draft_that_was_edited_elsewhere_is_not_proved_by_its_old_check(brain, pair):
    with pair.on("laptop", "08:00"):
        brain("goal create", **contract(criteria=CHECKED))
    pair.swap()
    for name, time in zip(BOTH, ("09:00", "10:00"), strict=True):
        with pair.on(name, time):
            if name == "desktop":
                brain("goal requirement edit", goal="G1", id="C1", check="false")
            brain("goal lock", goal="G1")
            brain("goal start", goal="G1")
    with pair.on("laptop"):
        brain("work done", ids=["W1"])
        brain("goal complete", goal="G1", run=True)
    pair.swap()
    assert pair.each(status) == ["active"] * 2


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("work create", {"title": "One more thing"}),
        ("failure add", {"message": "It broke"}),
        ("verify add", {"criterion": "C1", "verdict": "failed"}),
    ],
)
def test_what_the_other_machine_still_has_open_reopens_a_completed_goal(brain, pair, name, arguments):
    pair.begin()
    with pair.on("laptop", "09:00"):
        brain("work done", ids=["W1"])
        brain("verify add", **SEEN)
        brain("goal complete", goal="G1")
    with pair.on("desktop", "10:00"):
        brain(name, goal="G1", **arguments)
    pair.swap()
    assert pair.each(status) == ["active"] * 2


@EITHER_CLOCK
def test_a_report_that_did_not_know_of_finished_work_is_stale_on_both(brain, pair, time):
    pair.begin()
    with pair.on("laptop", "09:00"):
        brain("work done", ids=["W1"])
    with pair.on("desktop", time):
        brain("verify add", **SEEN)
    pair.swap()
    assert pair.each(blockers) == [["stale_evidence"]] * 2
    with pair.on("laptop", "07:00"):
        brain("verify add", **SEEN)
        brain("goal complete", goal="G1")
    pair.swap()
    assert pair.each(status) == ["completed"] * 2


def test_a_failure_still_follows_a_pass_when_the_clock_went_back(brain, pair):
    pair.begin()
    with pair.on("laptop", "10:00"):
        brain("work done", ids=["W1"])
        brain("verify add", **SEEN)
    with pair.on("laptop", "09:00"):
        brain("verify add", **SEEN | {"verdict": "failed"})
    pair.swap()
    assert pair.each(blockers) == [["contradicting_evidence"]] * 2


@pytest.mark.parametrize("proved_there", [False, True])
@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("goal requirement edit", {"id": "C1", "check": "exit 0"}),
        (
            "goal requirement add",
            {"text": "It is fast", "type": "criterion", "verify": "command", "check": ":"},
        ),
    ],
)
def test_a_completion_stands_only_if_the_merged_contract_is_met(brain, pair, name, change, proved_there):
    pair.begin(criteria=CHECKED)
    with pair.on("laptop", "08:30"):
        brain("work done", ids=["W1"])
    pair.swap()
    with pair.on("desktop", "09:00"):
        brain(name, goal="G1", reason="Stricter", **change)
        if proved_there:
            brain("verify run", goal="G1")
    with pair.on("laptop", "10:00"):
        assert brain("goal complete", goal="G1", run=True)["completion"] == "proved"
    pair.swap()
    assert pair.each(status) == ["completed" if proved_there else "active"] * 2


def test_a_completion_arrives_though_the_work_was_also_done_and_checked_here(brain, pair):
    pair.begin()
    for name, time in zip(BOTH, ("09:00", "10:00"), strict=True):
        with pair.on(name, time):
            brain("work done", ids=["W1"])
            brain("verify add", **SEEN)
    with pair.on("laptop", "09:00"):
        brain("goal complete", goal="G1")
    pair.swap()
    assert pair.each(status) == ["completed"] * 2


@pytest.mark.parametrize("seed", [*range(4), 28, 94, 140])
def test_swaps_settle_on_one_status_and_contract_whatever_the_clocks_say(brain, pair, seed):
    pick = random.Random(seed)
    pair.begin()
    steps = [
        ("work done", lambda: {"ids": ["W1"]}),
        ("verify add", lambda: SEEN | {"verdict": pick.choice(["verified", "verified", "failed"])}),
        ("goal requirement edit", lambda: {"goal": 1, "id": "C1", "text": f"{pick.random()}", "reason": "r"}),
        ("goal complete", lambda: {"goal": 1}),
    ]
    for _ in range(2):
        for _ in range(8):
            name, arguments = pick.choices(steps, weights=(2, 4, 1, 3))[0]
            with pair.on(pick.choice(BOTH), f"{pick.randint(7, 12):02}:00"):
                api.call(name, arguments())
        assert any(not pair.swap() for _ in range(4))
        ours, theirs = pair.each(lambda: (status(), sql("SELECT text FROM requirements ORDER BY label")))
        assert ours == theirs
