"""Today's tests on the code from before."""

import os
import pwd
import shutil

import pytest

from tests.proof.rehearsal.support import CART, CODE, DISCOUNT, PYTEST, TAX, Goal, append, edit, fix
from tests.support import git, write

FIXED = [f"{CART}::test_discount"]


def test_a_new_test_of_a_fix_fails_before_and_only_it_runs(shop, tmp_path):
    log = tmp_path / "log"
    logs = f"def pytest_runtest_call(item):\n    print(item.name, file=open({str(log)!r}, 'a'))\n"
    goal = Goal(shop, {"conftest.py": logs})
    append(CART, DISCOUNT)
    fix()
    status = git(shop, "status", "--porcelain")
    found = goal.rehearse()
    assert (found["old_code"]["before"], found["old_code"]["fixed_tests"]) == ("failed", FIXED)
    assert (found["work"]["changed_files"], found["work"]["product_changed"]) == ([CODE, CART], True)
    assert (found["locked_tests"], found["other_checkout"]) == (None, None)
    assert log.read_text().split().count("test_sum") == 1
    assert goal.progress.count("Copying the project") == 1
    assert git(shop, "status", "--porcelain") == status


def test_an_old_test_that_the_work_fixes_is_found_by_the_whole_check(shop):
    append(CART, DISCOUNT)
    goal = Goal(shop)
    append(TAX, "\n\ndef test_one():\n    assert tax(1) == 2\n")
    fix()
    assert goal.old_code()["fixed_tests"] == FIXED


def test_a_test_that_needs_no_fix_passed_before(shop):
    goal = Goal(shop)
    append(CART, "\n\ndef test_none():\n    assert total([]) == 0\n")
    fix()
    assert goal.old_code()["before"] == "passed"


def test_nothing_runs_for_no_change_only_tests_or_a_refactor(shop):
    goal = Goal(shop)
    found = goal.rehearse(allowed=False)
    assert (found["old_code"]["before"], found["work"]["changed_files"]) == ("passed", [])
    append(CART, "\n\ndef test_none():\n    assert total([]) == 0\n")
    assert goal.old_code()["before"] == "passed"
    fix()
    assert goal.old_code(refactor=True)["before"] == goal.old_code(allowed=False)["before"] == "unknown"
    assert not goal.progress


def test_a_file_that_cannot_be_imported_names_only_its_new_tests(shop):
    goal = Goal(shop)
    append(CODE, "\n\ndef half(price):\n    return price / 2\n")
    edit(TAX, "import tax", "import half, tax")
    append(TAX, "\n\ndef test_half():\n    assert half(4) == 2\n")
    found = goal.old_code()
    assert found["fixed_tests"] == found["unbuilt_tests"] == [f"{TAX}::test_half"]


def test_a_conftest_that_cannot_be_imported_has_failed(shop):
    goal = Goal(shop)
    append(CODE, "\n\nZERO = 0\n")
    write(shop, {"tests/conftest.py": "from shop import ZERO\n"})
    append(TAX, "\n\ndef test_one():\n    assert tax(1) == 2\n")
    found = goal.old_code()
    assert (found["before"], found["unbuilt_tests"]) == ("failed", [f"{TAX}::test_one"])


def test_a_linter_that_fails_before_the_tests_begin_shows_nothing_of_them(shop):
    append(CODE, "# UNTIDY\n")
    goal = Goal(shop, check=f"! grep -n UNTIDY {CODE} && {PYTEST}")
    edit(CODE, "# UNTIDY\n", "")
    append(CART, "\n\ndef test_none():\n    assert total([]) == 0\n")
    found = goal.old_code()
    assert (found["before"], found["fixed_tests"]) == ("unknown", [])
    assert "before any test began" in found["reason"]


def test_a_set_up_that_fails_before_fails_its_tests(shop):
    goal = Goal(shop, check=".venv/bin/python -m unittest discover -s tests -p 'test_set*'")
    test = """import unittest, shop
class TestRate(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.half = shop.HALF
    def test_half(self):
        self.assertEqual(self.half, 0.5)
"""
    write(shop, {"tests/test_set_up.py": test})
    append(CODE, "HALF = 0.5\n")
    assert goal.old_code()["fixed_tests"] == ["tests/test_set_up.py::TestRate::test_half"]


