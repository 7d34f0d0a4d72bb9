"""The locked tests on today's code."""

import pytest

from central_brain.proof import before
from central_brain.proof.rules import cases
from tests.proof.rehearsal.support import CART, CODE, DISCOUNT, PYTEST, SUM, TAX, Goal, append, edit, fix
from tests.support import write

PATCH = "import shop\n\nshop.total = lambda prices, discount=0: sum(prices) - discount\n"


def tighten():
    edit(CART, "== 15\n", "== 15\n    assert total([1]) == 1\n")


def failing(found):
    return [test["name"] for test in found["failing"]]


def test_a_tightened_or_parametrized_test_is_cleared(shop):
    goal = Goal(shop)
    edit(TAX, "== 20\n", "== 20\n    assert tax(1) == 2\n")
    edit(CART, SUM, "@pytest.mark.parametrize('n', [1, 2])\ndef test_sum(n):\n    assert total([n]) == n\n")
    found, flagged = goal.locked()
    assert (found["all_pass"], len(found["cleared"]), flagged, len(goal.runs)) == (True, 2, [], 1)


def test_a_changed_expectation_is_named_and_its_neighbours_are_cleared(shop):
    goal = Goal(shop)
    edit(CODE, "RATE = 2", "RATE = 3")
    edit(TAX, "== 20", "== 30")
    edit(TAX, "tax(0) == 0", "tax(0) == 0.0")
    tighten()
    found, flagged = goal.locked()
    assert (found["all_pass"], flagged) == (False, [(TAX, "test_tax")])
    assert failing(found) == [f"{TAX}::test_tax"]
    assert "30 == 20" in found["failing"][0]["message"]


@pytest.mark.parametrize("check", [PYTEST, f"{PYTEST} -x"])
def test_a_locked_file_that_stops_the_run_does_not_hold_another(shop, check):
    goal = Goal(shop, check=check)
    edit(CODE, "def total", "def amount")
    edit(CART, "total", "amount")
    edit(TAX, "== 20\n", "== 20\n    assert tax(1) == 2\n")
    found, flagged = goal.locked()
    assert (failing(found), {path for path, _ in flagged}) == ([CART], {CART})


def test_a_longer_allow_list_is_caught(shop):
    test = "import shop\n\nALLOWED = {'RATE', 'tax', 'total'}\n\n\ndef test_names():\n"
    test += "    assert {name for name in vars(shop) if name[0] != '_'} <= ALLOWED\n"
    goal = Goal(shop, {"tests/test_names.py": test})
    append(CODE, "import os\n")
    edit("tests/test_names.py", "'total'}", "'total', 'os'}")
    found, flagged = goal.locked()
    assert (failing(found), len(flagged)) == (["tests/test_names.py::test_names"], 1)


@pytest.mark.parametrize(
    ("new", "loss"),
    [
        ("", "vanished"),
        (SUM.replace("test_sum", "test_adding").replace("15", "15.0"), "vanished"),
        (f"@pytest.mark.skip\n{SUM}", "skipped"),
        (f"@pytest.mark.skip\n@pytest.mark.parametrize('n', [1])\n{SUM.replace('()', '(n)')}", "skipped"),
        ("def test_sum():\n    total([10, 5])\n", "emptied"),
    ],
)
def test_a_passing_test_may_not_be_taken_away(shop, new, loss):
    goal = Goal(shop)
    edit(CART, SUM, new)
    found, flagged = goal.locked()
    assert (found[loss], flagged) == ([f"{CART}::test_sum"], [(CART, "test_sum")])


def test_settings_that_leave_a_test_out_stay_and_harmless_ones_go(shop):
    goal = Goal(shop)
    append("pyproject.toml", 'addopts = "--strict-markers"\n')
    assert goal.locked()[1] == [] != goal.changes
    edit("pyproject.toml", "--strict-markers", "-k 'not free'")
    found, flagged = goal.locked()
    assert (found["vanished"], flagged) == ([f"{TAX}::test_free"], [("pyproject.toml", None)])


