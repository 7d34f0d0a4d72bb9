"""Random edits and exchanges between three ledgers whose clocks disagree.

A model beside them notes which edits each ledger has heard of, and so which ones an edit knowingly replaces.
"""

import json
import os
import random
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

from central_brain import api
from tests.exchange.ledgers import lost
from tests.support import contract

NAMES = "abc"
CHECKED = [{"claim": "It holds", "verify": "command", "check": "true"}]
LINE = "requirements WHERE label = 'C1' AND goal_id ="
AMEND = {"goal": 2, "reason": "Learned more"}
# An operation, its arguments, the argument that takes the value, and where the value is stored.
EDITS = [
    ("goal set", {"goal": 1}, "title", "title FROM goals WHERE id = 1"),
    ("goal set", {"goal": 1}, "objective", "objective FROM goals WHERE id = 1"),
    ("goal set", AMEND, "objective", "objective FROM goals WHERE id = 2"),
    ("goal block", {"goal": 3}, "reason", "reason FROM goals WHERE id = 3"),
    ("goal requirement edit", {"goal": 1, "id": "C1"}, "text", f"text FROM {LINE} 1"),
    ("goal requirement edit", {"goal": 1, "id": "C1"}, "check", f"command FROM {LINE} 1"),
    ("goal requirement edit", AMEND | {"id": "C1"}, "text", f"text FROM {LINE} 2"),
    ("goal requirement edit", AMEND | {"id": "C1"}, "expect", f"expect FROM {LINE} 2"),
    ("goal question answer", {"goal": 1, "id": "Q1"}, "answer", "answer FROM questions WHERE label = 'Q1'"),
    ("principle ack", {"goal": 1, "id": 2}, "reason", "reason FROM acknowledgements WHERE goal_id = 1"),
    ("work done", {"ids": [5]}, "result", "result FROM work WHERE id = 5"),
    ("work abandon", {"id": 6}, "reason", "reason FROM work WHERE id = 6"),
    ("knowledge forget", {"id": 1}, "reason", "reason FROM entries WHERE id = 1"),
]
# These change other fields of the same records, and bring the gates in.
OTHERS = [
    ("goal lock", {"goal": 3}),
    ("work done", {"ids": [2]}),
    ("verify add", {"goal": 2, "criterion": "C1", "verdict": "failed"}),
    ("goal complete", {"goal": 2, "force": True, "reason": "Enough"}),
    ("goal cancel", {"goal": 2, "reason": "Not wanted"}),
    ("knowledge add", {"text": "Port 80", "tags": ["one"]}),
    ("knowledge add", {"text": "Port 80", "tags": ["two"]}),
    ("proposal apply", {"ids": [1]}),
    ("proposal reject", {"ids": [1]}),
    ("proposal undo", {"id": 1}),
    ("project mute", {}),
    ("project unmute", {}),
    ("failure solution add", {"failure": 1, "text": "Fixed", "reproduction": "Reran"}),
    ("failure solution add", {"failure": 1, "text": "No", "verdict": "failed", "reproduction": "Reran"}),
]
# A goal goes some way along these in one ledger, with no regard for what the others did to it.
LIFE = [
    ("goal requirement edit", {"goal": 4, "id": "C1", "text": "It lasts"}),
    ("goal lock", {"goal": 4}),
    ("goal start", {"goal": 4}),
    ("goal requirement edit", {"goal": 4, "id": "C1", "text": "It is fast", "reason": "Stricter"}),
    ("work done", {"ids": [4]}),
    (
        "verify add",
        {"goal": 4, "criterion": "C1", "verdict": "verified", "type": "test", "actual": "1 passed"},
    ),
    ("goal complete", {"goal": 4}),
]