def test_a_fixed_test_that_asserts_nothing_is_marked(shop):
    goal = Goal(shop)
    append(CODE, "\n\ndef half(price):\n    return price / 2\n")
    append(TAX, "\n\ndef test_half():\n    from shop import half\n")
    assert goal.old_code()["assert_nothing"]


def test_a_test_that_fails_in_any_copy_fixes_nothing(shop):
    goal = Goal(shop)
    append(CART, "\n\ndef test_place():\n    assert os.stat('.').st_ino == " + f"{shop.stat().st_ino}\n")
    fix()
    found = goal.old_code()
    assert (found["before"], found["fixed_tests"]) == ("unknown", [])
    assert "test_place" in found["reason"]


@pytest.mark.parametrize("names", [True, False])
def test_a_flake_fixes_nothing(shop, tmp_path, names):
    runs = tmp_path / "runs"
    goal = (
        Goal(shop)
        if names
        else Goal(shop, check=f"echo >> {runs}; test $(wc -l < {runs}) != 2", is_test=False)
    )
    append(CART, f"\n\ndef test_luck():\n    open('{runs}', 'a').write('x')\n")
    append(CART, f"    assert os.path.getsize('{runs}') != 2\n")
    fix()
    assert goal.old_code()["before"] == "unknown"


def test_a_copy_that_loads_the_original_shows_nothing(shop):
    loads = f"""import importlib.util, sys
spec = importlib.util.spec_from_file_location("shop", {str(shop / CODE)[::-1]!r}[::-1])
sys.modules["shop"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["shop"])
"""
    goal = Goal(shop, {"conftest.py": loads})
    append(CART, DISCOUNT)
    fix()
    found = goal.old_code()
    assert found["before"] == "unknown"
    assert CODE in found["reason"]


def test_a_test_that_is_skipped_before_has_not_passed(shop):
    goal = Goal(shop)
    write(shop, {"src/shop/extra.py": "ONE = 1\n"})
    append(CART, "\n\ndef test_extra():\n    assert pytest.importorskip('shop.extra').ONE == 1\n")
    assert goal.old_code()["before"] == "unknown"


def test_a_hang_on_the_old_code_is_unknown(shop):
    goal = Goal(
        shop, check="grep -q 'prices) - discount' src/shop/__init__.py || sleep 60", timeout=1, is_test=False
    )
    fix()
    found = goal.old_code()
    assert (found["before"], "did not end" in found["reason"]) == ("unknown", True)


def test_a_lost_state_or_no_room_for_a_copy_is_unknown(shop, monkeypatch):
    goal = Goal(shop)
    append(CART, DISCOUNT)
    fix()
    usage = shutil.disk_usage(shop)._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert goal.old_code()["before"] == "unknown"
    for lost in ({**goal.before, "kept": None, "commit": "f" * 40}, None):
        goal.before = lost
        found = goal.rehearse()
        assert (found["old_code"]["before"], found["work"]["changed_files"]) == ("unknown", None)


def test_a_cancel_passes_through(shop):
    class Cancelled(Exception):
        pass

    def checkpoint():
        if goal.runs:
            raise Cancelled

    goal = Goal(shop)
    goal.call = goal.call._replace(checkpoint=checkpoint)
    append(CART, DISCOUNT)
    fix()
    with pytest.raises(Cancelled):
        goal.rehearse()


def test_a_real_failure_on_the_old_code_needs_no_rehearsal(shop):
    goal = Goal(shop)
    append(CART, DISCOUNT)
    goal.see_red()
    fix()
    assert (goal.old_code(allowed=False)["fixed_tests"], goal.old_code()["fixed_tests"]) == (FIXED, FIXED)
    assert not goal.progress


def test_a_failure_with_other_tests_than_todays_shows_nothing(shop):
    goal = Goal(shop)
    append(CART, DISCOUNT)
    goal.see_red()
    edit(CART, "[10, 5], 3) == 12", "[10, 5], 0) == 15")
    fix()
    assert goal.old_code()["before"] == "passed"


def test_a_failure_on_code_broken_after_lock_or_of_no_test_shows_nothing(shop):
    goal = Goal(shop)
    edit(CODE, "RATE = 2", "RATE = 3")
    assert goal.see_red() is None
    for check in (f"{PYTEST} tests/test_absent.py", "no-such-runner"):
        assert Goal(shop, check=check).see_red() is None


