"""`brain check --base` rehearses as a goal does."""

import json
import os

from tests.proof.rehearsal.support import CART, CODE, DISCOUNT, PYTEST, SUM, TAX, edit, fix
from tests.support import cli, commit, contract, git


def check(*criteria, base="HEAD", **keys):
    criteria = [{"claim": "It works", "verify": "test", "check": PYTEST} | each for each in criteria or [{}]]
    given = json.dumps(contract(criteria=criteria, **keys))
    return cli("check", "-", *(["--base", base] if base else []), stdin=given)[1]


def doubts(result):
    return [doubt["kind"] for doubt in result["doubts"]]


def test_a_fix_on_a_branch_is_demonstrated_and_a_harmless_edit_cleared(shop):
    git(shop, "checkout", "-qb", "work")
    edit(CART, "== 15\n", f"== 15\n    assert total([1]) == 1\n{DISCOUNT}")
    fix()
    commit(shop)
    result = check({}, {}, base="main")
    assert (result["passed"], result["assurance"], result["weakened"]) == (True, "demonstrated", [])
    assert [(each["before"], each["fixed_tests"]) for each in result["results"]] == [
        ("failed", [f"{CART}::test_discount"])
    ] * 2
    [change] = result["test_changes"]
    assert (change["test"], change["cleared"], change["criteria"]) == ("test_sum", "rehearsal", ["C1", "C2"])
    assert not os.path.exists(os.environ["BRAIN_HOME"])


def test_a_green_run_that_shows_nothing_passes_as_weak(shop):
    unchanged = check({"check": f"{PYTEST} --junitxml=junit.xml"})
    assert (unchanged["passed"], unchanged["assurance"]) == (True, "weak")
    assert "nothing_changed" in doubts(unchanged)
    fix()
    for result in (check(base=None), check({"rehearse": False})):
        assert (result["results"][0]["before"], doubts(result)) == ("unknown", ["before_unknown"])
        assert result["fingerprint"] not in (None, unchanged["fingerprint"])


def test_a_command_is_rehearsed_only_if_it_asks(shop):
    fix()
    grep = {"verify": "command", "check": f"grep -q 'prices) - discount' {CODE}"}
    assert [each["before"] for each in check(grep, grep | {"rehearse": True})["results"]] == [
        "unknown",
        "failed",
    ]


def test_a_changed_expectation_fails_the_job_unless_it_is_listed(shop):
    edit(CODE, "RATE = 2", "RATE = 3")
    edit(TAX, "== 20", "== 30")
    result = check()
    assert (result["passed"], result["assurance"]) == (False, None)
    assert [test["name"] for test in result["weakened"][0]["failing"]] == [f"{TAX}::test_tax"]
    result = check(changes_tests=[f"{TAX}::test_tax"])
    assert (result["assurance"], result["test_changes"][0]["cleared"]) == ("demonstrated", "listed")


def test_a_listed_test_that_is_removed_is_a_doubt(shop):
    edit(CART, SUM, DISCOUNT)
    fix()
    result = check(changes_tests=[CART])
    assert (result["passed"], doubts(result)) == (True, ["own_waiver"])


def test_a_refactor_is_preserved(shop):
    edit(CODE, "price * RATE", "RATE * price")
    assert check(refactor=True)["assurance"] == "preserved"


def test_names_come_from_the_results_glob(repo):
    script = """grep -q new state && r= || r='<failure message="old"/>'
echo "<testsuite><testcase classname='Shop' name='is_new'>$r</testcase></testsuite>" > out.xml; test -z "$r"
"""
    (repo / "run.sh").write_text(script)
    (repo / "state").write_text("old")
    commit(repo)
    (repo / "state").write_text("new")
    [name] = check({"check": "sh run.sh", "results": "out.xml"})["results"][0]["fixed_tests"]
    assert name.endswith("is_new")


def test_a_check_that_puts_the_tests_back_clears_nothing(shop):
    edit(CART, "== 15", ">= 15")
    assert not check({"check": f"{PYTEST} && git checkout -q tests"})["passed"]