class Model:
    def __init__(self, ledgers, seed, released):
        self.released = released  # The ledgers whose exports lack `edits`, for now.
        self.is_mixed = bool(released)
        self.ledgers, self.pick = ledgers, random.Random(seed)
        self.edits, self.others = self.pick.sample(EDITS, 4), self.pick.sample(OTHERS, 5)
        self.place = {}  # Where each value was written.
        self.replaces = {}
        self.knows = {name: set() for name in NAMES}
        self.told = defaultdict(set)  # The values that each ledger's imports have listed.
        self.exports = []

    def call(self, name, operation, arguments):
        with self.ledgers.on(name, f"{self.pick.randint(6, 12):02}:00"):
            code = api.call(operation, arguments).get("error", {}).get("code")
        assert code in (None, "refused", "conflict", "invalid_input")

    def step(self):
        name = self.pick.choice(NAMES)
        self.pick.choices([self.edit, self.other, self.live, self.export, self.take], (5, 2, 1, 3, 3))[0](
            name
        )

    def edit(self, name):
        operation, arguments, key, place = self.pick.choice(self.edits)
        value = f"Value {len(self.place)}"
        self.call(name, operation, arguments | {key: value})
        if self.ledgers.sql(name, f"SELECT {place}") == [(value,)]:
            self.replaces[value] = {each for each in self.knows[name] if self.place[each] == place}
            self.place[value] = place
            self.knows[name].add(value)

    def other(self, name):
        self.call(name, *self.pick.choice(self.others))

    def live(self, name):
        for step in LIFE[: self.pick.randint(1, 10)]:
            if step[0] != "goal requirement edit" or self.pick.random() < 0.3:
                self.call(name, *step)

    def export(self, name):
        is_plain = name in self.released
        path = shutil.copy(
            self.ledgers.export(name, released=is_plain), f"../export-{len(self.exports)}.jsonl"
        )
        self.exports.append(
            (path, self.knows[name] & (self.standing(name) if is_plain else self.knows[name]))
        )

    def standing(self, name):
        return {value for *_, place in self.edits for (value,) in self.ledgers.sql(name, f"SELECT {place}")}

    def take(self, name, export=None):
        """Any export so far, however old, and whoever made it."""
        path, known = export or self.pick.choice(self.exports[-self.pick.choice([2, 99]) :])
        result = self.ledgers.take(name, path)
        self.knows[name] |= known
        self.told[name] |= {value for _, value in lost(result["conflicts"])}
        again = self.ledgers.take(name, path, all_conflicts=True)
        assert (again["added"], again["updated"]) == (0, 0)
        self.assert_nothing_is_lost(name, {value for _, value in lost(again["conflicts"])})
        return result["added"] + result["updated"]

    def assert_nothing_is_lost(self, name, kept):
        known = self.knows[name]
        unreplaced = known.difference(*(self.replaces[each] for each in known))
        standing = self.standing(name)
        assert unreplaced <= standing | kept
        assert self.is_mixed or (standing | kept) & known == unreplaced
        assert unreplaced - standing <= self.told[name]


def records(path):
    """An export without the ids that each ledger gives."""
    lines = [json.loads(line) for line in Path(path).read_text().splitlines()]
    return sorted(json.dumps(line | {"id": None, "subject": None}, sort_keys=True) for line in lines)


@pytest.mark.parametrize("released", ["", "c"])
@pytest.mark.parametrize("seed", range(int(os.environ.get("MERGE_SEEDS", "4"))))
def test_ledgers_converge_and_each_edit_stands_was_knowingly_replaced_or_is_listed(ledgers, seed, released):
    for operation, arguments in [
        ("knowledge add", {"text": "Port 80"}),
        ("goal create", contract(criteria=CHECKED)),
        ("goal create", contract(criteria=CHECKED, start=True)),
        *[("goal create", contract())] * 2,
        ("knowledge add", {"text": "Never log cards", "category": "principle"}),
        *[("principle ack", {"goal": goal, "id": 2}) for goal in (2, 3, 4)],
        ("knowledge add", {"text": "Port 81", "propose": True}),
        ("goal question add", {"goal": 1, "text": "Which port?"}),
        *[("work create", {"title": "Review", "standalone": True})] * 2,
        ("failure add", {"message": "It broke", "standalone": True}),
    ]:
        ledgers.do("a", operation, "08:00", **arguments)
    model = Model(ledgers, seed, released)
    model.export("a")
    for name in "bc":
        model.take(name)
    for _ in range(45):
        model.step()
    model.released = ""
    for _ in range(4):
        changed = 0
        for name in model.pick.sample(NAMES, 3):
            model.export(name)
            changed += sum(model.take(other, model.exports[-1]) for other in NAMES if other != name)
        if not changed:
            break
    assert not changed
    assert model.knows["a"] == set(model.place) != set()
    first, *rest = (records(ledgers.export(name)) for name in NAMES)
    assert rest == [first, first]
