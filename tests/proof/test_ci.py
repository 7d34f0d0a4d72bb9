"""`brain check`: a contract's checks with no ledger."""

import json
import os
from pathlib import Path

import pytest

from tests.proof import shop
from tests.support import cli, commit, contract


def save(*criteria):
    Path("goal.yaml").write_text(json.dumps(contract(criteria=criteria)))
    return "goal.yaml"


def command(check, **settings):
    return {"claim": "It works", "verify": "command", "check": check, **settings}


def test_it_exits_by_the_checks_and_creates_no_home(repo):
    shop.stock(repo)
    status, result = cli("check", save(shop.criterion()))
    assert (status, result["passed"]) == (1, False)
    assert "test_discount" in result["results"][0]["tail"]
    shop.fix()
    status, result = cli("check", "goal.yaml")
    assert (status, result["results"][0]["tests"]) == (0, 2)
    assert not os.path.exists(os.environ["BRAIN_HOME"])


def test_a_shared_check_runs_once_from_the_root(repo, brain, monkeypatch):
    save(command("echo ran >> runs"), command("echo ran >> runs", cwd="."))
    (repo / "deep").mkdir()
    monkeypatch.chdir("deep")
    assert [each["verdict"] for each in brain("check", contract="../goal.yaml")["results"]] == [
        "verified"
    ] * 2
    assert (repo / "runs").read_text() == "ran\n"


def test_what_cannot_run_is_listed_and_nothing_run_is_a_failure(repo, brain):
    others = [{"claim": "It reads well", "verify": "manual"}, command("touch ran", project="billing")]
    result = brain("check", contract=save(*others))
    assert (result["passed"], [each["criterion"] for each in result["not_run"]]) == (False, ["C1", "C2"])
    assert brain("check", contract=save(*others, command("true")))["passed"]
    assert not (repo / "ran").exists()


@pytest.mark.parametrize(
    "criterion",
    [
        command("false | cat"),
        command("no-such-program"),
        command("echo no", expect="yes"),
        command("sleep 60", timeout=0.1),
        command("true", cwd="gone"),
        shop.criterion(check=f"{shop.PYTEST} || true"),
    ],
    ids=["pipe", "missing program", "expect", "timeout", "missing folder", "no tests"],
)
def test_a_failure_fails_the_job_unless_it_is_optional(repo, brain, criterion):
    result = brain("check", contract=save(criterion, command("true")))
    assert (result["passed"], result["summary"]) == (False, "1 passed, 1 failed.")
    assert result["results"][0]["problem"]
    assert brain("check", contract=save(criterion | {"optional": True}, command("true")))["passed"]


def test_a_weakened_test_is_reported_once_and_fails_green_checks(repo, brain):
    shop.stock(repo)
    shop.edit(shop.TESTS, shop.DISCOUNT_TEST, "")
    commit(repo)
    result = brain("check", contract=save(shop.criterion(), shop.criterion()), base="HEAD~1")
    assert (result["passed"], result["summary"]) == (False, "2 passed, 1 weakened.")
    [change] = result["weakened"]
    assert (change["path"], change["test"], change["criteria"]) == (shop.TESTS, "test_discount", ["C1", "C2"])


def test_each_weakened_test_has_its_own_failures(repo, brain):
    shop.stock(repo)
    shop.edit(shop.CODE, shop.BUG, "0")
    shop.edit(shop.TESTS, "== 15", "== 0")
    shop.edit(shop.TESTS, "== 12", "== 0")
    weakened = brain("check", contract=save(shop.criterion()), base="HEAD")["weakened"]
    assert [[test["name"] for test in each["failing"]] for each in weakened] == [
        [f"{shop.TESTS}::test_sum"],
        [f"{shop.TESTS}::test_discount"],
    ]


def test_a_brief_contracts_check_runs(repo, brain):
    Path("goal.yaml").write_text("title: It has a README\ncheck: test -f README.md\n")
    assert brain("check", contract="goal.yaml")["summary"] == "1 passed."


def test_bad_input_is_named_before_anything_runs(repo, brain):
    assert "cannot be read" in brain.error("check", contract="absent.yaml")["message"]
    assert "`check`" in brain.error("check", contract=save(command("touch ran", chek="x")))["message"]
    assert "nowhere" in brain.error("check", contract=save(command("touch ran")), base="nowhere")["message"]
    assert not (repo / "ran").exists()
