"""What happens to the ledger while a check runs, or between the steps of an amendment."""

import json
import shlex

import pytest

from central_brain.goals.evidence import guarding
from tests.goals.checks import start
from tests.support import BRAIN, commit, contract, kinds, sql, write


def restore_and(backup, *commands):
    return " && ".join(shlex.join([BRAIN, *words]) for words in (["restore", backup], *commands))


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [("verify run", {}), ("goal complete", {"run": True, "force": True, "reason": "Go"})],
)
def test_a_run_that_outlasts_a_restore_is_not_recorded_on_the_goal_that_took_its_id(
    brain, repo, tmp_path, operation, arguments
):
    brain("init")
    other = contract(criteria=[{"claim": "It fails", "verify": "command", "check": "false"}], start=True)
    write(tmp_path, {"other.json": json.dumps(other)})
    start(brain, restore_and(brain("backup")["path"], ["goal", "create", "--from", f"{tmp_path}/other.json"]))
    assert brain.error(operation, **arguments)["code"] == "conflict"
    goal = brain("goal show", goal="G1")
    assert (goal["status"], goal["criteria"][0]["check"], goal["criteria"][0]["evidence"]) == (
        "active",
        "false",
        None,
    )


def test_a_solution_that_outlasts_a_restore_does_not_resolve_the_failure_that_took_its_id(brain, repo):
    brain("init")
    swap = restore_and(brain("backup")["path"], ["failure", "add", "Another"])
    brain("failure add", message="No config", check=f"test -f config && {swap}")
    write(repo, {"config": ""})
    assert brain.error("failure solution add", failure="F1", text="Added it")["code"] == "conflict"
    assert sql("SELECT message, resolved FROM failures") == [("Another", 0)]


AMENDMENTS = [
    ("goal requirement edit", {"id": "C1"}),
    ("goal requirement add", {"text": "It also holds", "verify": "command"}),
]


@pytest.fixture
def amendable(brain, repo):
    write(repo, {"check.sh": "false\n"})
    commit(repo)
    start(brain, "true")


@pytest.mark.parametrize(("operation", "arguments"), AMENDMENTS)
@pytest.mark.parametrize("step", ["record", "save"])
def test_an_amendment_and_its_guard_are_stored_together_or_not_at_all(
    brain, repo, amendable, monkeypatch, operation, arguments, step
):
    with monkeypatch.context() as patch:
        patch.setattr(guarding, step, lambda *_: 1 / 0)
        brain.error(operation, **arguments, check="bash check.sh", reason="A real check")
    goal = brain("goal show")
    assert ([each["check"] for each in goal["criteria"]], goal["waivers"]) == (["true"], [])

    brain(operation, **arguments, check="bash check.sh", reason="A real check")
    write(repo, {"check.sh": "true\n"})
    assert "check_weakened" in kinds(brain("goal converge"))


def test_an_amendment_is_refused_if_another_changed_the_check_while_its_files_were_read(
    brain, amendable, monkeypatch
):
    read = guarding.read_for_amendment

    def read_then_amend(*arguments):
        recordings = read(*arguments)
        monkeypatch.setattr(guarding, "read_for_amendment", read)
        brain("goal requirement edit", id="C1", check="bash check.sh", reason="A real check")
        return recordings

    monkeypatch.setattr(guarding, "read_for_amendment", read_then_amend)
    assert brain.error("goal requirement edit", id="C1", timeout=9, reason="Slow")["code"] == "conflict"


def test_a_run_does_not_undo_the_guard_that_another_run_has_just_added(brain, repo, monkeypatch):
    write(repo, {"tests/test_a.py": "def test_a(): pass\n"})
    start(brain, "false", guard=["tests/*.py"])
    after_run = guarding.after_run

    def after_run_then_another(*arguments):
        recordings = after_run(*arguments)
        monkeypatch.setattr(guarding, "after_run", after_run)
        write(repo, {"tests/test_c.py": "def test_c(): assert 0\n"})
        brain("verify run")
        return recordings

    write(repo, {"tests/test_b.py": "def test_b(): pass\n"})
    monkeypatch.setattr(guarding, "after_run", after_run_then_another)
    brain("verify run")
    (repo / "tests/test_c.py").unlink()
    assert "check_weakened" in kinds(brain("goal converge"))
