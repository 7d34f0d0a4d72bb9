"""A rehearsal runs only the tests that an edit can bear on."""

import pytest

from central_brain.proof.rehearsal import reached_tests
from central_brain.proof.rules.guards.differences import Difference, may_outlast_its_test
from tests.proof.rehearsal.support import CART, CODE, DISCOUNT, TAX, Goal, append, edit, fix
from tests.support import write

LOGGING = """import os

import pytest


@pytest.fixture(autouse=True)
def log(request):
    with open(os.environ["RUN_LOG"], "a") as file:
        print(request.node.name, __file__, file=file)
"""
HELPER = "from shop import tax\n\n\ndef close(a, b):\n    return a == b\n\n\n"
HELPER += "def test_ten():\n    assert close(tax(10), 20)\n\n\ndef test_plain():\n    assert tax(1)\n"


@pytest.fixture
def logged(shop, tmp_path, monkeypatch):
    """Begins a goal, and gives a function that lists the tests which ran in a copy."""
    log = tmp_path / "log"
    # Written into the fixture, the path's words would count as code that it reaches: xdist's has "popen".
    monkeypatch.setenv("RUN_LOG", str(log))

    def ran():
        return [line.split()[0] for line in log.read_text().splitlines() if str(shop) not in line]

    def begin(files=None):
        goal = Goal(shop, {"tests/conftest.py": LOGGING, **(files or {})})
        return goal, ran

    return begin


def test_an_edit_within_a_test_reruns_that_test_alone(logged):
    goal, ran = logged()
    edit(TAX, "== 20\n", "== 20\n    assert tax(1) == 2\n")
    assert (goal.locked()[1], ran()) == ([], ["test_tax"])


def test_an_edit_to_a_helper_reruns_the_tests_that_use_it_here_and_in_files_that_import_it(logged):
    user = "from shop import tax\nfrom test_near import close\n\n\ndef test_five():\n"
    user += "    assert close(tax(5), 11 - 1)\n"
    goal, ran = logged({"tests/test_near.py": HELPER, "tests/test_user.py": user})
    edit("tests/test_near.py", "a == b", "b == a")
    assert (goal.locked()[1], ran()) == ([], ["test_ten", "test_five"])


def test_a_loosened_helper_is_caught_by_a_test_in_another_file(logged):
    user = "from shop import tax\nfrom test_near import close\n\n\ndef test_five():\n"
    user += "    assert close(tax(5), 11)\n"
    goal, _ = logged({"tests/test_near.py": HELPER, "tests/test_user.py": user})
    edit("tests/test_near.py", "a == b", "abs(a - b) < 2")
    found, flagged = goal.locked()
    assert [test["name"] for test in found["failing"]] == ["tests/test_user.py::test_five"]
    assert flagged == [("tests/test_near.py", "close")]


def test_an_edit_to_settings_reruns_every_test(logged):
    goal, ran = logged()
    edit("pyproject.toml", "testpaths", 'addopts = "--strict-markers"\ntestpaths')
    assert (goal.locked()[1], ran()) == ([], ["test_sum", "test_tax", "test_free"])


def test_one_control_serves_both_rehearsals(logged):
    goal, _ = logged()
    edit(CODE, "sum(prices)", "sum(prices) + 1")
    edit(CART, "== 15", "== 16")
    found = goal.rehearse()
    assert (found["old_code"]["before"], found["locked_tests"]["all_pass"]) == ("failed", False)
    assert sum("control" in line for line in goal.runs) == 1


@pytest.mark.parametrize(
    ("line", "outlasts"),
    [
        ("    shop.RATE = 3", True),
        ("    shop.RATES['eu'] += 1", True),
        ("    del shop.RATES['eu']", True),
        ("    setattr(shop, 'RATE', 3)", True),
        ("    mock.patch('shop.tax').start()", True),
        ("    os.environ.update(RATE='3')", True),
        ("  Object.assign(shop, { rate: 3 })", True),
        ("    monkeypatch.setattr(shop, 'RATE', 3)", False),
        ("    self.rate = 3", False),
        ("    assert shop.RATE == 3", False),
        ("    result = shop.tax(price=3)", False),
        ("    shop.tax(price=3)", False),
    ],
)
def test_a_write_that_later_tests_see_is_told_from_one_that_they_do_not(line, outlasts):
    plain = "def test_tax():\n    assert tax(1)"
    for before, after in ((plain, f"{plain}\n{line}"), (f"{plain}\n{line}", plain)):
        assert may_outlast_its_test(Difference("changed", "", None, "", before, after)) is outlasts


