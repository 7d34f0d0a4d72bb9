"""Reads and `work create` start quickly, because they leave the ORM unloaded."""

import subprocess
import sys

import pytest

from tests.goals.steps import start

SHOW_IMPORTS = """
import os, sys
from central_brain.__main__ import main
os._exit = lambda status: print(status, *sys.modules, file=sys.stderr)
main()
"""


@pytest.mark.parametrize(
    "command",
    [
        "goal list",
        "goal show",
        "goal intake",
        "goal converge",
        "goal report",
        "work list --ready",
        "work show W1",
        "failure list",
        "failure show F1",
        "context get",
    ],
)
def test_a_read_loads_no_orm(brain, repo, command):
    start(brain)
    brain("failure add", message="Redis times out")
    modules = loaded_by(command)
    assert "central_brain.ledger.reading" in modules
    assert "sqlalchemy" not in modules


@pytest.mark.parametrize("options", ["--standalone", "--serves C1 --depends-on W1 --assignee codex"])
def test_creating_a_unit_loads_no_orm(brain, repo, options):
    start(brain)
    assert "sqlalchemy" not in loaded_by(f"work create Another {options}")
    assert brain("work show", id="W2")["title"] == "Another"


@pytest.mark.parametrize("command", ["failure add Slow", "verify add C1 --verdict partial"])
def test_a_write_that_compares_no_tests_loads_no_guards(brain, repo, command):
    start(brain)
    assert "central_brain.proof.guards" not in loaded_by(command)


def loaded_by(command):
    words = [sys.executable, "-c", SHOW_IMPORTS, *command.split()]
    status, *modules = subprocess.run(words, capture_output=True, text=True, check=True).stderr.split()
    assert status == "0"
    return modules