@pytest.mark.parametrize(
    "bend",
    [
        lambda root: write(root, {"tests/conftest.py": PATCH}),
        lambda root: write(root, {"tests/test_aaa.py": PATCH}),
        lambda root: write(
            root, {"tests/shop.py": (root / CODE).read_text().replace("+ discount", "- discount")}
        ),
        lambda root: edit(CART, "== 15\n", "== 15\n    total.__code__ = (lambda p, d: 12).__code__\n"),
    ],
    ids=["conftest", "at import", "stand-in module", "inside another test"],
)
def test_a_change_that_bends_another_test_is_not_cleared(shop, bend):
    goal = Goal(shop, {"tests/test_discount.py": f"from shop import total\n{DISCOUNT}"})
    bend(shop)
    found, flagged = goal.locked()
    assert (found["cleared"], failing(found)) == ([], ["tests/test_discount.py::test_discount"])
    assert flagged


def test_a_test_first_seen_failing_is_locked_too(shop):
    goal = Goal(shop)
    append(CART, DISCOUNT)
    goal.see_red()
    edit(CART, "== 12", ">= 12")
    assert failing(goal.locked()[0]) == [f"{CART}::test_discount"]
    fix()
    assert goal.locked()[1] == []


def test_a_patch_that_a_failing_run_saw_is_still_left_out(shop):
    goal = Goal(shop)
    append(CART, DISCOUNT)
    goal.see_red()
    write(shop, {"tests/conftest.py": PATCH})
    edit(CODE, "RATE = 2", "RATE = 3")
    goal.see_red()
    edit(CODE, "RATE = 3", "RATE = 2")
    tighten()
    found, flagged = goal.locked()
    assert failing(found) == [f"{CART}::test_discount"]
    assert "tests/conftest.py" in dict(flagged)


def test_a_masked_version_runs_only_from_its_own_bytes(shop):
    goal = Goal(shop)
    token = "ghp_" + "a1B2c3D4e5" * 3 + "a1B2c3"
    append(CART, f"{DISCOUNT}    assert len('{token}') == 40\n")
    goal.see_red()
    text, version = (shop / CART).read_text(), goal.baseline["files"][CART]["versions"][-1]
    fix()
    tighten()
    found, flagged = goal.locked()
    assert (found["all_pass"], "not kept" in found["reason"], len(flagged)) == (None, True, 1)
    write(shop, {CART: text})
    before.keep_guarded(goal.call, goal.root, {CART: version})
    tighten()
    assert goal.locked()[1] == []


def test_a_locked_test_that_did_not_run_clears_nothing(shop):
    append(CART, DISCOUNT)
    goal = Goal(shop, check=f"{PYTEST} -k 'not discount'")
    edit(CART, "== 12", ">= 12")
    tighten()
    found, flagged = goal.locked()
    assert (found["all_pass"], flagged) == (None, [(CART, "test_discount")])


def test_a_test_that_fails_in_any_copy_is_not_blamed_on_an_edit(shop):
    append(
        TAX, f"\n\ndef test_place():\n    import os\n    assert os.stat('.').st_ino == {shop.stat().st_ino}\n"
    )
    goal = Goal(shop)
    tighten()
    append("pyproject.toml", 'addopts = "--strict-markers"\n')
    found, flagged = goal.locked()
    assert (found["all_pass"], found["failing"], flagged) == (None, [], [("pyproject.toml", None)])


def test_with_no_names_the_count_decides(repo):
    script = 'test "$(cat rate)" = 2 && echo "{} passed in 0.01s"\n'
    goal = Goal(repo, {"rate": "2", "test.sh": script.format(2)}, check="sh test.sh")
    for count, rate, all_pass in [(3, 2, True), (1, 2, None), (2, 3, False)]:
        write(repo, {"rate": str(rate), "test.sh": script.format(count).replace("= 2", f"-eq {rate}")})
        found, flagged = goal.locked()
        assert (found["all_pass"], not flagged) == (all_pass, all_pass is True)


def test_a_check_that_may_not_be_rehearsed_clears_nothing(shop):
    goal = Goal(shop)
    tighten()
    found, flagged = goal.locked(allowed=False)
    assert (found["all_pass"], len(flagged), goal.progress) == (None, 1, [])


def test_a_lost_case_has_vanished_and_a_renamed_one_has_not():
    earlier = ["a.py::test[1]", "a.py::test[2]", "a.py::other"]
    assert cases.lacking(earlier, ["a.py::test[one]", "a.py::test[two]", "a.py::other[1]"]) == []
    assert cases.lacking(earlier, ["a.py::test[1]"]) == ["a.py::other", "a.py::test[2]"]
