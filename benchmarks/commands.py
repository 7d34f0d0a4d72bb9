"""Commands and the server with 5,000 goals: python -m benchmarks.commands [ENTRIES ...] [--runs N]

L is the time to import sqlalchemy.orm, typer and pydantic.
"""

import argparse
import json
import os
import sys
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from benchmarks import ledgers, measure, peer, server
from benchmarks.search_speed import opening, stored_texts

GOALS = 5000
LISTS = ("goal list", "work list", "failure list", "knowledge list", "proposal list", "project list", "log")
SHOWN = {"work": "W1", "failure": "F1", "knowledge": "K100", "proposal": "P1"}
LIBRARIES = [sys.executable, "-c", "import sqlalchemy.orm, typer, pydantic"]


def brain(*words, stdin=b""):
    return measure.command([measure.BRAIN, *words], stdin)


def listing(*words):
    """A job whose answer must have rows, because an empty list is quick for the wrong reason."""

    def job():
        assert json.loads(brain(*words)())["items"], words

    return job


def time_quick(goal, runs):
    ledgers.brain("failure add", message="The limiter lets one request too many through", standalone=True)
    with patch.dict(os.environ, BRAIN_AGENT="codex"):  # An agent's global principle waits as a proposal.
        ledgers.brain(
            "knowledge add", text="Every change has a test", category="principle", **{"global": True}
        )
    jobs = {
        "brain --help": (brain("--help"), 5),
        "context get": (brain("context", "get"), 8),
        "goal current": (brain("goal", "current"), 8),
        **{name: (listing(*name.split()), 8) for name in LISTS},
        **{f"{noun} show": (brain(noun, "show", record), 8) for noun, record in SHOWN.items()},
        "goal show": (brain("goal", "show", goal), 8),
    }
    for names in few_at_a_time(jobs):
        base, *times = measure.medians(
            measure.command(measure.B), *(jobs[name][0] for name in names), runs=runs
        )
        for name, taken in zip(names, times, strict=True):
            measure.report(f"{name} (B = {base * 1000:.0f} ms)", taken / base, "B", jobs[name][1])


def few_at_a_time(jobs):
    """So that each is timed within seconds of its baseline."""
    return [list(jobs)[start : start + 3] for start in range(0, len(jobs), 3)]


def time_short(goal, query, runs):
    prose, contract = ledgers.Prose(seed=2), json.dumps(ledgers.CONTRACT).encode()
    Path("test_limit.py").write_text("def test_limit():\n    assert allowed(100)\n")
    criterion = ledgers.CONTRACT["criteria"][0] | {"check": "pytest test_limit.py"}
    checked = json.dumps(ledgers.CONTRACT | {"criteria": [criterion]}).encode()
    jobs = {
        "knowledge add": lambda: brain("knowledge", "add", prose(30))(),
        "goal create --start": brain("goal", "create", "--from", "-", "--start", stdin=contract),
        "goal create --start, with a check": brain("goal", "create", "--from", "-", "--start", stdin=checked),
        "work create": brain("work", "create", "Another unit", "--standalone"),
        "verify add": brain("verify", "add", "C1", "-g", goal, "--verdict", "partial"),
        "failure add": lambda: brain("failure", "add", prose(10), "--standalone")(),
        "goal converge": brain("goal", "converge", goal),
        "search by keywords": listing("search", query),
    }
    baselines = measure.command(measure.B), measure.command(LIBRARIES)
    for names in few_at_a_time(jobs):
        b, base, *times = measure.medians(*baselines, *(jobs[name] for name in names), runs=runs)
        for name, taken in zip(names, times, strict=True):
            measure.report(f"{name} (L = {base / b:.1f} B)", taken / base, "L", 1.25)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000], metavar="ENTRIES")
    parser.add_argument("--runs", type=int, default=21)
    options = parser.parse_args()
    peer.run(options.runs)
    for size in options.sizes:
        with measure.scratch() as folder, chdir(ledgers.build(folder, size, GOALS)[0]):
            print(f"{size:,} entries, {GOALS:,} goals", flush=True)
            ledgers.add_past()
            goal, query = ledgers.start_goal(), opening(stored_texts()[0], 8)
            time_quick(goal, options.runs)
            server.run(query, options.runs)
            time_short(goal, query, options.runs)


if __name__ == "__main__":
    main()