def test_a_failure_that_only_a_comment_ended_is_rehearsed(shop, monkeypatch):
    append(CART, "\n\ndef test_service():\n    assert os.environ.get('SERVICE')\n")
    goal = Goal(shop)
    assert goal.see_red()
    monkeypatch.setenv("SERVICE", "up")
    goal.call = goal.call._replace(env=os.environ)
    append(CODE, "# Mended.\n")
    assert goal.old_code()["before"] == "passed"


def test_an_import_that_an_install_mended_is_rehearsed(shop):
    edit(CART, "import os", "import library")
    goal = Goal(shop)
    assert goal.see_red()["unbuilt"] == [CART]
    write(next(shop.glob(".venv/lib/*/site-packages")), {"library.py": ""})
    fix()
    assert goal.old_code()["before"] == "passed"


def test_a_command_in_a_folder_is_rehearsed_by_its_exit_status(shop):
    goal = Goal(shop, check="grep -q 'prices) - discount' shop/__init__.py", cwd="src", is_test=False)
    fix()
    found = goal.old_code()
    assert (found["before"], found["fixed_tests"]) == ("failed", [])


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_node_is_rehearsed_both_ways(repo):
    test = "const {test} = require('node:test')\nconst assert = require('assert')\n"
    test += "const add = require('./add')\n"
    files = {
        "add.js": "module.exports = (a, b) => a - b\n",
        "add.test.js": test + "test('zero', () => { assert.equal(add(1, 0), 1) })\n",
    }
    goal = Goal(repo, files, check="node --test")
    edit("add.js", "a - b", "a + b")
    edit("add.test.js", "assert.equal", "assert.strictEqual")
    append("add.test.js", "test('two', () => { assert.equal(add(1, 1), 2) })\n")
    found = goal.rehearse()
    assert found["old_code"]["fixed_tests"] == ["add.test.js::two"]
    assert found["locked_tests"]["cleared"] == [change.key for change in goal.changes] != []


@pytest.mark.skipif(not shutil.which("cargo"), reason="needs cargo")
def test_rust_tests_are_parted_from_the_code_in_their_file(repo, monkeypatch):
    toolchains = os.environ.get("RUSTUP_HOME", f"{pwd.getpwuid(os.getuid()).pw_dir}/.rustup")
    monkeypatch.setenv("RUSTUP_HOME", toolchains)
    files = {
        ".gitignore": "target/\nCargo.lock\n",
        "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
        "src/lib.rs": "pub fn add(a: i32, b: i32) -> i32 {\n    a - b\n}\n\n#[cfg(test)]\nmod tests {\n"
        "    #[test]\n    fn zero() {\n        assert!(super::add(1, 0) == 1);\n    }\n}\n",
    }
    goal = Goal(repo, files, check="cargo test --offline --lib")
    edit("src/lib.rs", "a - b", "a + b")
    two = "\n    }\n    #[test]\n    fn two() {\n        assert_eq!(super::add(1, 1), 2);"
    edit("src/lib.rs", "assert!(super::add(1, 0) == 1);", "assert_eq!(super::add(1, 0), 1);" + two)
    found = goal.rehearse()
    assert [name.rpartition("::")[2] for name in found["old_code"]["fixed_tests"]] == ["two"]
    assert found["locked_tests"]["cleared"] == [change.key for change in goal.changes] != []


def test_an_unknown_names_the_built_output_that_the_copy_lacks(shop):
    goal = Goal(shop, {".gitignore": ".venv/\n__pycache__/\ndist/\n"})
    write(shop, {"dist/rate.txt": "2"})
    append(CART, f"{DISCOUNT}    assert open('dist/rate.txt').read() == '2'\n")
    fix()
    found = goal.old_code()
    assert (found["before"], "lacks the ignored dist" in found["reason"]) == ("unknown", True)


@pytest.mark.skipif(not shutil.which("go"), reason="needs go")
def test_of_a_file_that_did_not_build_only_the_new_test_is_named(repo):
    test = "func Test{0}(t *testing.T) {{\n\tif {0}() != 1 {{\n\t\tt.Fail()\n\t}}\n}}\n"
    files = {
        "go.mod": "module shop\n",
        "shop.go": "package shop\nfunc Old() int { return 1 }\n",
        "shop_test.go": 'package shop\nimport "testing"\n' + test.format("Old"),
    }
    goal = Goal(repo, files, check="go test -vet=off ./...")
    append("shop.go", "func New() int { return Old() }\n")
    append("shop_test.go", test.format("New"))
    assert goal.old_code()["fixed_tests"] == ["shop_test.go::TestNew"]