def test_a_file_that_inherits_an_edited_test_runs_whole_even_if_it_was_edited_too(shop):
    base = "from shop import tax\n\n\nclass TestBase:\n    price = 0\n\n    def test_tax(self):\n"
    base += "        assert tax(self.price) == self.price * 2\n"
    heir = "import test_base\n\n\nclass TestHeir(test_base.TestBase):\n    price = 1\n\n\n"
    heir += "def test_other():\n    assert test_base\n"
    goal = Goal(shop, {"tests/test_base.py": base, "tests/test_heir.py": heir})
    edit(CODE, "price * RATE", "3 if price == 1 else price * RATE")
    edit("tests/test_base.py", "==", ">=")
    edit("tests/test_heir.py", "assert test_base", "assert test_base.TestBase")
    found, flagged = goal.locked()
    assert [test["name"] for test in found["failing"]] == ["tests/test_heir.py::TestHeir::test_tax"]
    assert ("tests/test_base.py", "TestBase::test_tax") in flagged


def test_renaming_a_helpers_class_is_cleared(shop):
    test = "from shop import tax\n\n\nclass Price:\n    net = 1\n\n\ndef test_net():\n"
    test += "    assert tax(Price.net) == 2\n"
    goal = Goal(shop, {"tests/test_net.py": test})
    write(shop, {"tests/test_net.py": test.replace("Price", "Cost")})
    assert goal.locked()[1] == [] != goal.changes


@pytest.fixture
def slow(monkeypatch):
    """Every suite counts as one that is worth narrowing."""
    monkeypatch.setattr(reached_tests, "SHORTEST_SECONDS", 0)


def test_only_the_tests_that_reach_the_work_run_on_the_old_code(logged, slow):
    goal, ran = logged()
    edit(CODE, "price * RATE", "RATE * price")
    assert (goal.old_code()["before"], set(ran())) == ("passed", {"test_sum", "test_tax", "test_free"})
    edit(CODE, "RATE * price", "price * RATE")
    edit(CODE, "sum(prices) + discount", "discount + sum(prices)")
    assert (goal.old_code()["before"], ran()[3:]) == ("passed", ["test_sum"])


def test_a_check_that_was_seen_to_fail_runs_whole(logged, slow):
    goal, ran = logged({"tests/test_off.py": f"from shop import total\n{DISCOUNT}"})
    goal.see_red()
    fix()
    append(TAX, "\n\ndef test_new():\n    assert tax(1) == 2\n")
    assert (goal.old_code()["before"], "test_free" in ran()) == ("failed", True)


ROUTES = {
    "a caller": ("def net():\n    return total([5], 1)\n", "shop.net()"),
    "a table": ("WAYS = {'net': total}\n", "shop.WAYS['net']([5], 1)"),
    "another name": ("from shop import total as net\n", "shop.net([5], 1)"),
    "a method": ("class Till:\n    def __call__(self):\n        return total([5], 1)\n", "shop.Till()()"),
    "a registry": ("ALL = []\n\n\n@ALL.append\ndef net():\n    return total([5], 1)\n", "shop.ALL[0]()"),
    "a subclass": (
        "class Way:\n    def each():\n        return Way.__subclasses__()\n\n\n"
        "class Net(Way):\n    def of():\n        return total([5], 1)\n",
        "shop.Way.each()[0].of()",
    ),
    "a computed name": ("", "getattr(shop, 'to' + 'tal')([5], 1)"),
    "a fixture": ("", "net"),
    "a framework": (
        "def view():\n    return total([5], 1)\n\n\n"
        "def get(name):\n    import shop\n\n    return getattr(shop, name + 'ew')()\n",
        "shop.get('vi')",
    ),
}


@pytest.mark.parametrize("route", ROUTES)
def test_an_old_test_that_reaches_the_fix_indirectly_is_found(shop, slow, route):
    code, call = ROUTES[route]
    append(CODE, f"\n\n{code}")
    fixture = "import pytest, shop\n\n\n@pytest.fixture\ndef net():\n    return shop.total([5], 1)\n"
    test = f"import shop\n\n\ndef test_off({call * (call == 'net')}):\n    assert {call} == 4\n"
    goal = Goal(shop, {"tests/conftest.py": fixture, "tests/test_off.py": test})
    fix()
    assert goal.old_code()["fixed_tests"] == ["tests/test_off.py::test_off"]


def test_old_code_that_did_not_import_is_found(shop, slow):
    append(CODE, "import no_such_module\n")
    goal = Goal(shop, {"README.md": ""})
    edit(CODE, "import no_such_module\n", "")
    assert goal.old_code()["before"] == "failed"


def test_an_old_test_that_starts_a_process_is_always_run(shop, slow):
    test = "from subprocess import check_output\n\n\ndef test_off():\n"
    test += "    assert check_output(['sh', 'tests/off.sh']) == b'4\\n'\n"
    script = ".venv/bin/python -c 'import shop; print(shop.total([5], 1))'"
    goal = Goal(shop, {"tests/test_off.py": test, "tests/off.sh": script})
    fix()
    assert goal.old_code()["fixed_tests"] == ["tests/test_off.py::test_off"]
