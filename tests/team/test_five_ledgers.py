"""Five ledgers edit at random, while syncs are cut off or killed, and the remote is restored."""

import os
import random
import signal
import sys

import pytest

from tests.support import contract
from tests.team.machines import sync

STEPS = int(os.environ.get("TEAM_STEPS", "70"))
PASS = {"criterion": "C1", "verdict": "verified", "type": "test", "actual": "1 passed"}
_KILL_POINTS = ("/team/", "/exchange/merging.py", "/ledger/sessions.py")


class Model:
    def __init__(self, team, machines, seed):
        self.team, self.machines, self.pick = team, machines, random.Random(seed)
        self.written = set()
        """Each text that a command said it had stored, as a record of its own."""
        self.titles = {}
        """For each title that was set, its goal and the titles that its ledger had seen there."""
        self.backup, self.kills, self.count = None, 0, 0

    def step(self):
        actions = [self.add, self.retitle, self.change, self.sync, self.cut_off, self.kill, self.restore]
        self.pick.choices(actions, (5, 3, 6, 6, 1, 3, 0.6))[0](self.pick.choice(self.machines))

    def text(self):
        self.count += 1
        return f"Text {self.count}"

    def any(self, machine, table):
        return self.pick.choice(machine.sql(f"SELECT id FROM {table} ORDER BY uuid") or [(1,)])[0]

    def add(self, machine):
        text = self.text()
        operation, arguments = self.pick.choice(
            [
                ("knowledge add", {"text": text}),
                ("knowledge add", {"text": text, "supersedes": self.any(machine, "entries")}),
                ("goal create", contract(title=text, objective=text, start=self.pick.random() < 0.7)),
                ("work create", {"title": text, "standalone": True}),
                ("failure add", {"message": text, "goal": self.any(machine, "goals")}),
                (
                    "failure solution add",
                    {"failure": self.any(machine, "failures"), "text": text, "reproduction": "Ran"},
                ),
            ]
        )
        if self.has_worked(machine.attempt(operation, **arguments)):
            self.written.add(text)

    def retitle(self, machine):
        goal, text = self.any(machine, "goals"), self.text()
        seen = self.titles_in(machine)
        if self.has_worked(machine.attempt("goal set", goal=goal, title=text, reason="Clearer")):
            (uuid,) = machine.sql("SELECT uuid FROM goals WHERE id = ?", goal)[0]
            self.titles[text] = uuid, {each for each in seen if self.titles.get(each, [""])[0] == uuid}

    def change(self, machine):
        goal, unit = self.any(machine, "goals"), self.any(machine, "work")
        own_work = [number for (number,) in machine.sql("SELECT id FROM work WHERE goal_id = ?", goal)]
        finish = [
            ("goal resume", {"goal": goal}),
            ("work done", {"ids": own_work or [unit]}),
            ("verify add", {"goal": goal, **PASS}),
            ("goal complete", {"goal": goal}),
        ]
        for operation, arguments in self.pick.choice(
            [
                finish,
                finish[: self.pick.randint(1, 3)],
                [("knowledge forget", {"id": self.any(machine, "entries"), "reason": self.text()})],
                [("knowledge credit", {"ids": [self.any(machine, "entries")]})],
                [("goal block", {"goal": goal, "reason": self.text()})],
                [
                    (
                        "goal requirement edit",
                        {"goal": goal, "id": "C1", "text": self.text(), "reason": "Better"},
                    )
                ],
                [("work claim", {"id": unit, "offline": self.pick.random() < 0.5})],
                [("work abandon", {"id": unit, "reason": self.text()})],
            ]
        ):
            self.has_worked(machine.attempt(operation, **arguments))

    def has_worked(self, result):
        assert result.get("error", {}).get("code") in (None, "refused", "conflict", "not_found"), result
        return "error" not in result

    def sync(self, machine):
        machine.sync()

    def cut_off(self, machine):
        with self.team.server.down():
            self.add(machine)
            assert machine.error("team sync")["code"] == "unavailable"

    def kill(self, machine):
        """SIGKILL, as some function of the sync returns."""
        self.add(machine)
        left = int(2 ** self.pick.uniform(4, 10))

        def count(frame, event, _):
            nonlocal left
            if event == "return" and any(each in frame.f_code.co_filename for each in _KILL_POINTS):
                left -= 1
                if not left:
                    os.kill(os.getpid(), signal.SIGKILL)

        if not (pid := os.fork()):
            try:
                sys.setprofile(count)
                machine.attempt("team sync")
            finally:
                os._exit(0)
        self.kills += os.WIFSIGNALED(os.waitpid(pid, 0)[1])

    def restore(self, _):
        if self.backup is None:
            self.backup = self.team.server.backup()
        else:
            self.team.server.restore(self.backup)
            self.backup = None

    def titles_in(self, machine):
        lost = [each for conflict in machine("team status")["conflicts"] for each in conflict["lost"]]
        standing = {title for (title,) in machine.sql("SELECT title FROM goals")}
        return standing | {each["value"] for each in lost if each["field"] == "title"}


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("seed", range(int(os.environ.get("TEAM_SEEDS", "1"))))
def test_the_ledgers_end_equal_and_no_acknowledged_write_is_lost(team, seed):
    machines = team.joined("first", "second", "third", "fourth", "fifth")
    for _ in range(2):
        machines[0]("goal create", **contract(start=True))
    sync(*machines)
    model = Model(team, machines, seed)
    model.restore(None)
    for _ in range(STEPS):
        model.step()
    for _ in range(5):
        if not sum(result["sent"] + result["received"] for result in [each.sync() for each in machines]):
            break
    else:
        pytest.fail("The ledgers never stop sending.")
    newcomer = team.machine("sixth")
    newcomer.share()
    first, *others = (each.records() for each in (*machines, newcomer))
    for other in others:
        assert other == first
    assert model.kills
    assert {text for text in model.written if f'"{text}"' not in "".join(first)} == set()
    replaced = set().union(*(seen for _, seen in model.titles.values()))
    for each in machines:
        assert model.titles.keys() - replaced <= model.titles_in(each)
        assert set(each("team status")["held"].values()) == {0}
