"""Random real operations, judged by a model that knows only what was asked and whether it was accepted."""

import itertools
from collections import Counter
from dataclasses import dataclass

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from central_brain import api
from tests.support import contract

PICK = st.integers(0, 5)
REASON = st.sampled_from(["The owner asked.", "The owner asked.", None])


@dataclass
class Criterion:
    required: bool = True
    evidence: str = "missing"


class Ledger(RuleBasedStateMachine):
    """Every step ends with an attempt to complete, so no reachable state goes unjudged."""

    def __init__(self, seen):
        super().__init__()
        self.seen = seen
        self.wordings = (f"Case {number} passes" for number in itertools.count())

    def call(self, operation, **arguments):
        result = api.call(operation, {key: value for key, value in arguments.items() if value is not None})
        if "error" not in result:
            return result
        assert result["error"]["code"] in ("refused", "conflict", "invalid_input"), result
        return None

    def on_goal(self, operation, **arguments):
        return self.call(operation, goal=self.goal, **arguments)

    def criterion(self, pick):
        return list(self.criteria)[pick % len(self.criteria)]

    @initialize(start=st.sampled_from([True, True, False]))
    def new_goal(self, start):
        criteria = [{"claim": next(self.wordings), "verify": "test"} for _ in range(2)]
        work = [{"title": "Build it", "serves": ["C1", "C2"]}]
        goal = self.call("goal create", **contract(criteria=criteria, work=work), start=start)
        self.goal, self.locked = goal["id"], start
        self.criteria = {"C1": Criterion(), "C2": Criterion()}
        self.labels = itertools.count(3)
        self.open_work = [goal["work"][0]["id"]]
        self.failures = []

    def judge(self):
        gaps = {each.evidence for each in self.criteria.values() if each.required} - {"verified"}
        others = not self.locked or self.open_work or self.failures
        done = self.on_goal("goal complete")
        if done:
            assert not gaps, self.criteria
            assert not others
            assert any(each.required for each in self.criteria.values())
            assert (done["status"], done["completion"]) == ("completed", "attested")
            self.seen["completed"] += 1
            self.new_goal(start=True)
        elif len(gaps) == 1 and not others:
            self.seen[gaps.pop()] += 1

    def report(self, label, verdict, method="test", actual="1 passed"):
        if self.on_goal("verify add", criterion=label, verdict=verdict, type=method, actual=actual):
            sound = method == "test" and actual
            self.criteria[label].evidence = verdict if sound or verdict != "verified" else "unsound"

    def finish(self):
        if self.open_work and self.call("work done", ids=self.open_work, result="Done."):
            self.open_work = []
            self.outdate(self.criteria, "stale")

    def outdate(self, labels, why):
        for label in labels:
            if self.criteria[label].evidence == "verified":
                self.criteria[label].evidence = why

    @rule(
        pick=PICK,
        verdict=st.sampled_from(["verified", "partial", "failed"]),
        method=st.sampled_from(["test", "test", "manual"]),
        actual=st.sampled_from(["1 passed", "1 passed", None]),
    )
    def add_evidence(self, pick, verdict, method, actual):
        self.report(self.criterion(pick), verdict, method, actual)
        self.judge()

    @rule(pick=PICK, spoil=st.sampled_from([None, "partial", "failed", "amend", "work"]))
    def do_everything_but_one_thing(self, pick, spoil):
        """Chance alone seldom comes within one step of completion, which is where a gate is tested."""
        self.locked |= bool(self.on_goal("goal lock"))
        self.on_goal("goal resume")
        self.plan()
        self.on_goal("goal start")
        if spoil != "work":
            self.finish()
        for failure in list(self.failures):
            self.solve(failure, "Ran it again.")
        for label in self.criteria:
            self.report(label, "verified")
        if spoil == "work":
            self.finish()
        elif spoil == "amend":
            self.reword(self.criterion(pick), "The owner asked.")
        elif spoil:
            self.report(self.criterion(pick), spoil)
        self.judge()

    def plan(self):
        if unit := self.on_goal("work create", title=next(self.wordings), serves=list(self.criteria)):
            self.open_work.append(unit["id"])

    @rule(step=st.sampled_from(["plan", "finish", "claim", "abandon", "cancel"]))
    def work(self, step):
        if step in ("plan", "finish"):
            getattr(self, step)()
        elif self.open_work:
            reason = None if step == "claim" else "No time."
            if self.call(f"work {step}", id=self.open_work[0], reason=reason) and step == "cancel":
                del self.open_work[0]
        self.judge()

    def reword(self, label, reason):
        if self.on_goal("goal requirement edit", id=label, text=next(self.wordings), reason=reason):
            assert reason or not self.locked
            self.outdate([label], "amended")

    @rule(step=st.sampled_from(["add", "reword", "toggle", "remove"]), pick=PICK, reason=REASON)
    def amend(self, step, pick, reason):
        label = self.criterion(pick)
        chosen = self.criteria[label]
        if step == "reword":
            self.reword(label, reason)
        elif step == "add":
            line = {"text": next(self.wordings), "type": "criterion", "verify": "test"}
            if self.on_goal("goal requirement add", **line, reason=reason):
                self.criteria[f"C{next(self.labels)}"] = Criterion()
        elif step == "toggle":
            if self.on_goal("goal requirement edit", id=label, optional=chosen.required, reason=reason):
                chosen.required = not chosen.required
        elif len(self.criteria) > 1 and self.on_goal("goal requirement remove", id=label, reason=reason):
            del self.criteria[label]
        self.judge()

    def solve(self, failure, reproduction):
        solution = {"text": "Fix it", "verdict": "verified", "reproduction": reproduction}
        if self.call("failure solution add", failure=failure, **solution) and reproduction:
            self.failures.remove(failure)

    @rule(reproduction=st.sampled_from(["Ran it again.", None]))
    def fail_or_solve(self, reproduction):
        if self.failures:
            self.solve(self.failures[0], reproduction)
        elif failure := self.on_goal("failure add", message=next(self.wordings)):
            self.failures.append(failure["id"])
        self.judge()

    @rule(step=st.sampled_from(["lock", "start", "block", "resume", "force", "cancel"]), reason=REASON)
    def move(self, step, reason):
        if step == "force":
            if done := self.on_goal("goal complete", force=True, reason=reason):
                gaps = any(each.required and each.evidence != "verified" for each in self.criteria.values())
                assert not gaps or (reason and done["completion"] == "forced")
                self.new_goal(start=True)
        elif goal := self.on_goal(f"goal {step}", reason=reason if step in ("block", "cancel") else None):
            self.locked |= step in ("lock", "start")
            if step == "cancel":
                assert not self.on_goal("goal complete"), goal
                self.new_goal(start=False)
        self.judge()


def test_no_goal_completes_unforced_without_fresh_verified_evidence(tmp_path, monkeypatch):
    seen, runs = Counter(), itertools.count()

    @seed(1)
    def machine():
        monkeypatch.setenv("BRAIN_HOME", str(tmp_path / f"ledger-{next(runs)}"))
        return Ledger(seen)

    options = settings(
        max_examples=20,
        stateful_step_count=20,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=options)
    # Each fault was at some point the only thing between a goal and completion.
    assert set(seen) >= {"completed", "partial", "failed", "stale", "amended"}, seen
